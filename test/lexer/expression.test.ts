import { describe, expect, it } from 'vitest';
import { MAX_EXPRESSION_DEPTH } from '../../src/base/limits.ts';
import { parseExpression, parseRange } from '../../src/lexer/expression.ts';
import { Line } from '../../src/lexer/line.ts';
import { COMMA, END } from '../../src/lexer/tokens.ts';
import { Names } from '../../src/model/names.ts';

function lineOf(text: string): Line {
  const line = new Line();
  line.read(new TextEncoder().encode(text), 0, text.length);
  return line;
}

describe('parseExpression', () => {
  it.each([
    ['0x1F + 017 + 0b101', 51],
    ['2 + 3 * 4', 14],
    ['(2 + 3) * 4', 20],
    ['20 - 5 - 3', 12],
    ['1 + 3 & 2', 3],
    ['1 << 4 + 1', 17],
    ['6 ^ 3 | 8', 13],
    ['0 ! 5', -6],
    ['-7 / 2', -3],
    ['-7 % 4', -3],
    ['-0', 0],
    ['~5', -6],
    ['!5 + !0', 1],
    ['2 < 3', -1],
    ['2 >= 3', 0],
    ['2 <> 3', -1],
    ['1 || 0 && 0', 1],
    ['-1 >> 60', 15],
    ['0xffffffffffffffff', -1],
    ['0x20000000000001', 2n ** 53n + 1n],
    ['0x7fffffffffffffff + 1', -(2n ** 63n)],
    ['4 /* four */ * 2 ; eight', 8],
  ])('evaluates %s', (text, value) => {
    const line = lineOf(text);
    expect(parseExpression(line)).toBe(true);
    expect([line.value, line.kind()]).toEqual([value, END]);
  });

  it.each([
    ['8 / 0', 2, 'division by zero'],
    ['8 % (1 - 1)', 2, 'division by zero'],
    ['(1 + 2', 6, "expected ')'"],
    ['1 +', 3, 'expected a value before the end of the line'],
    ['1 + 2.5', 4, 'expected an integer'],
    ['0x10000000000000000', 0, 'expected an integer'],
    ['1 + size', 4, "'size' has no value here"],
  ])('refuses %s', (text, offset, message) => {
    const line = lineOf(text);
    expect(parseExpression(line)).toBe(false);
    expect([line.starts[line.errorToken], line.errorMessage]).toEqual([offset, message]);
  });

  it('reads the names that it is given, and stops at a comma', () => {
    const line = lineOf('SIX * 2, 1');
    expect(parseExpression(line, new Names({ 6: ['SIX'] }))).toBe(true);
    expect([line.value, line.kind()]).toEqual([12, COMMA]);
  });

  it.each(['(', '-'])('limits the nesting of %s', (prefix) => {
    const line = lineOf(`${prefix.repeat(2 * MAX_EXPRESSION_DEPTH)}1`);
    expect(parseExpression(line)).toBe(false);
    expect(line.errorMessage).toContain('nests more than');
  });
});

describe('parseRange', () => {
  it.each([-2, 15])('takes the bound %i', (bound) => {
    expect(parseRange(lineOf(String(bound)), 'count', -2, 15)).toBe(bound);
  });

  it.each(['-3', '8 + 8', '1 << 60'])('refuses %s', (text) => {
    const line = lineOf(text);
    expect(parseRange(line, 'count', -2, 15)).toBeNaN();
    expect([line.errorToken, line.errorMessage]).toEqual([0, 'count must be from -2 to 15']);
  });
});
