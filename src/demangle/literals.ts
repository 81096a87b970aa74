import { hexDigits } from '../base/hex.ts';
import { lambdaDeclarator } from './names.ts';
import type { Parser } from './parser.ts';
import { ended } from './templates.ts';
import { HOLE, named, Term } from './term.ts';

const INTEGER_SUFFIXES: Readonly<Record<string, string>> = { i: '', j: 'u', l: 'l', m: 'ul', x: 'll', y: 'ull' };

/** What follows an `L`. */
export function literal(parser: Parser): Term {
  return ended(parser, literalValue(parser));
}

function literalValue(parser: Parser): Term {
  const code = parser.peek();
  const suffix = INTEGER_SUFFIXES[code];
  if (suffix !== undefined) {
    parser.at++;
    return new Term((parser.take(HOLE) ? HOLE + parser.holes++ + HOLE : parser.signedDigits()) + suffix);
  }
  if (parser.take('b')) return new Term(parser.take('0') ? 'false' : parser.take('1') ? 'true' : parser.fail());
  if (parser.take('f')) return new Term(`${hexFloat(parser, 4)}f`);
  if (parser.take('d')) return new Term(hexFloat(parser, 8));
  if (parser.take('_Z')) return parser.encoding();
  if (parser.take('Dn0') || parser.take('Dn')) return named('nullptr');
  if (code === 'A') return new Term(`"<${parser.type().text}>"`);
  if (code === 'U') {
    const declarator = lambdaDeclarator(parser);
    parser.digits();
    parser.expect('_');
    return new Term(`[]${declarator}{...}`);
  }
  if (code === 'T') parser.fail();
  return new Term(`(${parser.type().text})${parser.signedDigits()}`);
}

/** The bits of a float or double, as C prints the number for `%a`. */
function hexFloat(parser: Parser, size: 4 | 8): string {
  const digits = parser.text.slice(parser.at, parser.at + 2 * size);
  if (digits.length < 2 * size || /[^\da-f]/.test(digits)) parser.fail();
  parser.at += digits.length;
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, BigInt(`0x${digits.padEnd(16, '0')}`));
  if (size === 4) view.setFloat64(0, view.getFloat32(0));
  const bits = hexDigits(view.getBigUint64(0), 16);
  const sign = digits[0] >= '8' ? '-' : '';
  const exponent = Number.parseInt(bits.slice(0, 3), 16) & 0x7ff;
  const fraction = bits.slice(3).replace(/0+$/, '');
  if (exponent === 0x7ff) return sign + (fraction ? 'nan' : 'inf');
  const power = exponent > 0 ? exponent - 1023 : fraction ? -1022 : 0;
  return `${sign}0x${exponent > 0 ? 1 : 0}${fraction && `.${fraction}`}p${power < 0 ? '' : '+'}${power}`;
}
