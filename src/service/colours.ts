// Semantic colours, in the protocol's standard types so that every theme has a colour for them.
import type { Machine } from '../codec/machine.ts';
import { AT, FLOAT, INTEGER, OPEN_SQUARE, STRING, WORD } from '../lexer/tokens.ts';
import { withoutSuffix } from '../reference/explain-instruction.ts';
import { mnemonicOf } from '../reference/rows.ts';
import { type Mention, namesIn } from './names.ts';
import type { Project } from './project.ts';
import { isOperation, type Span, type Statement } from './statement.ts';
import type { View } from './workspace.ts';

/** The type of token that stands for each kind of thing. */
const TYPES = {
  mnemonic: 'keyword',
  macro: 'macro',
  routine: 'function',
  label: 'label',
  constant: 'enumMember',
  parameter: 'parameter',
  vector: 'variable',
  scalar: 'type',
  modifier: 'property',
  number: 'number',
  string: 'string',
  comment: 'comment',
} as const;
type Colour = keyof typeof TYPES;

export const COLOUR_TYPES: readonly string[] = /* @__PURE__ */ Object.values(TYPES);

export interface Coloured extends Span {
  readonly line: number;
  /** One of `COLOUR_TYPES`. */
  readonly type: string;
}

function colourOfToken(statement: Statement, index: number, machine: Machine | undefined): Colour | undefined {
  const { tokens, head } = statement;
  const { kind, text } = tokens[index];
  if (kind === INTEGER || kind === FLOAT) return 'number';
  if (kind === STRING) return 'string';
  if (kind !== WORD || text.includes('\\')) return undefined;
  if (index === 0 && head[0] === '.') return 'macro';
  if (tokens[index - 1]?.kind === AT) return 'modifier';
  if (!machine || !isOperation(statement)) return undefined;
  if (index === 0 || (tokens[index - 1].text === ':' && tokens[index - 2].text === ':')) {
    return mnemonicOf(machine, withoutSuffix(text.toLowerCase())) ? 'mnemonic' : undefined;
  }
  const [, bank, number] = /^(v|a|acc|s|ttmp)(\d+(?:\.[lh])?)?$/.exec(text) ?? [];
  if (bank && (number || tokens[index + 1]?.kind === OPEN_SQUARE)) return /^[va]/.test(bank) ? 'vector' : 'scalar';
  return machine.dialect.registers.codeOf(text) === undefined ? 'modifier' : 'scalar';
}

function colourOfName(project: Project, { key }: Mention): Colour | undefined {
  if (project.routineKind(key)) return 'routine';
  return project.definitionsOf(key)[0]?.defines ?? (project.defines(key) ? 'constant' : undefined);
}

/** In order, for the lines from `first` to `last`. */
export function colours({ file, project }: View, first = 0, last = file.lines.length - 1): Coloured[] {
  const { byLine } = namesIn(file);
  const all: Coloured[] = [];
  for (let line = first; line <= Math.min(last, file.lines.length - 1); line++) {
    const statement = file.statement(line);
    const machine = project.speakersAt(file, line)[0]?.machine;
    const own: Coloured[] = [];
    const add = ({ start, end }: Span, colour: Colour | undefined): void => {
      const isFree = colour && end > start && !own.some((other) => other.start < end && start < other.end);
      if (isFree) own.push({ line, start, end, type: TYPES[colour] });
    };
    for (const mention of byLine[line] ?? []) add(mention, colourOfName(project, mention));
    for (const comment of statement.comments) add(comment, 'comment');
    statement.tokens.forEach((token, index) => void add(token, colourOfToken(statement, index, machine)));
    all.push(...own.sort((a, b) => a.start - b.start));
  }
  return all;
}
