// Semantic colours, in the protocol's standard types so that every theme has a colour for them.
import type { Machine } from '../codec/machine.ts';
import { AT, FLOAT, INTEGER, OPEN_SQUARE, STRING, WORD } from '../lexer/tokens.ts';
import { withoutSuffix } from '../reference/explain-instruction.ts';
import { mnemonicOf } from '../reference/rows.ts';
import { type Mention, NUMBERED_REGISTER, namesIn } from './names.ts';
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

const byStart = (a: Span, b: Span): number => a.start - b.start;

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
  const isNumbered = NUMBERED_REGISTER.test(tokens[index + 1]?.kind === OPEN_SQUARE ? `${text}0` : text);
  if (isNumbered) return /^[va]/.test(text) ? 'vector' : 'scalar';
  return machine.dialect.registers.codeOf(text) === undefined ? 'modifier' : 'scalar';
}

function colourOfName(project: Project, { key }: Mention): Colour | undefined {
  if (project.routineKind(key)) return 'routine';
  return project.definitionsOf(key)[0]?.defines ?? (project.defines(key) ? 'constant' : undefined);
}

type Paint = Span & { readonly type: string };

const painted = /* @__PURE__ */ new WeakMap<Statement, { machine: Machine | undefined; paints: Paint[] }>();

/** What needs no names, and so lasts from edit to edit. */
function paintsOf(statement: Statement, machine: Machine | undefined): Paint[] {
  const known = painted.get(statement);
  if (known && known.machine === machine) return known.paints;
  const paints: Paint[] = statement.comments.map(({ start, end }) => ({ start, end, type: TYPES.comment }));
  for (const [index, { start, end }] of statement.tokens.entries()) {
    const colour = colourOfToken(statement, index, machine);
    if (colour) paints.push({ start, end, type: TYPES[colour] });
  }
  painted.set(statement, { machine, paints: paints.sort(byStart) });
  return paints;
}

/** In order, for the lines from `first` to `last`. */
export function colours({ file, project }: View, first = 0, last = file.lines.length - 1): Coloured[] {
  const { byLine } = namesIn(file);
  const all: Coloured[] = [];
  for (let line = first; line <= Math.min(last, file.lines.length - 1); line++) {
    const names: Paint[] = [];
    for (const mention of byLine[line] ?? []) {
      const colour = colourOfName(project, mention);
      if (colour) names.push({ start: mention.start, end: mention.end, type: TYPES[colour] });
    }
    const paints = paintsOf(file.statement(line), project.speakersAt(file, line)[0]?.machine);
    let reached = 0;
    // The sort is stable, so a name goes before the plain token that it is.
    for (const { start, end, type } of names.length > 0 ? [...names, ...paints].sort(byStart) : paints) {
      if (start < reached || start === end) continue;
      all.push({ line, start, end, type });
      reached = end;
    }
  }
  return all;
}
