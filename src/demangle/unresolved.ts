// Names in expressions that depend on template parameters.
import { decltype, operatorName, scoped, sourceName, startsDecltype, substitution } from './names.ts';
import { isDigit, type Parser } from './parser.ts';
import { templateParameter, withOptionalArguments } from './templates.ts';
import { Term } from './term.ts';

export function unresolvedName(parser: Parser, isGlobal: boolean): Term {
  const rooted = (term: Term): Term => (isGlobal ? scoped(parser, new Term(''), term) : term);
  if (!parser.take('sr')) return rooted(lastName(parser));
  const hasPath = parser.take('N');
  const startsWithType = hasPath || !isDigit(parser.peek());
  let path = startsWithType ? withOptionalArguments(parser, unresolvedType(parser)) : rooted(simpleName(parser));
  if (hasPath || !startsWithType) while (!parser.take('E')) path = scoped(parser, path, simpleName(parser));
  return scoped(parser, path, lastName(parser));
}

function simpleName(parser: Parser): Term {
  return withOptionalArguments(parser, sourceName(parser));
}

function unresolvedType(parser: Parser): Term {
  if (parser.peek() === 'T') return parser.remember(templateParameter(parser));
  return startsDecltype(parser) ? parser.remember(decltype(parser)) : substitution(parser);
}

function lastName(parser: Parser): Term {
  if (isDigit(parser.peek())) return simpleName(parser);
  if (parser.take('dn')) {
    const type = isDigit(parser.peek()) ? simpleName(parser) : unresolvedType(parser);
    return parser.build([type], ([{ left }]) => new Term(`~${left}`));
  }
  parser.take('on');
  return withOptionalArguments(parser, operatorName(parser));
}
