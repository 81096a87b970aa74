import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type Position,
} from 'vscode-languageserver-types';
import { directiveNames, kernelDirectives } from '../asm/assemble-program.ts';
import { distinct } from '../base/group.ts';
import type { Machine } from '../codec/machine.ts';
import { COLON, COMMA } from '../lexer/tokens.ts';
import { PROCESSORS } from '../model/processors.ts';
import { unmarked } from '../reference/document.ts';
import { Attempts } from './attempts.ts';
import { isSymbolKey, macroKey, namesIn } from './names.ts';
import {
  mnemonicOffers,
  type Offer,
  type PartOffers,
  partnerOffers,
  partOffers,
  rowsFor,
  suffixOffers,
} from './offers.ts';
import { rangeOf, type SourceFile } from './source-file.ts';
import { endsValue, isOperation, lastHalf, nestingOf, type Span, type Token } from './statement.ts';
import type { View } from './workspace.ts';

const [DESCRIPTOR_START, DESCRIPTOR_END] = ['.amdhsa_kernel', '.end_amdhsa_kernel'];
const WORD_CHARACTER = /[\w.$]/;

function symbolOffers({ file, project }: View, line: number): Offer[] {
  const written = project.files.flatMap((one) => namesIn(one).definitions).filter(({ key }) => isSymbolKey(key));
  const names = distinct([...written.map(({ name }) => name), ...(project.assembly?.symbols.keys() ?? [])]);
  return names
    .filter((name) => /^[a-z_.$][\w.$]*$/i.test(name))
    .map((label) => {
      const value = project.assembly?.valueAt(label, file, line);
      const isConstant = value !== undefined || project.definitionsOf(label)[0]?.defines === 'constant';
      if (isConstant) return { label, kind: CompletionItemKind.Constant, detail: value?.toString() };
      return { label, kind: CompletionItemKind.Reference, detail: project.routineKind(label) ?? 'label' };
    });
}

function macroOffers({ project }: View): Offer[] {
  return project.files.flatMap((file) =>
    namesIn(file).macros.map(({ name, parameters }) => ({
      label: name.name,
      kind: CompletionItemKind.Method,
      detail: `macro ${parameters.join(', ')}`.trim(),
    })),
  );
}

/** Within an `.amdhsa_kernel` block: the directives that its other lines give. */
function descriptorAt(file: SourceFile, line: number): string[] | undefined {
  const given: string[] = [];
  const walk = (step: number): string => {
    for (let at = line + step; at >= 0 && at < file.lines.length; at += step) {
      const { head } = file.statement(at);
      if (head === DESCRIPTOR_START || (head !== '' && !head.startsWith('.amdhsa_'))) return head;
      given.push(head);
    }
    return '';
  };
  if (walk(-1) !== DESCRIPTOR_START) return undefined;
  return [walk(1), ...given];
}

function statementOffers(view: View, line: number, written: string): Offer[] {
  const { file, project } = view;
  const machines = project.speakersAt(file, line).map(({ machine }) => machine);
  const given = descriptorAt(file, line);
  if (given) {
    const names = [...machines.flatMap(({ processor }) => kernelDirectives(processor)), DESCRIPTOR_END];
    return names.filter((name) => !given.includes(name)).map((label) => ({ label, kind: CompletionItemKind.Property }));
  }
  return [
    ...macroOffers(view),
    ...machines.flatMap((machine) => [...mnemonicOffers(machine), ...suffixOffers(machine, written.toLowerCase())]),
    ...directiveNames().map((label) => ({ label, kind: CompletionItemKind.Module })),
  ];
}

/** After a macro's argument or a slip the parser cannot tell where it is, so the commas must. */
function offersByPosition({ operands, modifiers }: PartOffers, before: readonly Token[], symbols: Offer[]): Offer[] {
  const { commas, depth } = nestingOf(before);
  const last = before[before.length - 1];
  const isValue = ({ kind }: Offer): boolean => kind === CompletionItemKind.EnumMember;
  if (depth > 0 || last.kind === COLON)
    return [...[...(operands[commas] ?? []), ...modifiers].filter(isValue), ...symbols];
  if (before.length === 1 || last.kind === COMMA) return [...symbols, ...(operands[commas] ?? [])];
  return endsValue(last) ? modifiers.filter((offer) => !isValue(offer)) : symbols;
}

function operandOffers(view: View, line: number, start: number, machine: Machine): Offer[] {
  const { file, project } = view;
  const { head, code, tokens } = file.statement(line);
  const before = code.slice(0, start);
  if (/::\s*$/.test(before)) return partnerOffers(machine, head);
  const half = lastHalf(tokens.filter(({ end }) => end <= start));
  const offers = partOffers(machine, half[0].text.toLowerCase());
  const symbols = symbolOffers(view, line);
  const attempts = new Attempts(machine, head, project.scopeAt(file, line, true)).read(before);
  const alive = attempts.candidates.filter((candidate) => attempts.canGoOn(candidate));
  if (alive.length === 0) return offersByPosition(offers, half, symbols);
  const takes = (text: string): boolean => {
    attempts.read(before + text);
    return alive.some((candidate) => attempts.canGoOn(candidate));
  };
  const valid = offers.all.filter(({ label }) => !(label.endsWith('(') && before.includes(label)) && takes(label));
  const isBranch = alive.every(({ form }) => form.branch !== undefined);
  const takesNumber = takes('0') || takes('1');
  const names = symbols.filter(({ kind, label, detail }) => {
    // The address of a local label is hardly ever meant as a constant.
    if (kind === CompletionItemKind.Reference) return (isBranch || !label.startsWith('.L')) && takes(label);
    return !isBranch && (detail === undefined ? takesNumber : takes(label));
  });
  const rankOf = ({ kind, isNumbered }: Offer): number =>
    kind !== CompletionItemKind.Variable ? 0 : isNumbered ? 1 : 2;
  return [...valid, ...names].sort((a, b) => rankOf(a) - rankOf(b));
}

function targetOffers(before: string): Offer[] {
  const isDirective = /\.amdgcn_target\s+"[\w-]*$/i.test(before);
  if (!isDirective && !/(gfxisa:\s*(target\s+)?|-mcpu=)$/.test(before)) return [];
  const start = /"$/.test(before) ? 'amdgcn-amd-amdhsa--' : /gfxisa:\s*$/.test(before) ? 'target ' : '';
  return PROCESSORS.filter(({ isa }) => isa !== null).map(({ name, architecture, products }) => ({
    label: start + name,
    kind: CompletionItemKind.EnumMember,
    detail: [architecture.title, ...products].join(', '),
  }));
}

function parameterOffers({ file }: View, line: number): Offer[] {
  const open = namesIn(file).macros.filter(({ name, lastLine }) => name.line < line && line <= lastLine);
  return open.flatMap(({ parameters }) => parameters.map((label) => ({ label, kind: CompletionItemKind.Field })));
}

/** All that is valid in place of the word that starts at a column, the likeliest first. */
export function offersAt(view: View, line: number, start: number, written: string): Offer[] {
  const { file, project } = view;
  const statement = file.statement(line);
  const { text, tokens, comments, head } = statement;
  const isInside = ({ start: from, end }: Span): boolean => from < start && start <= end;
  const closed = (span: Span): boolean => span.end === start && /(\*\/|.")$/.test(text.slice(span.start, span.end));
  const texts = [...comments, ...tokens.filter((token) => token.text[0] === '"')];
  if (file.isMetadata(line) || file.isListing) return [];
  if (statement.startsInComment && start === 0) return [];
  if (texts.some((span) => isInside(span) && !closed(span))) return targetOffers(text.slice(0, start));
  if (text[start - 1] === '\\') return parameterOffers(view, line);
  if (!tokens[0] || start <= tokens[0].start) return statementOffers(view, line, written);
  if (head === '.purgem') return macroOffers(view);
  if (head === '.macro' || text[start - 1] === '@') return [];
  if (!isOperation(statement) || project.defines(macroKey(tokens[0].text))) return symbolOffers(view, line);
  const machines = project.speakersAt(file, line).map(({ machine }) => machine);
  const machine = machines.find((one) => rowsFor(one, head).length > 0);
  return machine ? operandOffers(view, line, start, machine) : [];
}

/** Whether the letters that were written come in this order in a label. Editors narrow and rank further. */
function matches(written: string, label: string): boolean {
  let at = 0;
  for (const letter of label.toLowerCase()) if (letter === written[at]) at++;
  return at >= written.length;
}

export function complete(view: View, { line, character }: Position): CompletionList {
  const text = view.file.lines[line] ?? '';
  const end = Math.min(character, text.length);
  let start = end;
  while (start > 0 && WORD_CHARACTER.test(text[start - 1])) start--;
  const written = text.slice(start, end).toLowerCase();
  const offers = /^\d/.test(written) ? [] : offersAt(view, line, start, written);
  const range = rangeOf(line, { start, end });
  const items = distinct(offers, ({ label }) => label)
    .filter(({ label }) => matches(written, label))
    .map(
      ({ label, kind, detail }, index): CompletionItem => ({
        label,
        kind,
        ...(detail && { detail: unmarked(detail) }),
        sortText: String(index).padStart(5, '0'),
        textEdit: { range, newText: label },
      }),
    );
  // The list has been narrowed to what was written, and the suffixes of a mnemonic come only once it is complete.
  return { isIncomplete: true, items };
}
