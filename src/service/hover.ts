import type { Position, Range } from 'vscode-languageserver-types';
import { distinct } from '../base/group.ts';
import { hex } from '../base/hex.ts';
import { demangle } from '../demangle/demangle.ts';
import { counted } from '../describe/meaning.ts';
import type { Integer } from '../lexer/operators.ts';
import { WORD } from '../lexer/tokens.ts';
import type { Speaker } from '../reference/audience.ts';
import { type Block, code, codeBlock, facts, paragraph } from '../reference/document.ts';
import { explainInstruction } from '../reference/explain-instruction.ts';
import { explainOn } from '../reference/explain-line.ts';
import { termsFor } from '../reference/explain-term.ts';
import { explanationDocument } from '../reference/explanation-document.ts';
import type { LineExplanation, LinePart } from '../reference/records.ts';
import { isSymbolKey, type Mention } from './names.ts';
import { definitionsOf, mentionAt } from './navigation.ts';
import { registersIn } from './registers.ts';
import { rangeOf } from './source-file.ts';
import { isOperation, spanAt } from './statement.ts';
import type { View } from './workspace.ts';

/** `render` of `src/reference` turns the blocks into text, Markdown or HTML. */
export interface Hover {
  readonly blocks: readonly Block[];
  readonly range: Range;
}

const MOST_COMMENT_LINES = 20;

function numberText(value: Integer): string {
  return value < 10 ? String(value) : `${value} (${hex(value)})`;
}

/** The line of a definition, with the comments right above it. */
export function definitionText({ file, line }: Mention): string {
  const isComment = (at: number): boolean => {
    const { tokens, labels, comments } = file.statement(at);
    return comments.length > 0 && tokens.length + labels.length === 0;
  };
  let first = line;
  while (first > 0 && line - first < MOST_COMMENT_LINES && isComment(first - 1)) first--;
  const lines = file.lines.slice(first, line + 1);
  return lines
    .map((text) =>
      text
        .trim()
        .replace(/\s{3,}/g, '  ')
        .slice(0, 400),
    )
    .join('\n');
}

function nameBlocks(view: View, mention: Mention): Block[] {
  const { file, project } = view;
  const { key, name, line, defines } = mention;
  const written = distinct(definitionsOf(view, mention).map(definitionText));
  const shown = codeBlock(defines ? definitionText(mention) : written.slice(0, 3).join('\n'));
  if (!isSymbolKey(key)) return shown;
  const symbol = project.assembly?.symbol(name);
  const value = project.assembly?.valueAt(name, file, defines ? line + 1 : line);
  const times = project.definitionsOf(key).length;
  return [
    ...shown,
    ...facts([
      ['Value', value !== undefined && numberText(value)],
      ['Value', value === undefined && symbol?.kind === 'constant' && 'changes as the program is assembled'],
      ['Place', symbol?.section && symbol.value !== undefined && code(`${symbol.section}+${hex(symbol.value)}`)],
      ['Kind', project.routineKind(key)],
      ['In C++', demangle(name) !== name && code(demangle(name))],
      ['Defined', times > 1 && `in ${counted(times, 'place')}`],
    ]),
  ];
}

/** A hover has little room, so its headings are no larger than its text. */
function compact(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => (block.kind === 'heading' ? paragraph(block.text) : block));
}

function partBlocks(explanation: LineExplanation, part: LinePart, register: string | undefined): Block[] {
  // Only the whole document draws lanes.
  if (part.lanes) return compact(explanationDocument({ ...explanation, parts: [part] }, { brief: true }));
  const meant = register && !part.text.includes(register) ? `, which is ${code(register)}` : '';
  return [
    ...paragraph(`${code(part.text)}${meant}: the ${part.category} ${code(part.name)}`),
    ...paragraph(part.explanation),
  ];
}

function lineHover(
  { file, project }: View,
  { line, character }: Position,
  speakers: readonly Speaker[],
): Hover | undefined {
  const statement = file.statement(line);
  const scope = project.scopeAt(file, line);
  for (const { machine } of speakers) {
    const explanation = explainOn(machine, statement.code, [machine.processor.name], scope);
    if (!explanation) continue;
    const spans = explanation.parts.flatMap((part) => (part.range ? { ...part.range, part } : []));
    const span = spanAt(spans, character);
    if (!span) return undefined;
    const range = rangeOf(line, span);
    if (span.part.category === 'mnemonic') {
      const parts = explanation.parts.filter((part) => part !== span.part);
      const [title, ...rest] = compact(explanationDocument({ ...explanation, parts, matrix: null }, {}));
      return { blocks: [title, ...paragraph(span.part.explanation), ...rest], range };
    }
    const named = registersIn(statement, machine, scope).filter(
      ({ start, end }) => span.start <= start && end <= span.end,
    );
    const register = named.length === 1 ? machine.dialect.registers.name(named[0].code, named[0].count) : undefined;
    return { blocks: partBlocks(explanation, span.part, register), range };
  }
  return undefined;
}

/** For a line that does not assemble: what the word means by itself. */
function wordHover({ file }: View, { line, character }: Position, speakers: readonly Speaker[]): Hover | undefined {
  const words = file.statement(line).tokens.filter(({ kind }) => kind === WORD);
  const word = spanAt(words, character);
  if (!word) return undefined;
  const terms =
    word === words[0] ? [] : termsFor(speakers, word.text).filter(({ category }) => category !== 'notation');
  const explanation = terms.length
    ? ({ kind: 'term', name: word.text, terms } as const)
    : explainInstruction(speakers, word.text.toLowerCase());
  return (
    explanation && { blocks: compact(explanationDocument(explanation, { brief: true })), range: rangeOf(line, word) }
  );
}

export function hover(view: View, position: Position): Hover | undefined {
  const { file, project } = view;
  const statement = file.statement(position.line);
  // The names of a listing can be many, and have nothing to tell but a title's demangled form.
  const mention = file.isListing && isOperation(statement) ? undefined : mentionAt(view, position);
  const speakers = isOperation(statement) ? project.speakersAt(file, position.line) : [];
  const ofLine = speakers.length > 0 ? lineHover(view, position, speakers) : undefined;
  if (mention)
    return {
      blocks: [...nameBlocks(view, mention), ...(ofLine?.blocks ?? [])],
      range: rangeOf(position.line, mention),
    };
  return ofLine ?? (speakers.length > 0 ? wordHover(view, position, speakers) : undefined);
}
