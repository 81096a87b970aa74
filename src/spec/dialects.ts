// What one line of a listing says, in each of the dialects that users paste.

export interface ListedLine {
  readonly address: number | undefined;
  /** Its words or bytes in hex; or, where it has none, the instruction's text. */
  readonly content: string;
  readonly isText: boolean;
  /** Where `content` starts in the line. */
  readonly column: number;
}

/**
 * Each has the groups `hex` or `text`, and may have `address` and an `offset` to add to it. The first that fits wins.
 * A group that repeats without a bound would overflow the stack on a very long line.
 */
const DIALECTS = [
  // llvm-objdump, SP3, RGA, RGD, AMDVLK:  s_mov_b32 s0, s1 // 000000000000: BE800001
  /(?:\/\/|;) *(?<address>[\da-f]{8,16}):(?<hex>[ \t]+\w[\w \t]*)/di,
  // llvm-mc:  s_endpgm ; encoding: [0x00,0x00,0x81,0xbf]
  /; encoding: \[(?<hex>[^\]]*)/di,
  // umr:  pgm[7@0x800100000 + 0x4 ] = 0x7e020203  v_mov_b32_e32 v1, s3
  /^\W*pgm\[(?:(?:\d+@)?0x(?<address>[\da-f]+)(?: *\+ *0x(?<offset>[\da-f]+))? *|[^\]]*)\] *= *(?<hex>\w+)/di,
  // Mesa's ACO, AMDVLK:  v_lshl_add_u32 v0, s8, 6, v0 ; d6460000 04010c08
  /^\s*(?:[a-z][a-z\d]*_\w+\b(?!:)|exp\b|export\b|\.long\b|\(invalid)[^;]*;(?<hex>(?:[ \t]*\b[\da-f]{7,9}\b){1,256})\s*$/di,
  // CLRX:  /*000000000000: c0020043 00000000*/ s_load_dword s1, s[6:7], 0x0   with the address, the words or both
  /^\s*\/\*(?:(?<address>[\da-f]{8,16}):)? *(?<hex>[\da-f]{8}(?: [\da-f]{8}){0,255}) *\*\//di,
  /^\s*\/\*(?<address>[\da-f]{9,16}):? *\*\/\s*(?<text>[a-z].*)/di,
  // rocgdb:  => 0x00007ffff7e01000 <kernel+16>:  s_endpgm   with words or bytes where it was asked for them
  /^\s*(?:=>\s*)?0x(?<address>[\da-f]+)(?: <.*?>)?:(?<hex>(?:[ \t]+(?:0x)?(?:[\da-f]{8}|[\da-f]{2})\b){1,1024})/di,
  /^\s*(?:=>\s*)?0x(?<address>[\da-f]+)(?: <.*?>)?:\s*(?<text>[^\s#][^#]*)/di,
];

const LABEL = /^\s*(?:[\da-f]{8,16} <(.+)>|([\w.$@]+)):\s*(?:(?:;|\/\/).*)?$/is;
const REPETITION = /^\s*\(then repeated (\d+) times\)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: umr and rocgdb colour their output
const COLOUR = /\x1b\[[\d;]*m/g;

/** Spaces take the place of colours, so that columns stay true. */
export function withoutColours(line: string): string {
  return line.replace(COLOUR, (code) => ' '.repeat(code.length));
}

export function readLine(line: string): ListedLine | undefined {
  for (const dialect of DIALECTS) {
    const match = dialect.exec(line);
    if (!match) continue;
    const { address, offset = '0', hex, text } = match.groups as Partial<Record<string, string>>;
    const [column] = match.indices?.groups?.[hex === undefined ? 'text' : 'hex'] ?? [0];
    return {
      address: address === undefined ? undefined : Number.parseInt(address, 16) + Number.parseInt(offset, 16),
      content: hex ?? (text as string).trimEnd(),
      isText: hex === undefined,
      column,
    };
  }
  return undefined;
}

export function labelIn(line: string): string | undefined {
  const match = LABEL.exec(line);
  return match?.[1] ?? match?.[2];
}

/** How many more times ACO says that the line before occurs. */
export function repetitionsIn(line: string): number | undefined {
  const match = REPETITION.exec(line);
  return match ? Number(match[1]) : undefined;
}
