// Turns the symbols of the Itanium C++ ABI back into declarations, spelt as llvm-cxxfilt spells them.

import { MAX_DEMANGLED_LENGTH } from '../base/limits.ts';
import { expression } from './expressions.ts';
import { moduleName, name } from './names.ts';
import { type Grammar, NOT_MANGLED, Parser, Signature } from './parser.ts';
import { requiresClause, templateArgument } from './templates.ts';
import { HOLE, hasMarkers, settle, Term } from './term.ts';
import { type } from './types.ts';

const GRAMMAR: Grammar = { encoding, name, type, expression };

/** What the compiler makes for a type or a variable. */
const SPECIAL_NAMES: Readonly<Record<string, readonly [string, 'type' | 'name']>> = {
  TV: ['vtable for', 'type'],
  TT: ['VTT for', 'type'],
  TI: ['typeinfo for', 'type'],
  TS: ['typeinfo name for', 'type'],
  TW: ['thread-local wrapper routine for', 'name'],
  TH: ['thread-local initialization routine for', 'name'],
  GV: ['guard variable for', 'name'],
};

/** A text cut at its holes: each odd piece is the number of the integer that goes there. */
type Outline = readonly string[];

const INTEGER_LITERAL = /L[ijlmxy]\d{1,20}E/g;
/** A store with more outlines than this is begun anew. */
const KEPT_OUTLINES = 4096;
const MAX_KEPT_LENGTH = 1 << 14;

const declarations = new Map<string, Outline | undefined>();
const names = new Map<string, Outline | undefined>();

/** The declaration that a symbol stands for. Any other text is returned as it is. */
export function demangle(symbol: string): string {
  return readOutlined(symbol, declaration, declarations);
}

/** The name in that declaration, without return type and parameters: `blas::axpy<float>`. */
export function demangledName(symbol: string): string {
  return readOutlined(symbol, (parser) => entityName(parser, new Signature()).text, names);
}

type Rule = (parser: Parser) => string;

/** Most kernels of a library differ from others only in integer arguments, so names are read with holes for those. */
function readOutlined(symbol: string, rule: Rule, outlines: Map<string, Outline | undefined>): string {
  if (!symbol.startsWith('_Z') || symbol.length > MAX_DEMANGLED_LENGTH || hasMarkers(symbol)) return symbol;
  const integers: string[] = [];
  const key = symbol.replace(INTEGER_LITERAL, (literal) => {
    integers.push(literal.slice(2, -1));
    return `${literal.slice(0, 2)}${HOLE}E`;
  });
  let outline = outlines.get(key);
  if (!outline && integers.length > 0 && !outlines.has(key)) {
    outline = read(key, rule)?.split(HOLE);
    if (outlines.size >= KEPT_OUTLINES) outlines.clear();
    if (key.length + (outline?.join('').length ?? 0) < MAX_KEPT_LENGTH) outlines.set(key, outline);
  }
  if (!outline) return read(symbol, rule) ?? symbol;
  let text = outline[0];
  for (let piece = 1; piece < outline.length; piece += 2) text += integers[Number(outline[piece])] + outline[piece + 1];
  return text;
}

/** Undefined also if a hole was not met as an integer: part of an identifier can look like one. */
function read(symbol: string, rule: Rule): string | undefined {
  const parser = new Parser(symbol, GRAMMAR);
  parser.at = 2;
  try {
    const text = rule(parser);
    if (parser.holes !== symbol.slice(0, parser.at).split(HOLE).length - 1) return undefined;
    return parser.hasComparison ? settle(text, true) : text;
  } catch (error) {
    // Text is joined before its length is checked, and the engine may refuse first.
    if (error === NOT_MANGLED || error instanceof RangeError) return undefined;
    throw error;
  }
}

function declaration(parser: Parser): string {
  const { text } = parser.encoding();
  const suffix = parser.text.slice(parser.at);
  parser.at = parser.text.length;
  if (suffix === '') return text;
  return suffix[0] === '.' ? `${text} (${suffix})` : parser.fail();
}

function endsEncoding(parser: Parser): boolean {
  const next = parser.peek();
  return next === '' || next === 'E' || next === '.' || next === '_';
}

function encoding(parser: Parser): Term {
  if (parser.peek() === 'T' || parser.peek() === 'G') return new Term(specialName(parser));
  const signature = new Signature();
  const entity = entityName(parser, signature);
  if (endsEncoding(parser)) return entity;

  const conditions = parser.take('Ua9enable_ifI') && parser.until('E', () => templateArgument(parser));
  const result = signature.endsInArguments && !signature.isSpecial ? parser.type() : undefined;
  const parameters: Term[] = [];
  if (!parser.take('v')) {
    do parameters.push(parser.type());
    while (!endsEncoding(parser) && parser.peek() !== 'Q');
  }
  const list = (signature.hasExplicitThis ? 'this ' : '') + parser.list(parameters).left;
  const attribute = conditions ? ` [enable_if:${parser.list(conditions).left}]` : '';
  const head = result ? result.left + (result.right ? '' : ' ') : '';
  const tail = (result?.right ?? '') + signature.qualifiers + attribute + requiresClause(parser).left;
  return new Term(`${head}${entity.text}${parser.parenthesized(list)}${tail}`);
}

/** Reads it twice if a conversion operator's type uses the template arguments that follow it. */
function entityName(parser: Parser, signature: Signature): Term {
  const { at, needsLaterArguments, laterArguments } = parser;
  const known = parser.substitutions.length;
  parser.needsLaterArguments = false;
  parser.laterArguments = undefined;
  let entity = parser.name(signature);
  if (parser.needsLaterArguments) {
    parser.at = at;
    parser.substitutions.length = known;
    parser.laterArguments = parser.levels[0] ?? [];
    entity = parser.name(signature);
  }
  parser.needsLaterArguments = needsLaterArguments;
  parser.laterArguments = laterArguments;
  return entity;
}

function specialName(parser: Parser): string {
  for (const [code, [title, rule]] of Object.entries(SPECIAL_NAMES)) {
    if (parser.take(code)) return `${title} ${parser[rule]().text}`;
  }
  if (parser.take('TA')) return `template parameter object for ${templateArgument(parser).text}`;
  if (parser.take('GI')) return `initializer for module ${(moduleName(parser) ?? parser.fail()).text}`;
  if (parser.take('GR')) {
    const { text } = parser.name();
    if (parser.peek() !== '' && parser.peek() !== '.') parser.sequenceNumber();
    return `reference temporary for ${text}`;
  }
  if (parser.take('TC')) {
    const derived = parser.type();
    skipOffset(parser);
    return `construction vtable for ${parser.type().text}-in-${derived.text}`;
  }
  parser.expect('T');
  const isCovariant = parser.take('c');
  const kind = isCovariant ? 'covariant return' : parser.peek() === 'v' ? 'virtual' : 'non-virtual';
  for (let count = isCovariant ? 2 : 1; count > 0; count--) {
    if (parser.take('v')) skipOffset(parser);
    else parser.expect('h');
    skipOffset(parser);
  }
  return `${kind} thunk to ${parser.encoding().text}`;
}

function skipOffset(parser: Parser): void {
  parser.signedDigits();
  parser.expect('_');
}
