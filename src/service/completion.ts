import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type Position,
} from 'vscode-languageserver-types';
import { directiveNames, kernelDirectives } from '../asm/assemble-program.ts';
import type { Machine } from '../codec/machine.ts';
import { distinct } from '../describe/meaning.ts';
import { PROCESSORS } from '../model/processors.ts';
import { Attempts } from './attempts.ts';
import { isSymbolKey, macroKey, namesIn } from './names.ts';
import { mnemonicOffers, type Offer, partnerOffers, partOffers, suffixOffers } from './offers.ts';
import { rangeOf, type SourceFile } from './source-file.ts';
import { isOperation } from './statement.ts';
import type { View } from './workspace.ts';

const [DESCRIPTOR_START, DESCRIPTOR_END] = ['.amdhsa_kernel', '.end_amdhsa_kernel'];
const WORD_CHARACTER = /[\w.$]/;

function symbolOffers({ file, project }: View, line: number): Offer[] {
  const written = project.files.flatMap((one) => namesIn(one).definitions).filter(({ key }) => isSymbolKey(key));
  const names = distinct([...written.map(({ name }) => name), ...(project.assembly?.symbols.keys() ?? [])]);
  const offers = names
    .filter((name) => /^[a-z_.$][\w.$]*$/i.test(name))
    .map((label) => {
      const value = project.assembly?.valueAt(label, file, line);
      const isConstant = value !== undefined || project.definitionsOf(label)[0]?.defines === 'constant';
      if (isConstant) return { label, kind: CompletionItemKind.Constant, detail: value?.toString() };
      return { label, kind: CompletionItemKind.Reference, detail: project.routineKind(label) ?? 'label' };
    });
  return offers;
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

/** `before` is the code up to the word that is being written. */
function operandOffers(view: View, line: number, machine: Machine, before: string): Offer[] {
  const { file, project } = view;
  const mnemonic = file.statement(line).head;
  const attempts = new Attempts(machine, mnemonic, project.scopeAt(file, line, true));
  if (/::\s*$/.test(before)) return partnerOffers(machine, mnemonic);
  const second = /::\s*(\w+)/.exec(before)?.[1].toLowerCase();
  const offers = partOffers(machine, second ?? mnemonic);
  const symbols = symbolOffers(view, line);
  attempts.read(before);
  const alive = attempts.candidates.filter((candidate) => attempts.canGoOn(candidate));
  // After a macro's argument or a slip, the parser cannot tell where it is.
  if (alive.length === 0) return offers.length > 0 ? [...symbols, ...offers] : [];
  const takes = (text: string): boolean => {
    attempts.read(before + text);
    return alive.some((candidate) => attempts.canGoOn(candidate));
  };
  if (alive.every(({ form }) => form.branch !== undefined) && !offers.some(({ label }) => takes(label))) {
    return symbols.filter(({ kind, label }) => kind === CompletionItemKind.Reference && takes(label));
  }
  // An address is hardly ever meant as a constant unless a suffix follows, so local labels are left to branches.
  const values = symbols.filter(({ kind, label }) => kind === CompletionItemKind.Constant || !label.startsWith('.L'));
  const takesNumber = takes('0') || takes('1');
  const fitting = values.filter(
    ({ kind, label, detail }) => takes(label) || (takesNumber && kind === CompletionItemKind.Constant && !detail),
  );
  const [numbered, words] = [true, false].map((wanted) =>
    offers.filter(({ label }) => /^[vsa][\d[]/.test(label) === wanted && takes(label)),
  );
  return [...words, ...fitting, ...numbered];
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
  const { text, code, tokens, comments, head } = statement;
  const isInside = ({ start: from, end }: { start: number; end: number }): boolean => from < start && start <= end;
  const closed = (span: { start: number; end: number }): boolean =>
    span.end === start && /(\*\/|.")$/.test(text.slice(span.start, span.end));
  const texts = [...comments, ...tokens.filter((token) => token.text[0] === '"')];
  if (file.isMetadata(line) || file.isListing) return [];
  if (texts.some((span) => isInside(span) && !closed(span))) return targetOffers(text.slice(0, start));
  if (text[start - 1] === '\\') return parameterOffers(view, line);
  if (!tokens[0] || start <= tokens[0].start) return statementOffers(view, line, written);
  if (head === '.purgem') return macroOffers(view);
  if (head === '.macro' || text[start - 1] === '@') return [];
  if (!isOperation(statement) || project.defines(macroKey(tokens[0].text))) return symbolOffers(view, line);
  const machines = project.speakersAt(file, line).map(({ machine }) => machine);
  const machine = machines.find((one) => partOffers(one, head).length > 0);
  return machine ? operandOffers(view, line, machine, code.slice(0, start)) : [];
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
        ...(detail && { detail: detail.replaceAll('`', '') }),
        sortText: String(index).padStart(5, '0'),
        textEdit: { range, newText: label },
      }),
    );
  // The list has been narrowed to what was written, and the suffixes of a mnemonic come only once it is complete.
  return { isIncomplete: true, items };
}
