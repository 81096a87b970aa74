import { hexDigits } from '../base/hex.ts';
import { literal } from './literals.ts';
import { sourceName } from './names.ts';
import { type Operator, operatorWithCode } from './operators.ts';
import { isDigit, type Parser } from './parser.ts';
import { constraint, templateArgument, templateParameter } from './templates.ts';
import { bracketed, expansion, MAYBE_CLOSE, MAYBE_OPEN, operand, PRECEDENCE, Term } from './term.ts';
import { unresolvedName } from './unresolved.ts';

function compose(parser: Parser, parts: Term[], write: (...parts: Term[]) => string, precedence = 0): Term {
  return parser.build(parts, (each) => new Term(write(...each)).with({ precedence }));
}

function expressionsUntil(parser: Parser, end: string): Term {
  return parser.list(parser.until(end, () => parser.expression()));
}

export function expression(parser: Parser): Term {
  if (parser.take('L')) return literal(parser);
  if (parser.peek() === 'T') return templateParameter(parser);
  const isGlobal = parser.take('gs');
  const code = parser.peek() + parser.peek(1);
  const operator = operatorWithCode(code);
  if (code[0] === 'u') return vendorExpression(parser);
  parser.at += 2;
  if (operator) return operation(parser, code, operator, isGlobal ? '::' : '');
  if (code === 'fp' || (code === 'fL' && isDigit(parser.peek()))) return functionParameter(parser, code);
  switch (code) {
    case 'fl':
    case 'fr':
    case 'fL':
    case 'fR':
      return fold(parser, code);
    case 'cv':
      return conversion(parser);
    case 'il':
      return initializerList(parser, new Term(''));
    case 'tl':
      return initializerList(parser, parser.type());
    case 'mc':
      return memberPointerConversion(parser);
    case 'so':
      return subobject(parser);
    case 'rq':
    case 'rQ':
      return requirements(parser, code);
    case 'sp':
      return expansion(parser.expression());
    case 'sZ': {
      if (parser.peek() !== 'T') return new Term(`sizeof... ${bracketed(parser.expression().text)}`);
      return new Term(`sizeof...${bracketed(expansion(templateParameter(parser)).text)}`);
    }
    case 'sP':
      return new Term(`sizeof... ${bracketed(parser.list(parser.until('E', () => templateArgument(parser))).text)}`);
    case 'tr':
      return new Term('throw');
    case 'tw':
      return compose(parser, [parser.expression()], ({ text }) => `throw ${text}`);
    default:
      parser.at -= 2;
      return unresolvedName(parser, isGlobal);
  }
}

function operation(parser: Parser, code: string, { kind, symbol, precedence }: Operator, scope: string): Term {
  const next = (): Term => parser.expression();
  const make = (parts: Term[], write: (...parts: Term[]) => string): Term => compose(parser, parts, write, precedence);
  const tighter = precedence - 1;
  switch (kind) {
    case 'binary': {
      const assigns = precedence === PRECEDENCE.assignment;
      const [open, close] = symbol === '>' || symbol === '>>' ? [MAYBE_OPEN, MAYBE_CLOSE] : ['', ''];
      parser.hasComparison ||= open !== '';
      return make([next(), next()], (left, right) => {
        const first = operand(left, assigns ? PRECEDENCE.andIf : precedence) + (symbol === ',' ? '' : ' ');
        return bracketedIf(open, `${first}${symbol} ${operand(right, assigns ? precedence : tighter)}`, close);
      });
    }
    case 'prefix':
      return make([next()], (term) => symbol + operand(term, tighter));
    case 'postfix':
      if (parser.take('_')) return make([next()], (term) => symbol + operand(term, tighter));
      return make([next()], (term) => operand(term, precedence) + symbol);
    case 'subscript':
      return make([next(), next()], (array, index) => operand(array, tighter) + bracketed(index.text, '[', ']'));
    case 'member':
      return make([next(), next()], (left, right) => operand(left, precedence) + symbol + operand(right, tighter));
    case 'new': {
      const [place, type] = [expressionsUntil(parser, '_'), parser.type()];
      parser.take('pi');
      const optional = ({ text }: Term): string => text && bracketed(text);
      const parts = [place, type, expressionsUntil(parser, 'E')];
      return make(parts, (at, made, values) => `${scope}${symbol}${optional(at)} ${made.text}${optional(values)}`);
    }
    case 'delete':
      return make([next()], ({ text }) => `${scope}${symbol} ${text}`);
    case 'call':
      return make(
        [next(), expressionsUntil(parser, 'E')],
        (callee, list) => (code === 'cp' ? bracketed(callee.text) : callee.text) + bracketed(list.text),
      );
    case 'conditional':
      return make(
        [next(), next(), next()],
        (test, yes, no) => `${operand(test, tighter)} ? ${yes.text} : ${operand(no, PRECEDENCE.assignment)}`,
      );
    case 'cast':
      return make([parser.type(), next()], (type, value) => `${symbol}<${type.text}>${bracketed(value.text)}`);
    default:
      return make([kind === 'ofType' ? parser.type() : next()], ({ text }) => `${symbol} ${bracketed(text)}`);
  }
}

function bracketedIf(open: string, text: string, close: string): string {
  return open ? bracketed(text, open, close) : text;
}

function functionParameter(parser: Parser, code: string): Term {
  if (code === 'fp' && parser.take('T')) return new Term('this');
  if (code === 'fL') {
    parser.digits();
    parser.expect('p');
  }
  parser.qualifiers();
  const number = parser.digits();
  parser.expect('_');
  return new Term(`fp${number}`);
}

function fold(parser: Parser, code: string): Term {
  const { symbol } = operatorWithCode(parser.peek() + parser.peek(1)) ?? parser.fail();
  parser.at += 2;
  const pack = (): string => bracketed(expansion(parser.expression()).text);
  const initial = (): string => operand(parser.expression(), PRECEDENCE.cast);
  const dots = (): string => '...';
  const order = { fl: [dots, pack], fr: [pack, dots], fL: [initial, dots, pack] }[code] ?? [pack, dots, initial];
  return new Term(bracketed(order.map((read) => read()).join(` ${symbol} `)));
}

function converted(parser: Parser, type: Term, values: Term, precedence: number): Term {
  return compose(parser, [type, values], (to, from) => bracketed(to.text) + bracketed(from.text), precedence);
}

function conversion(parser: Parser): Term {
  const { takesArguments } = parser;
  parser.takesArguments = false;
  const type = parser.type();
  parser.takesArguments = takesArguments;
  const values = parser.take('_') ? expressionsUntil(parser, 'E') : parser.list([parser.expression()]);
  return converted(parser, type, values, PRECEDENCE.cast);
}

function memberPointerConversion(parser: Parser): Term {
  const term = converted(parser, parser.type(), parser.expression(), PRECEDENCE.unary);
  if (parser.peek() !== 'E') parser.signedDigits();
  parser.expect('E');
  return term;
}

function subobject(parser: Parser): Term {
  const [type, whole] = [parser.type(), parser.expression()];
  const offset = /[n\d]/.test(parser.peek()) ? parser.signedDigits() : '0';
  while (parser.take('_')) parser.digits();
  parser.take('p');
  parser.expect('E');
  return new Term(`${whole.text}.<${type.text} at offset ${offset}>`);
}

function initializerList(parser: Parser, type: Term): Term {
  const values = parser.list(parser.until('E', () => initializer(parser)));
  return compose(parser, [type, values], (made, { text }) => {
    const characters = made.shape === 'array' && made.left === 'char' ? stringOf(text) : undefined;
    return characters ?? `${made.text}{${text}}`;
  });
}

/** `(char)104, (char)105` as `"hi"`. */
function stringOf(list: string): string | undefined {
  const codes = list === '' ? [] : list.split(', ').map((item) => Number(/^\(char\)(\d+)$/.exec(item)?.[1]));
  if (!codes.every((code) => code < 256)) return undefined;
  let endsInNumber = false;
  const characters = codes.map((code) => {
    const character = String.fromCharCode(code);
    const gap = endsInNumber && /[\da-f]/i.test(character) ? '""' : '';
    const letter = 'abtnvfr'[code - 7] ?? (/["\\]/.test(character) ? character : undefined);
    endsInNumber = !letter && (code < 32 || code === 127);
    if (endsInNumber) return `\\${code > 7 ? 'x' : ''}${hexDigits(code).toUpperCase()}`;
    return gap + (letter ? `\\${letter}` : character);
  });
  return `"${characters.join('')}"`;
}

function initializer(parser: Parser): Term {
  let designators = '';
  for (;;) {
    if (parser.take('di')) designators += `.${sourceName(parser).text}`;
    else if (parser.take('dx')) designators += `[${parser.expression().text}]`;
    else if (parser.take('dX')) designators += `[${parser.expression().text} ... ${parser.expression().text}]`;
    else if (designators) return compose(parser, [parser.expression()], ({ text }) => `${designators} = ${text}`);
    else return parser.expression();
  }
}

function requirements(parser: Parser, code: string): Term {
  const parameters = code === 'rQ' ? ` (${parser.list(parser.until('_', () => parser.type())).text})` : '';
  const list = parser.until('E', () => {
    if (parser.take('T')) return new Term(` typename ${parser.type().text};`);
    if (parser.take('Q')) return new Term(` requires ${constraint(parser).text};`);
    parser.expect('X');
    const { text } = parser.expression();
    const conditions = (parser.take('N') ? ' noexcept' : '') + (parser.take('R') ? ` -> ${parser.name().text}` : '');
    return new Term(` ${conditions ? `{${text}}` : text}${conditions};`);
  });
  return new Term(
    `requires${parameters} ${bracketed(
      list.reduce((all, { left }) => all + left, ''),
      '{',
      ' }',
    )}`,
  );
}

function vendorExpression(parser: Parser): Term {
  parser.at++;
  const { text } = sourceName(parser);
  const list = parser.list(parser.until('E', () => templateArgument(parser)));
  return compose(parser, [list], (values) => text + bracketed(values.text), PRECEDENCE.postfix);
}
