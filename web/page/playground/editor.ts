import { acceptCompletion, autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import { EditorSelection, type Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { Complaint, Fix } from '../../worker/editing.ts';
import type { MachineChoice } from '../../worker/inspect.ts';
import { h } from '../dom.ts';
import { anytime } from '../engine.ts';
import { theme } from './editor-style.ts';

export interface EditorOptions {
  readonly label: string;
  readonly text: string;
  readonly extensions?: Extension;
  changed(): void;
  moved?(): void;
}

export function completion(machineNow: () => MachineChoice): Extension {
  const source: CompletionSource = async (context) => {
    const word = context.matchBefore(/[\w.]+/);
    if (!word && !context.explicit) return null;
    const { from, options } = await anytime.ask('completeAt', machineNow(), context.state.doc.toString(), context.pos);
    // After a whole word, Enter must start a new line.
    const isWhole = !context.explicit && options.some(({ label }) => label === word?.text);
    return isWhole ? null : { from, options, filter: false };
  };
  return [autocompletion({ override: [source], icons: false }), keymap.of([{ key: 'Tab', run: acceptCompletion }])];
}

/** Left to itself, Chromium would keep the selection's colour with an inline style, which the policy forbids. */
function typeOverSelection({ inputType, data: insert }: InputEvent, view: EditorView): boolean {
  // The editor's own selection can lag behind this one, which only Chromium's shadow roots have.
  const selection = (view.root as Partial<Document>).getSelection?.();
  if (inputType !== 'insertText' || insert === null || selection?.type !== 'Range') return false;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const range = EditorSelection.range(
    view.posAtDOM(startContainer, startOffset),
    view.posAtDOM(endContainer, endOffset),
  );
  // Of a long selection, the browser has only the part that is drawn.
  const { main } = view.state.selection;
  if (main.from > range.from || main.to < range.to) view.dispatch({ selection: range });
  view.dispatch(view.state.replaceSelection(insert), { userEvent: 'input.type', scrollIntoView: true });
  return true;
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
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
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

  apply({ changes }: Fix): void {
    this.#view.dispatch({ changes, scrollIntoView: true });
    this.#view.focus();
  }

  mark(complaints: readonly Complaint[]): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, complaints));
  }
}
