// Turns the symbols of the Itanium C++ ABI back into declarations, spelt as llvm-cxxfilt spells them.
import { expression } from './expressions.ts';
import { MAX_DEMANGLED_LENGTH } from './limits.ts';
import { moduleName, name } from './names.ts';
import { type Grammar, NOT_MANGLED, Parser, Signature } from './parser.ts';
import { requiresClause, templateArgument } from './templates.ts';
import { MAYBE_CLOSE, MAYBE_OPEN, settle, Term } from './term.ts';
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

/** The declaration that a symbol stands for. Any other text is returned as it is. */
export function demangle(symbol: string): string {
  return read(symbol, (parser) => {
    const { text } = parser.encoding();
    const suffix = symbol.slice(parser.at);
    if (suffix === '') return text;
    return suffix[0] === '.' ? `${text} (${suffix})` : parser.fail();
  });
}

/** The name in that declaration, without return type and parameters: `blas::axpy<float>`. */
export function demangledName(symbol: string): string {
  return read(symbol, (parser) => entityName(parser, new Signature()).text);
}

function read(symbol: string, rule: (parser: Parser) => string): string {
  if (!symbol.startsWith('_Z') || symbol.length > MAX_DEMANGLED_LENGTH) return symbol;
  if (symbol.includes(MAYBE_OPEN) || symbol.includes(MAYBE_CLOSE)) return symbol;
  const parser = new Parser(symbol, GRAMMAR);
  parser.at = 2;
  try {
    const text = rule(parser);
    // Searching it also makes one flat string of it, so that a kept name does not keep all its pieces.
    return text.includes(MAYBE_OPEN) ? settle(text, false) : text;
  } catch (error) {
    // Text is joined before its length is checked, and the engine may refuse first.
    if (error === NOT_MANGLED || error instanceof RangeError) return symbol;
    throw error;
  }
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
  return new Term(`${head}${entity.text}(${list})${tail}`);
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
