/** Reports a fault at an offset in the text. */
export type Fail = (offset: number, message: string) => never;

const COMMENT_OR_TOKEN = /(?:#|;|\/\/).*|([^\s,[\]{}#;/]+|\/)/g;
const isByte = (token: string): boolean => /^(?:0x)?[\da-f]{1,2}$/i.test(token);
/** Words may be joined, the first one first: `DD058000_01000002`. */
const isWords = (token: string): boolean => token.replace(/^0x[\da-f]{1,8}$|[\da-f]{8}_?/giy, '') === '';

/** The bytes that 32-bit words or single bytes in hex stand for. `start` is where the text lies in what was pasted. */
export function readHex(text: string, start: number, fail: Fail): number[] {
  const tokens = [...text.matchAll(COMMENT_OR_TOKEN)].filter((match) => match[1] !== undefined);
  const areWords = tokens.some(([token]) => isWords(token) && !isByte(token));
  const bytes: number[] = [];
  for (const { 0: token, index } of tokens) {
    if (!(areWords ? isWords : isByte)(token)) {
      const wanted = `a word of 8 hex digits${areWords ? '' : ', or a byte of 2'}`;
      fail(start + index, `expected ${wanted}, not '${token.slice(0, 40)}'`);
    }
    for (const digits of token.replace(/^0x/i, '').match(/[\da-f]{1,8}/gi) as string[]) {
      const value = Number.parseInt(digits, 16);
      for (let shift = 0; shift < (areWords ? 32 : 8); shift += 8) bytes.push((value >>> shift) & 0xff);
    }
  }
  return bytes;
}
