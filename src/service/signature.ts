// The syntax of the instruction or macro that is being written, with the part at the cursor marked.
import type { ParameterInformation, Position, SignatureHelp, SignatureInformation } from 'vscode-languageserver-types';
import type { Machine } from '../codec/machine.ts';
import type { PartMeaning } from '../describe/meaning.ts';
import { firstSentence } from '../describe/meaning.ts';
import { COMMA, EQUALS } from '../lexer/tokens.ts';
import type { Part } from '../operands/part.ts';
import { unmarked } from '../reference/document.ts';
import { descriptionOf, withoutSuffix } from '../reference/explain-instruction.ts';
import { formInfo, type Row } from '../reference/rows.ts';
import type { Candidate } from '../syntax/candidate.ts';
import { Attempts } from './attempts.ts';
import { definitionText } from './hover.ts';
import { type MacroBlock, namesIn } from './names.ts';
import { rowsFor } from './offers.ts';
import { endsValue, lastHalf, nestingOf, type Token } from './statement.ts';
import type { View } from './workspace.ts';

interface Piece {
  readonly separator: string;
  readonly text: string;
  readonly documentation?: string;
}

function signatureOf(name: string, pieces: readonly Piece[], documentation: string | undefined): SignatureInformation {
  let label = name;
  const parameters = pieces.map(({ separator, text, ...rest }): ParameterInformation => {
    label += separator + text;
    return { label: [label.length - text.length, label.length], ...rest };
  });
  return { label, parameters, ...(documentation && { documentation }) };
}

function rowSignature(machine: Machine, row: Row): SignatureInformation {
  const { mnemonic, instruction, operands, modifiers, operandMeanings, modifierMeanings } = formInfo(row);
  const about = ({ summary, syntax }: PartMeaning): string => unmarked(`${summary} Written as ${syntax.join(', ')}.`);
  const pieces = [
    ...operands.map((text, i) => ({ separator: i ? ', ' : ' ', text, documentation: about(operandMeanings[i]) })),
    ...modifiers.map((text, i) => ({ separator: ' ', text, documentation: about(modifierMeanings[i]) })),
  ];
  return signatureOf(mnemonic, pieces, unmarked(firstSentence(descriptionOf(machine, instruction)?.summary ?? '')));
}

function macroHelp({ name, parameters }: MacroBlock, before: readonly Token[]): SignatureHelp {
  const pieces = parameters.map((text, i) => ({ separator: i ? ', ' : ' ', text }));
  const own = before.slice(
    Math.max(
      0,
      before.findLastIndex(({ kind }) => kind === COMMA),
    ) + 1,
  );
  const activeParameter = own[1]?.kind === EQUALS ? parameters.indexOf(own[0].text) : nestingOf(before).commas;
  return {
    signatures: [signatureOf(name.name, pieces, definitionText(name))],
    activeSignature: 0,
    activeParameter: Math.max(0, Math.min(activeParameter, parameters.length - 1)),
  };
}

function indexOfPart({ operands, modifiers }: Row, part: Part | undefined, word: string | undefined): number {
  const operand = operands.findIndex(({ uses }) => uses.some((use) => use.part.spec.role === part?.spec.role));
  if (operand >= 0) return operand;
  // One part may stand for several modifiers, such as `glc` and `slc`.
  const entries = modifiers.map(({ uses }) => uses.find((use) => use.part.modifier === part)?.part);
  const named = entries.findIndex((entry) => entry !== undefined && entry.name === word);
  const modifier = named >= 0 ? named : entries.findIndex(Boolean);
  return modifier < 0 ? -1 : operands.length + modifier;
}

export function signatureHelp({ file, project }: View, { line, character }: Position): SignatureHelp | undefined {
  const { tokens, head, code, comments } = file.statement(line);
  const isInComment = comments.some(({ start, end }) => start < character && character <= end);
  if (head === '' || head === '=' || character <= tokens[0].end || isInComment) return undefined;
  const before = tokens.filter(({ start }) => start < character);
  const macro = project.files.flatMap((one) => namesIn(one).macros).find(({ name }) => name.name === tokens[0].text);
  if (macro) return macroHelp(macro, before);

  const half = lastHalf(before);
  const written = half[0]?.text.toLowerCase() ?? '';
  const machine = project.speakersAt(file, line).find((one) => rowsFor(one.machine, written).length > 0)?.machine;
  if (!machine) return undefined;
  const attempts = new Attempts(machine, head, project.scopeAt(file, line));
  const rows = rowsFor(machine, written).filter(({ forms, syntax }) =>
    withoutSuffix(written) === written
      ? !syntax.encoding.endsWith(half.length === before.length ? 'Y' : 'X')
      : attempts.candidates.some(({ form }) => forms.includes(form)),
  );
  if (rows.length === 0) return undefined;

  const last = before[before.length - 1];
  const isInToken = last.end >= character && last.kind !== COMMA;
  const token = before.length - Number(isInToken);
  const { commas, depth } = nestingOf(half);
  const signatures = rows.map((row) => rowSignature(machine, row));
  const helpWith = (candidate: Candidate): SignatureHelp[] => {
    if (!attempts.canGoOn(candidate)) return [];
    const activeSignature = Math.max(
      0,
      rows.findIndex(({ forms }) => forms.includes(candidate.form)),
    );
    const found = attempts.partAt(candidate, token);
    const index = indexOfPart(rows[activeSignature], found?.part, last.text);
    // After the last operand, or a modifier, comes the next modifier.
    const movesOn = !isInToken && depth === 0 && endsValue(last) && found?.start !== token;
    const hasModifiers = rows.some(({ modifiers }) => modifiers.length > 0);
    return index < 0 ? [] : [{ signatures, activeSignature, activeParameter: index + Number(movesOn && hasModifiers) }];
  };
  // The word at the cursor may be unfinished, so the forms are first tried with it, and then without.
  for (const end of isInToken ? [last.end, last.start] : [character]) {
    const helps = attempts.read(code.slice(0, end)).candidates.flatMap(helpWith);
    const hasPart = (help: SignatureHelp): boolean =>
      !!signatures[help.activeSignature ?? 0].parameters?.[help.activeParameter ?? 0];
    if (helps.length > 0) return helps.find(hasPart) ?? helps[0];
  }
  return { signatures, activeSignature: 0, activeParameter: commas };
}
