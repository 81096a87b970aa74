import type { EncodingSpec, NamesSpec, PartSpec, ShapeSpec, TargetSpec } from './specs.ts';

/**
 * A table file is a header of 32-bit words (this mark, then the byte length of each section), then the sections, each
 * padded to four bytes. Opening one maps its arrays; a document is parsed when it is first needed.
 */
export const TABLE_MARK = 0x31_58_46_47;

export const SECTIONS = ['prefixes', 'stringStarts', 'buckets', 'forms', 'nameIndex', 'formsByName', 'text'] as const;

/** The top bits of the first word tell an encoding's family, and so where its opcode is. */
export const PREFIX_SHIFT = 23;

/** A form is three numbers: its mnemonic's string (0 for an unknown opcode), its shape's string, and its opcode. */
export const FORM_STRIDE = 3;

export class Table {
  readonly name: string;
  /** For each prefix: the opcode's shift (5 bits), its mask (11 bits), and the family's first bucket. */
  readonly prefixes: Int32Array;
  /** The first form of each bucket. The last bucket of a family holds what its unknown opcodes decode as. */
  readonly buckets: Uint16Array;
  readonly forms: Uint16Array;
  readonly target: TargetSpec;
  private readonly stringStarts: Int32Array;
  /** Pairs of a name's string and where its forms start in `formsByName`, in the order of the names. */
  private readonly nameIndex: Uint16Array;
  private readonly formsByName: Uint16Array;
  private readonly text: string;
  private readonly documents: unknown[];

  constructor(name: string, file: Uint8Array) {
    const bytes = file.byteOffset % 4 ? new Uint8Array(file) : file;
    const header = new Int32Array(bytes.buffer, bytes.byteOffset, SECTIONS.length + 1);
    if (header[0] !== TABLE_MARK) throw new Error(`the table of ${name} is from another version of gfxisa`);
    let offset = bytes.byteOffset + header.byteLength;
    let section = 0;
    const next = <T>(View: { new (buffer: ArrayBuffer, at: number, n: number): T; BYTES_PER_ELEMENT: number }): T => {
      const length = header[++section];
      const view = new View(bytes.buffer as ArrayBuffer, offset, length / View.BYTES_PER_ELEMENT);
      offset += (length + 3) & ~3;
      return view;
    };
    this.name = name;
    this.prefixes = next(Int32Array);
    this.stringStarts = next(Int32Array);
    this.buckets = next(Uint16Array);
    this.forms = next(Uint16Array);
    this.nameIndex = next(Uint16Array);
    this.formsByName = next(Uint16Array);
    this.text = new TextDecoder().decode(next(Uint8Array));
    this.documents = new Array(this.stringStarts.length);
    this.target = this.document(this.stringStarts.length - 2);
  }

  string(index: number): string {
    return this.text.slice(this.stringStarts[index], this.stringStarts[index + 1]);
  }

  encoding(index: number): EncodingSpec {
    return this.document(index);
  }

  shapeOfForm(index: number): ShapeSpec {
    return this.document(this.forms[index * FORM_STRIDE + 1]);
  }

  part(index: number): PartSpec {
    return this.document(index);
  }

  names(list: string): NamesSpec {
    return list in this.target.names ? this.document(this.target.names[list]) : {};
  }

  amdName(mnemonic: string): string {
    return this.document<Record<string, string>>(this.target.amdNames)[mnemonic] ?? mnemonic.toUpperCase();
  }

  aliasesOf(mnemonic: string): readonly string[] {
    return this.document<Record<string, string[]>>(this.target.aliases)[mnemonic] ?? [];
  }

  /** The forms of a mnemonic or alias, in the order in which the encoder tries them. */
  formsNamed(name: string): Uint16Array {
    const index = this.nameIndex;
    let low = 0;
    for (let high = index.length / 2 - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.string(index[2 * middle]) < name) low = middle + 1;
      else high = middle;
    }
    const found = this.string(index[2 * low]) === name;
    return this.formsByName.subarray(index[2 * low + 1], index[2 * low + (found ? 3 : 1)]);
  }

  /** Every mnemonic and alias. */
  spellings(): string[] {
    return Array.from({ length: this.nameIndex.length / 2 - 1 }, (_, i) => this.string(this.nameIndex[2 * i]));
  }

  /** The documents that begin with `start` and hold `fragment`, found without parsing any. */
  documentsWith(fragment: string, start: string): number[] {
    const { text, stringStarts } = this;
    const found: number[] = [];
    for (let at = text.indexOf(fragment), index = 0; at >= 0; at = text.indexOf(fragment, stringStarts[index + 1])) {
      while (stringStarts[index + 1] <= at) index++;
      if (text.startsWith(start, stringStarts[index])) found.push(index);
    }
    return found;
  }

  private document<T>(index: number): T {
    this.documents[index] ??= JSON.parse(this.string(index));
    return this.documents[index] as T;
  }
}
