import { hex, hexDigits } from '../base/hex.ts';
import type { ElfFile } from '../elf/elf-file.ts';
import { readNotes } from '../elf/notes.ts';
import { PROCESSORS, type Processor } from '../model/processors.ts';
import { type Feature, formatTargetId, readTargetId, type TargetId } from '../model/target-id.ts';
import { NT_AMD_HSA_ISA_VERSION } from './note-types.ts';

/** The runtime that an object was built for. */
export type Abi = 'hsa' | 'pal' | 'mesa' | 'none';

/** The name of the target of code that names none. */
export const UNNAMED_TARGET = 'unknown';

const ABIS: Readonly<Record<number, Abi>> = { 64: 'hsa', 65: 'pal', 66: 'mesa' };
const MACHINE_MASK = 0xff;

/** Versions in old notes that are not a processor's own number, or that fix its features. */
const NOTE_TARGETS: Readonly<Record<string, string>> = {
  gfx800: 'gfx802',
  gfx801: 'gfx801:xnack+',
  gfx804: 'gfx803',
  gfx810: 'gfx810:xnack+',
  gfx900: 'gfx900:xnack-',
  gfx901: 'gfx900:xnack+',
  gfx902: 'gfx902:xnack-',
  gfx903: 'gfx902:xnack+',
  gfx904: 'gfx904:xnack-',
  gfx905: 'gfx904:xnack+',
  gfx906: 'gfx906:sramecc-:xnack-',
  gfx907: 'gfx906:sramecc-:xnack+',
  gfx90c: 'gfx90c:xnack-',
};

export interface NamedTarget {
  /** Undefined where the file names no processor, or one that is not known. */
  readonly target: TargetId | undefined;
  /** `gfx90a:xnack+`; for a processor that is not known, whatever the file says of it. Safe to print. */
  readonly targetName: string;
}

export function abiOf(elf: ElfFile): Abi {
  return ABIS[elf.osAbi] ?? 'none';
}

/** The code object version. Only HSA objects have one. */
export function versionOf(elf: ElfFile): number | undefined {
  return abiOf(elf) === 'hsa' ? elf.abiVersion + 2 : undefined;
}

export function namedTarget(target: TargetId | undefined, otherwise: string): NamedTarget {
  return { target, targetName: target ? formatTargetId(target) : otherwise };
}

/** The target that an AMDGPU ELF file names in its flags or, if it is older than those, in a note. */
export function targetOf(elf: ElfFile): NamedTarget {
  const machine = elf.flags & MACHINE_MASK;
  const processor = PROCESSORS.find((each) => each.machine === machine);
  if (processor) return namedTarget(withFeatures(processor, elf), '');
  // Before there were machine numbers, the two lowest bits were flags for xnack and a trap handler.
  const name = machine <= 3 ? nameInNote(elf) : undefined;
  if (name) return namedTarget(readTargetId(NOTE_TARGETS[name] ?? name), name);
  return namedTarget(undefined, machine === 0 ? UNNAMED_TARGET : `unknown-${hex(machine)}`);
}

function withFeatures(processor: Processor, elf: ElfFile): TargetId {
  const hasAnySetting = (versionOf(elf) ?? 0) >= 4;
  function setting(feature: Feature, position: number): boolean | undefined {
    if (!processor[feature]) return undefined;
    if (!hasAnySetting) return ((elf.flags >> (8 + position)) & 1) === 1;
    return [undefined, undefined, false, true][(elf.flags >> (8 + 2 * position)) & 3];
  }
  return { processor, xnack: setting('xnack', 0), sramecc: setting('sramecc', 1) };
}

function nameInNote(elf: ElfFile): string | undefined {
  const note = readNotes(elf).find(({ owner, type }) => owner === 'AMD' && type === NT_AMD_HSA_ISA_VERSION);
  if (!note) return undefined;
  const version = note.contents.view(4, 12, 'ISA version note');
  const [major, minor, stepping] = [0, 4, 8].map((at) => version.getUint32(at, true));
  return `gfx${major}${minor}${hexDigits(stepping)}`;
}
