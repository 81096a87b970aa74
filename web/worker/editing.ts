// The language server's answers for the playground's assembly, with offsets in place of lines and columns.
import { DiagnosticSeverity, type Range } from 'vscode-languageserver-types';
import { MAX_FIXED_COMPLAINTS } from '../../src/base/limits.ts';
import { countUpTo } from '../../src/base/search.ts';
import { complete } from '../../src/service/completion.ts';
import { diagnostics } from '../../src/service/diagnostics.ts';
import { quickFixes } from '../../src/service/fixes.ts';
import { perFile } from '../../src/service/source-file.ts';
import { type View, Workspace } from '../../src/service/workspace.ts';
import { type MachineChoice, machineOf } from './inspect.ts';

/** In UTF-16 units from the start of the text. */
interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Fix {
  readonly title: string;
  readonly changes: readonly (Span & { readonly insert: string })[];
}

export interface Complaint extends Span {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly fixes?: readonly Fix[];
}

const URI = 'file:///playground.s';
const workspace = new Workspace();

/** The editor ends every line with one character. */
const lineStartsOf = perFile(({ text }) => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]);

function spanOf({ file }: View, { start, end }: Range): Span {
  const [from, to] = [start, end].map(({ line, character }) =>
    Math.min((lineStartsOf(file)[line] ?? file.text.length) + character, file.text.length),
  );
  return { from, to };
}

export function viewOfText(choice: MachineChoice, text: string): View {
  // Only an unusual wave size is forced, so that pasted kernels can bring their own.
  const wave64 = (choice.wave64 && machineOf(choice).processor.defaultWaveSize === 32) || undefined;
  const { settings } = workspace;
  if (settings.target !== choice.target || settings.wave64 !== wave64)
    workspace.configure({ target: choice.target, wave64 });
  workspace.set(URI, text);
  return workspace.view(URI) as View;
}

export function complaintsIn(view: View): Complaint[] {
  // A few lines that are tried out need not end the program.
  const all = diagnostics(view).filter(({ code, severity }) => code !== 'end' || severity === DiagnosticSeverity.Error);
  return all.map(({ range, severity, message }, index) => {
    const actions = index < MAX_FIXED_COMPLAINTS ? quickFixes(view, range) : [];
    const fixes = actions
      .filter((action) => action.diagnostics?.[0].message === message)
      .map(({ title, edit }) => ({
        title,
        changes: (edit?.changes?.[URI] ?? []).map(({ range, newText }) => ({
          ...spanOf(view, range),
          insert: newText,
        })),
      }));
    return {
      ...spanOf(view, range),
      severity: severity === DiagnosticSeverity.Error ? 'error' : 'warning',
      message: String(message),
      fixes,
    };
  });
}

export function completeAt(
  choice: MachineChoice,
  text: string,
  offset: number,
): { from: number; options: { label: string; detail: string | undefined }[] } {
  const view = viewOfText(choice, text);
  const starts = lineStartsOf(view.file);
  const line = countUpTo(starts, offset) - 1;
  const { items } = complete(view, { line, character: offset - starts[line] });
  const edit = items[0]?.textEdit;
  const from = edit && 'range' in edit ? spanOf(view, edit.range).from : offset;
  return { from, options: items.map(({ label, detail }) => ({ label, detail })) };
}
