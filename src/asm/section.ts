import { SHT_NOBITS } from '../elf/constants.ts';
import { ByteBuffer } from './byte-buffer.ts';
import type { AsmSymbol } from './symbol.ts';

export interface SectionHeader {
  readonly name: string;
  readonly type: number;
  readonly flags: number;
  readonly entrySize?: number | undefined;
  readonly group?: AsmSymbol | undefined;
  readonly comdat?: boolean | undefined;
  readonly linkedTo?: AsmSymbol | undefined;
  /** Tells apart sections that are otherwise the same. */
  readonly unique?: number | undefined;
}

export class Section extends ByteBuffer {
  readonly header: SectionHeader;
  /** Its place among the program's sections. */
  readonly index: number;
  /** Whether it takes up no room in the file, and so can hold only zeros. */
  readonly isEmptyInFile: boolean;
  alignment = 1;

  constructor(header: SectionHeader, index: number) {
    super();
    this.header = header;
    this.index = index;
    this.isEmptyInFile = header.type === SHT_NOBITS;
  }
}
