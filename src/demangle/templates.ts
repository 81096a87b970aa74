// Template arguments, and the parameters that refer to them.
import type { Parser } from './parser.ts';
import { named, settle, Term, unexpanded } from './term.ts';

/** With `binds`, they are the arguments of the entity that is being named, which its signature refers to. */
export function templateArguments(parser: Parser, binds = false): Term {
  parser.expect('I');
  const bound: Term[] = [];
  if (binds) parser.levels = [bound];
  const list: Term[] = [];
  while (!parser.take('E')) {
    const argument = templateArgument(parser);
    list.push(argument);
    bound.push(argument.members ? unexpanded(argument.members) : argument);
    if (parser.take('Q')) constraint(parser);
  }
  return parser.build([parser.list(list)], ([{ left }]) => {
    return new Term(`<${parser.hasComparison ? settle(left, true) : left}>`);
  });
}

export function withArguments(parser: Parser, name: Term, binds = false): Term {
  return parser.build([name, templateArguments(parser, binds)], ([template, list]) => {
    const term = named(template.text + list.left, template.baseName);
    term.shape = 'template';
    return term;
  });
}

export function withOptionalArguments(parser: Parser, name: Term): Term {
  return parser.peek() === 'I' ? withArguments(parser, name) : name;
}

export function templateArgument(parser: Parser): Term {
  parser.descend();
  return parser.ascend(argumentOfAnyKind(parser));
}

function argumentOfAnyKind(parser: Parser): Term {
  switch (parser.peek()) {
    case 'X':
      parser.at++;
      return ended(parser, parser.expression());
    case 'J': {
      parser.at++;
      const members = parser.until('E', () => templateArgument(parser));
      return parser.list(members).with({ members });
    }
    case 'L':
      return parser.take('LZ') ? ended(parser, parser.encoding()) : parser.expression();
    default:
      if (!startsDeclaration(parser)) return parser.type();
      parameterDeclaration(parser);
      // LLVM does not expand a pack that comes with a declaration.
      return templateArgument(parser).with({ members: undefined });
  }
}

export function ended(parser: Parser, term: Term): Term {
  parser.expect('E');
  return term;
}

export function constraint(parser: Parser, rule: 'expression' | 'name' = 'expression'): Term {
  const { inConstraint } = parser;
  parser.inConstraint = true;
  const term = parser[rule]();
  parser.inConstraint = inConstraint;
  return term;
}

export function templateParameter(parser: Parser): Term {
  const start = parser.at;
  const ordinal = (): number => {
    const digits = parser.digits();
    parser.expect('_');
    return digits === '' ? 0 : Number(digits) + 1;
  };
  parser.expect('T');
  const level = parser.take('L') ? ordinal() : 0;
  const index = ordinal();
  if (parser.inConstraint) return named(parser.text.slice(start, parser.at - 1));
  if (parser.inConversion && level === 0) {
    parser.needsLaterArguments = true;
    return parser.laterArguments ? (parser.laterArguments[index] ?? parser.fail()) : new Term('');
  }
  const argument = parser.levels[level]?.[index];
  if (argument) return argument;
  if (level !== parser.lambdaLevel || level > parser.levels.length) parser.fail();
  if (level === parser.levels.length) parser.levels.push([]);
  return named('auto');
}

export function startsDeclaration(parser: Parser): boolean {
  return parser.peek() === 'T' && /[yptnk]/.test(parser.peek(1));
}

/** A declared parameter has no name in the mangling, and gets `$T`, `$T0` and so on. That is added to `level`. */
export function parameterDeclaration(parser: Parser, level?: Term[]): Term {
  function invented(prefix: string): string {
    const count = parser.inventedNames[prefix] ?? 0;
    parser.inventedNames[prefix] = count + 1;
    const name = count === 0 ? prefix : `${prefix}${count - 1}`;
    level?.push(named(name));
    return name;
  }
  function declaration(): Term {
    if (parser.take('Ty')) return new Term('typename ', invented('$T'));
    if (parser.take('Tk')) return new Term(`${constraint(parser, 'name').text} `, invented('$T'));
    if (parser.take('Tn')) {
      const name = invented('$N');
      const { left, right } = parser.type();
      return new Term(right ? left : `${left} `, name + right);
    }
    if (parser.take('Tp')) {
      const { left, right } = parameterDeclaration(parser, level);
      return new Term(`${left}...`, right);
    }
    parser.expect('Tt');
    const name = invented('$TT');
    const { levels } = parser;
    const own: Term[] = [];
    parser.levels = [...levels, own];
    const list: Term[] = [];
    while (parser.peek() === 'T') list.push(parameterDeclaration(parser, own));
    const requires = ended(parser, requiresClause(parser)).left;
    parser.levels = levels;
    return new Term(`template<${parser.list(list).left}> typename `, name + requires);
  }
  parser.descend();
  return parser.ascend(declaration());
}

export function requiresClause(parser: Parser): Term {
  return new Term(parser.take('Q') ? ` requires ${constraint(parser).text}` : '');
}
