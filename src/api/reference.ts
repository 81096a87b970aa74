// The syntax reference and the explanations, as plain data and as text.
import type { Mode } from '../codec/machine.ts';
import { parseMcpu } from '../model/target-id.ts';
import type { Format } from '../reference/document.ts';
import { explain as explainQuery } from '../reference/explain.ts';
import { withoutSuffix } from '../reference/explain-instruction.ts';
import { type DocumentOptions, explanationDocument } from '../reference/explanation-document.ts';
import type { Explanation, FormInfo, SyntaxRow } from '../reference/records.ts';
import { render } from '../reference/render.ts';
import { formInfo, mnemonicOf, rowsOf } from '../reference/rows.ts';
import { machinesFor, rowsSince } from '../reference/since.ts';
import { syntaxPage } from '../reference/syntax-page.ts';

export type { Matrix, MatrixElement, MatrixLayout } from '../describe/matrix-layout.ts';
export type { Fact, NamedValue, PartMeaning } from '../describe/meaning.ts';
export type { Format as ReferenceFormat } from '../reference/document.ts';
export type * from '../reference/records.ts';

export interface ExplainOptions extends Mode {
  /** A processor, architecture or product. Without it, the answer spans all processors that are at hand. */
  readonly mcpu?: string | undefined;
}

export interface SyntaxOptions extends Pick<Mode, 'wave64'> {
  /** Only what the target adds to this one, or changes. */
  readonly since?: string | undefined;
}

/** Explains a name or a line of source, or else searches. Throws a `SourceError` for a line that does not assemble. */
export function explain(query: string, { mcpu, ...mode }: ExplainOptions = {}): Explanation {
  return explainQuery(query, mcpu === undefined ? undefined : parseMcpu(mcpu).processor, mode);
}

/** HTML is a fragment, in which all text is escaped. */
export function renderExplanation(
  explanation: Explanation,
  format: Format = 'text',
  options: DocumentOptions = {},
): string {
  return render(explanationDocument(explanation, options), format);
}

function machinesOf(target: string, { since, wave64 }: SyntaxOptions): ReturnType<typeof machinesFor> {
  return machinesFor(parseMcpu(target).processor, since === undefined ? undefined : parseMcpu(since).processor, wave64);
}

/** The rows of a target's syntax reference, by encoding and mnemonic. */
export function syntax(target: string, options: SyntaxOptions = {}): SyntaxRow[] {
  return rowsSince(...machinesOf(target, options)).map((row) => row.syntax);
}

/** The whole reference of a target. HTML is a complete page, which needs no other file. */
export function renderSyntax(target: string, format: Format = 'text', options: SyntaxOptions = {}): string {
  return syntaxPage(...machinesOf(target, options), format);
}

/** Each form of an instruction, with what can be written at each place; none if the target lacks it. */
export function formsOf(target: string, mnemonic: string, mode: Pick<Mode, 'wave64'> = {}): FormInfo[] {
  const [machine] = machinesOf(target, mode);
  const name = mnemonicOf(machine, withoutSuffix(mnemonic.toLowerCase()));
  return name ? rowsOf(machine, name).map(formInfo) : [];
}
