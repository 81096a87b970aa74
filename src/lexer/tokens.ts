// A token's kind is one of the first few, or the code of its character; two characters are joined by `pair`.
const code = (character: string): number => character.charCodeAt(0);
export const pair = (first: number, second: number): number => (first << 8) | second;

export const END = 0;
export const WORD = 1;
export const INTEGER = 2;
export const FLOAT = 3;
export const STRING = 4;
export const UNKNOWN = 5;

export const NEWLINE = 10;
export const RETURN = 13;
export const BACKSLASH = code('\\');
export const COMMA = code(',');
export const COLON = code(':');
export const MINUS = code('-');
export const PLUS = code('+');
export const STAR = code('*');
export const SLASH = code('/');
export const PERCENT = code('%');
export const AT = code('@');
export const EQUALS = code('=');
export const BAR = code('|');
export const AMPERSAND = code('&');
export const TILDE = code('~');
export const BANG = code('!');
export const OPEN = code('(');
export const CLOSE = code(')');
export const OPEN_SQUARE = code('[');
export const CLOSE_SQUARE = code(']');
export const OPEN_CURLY = code('{');
export const CLOSE_CURLY = code('}');

export function kindOf(operator: string): number {
  return operator.length === 1 ? code(operator) : pair(code(operator), operator.charCodeAt(1));
}

export const TWO_CHARACTER_OPERATORS: ReadonlySet<number> = new Set(
  ['<<', '>>', '<=', '>=', '==', '!=', '<>', '&&', '||'].map(kindOf),
);

export const RIGHT_SHIFT = kindOf('>>');
