import { memorySource, Slice } from '../../src/base/source.ts';
import { ElfFile } from '../../src/elf/elf-file.ts';

export function elfOf(bytes: Uint8Array): ElfFile {
  return new ElfFile(new Slice(memorySource(bytes)));
}
