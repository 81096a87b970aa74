// A token's kind is one of the first few, or the code of its character; two characters are joined by `pair`.
// The codes are written as numbers, and first, so that a bundler puts them in place.
export const END = 0;
export const WORD = 1;
export const INTEGER = 2;
export const FLOAT = 3;
export const STRING = 4;
export const UNKNOWN = 5;

export const QUOTE = 34;
export const HASH = 35;
export const APOSTROPHE = 39;
export const DOT = 46;
export const SEMICOLON = 59;
export const TAB = 9;
export const NEWLINE = 10;
export const RETURN = 13;
export const BACKSLASH = 92;
export const COMMA = 44;
export const COLON = 58;
export const MINUS = 45;
export const PLUS = 43;
export const STAR = 42;
export const SLASH = 47;
export const PERCENT = 37;
export const AT = 64;
export const EQUALS = 61;
export const BAR = 124;
export const AMPERSAND = 38;
export const TILDE = 126;
export const BANG = 33;
export const OPEN = 40;
export const CLOSE = 41;
export const OPEN_SQUARE = 91;
export const CLOSE_SQUARE = 93;
export const OPEN_CURLY = 123;
export const CLOSE_CURLY = 125;

const code = (character: string): number => character.charCodeAt(0);
export const pair = (first: number, second: number): number => (first << 8) | second;

export function kindOf(operator: string): number {
  return operator.length === 1 ? code(operator) : pair(code(operator), operator.charCodeAt(1));
}

export const TWO_CHARACTER_OPERATORS: ReadonlySet<number> = new Set(
  ['<<', '>>', '<=', '>=', '==', '!=', '<>', '&&', '||'].map(kindOf),
);

export const RIGHT_SHIFT = kindOf('>>');
