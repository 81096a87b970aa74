import { operatorWithCode } from './operators.ts';
import { isDigit, type Parser, type Signature } from './parser.ts';
import {
  ended,
  parameterDeclaration,
  requiresClause,
  startsDeclaration,
  templateParameter,
  withArguments,
} from './templates.ts';
import { bracketed, named, Term } from './term.ts';

const ABBREVIATIONS: Readonly<Record<string, string>> = {
  a: 'allocator',
  b: 'basic_string',
  s: 'string',
  i: 'istream',
  o: 'ostream',
  d: 'iostream',
};

/** `signature` is given for the name of the entity itself, and not for a name inside a type. */
export function name(parser: Parser, signature?: Signature): Term {
  if (parser.take('N')) return nestedName(parser, signature);
  if (parser.take('Z')) return localName(parser, signature);
  const { term, isSubstitution } = unscopedName(parser, signature);
  if (parser.peek() !== 'I') return isSubstitution ? parser.fail() : term;
  if (!isSubstitution) parser.remember(term);
  if (signature) signature.endsInArguments = true;
  return withArguments(parser, term, signature !== undefined);
}

export function unscopedName(parser: Parser, signature?: Signature): { term: Term; isSubstitution: boolean } {
  const scope = parser.take('St') ? named('std') : undefined;
  const earlier = parser.peek() === 'S' ? substitution(parser) : undefined;
  if (earlier && earlier.shape !== 'module') return scope ? parser.fail() : { term: earlier, isSubstitution: true };
  return { term: unqualifiedName(parser, signature, scope, earlier), isSubstitution: false };
}

function nestedName(parser: Parser, signature: Signature | undefined): Term {
  const hasExplicitThis = parser.take('H');
  const qualifiers = parser.qualifiers() + (parser.take('O') ? ' &&' : parser.take('R') ? ' &' : '');
  if (signature) Object.assign(signature, { hasExplicitThis, qualifiers });
  let path: Term | undefined;
  while (!parser.take('E')) {
    const next = parser.peek();
    if (signature) signature.endsInArguments = next === 'I';
    if (next === 'I') {
      path = path && path.shape !== 'template' ? withArguments(parser, path, signature !== undefined) : parser.fail();
    } else if (next === 'T') {
      path = path ? parser.fail() : templateParameter(parser);
    } else if (startsDecltype(parser)) {
      path = path ? parser.fail() : decltype(parser);
    } else {
      const earlier = next !== 'S' ? undefined : parser.take('St') ? named('std') : substitution(parser);
      if (earlier && earlier.shape !== 'module') {
        path = path ? parser.fail() : earlier;
        continue;
      }
      path = unqualifiedName(parser, signature, path, earlier);
    }
    parser.remember(path);
    parser.take('M');
  }
  // Every prefix can be substituted. Whether the whole can is up to the caller.
  return parser.substitutions.pop() && path ? path : parser.fail();
}

export function startsDecltype(parser: Parser): boolean {
  return parser.peek() === 'D' && (parser.peek(1) === 't' || parser.peek(1) === 'T');
}

export function decltype(parser: Parser): Term {
  parser.at += 2;
  return parser.build([ended(parser, parser.expression())], ([{ text }]) => new Term(`decltype${bracketed(text)}`));
}

function localName(parser: Parser, signature: Signature | undefined): Term {
  const scope = ended(parser, parser.encoding());
  const isDefaultArgument = parser.take('d');
  if (isDefaultArgument) {
    parser.digits();
    parser.expect('_');
  }
  const isString = !isDefaultArgument && parser.take('s');
  const entity = isString ? new Term('string literal') : parser.inOwnScope(() => parser.name(signature));
  // A discriminator tells entities of one name apart, and is not shown.
  const discriminator = /_\d|__\d*_|\d+$/y;
  discriminator.lastIndex = parser.at;
  if (!isDefaultArgument && discriminator.test(parser.text)) parser.at = discriminator.lastIndex;
  return new Term(`${scope.text}::${entity.text}`);
}

export function scoped(parser: Parser, scope: Term, member: Term): Term {
  return parser.build([scope, member], ([outer, inner]) => named(`${outer.text}::${inner.text}`, inner.baseName));
}

function unqualifiedName(parser: Parser, signature: Signature | undefined, outer?: Term, outerModule?: Term): Term {
  const module = moduleName(parser, outerModule);
  const isFriend = outer !== undefined && parser.take('F');
  parser.take('L');
  const next = parser.peek();
  let scope = outer;
  let term: Term;
  if (isDigit(next)) {
    term = sourceName(parser);
  } else if (next === 'U') {
    if (signature) parser.levels = [];
    term = unnamedType(parser);
  } else if (parser.take('DC')) {
    term = new Term(`[${parser.list(parser.until('E', () => sourceName(parser))).left}]`);
  } else if (next === 'C' || next === 'D') {
    scope = outer?.inner ?? outer ?? parser.fail();
    term = constructorName(parser, scope, signature);
  } else {
    term = operatorName(parser, signature);
  }
  if (module) term = named(`${term.text}@${module.left}`, term.baseName);
  term = withTags(parser, term);
  if (isFriend) term = named(`friend ${term.text}`, term.baseName);
  return scope ? scoped(parser, scope, term) : term;
}

export function moduleName(parser: Parser, outer?: Term): Term | undefined {
  let module = outer;
  while (parser.take('W')) {
    const separator = parser.take('P') ? ':' : module ? '.' : '';
    module = parser.remember(
      new Term((module?.left ?? '') + separator + parser.identifier()).with({ shape: 'module' }),
    );
  }
  return module;
}

export function sourceName(parser: Parser): Term {
  const text = parser.identifier();
  return named(text.startsWith('_GLOBAL__N') ? '(anonymous namespace)' : text);
}

function withTags(parser: Parser, untagged: Term): Term {
  let term = untagged;
  while (parser.take('B')) term = named(`${term.text}[abi:${parser.identifier()}]`, term.baseName);
  return term;
}

function constructorName(parser: Parser, { baseName }: Term, signature: Signature | undefined): Term {
  const isDestructor = parser.peek() === 'D';
  parser.at++;
  const isInherited = !isDestructor && parser.take('I');
  if (!(isDestructor ? /[01245]/ : /[1-5]/).test(parser.peek())) parser.fail();
  parser.at++;
  if (signature) signature.isSpecial = true;
  if (isInherited) parser.name(signature);
  return new Term(isDestructor ? `~${baseName}` : baseName);
}

export function operatorName(parser: Parser, signature?: Signature): Term {
  if (parser.take('cv')) {
    const { takesArguments, inConversion } = parser;
    Object.assign(parser, { takesArguments: false, inConversion: inConversion || signature !== undefined });
    const type = parser.type();
    Object.assign(parser, { takesArguments, inConversion });
    if (signature) signature.isSpecial = true;
    return new Term(`operator ${type.text}`);
  }
  if (parser.take('li')) return new Term(`operator"" ${parser.identifier()}`);
  const code = parser.peek() + parser.peek(1);
  parser.at += 2;
  if (/v\d/.test(code)) return new Term(`operator ${parser.identifier()}`);
  const { kind, symbol } = operatorWithCode(code) ?? parser.fail();
  if (kind === 'cast' || kind === 'ofType' || kind === 'ofExpression' || symbol[0] === '.') parser.fail();
  return named(`operator${/^\w/.test(symbol) ? ' ' : ''}${symbol}`);
}

function unnamedType(parser: Parser): Term {
  const code = parser.peek(1);
  const declarator = code === 'l' ? lambdaDeclarator(parser) : '';
  if (code !== 'l' && !parser.take('Ut')) parser.expect('Ub');
  const number = parser.digits();
  parser.expect('_');
  return new Term(code === 'b' ? "'block-literal'" : `'${code === 'l' ? 'lambda' : 'unnamed'}${number}'${declarator}`);
}

export function lambdaDeclarator(parser: Parser): string {
  parser.expect('Ul');
  const { levels, lambdaLevel } = parser;
  const own: Term[] = [];
  parser.lambdaLevel = levels.length;
  parser.levels = [...levels, own];
  const declared: Term[] = [];
  while (startsDeclaration(parser)) declared.push(parameterDeclaration(parser, own));
  if (declared.length === 0) parser.levels.pop();
  const head = (declared.length > 0 ? `<${parser.list(declared).left}>` : '') + requiresClause(parser).left;
  const types: Term[] = [];
  if (!parser.take('v')) {
    do types.push(parser.type());
    while (parser.peek() !== 'E' && parser.peek() !== 'Q');
  }
  const tail = ended(parser, requiresClause(parser)).left;
  Object.assign(parser, { levels, lambdaLevel });
  return `${head}${head.includes(' requires ') ? ' ' : ''}(${parser.list(types).left})${tail}`;
}

export function substitution(parser: Parser): Term {
  parser.expect('S');
  const code = parser.peek();
  if (code < 'a') return parser.substitutions[parser.sequenceNumber()] ?? parser.fail();
  const short = ABBREVIATIONS[code] ?? parser.fail();
  parser.at++;
  const term = named(`std::${short}`, short);
  if (code !== 'a' && code !== 'b') {
    const allocator = code === 's' ? ', std::allocator<char>' : '';
    term.inner = named(`std::basic_${short}<char, std::char_traits<char>${allocator}>`, `basic_${short}`);
  }
  return parser.peek() === 'B' ? parser.remember(withTags(parser, term)) : term;
}
