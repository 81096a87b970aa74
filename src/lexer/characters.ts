// What each byte is to the lexer. The last two classes make up words.
export const SPACE = 1;
export const BREAK = 2;
/** A character that is always a token by itself. */
export const PUNCTUATION = 3;
export const LETTER = 4;
export const DIGIT = 5;

export const CLASSES = new Uint8Array(256);
for (const [characters, type] of [
  [' \t\v\f', SPACE],
  ['\n\r', BREAK],
  [',:[]()+-*', PUNCTUATION],
  ['_.$?', LETTER],
] as const) {
  for (const character of characters) CLASSES[character.charCodeAt(0)] = type;
}
CLASSES.fill(DIGIT, 48, 58).fill(LETTER, 65, 91).fill(LETTER, 97, 123);

export function isWordByte(byte: number): boolean {
  return CLASSES[byte] >= LETTER;
}

/** The offset of the first line end from `start` on. */
export function endOfLine(source: Uint8Array, start: number, limit: number): number {
  let i = start;
  while (i < limit && source[i] !== 10 && source[i] !== 13) i++;
  return i;
}
