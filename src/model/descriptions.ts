// What each instruction does, in words. The build writes them as ASCII text, which is searched in place: a line that
// names the instruction sets, then sorted lines of a mnemonic, its sets (a letter each), a summary and a formula.

export interface InstructionDescription {
  /** The name that the disassembler prints, without the suffix of an encoding. */
  readonly mnemonic: string;
  /** The instruction sets (the `isa` of a processor) in which the mnemonic has this meaning. */
  readonly isas: readonly string[];
  /** A few sentences, of which the first can stand alone. */
  readonly summary: string;
  /** One line, which calls operands by their roles: `vdst = src0 * src1 + vdst`. */
  readonly formula: string | null;
}

/** The character that stands for the first instruction set. */
export const FIRST_ISA_CODE = 48;

let loader: (() => string) | undefined;
let loaded: { readonly text: string; readonly isas: readonly string[] } | undefined;
const byMnemonic = new Map<string, readonly InstructionDescription[]>();

export function setDescriptionLoader(load: () => string): void {
  loader = load;
}

/** False only in a browser that has not loaded them. */
export function hasDescriptions(): boolean {
  return loader !== undefined;
}

function load(): NonNullable<typeof loaded> {
  if (loaded) return loaded;
  if (!loader) {
    throw new Error(`the descriptions are not loaded: import 'gfxisa/descriptions', or await loadDescriptions()`);
  }
  const text = loader();
  loaded = { text, isas: text.slice(0, text.indexOf('\n')).split('\t').slice(1) };
  return loaded;
}

export function parseDescription(line: string): InstructionDescription {
  const [mnemonic, codes, summary, formula] = line.split('\t');
  const isas = Array.from(codes, (code) => load().isas[code.charCodeAt(0) - FIRST_ISA_CODE]);
  return { mnemonic, isas, summary, formula: formula || null };
}

/** Every description, as a line for `parseDescription`. */
export function descriptionLines(): string[] {
  return load().text.split('\n').slice(1, -1);
}

/** Where the first line starts that does not sort before `key`. */
function firstLineFrom(text: string, key: string): number {
  let low = 0;
  for (let high = text.length; low < high; ) {
    const start = text.lastIndexOf('\n', ((low + high) >> 1) - 1) + 1;
    if (text.slice(start, start + key.length) < key) low = text.indexOf('\n', start) + 1;
    else high = start;
  }
  return low;
}

/** Each meaning that a mnemonic has on any instruction set, oldest first. */
export function descriptionsOf(mnemonic: string): readonly InstructionDescription[] {
  const known = byMnemonic.get(mnemonic);
  if (known) return known;
  const { text } = load();
  const key = `${mnemonic}\t`;
  const found: InstructionDescription[] = [];
  for (let at = mnemonic ? firstLineFrom(text, key) : text.length; text.startsWith(key, at); ) {
    const end = text.indexOf('\n', at);
    found.push(parseDescription(text.slice(at, end)));
    at = end + 1;
  }
  if (found.length > 0) byMnemonic.set(mnemonic, found);
  return found;
}

/** `isa` is a processor's `isa`, or a table's `name`. An alias is not a mnemonic. */
export function describeInstruction(isa: string, mnemonic: string): InstructionDescription | undefined {
  return descriptionsOf(mnemonic).find(({ isas }) => isas.includes(isa));
}
