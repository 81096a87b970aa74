// A relocatable object in memory: what the assembler makes, and what the object writer and the linker take.

/** The fields of the ELF header that say which target and ABI the code is for. */
export interface ProgramHeader {
  readonly osAbi: number;
  readonly abiVersion: number;
  readonly flags: number;
}

export interface Program extends ProgramHeader {
  /** In the order of the file. Tables of strings, symbols, relocations and groups are not among them. */
  readonly sections: readonly ProgramSection[];
  /** In any mix of bindings: the local ones are moved to the front, and otherwise the order is kept. */
  readonly symbols: readonly ProgramSymbol[];
}

export interface ProgramSection {
  readonly name: string;
  readonly type: number;
  readonly flags: number;
  readonly alignment: number;
  readonly entrySize?: number | undefined;
  /** Empty for a section of type `SHT_NOBITS`. */
  readonly bytes: Uint8Array;
  /** Needed only where it is not the length of `bytes`. */
  readonly size?: number | undefined;
  readonly relocations?: readonly ProgramRelocation[] | undefined;
  /** The sections of one group share one such object. */
  readonly group?: ProgramGroup | undefined;
  /** For a section with `SHF_LINK_ORDER`. */
  readonly linkedTo?: ProgramSection | undefined;
}

export interface ProgramGroup {
  readonly signature: ProgramSymbol;
  readonly comdat: boolean;
}

export interface ProgramSymbol {
  readonly name: string;
  readonly type: number;
  readonly binding: number;
  /** The visibility is in the low two bits. */
  readonly other: number;
  /** Its section, or `SHN_UNDEF`, `SHN_ABS`, `SHN_COMMON` or `SHN_AMDGPU_LDS`. */
  readonly section: ProgramSection | number;
  /** An offset into the section, an absolute value, or the alignment of a common or LDS symbol. */
  readonly value: number | bigint;
  readonly size: number;
}

export interface ProgramRelocation {
  readonly offset: number;
  readonly type: number;
  /** One of the program's symbols, or a section, which stands for its section symbol. */
  readonly target: ProgramSymbol | ProgramSection | undefined;
  readonly addend: number | bigint;
}

export function isSection(target: ProgramSymbol | ProgramSection): target is ProgramSection {
  return 'bytes' in target;
}

export function sizeOf(section: ProgramSection): number {
  return section.size ?? section.bytes.length;
}
