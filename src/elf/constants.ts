// The numbers of the ELF format, under the names that its specification gives them.

export const HEADER_SIZE = 64;
export const SECTION_HEADER_SIZE = 64;
export const SEGMENT_HEADER_SIZE = 56;
export const SYMBOL_SIZE = 24;
export const RELA_SIZE = 24;
export const NOTE_HEADER_SIZE = 12;

export const ET_REL = 1;
export const ET_DYN = 3;

export const EM_AMDGPU = 224;

export const PT_LOAD = 1;
export const PT_DYNAMIC = 2;
export const PT_NOTE = 4;
export const PT_PHDR = 6;
export const PT_GNU_STACK = 0x6474e551;
export const PT_GNU_RELRO = 0x6474e552;

export const PF_X = 1;
export const PF_W = 2;
export const PF_R = 4;

export const SHT_NULL = 0;
export const SHT_PROGBITS = 1;
export const SHT_SYMTAB = 2;
export const SHT_STRTAB = 3;
export const SHT_RELA = 4;
export const SHT_HASH = 5;
export const SHT_DYNAMIC = 6;
export const SHT_NOTE = 7;
export const SHT_NOBITS = 8;
export const SHT_REL = 9;
export const SHT_DYNSYM = 11;
export const SHT_INIT_ARRAY = 14;
export const SHT_FINI_ARRAY = 15;
export const SHT_GROUP = 17;
export const SHT_SYMTAB_SHNDX = 18;
export const SHT_LLVM_ADDRSIG = 0x6fff4c03;
export const SHT_GNU_HASH = 0x6ffffff6;

export const SHF_WRITE = 1;
export const SHF_ALLOC = 2;
export const SHF_EXECINSTR = 4;
export const SHF_MERGE = 0x10;
export const SHF_STRINGS = 0x20;
export const SHF_INFO_LINK = 0x40;
export const SHF_LINK_ORDER = 0x80;
export const SHF_GROUP = 0x200;
export const SHF_TLS = 0x400;
export const SHF_GNU_RETAIN = 0x200000;
export const SHF_EXCLUDE = 0x80000000;

export const SHN_UNDEF = 0;
/** A variable in the local data share, which the linker or the loader places. */
export const SHN_AMDGPU_LDS = 0xff00;
export const SHN_LORESERVE = 0xff00;
export const SHN_ABS = 0xfff1;
export const SHN_COMMON = 0xfff2;
export const SHN_XINDEX = 0xffff;

export const STB_LOCAL = 0;
export const STB_GLOBAL = 1;
export const STB_WEAK = 2;
export const STB_GNU_UNIQUE = 10;

export const STT_NOTYPE = 0;
export const STT_OBJECT = 1;
export const STT_FUNC = 2;
export const STT_SECTION = 3;
export const STT_FILE = 4;
export const STT_COMMON = 5;
/** A kernel whose code follows an `amd_kernel_code_t` header. */
export const STT_AMDGPU_HSA_KERNEL = 10;

export const STV_DEFAULT = 0;
export const STV_INTERNAL = 1;
export const STV_HIDDEN = 2;
export const STV_PROTECTED = 3;

export const R_AMDGPU_NONE = 0;
export const R_AMDGPU_ABS32_LO = 1;
export const R_AMDGPU_ABS32_HI = 2;
export const R_AMDGPU_ABS64 = 3;
export const R_AMDGPU_REL32 = 4;
export const R_AMDGPU_REL64 = 5;
export const R_AMDGPU_ABS32 = 6;
export const R_AMDGPU_GOTPCREL = 7;
export const R_AMDGPU_GOTPCREL32_LO = 8;
export const R_AMDGPU_GOTPCREL32_HI = 9;
export const R_AMDGPU_REL32_LO = 10;
export const R_AMDGPU_REL32_HI = 11;
export const R_AMDGPU_RELATIVE64 = 13;
export const R_AMDGPU_REL16 = 14;

/** The sections that a writer makes from the others. */
export const TABLE_TYPES: readonly number[] = [SHT_NULL, SHT_STRTAB, SHT_SYMTAB, SHT_SYMTAB_SHNDX, SHT_GROUP];
