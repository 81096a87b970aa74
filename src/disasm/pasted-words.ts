/** Reports a fault at an offset in the text. */
export type Fail = (offset: number, message: string) => never;

/** The words in a line of `llvm-objdump -d`, or the bytes in one of `llvm-mc -show-encoding`. */
const LISTED = /(?<=\/\/ *[\da-f]{8,16}:)(?:[ \t]+(?:[\da-f]{8}|[\da-f]{2})\b)+|(?<=; encoding: \[)[^\]\n]*/gi;
const COMMENT_OR_TOKEN = /(?:#|;|\/\/).*|([^\s,[\]{}#;/]+|\/)/g;
const BYTE = /^(?:0x)?[\da-f]{1,2}$/i;
const WORD = /^(?:[\da-f]{8}|0x[\da-f]{1,8})$/i;

interface Token {
  readonly text: string;
  readonly offset: number;
}

/**
 * The code in what a user pastes: 32-bit words or single bytes in hex, or a listing. In a listing only the words
 * count, so its titles and labels may stay.
 */
export function readPastedCode(text: string, fail: Fail): Uint8Array {
  const listed = [...text.matchAll(LISTED)];
  const groups = listed.length > 0 ? listed.map((match) => tokensOf(match[0], match.index)) : [tokensOf(text, 0)];
  return Uint8Array.from(groups.flatMap((tokens) => bytesOf(tokens, fail)));
}

function tokensOf(text: string, start: number): Token[] {
  const matches = [...text.matchAll(COMMENT_OR_TOKEN)].filter((match) => match[1] !== undefined);
  return matches.map((match) => ({ text: match[0], offset: start + match.index }));
}

function bytesOf(tokens: readonly Token[], fail: Fail): number[] {
  const numberOf = ({ text }: Token): number => Number.parseInt(text, 16);
  const areWords = tokens.some(({ text }) => WORD.test(text) && !BYTE.test(text));
  const stray = tokens.find(({ text }) => !(areWords ? WORD : BYTE).test(text));
  if (stray) {
    const wanted = `a word of 8 hex digits${areWords ? '' : ', or a byte of 2'}`;
    fail(stray.offset, `expected ${wanted}, not '${stray.text.slice(0, 40)}'`);
  }
  const values = tokens.map(numberOf);
  return areWords ? values.flatMap((word) => [0, 8, 16, 24].map((shift) => (word >>> shift) & 0xff)) : values;
}
