import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import type { Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { Complaint } from '../../worker/playground.ts';
import { h } from '../dom.ts';
import { theme } from './editor-style.ts';

export interface EditorOptions {
  readonly label: string;
  readonly text: string;
  readonly extensions?: Extension;
  changed(): void;
  moved?(): void;
}

export class Editor {
  readonly element: HTMLElement = h('div.editor');
  readonly #view: EditorView;

  constructor({ label, text, extensions = [], changed, moved }: EditorOptions) {
    this.#view = new EditorView({
      doc: text,
      // In a shadow root CodeMirror adopts style sheets. Elsewhere it adds inline ones, which the policy forbids.
      parent: this.element.attachShadow({ mode: 'open' }),
      root: this.element.shadowRoot as ShadowRoot,
      extensions: [
        ...[extensions, theme, lineNumbers(), highlightActiveLine(), history(), placeholder(label)],
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap.filter(({ key }) => key === 'F8')]),
        // In rich text the browser itself adds inline styles, when a coloured selection is typed over.
        EditorView.contentAttributes.of({ 'aria-label': label, contenteditable: 'plaintext-only' }),
        EditorView.updateListener.of((update) => (update.docChanged ? changed() : update.selectionSet && moved?.())),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(insert: string) {
    if (insert !== this.text) this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  /** The line of the cursor, from 1. */
  get line(): number {
    return this.lineAt(this.#view.state.selection.main.head);
  }

  lineAt(position: number): number {
    return this.#view.state.doc.lineAt(position).number;
  }

  startOf(line: number): number {
    return this.#view.state.doc.line(line).from;
  }

  moveTo(anchor: number, takesFocus: boolean): void {
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    if (takesFocus) this.#view.focus();
  }

  mark(complaints: readonly Complaint[]): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, complaints));
  }
}
