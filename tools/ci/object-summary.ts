import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { hexDigits } from '../../src/base/hex.ts';

/** Tables whose layout is the writer's own choice, and LLVM's hints to its linker. */
const PASSED_OVER = /^(\.(rela\..*|symtab|strtab|shstrtab|group|llvm_addrsig))?$/;

/** What two assemblers must agree on, as sorted lines: the header, sections, symbols and relocations that LLVM reads. */
export function summarizeObject(path: string): string[] {
  const flags = ['--elf-output-style=JSON', '--file-header', '--sections', '--symbols', '--relocations'];
  const [elf] = JSON.parse(execFileSync('llvm-readobj-22', [...flags, path], { encoding: 'utf8', maxBuffer: 2 ** 30 }));
  const bytes = readFileSync(path);
  const { Ident, Flags } = elf.ElfHeader;
  const lines = [`header ${Ident['OS/ABI'].Value} ${Ident.ABIVersion} ${hexDigits(Flags.Value)}`];
  for (const { Section: each } of elf.Sections) {
    if (PASSED_OVER.test(each.Name.Name)) continue;
    const contents = bytes.subarray(each.Offset, each.Offset + (each.Type.Name === 'SHT_NOBITS' ? 0 : each.Size));
    const digest = contents.length > 256 ? createHash('sha1').update(contents).digest('hex') : contents.toString('hex');
    lines.push(
      `section ${each.Name.Name} ${each.Type.Name} ${each.Flags.Value} ${each.AddressAlignment} ${each.EntrySize} ${each.Size} ${digest}`,
    );
  }
  for (const { Symbol: each } of elf.Symbols) {
    lines.push(
      `symbol ${each.Name.Name} ${each.Value} ${each.Size} ${each.Binding.Name} ${each.Type.Name} ${each.Other.Value} ${each.Section.Name}`,
    );
  }
  for (const { SectionIndex, Relocs } of elf.Relocations) {
    for (const { Relocation: each } of Relocs) {
      lines.push(
        `${elf.Sections[SectionIndex].Section.Name.Name} ${each.Offset} ${each.Type.Name} ${each.Symbol.Name} ${each.Addend}`,
      );
    }
  }
  return lines.sort();
}

export function differences(ours: readonly string[], theirs: readonly string[]): string[] {
  const only = (sign: string, a: readonly string[], b: Set<string>): string[] =>
    a.filter((line) => !b.has(line)).map((line) => `${sign} ${line}`);
  return [...only('gfxisa', ours, new Set(theirs)), ...only('llvm  ', theirs, new Set(ours))];
}
