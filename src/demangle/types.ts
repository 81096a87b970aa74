import { decltype, startsDecltype, unscopedName } from './names.ts';
import { isDigit, type Parser } from './parser.ts';
import { ended, templateArguments, templateParameter, withArguments } from './templates.ts';
import { bracketed, expansion, named, pointerTo, referenceTo, Term } from './term.ts';

const BUILT_IN_TYPES: Readonly<Record<string, string>> = {
  v: 'void',
  w: 'wchar_t',
  b: 'bool',
  c: 'char',
  a: 'signed char',
  h: 'unsigned char',
  s: 'short',
  t: 'unsigned short',
  i: 'int',
  j: 'unsigned int',
  l: 'long',
  m: 'unsigned long',
  x: 'long long',
  y: 'unsigned long long',
  n: '__int128',
  o: 'unsigned __int128',
  f: 'float',
  d: 'double',
  e: 'long double',
  g: '__float128',
  z: '...',
};

/** By the letter after `D`. */
const LATER_TYPES: Readonly<Record<string, string>> = {
  d: 'decimal64',
  e: 'decimal128',
  f: 'decimal32',
  h: 'half',
  i: 'char32_t',
  s: 'char16_t',
  u: 'char8_t',
  a: 'auto',
  c: 'decltype(auto)',
  n: 'std::nullptr_t',
};

/** By the letter after `T`. */
const KEYWORDS: Readonly<Record<string, string>> = { s: 'struct', u: 'union', e: 'enum' };

export function type(parser: Parser): Term {
  const code = parser.peek();
  const builtIn = code === 'D' ? LATER_TYPES[parser.peek(1)] : BUILT_IN_TYPES[code];
  if (builtIn) {
    parser.at += code === 'D' ? 2 : 1;
    return named(builtIn);
  }
  if (parser.take('DF')) {
    if (parser.take('16b')) return named('std::bfloat16_t');
    const bits = parser.digits();
    parser.expect('_');
    return new Term(`_Float${bits}`);
  }
  if (code === 'S' && parser.peek(1) !== 't') {
    const { term, isSubstitution } = unscopedName(parser);
    if (!isSubstitution) parser.remember(term);
    return withTrailingArguments(parser, term);
  }
  if (code === 'T' && !KEYWORDS[parser.peek(1)]) {
    return withTrailingArguments(parser, parser.remember(templateParameter(parser)));
  }
  return parser.remember(compoundType(parser));
}

function withTrailingArguments(parser: Parser, term: Term): Term {
  return parser.takesArguments && parser.peek() === 'I' ? parser.remember(withArguments(parser, term)) : term;
}

/** Passes over a code of `length` letters, and makes something of the type behind it. */
function derived(parser: Parser, length: number, make: (type: Term) => Term): Term {
  parser.at += length;
  return parser.build([parser.type()], (parts) => make(parts[0]));
}

function compoundType(parser: Parser): Term {
  switch (parser.peek()) {
    case 'P':
      return derived(parser, 1, (pointee) => pointerTo(pointee, '*'));
    case 'R':
      return derived(parser, 1, (referent) => referenceTo(referent, 'lvalue'));
    case 'O':
      return derived(parser, 1, (referent) => referenceTo(referent, 'rvalue'));
    case 'C':
      return derived(parser, 1, ({ left }) => new Term(`${left} complex`));
    case 'G':
      return derived(parser, 1, ({ left }) => new Term(`${left} imaginary`));
    case 'r':
    case 'V':
    case 'K':
    case 'U':
    case 'F':
      return qualifiedType(parser);
    case 'A':
      return arrayType(parser);
    case 'M':
      parser.at++;
      return parser.build([parser.type(), parser.type()], ([owner, { left, right, shape }]) =>
        shape === 'array' || shape === 'function'
          ? new Term(`${left}(${owner.text}::*`, `)${right}`)
          : new Term(`${left} ${owner.text}::*`, right),
      );
    case 'u': {
      parser.at++;
      const vendorName = parser.identifier();
      if (parser.peek() !== 'I') return named(vendorName);
      return ended(
        parser,
        derived(parser, 1, ({ text }) => new Term(`${vendorName}(${text})`)),
      );
    }
    case 'T': {
      const keyword = KEYWORDS[parser.peek(1)];
      parser.at += 2;
      return parser.build([parser.name()], ([{ text }]) => new Term(`${keyword} ${text}`));
    }
    case 'D':
      return laterCompoundType(parser);
    default:
      return parser.name();
  }
}

function laterCompoundType(parser: Parser): Term {
  if (startsDecltype(parser)) return decltype(parser);
  if (startsFunction(parser)) return qualifiedType(parser);
  const code = parser.peek(1);
  parser.at += 2;
  switch (code) {
    case 'p':
      return expansion(parser.type());
    case 'v': {
      const size = dimension(parser);
      if (parser.take('p')) return new Term(`pixel vector[${size.text}]`);
      return parser.build([parser.type(), size], ([element, { text }]) => new Term(`${element.text} vector[${text}]`));
    }
    case 'B':
    case 'U':
      return new Term(`${code === 'U' ? 'unsigned ' : ''}_BitInt${bracketed(dimension(parser).text)}`);
    case 'k':
    case 'K':
      return new Term(`${parser.name().text} ${code === 'k' ? 'auto' : 'decltype(auto)'}`);
    default:
      return parser.fail();
  }
}

function dimension(parser: Parser): Term {
  const size = isDigit(parser.peek()) || parser.peek() === '_' ? new Term(parser.digits()) : parser.expression();
  parser.expect('_');
  return size;
}

function arrayType(parser: Parser): Term {
  parser.at++;
  return parser.build([dimension(parser), parser.type()], ([size, { left, right, shape }]) =>
    new Term(left, ` [${size.text}]${shape === 'array' ? right.slice(1) : right}`).with({ shape: 'array' }),
  );
}

function startsFunction(parser: Parser): boolean {
  return parser.peek() === 'F' || (parser.peek() === 'D' && /[oOwx]/.test(parser.peek(1)));
}

/** All the qualifiers of a type make one substitution. */
function qualifiedType(parser: Parser): Term {
  const vendorQualifiers: string[] = [];
  while (parser.take('U')) {
    vendorQualifiers.push(` ${parser.identifier()}${parser.peek() === 'I' ? templateArguments(parser).left : ''}`);
  }
  const qualifiers = parser.qualifiers();
  if (vendorQualifiers.length === 0 && startsFunction(parser)) return functionType(parser, qualifiers);
  return derived(parser, 0, ({ left, right, shape }) => {
    if (vendorQualifiers.length > 0)
      return new Term(left + qualifiers + right + vendorQualifiers.toReversed().join(''));
    const term = new Term(left + qualifiers, right);
    if (shape === 'array' || shape === 'function') term.shape = shape;
    return term;
  });
}

function functionType(parser: Parser, qualifiers: string): Term {
  let exceptions = '';
  if (parser.take('Do')) exceptions = ' noexcept';
  else if (parser.take('DO')) exceptions = ` noexcept${bracketed(ended(parser, parser.expression()).text)}`;
  else if (parser.take('Dw')) exceptions = ` throw(${parser.list(parser.until('E', () => parser.type())).left})`;
  parser.take('Dx');
  parser.expect('F');
  parser.take('Y');
  const result = parser.type();
  const parameters: Term[] = [];
  let reference = '';
  while (!reference && !parser.take('E')) {
    if (parser.take('RE')) reference = ' &';
    else if (parser.take('OE')) reference = ' &&';
    else if (!parser.take('v')) parameters.push(parser.type());
  }
  return parser.build([result, parser.list(parameters)], ([{ left, right }, list]) =>
    new Term(`${left} `, `${parser.parenthesized(list.left)}${right}${qualifiers}${reference}${exceptions}`).with({
      shape: 'function',
    }),
  );
}
