import { hasText } from '../base/bytes.ts';
import type { Slice } from '../base/source.ts';
import { isElf } from '../elf/elf-file.ts';
import type { TargetId } from '../model/target-id.ts';
import { CodeObject } from './code-object.ts';
import type { NamedTarget } from './object-target.ts';

/** Only `elf` is machine code. Bitcode and SPIR-V are compiled further at link or load time. */
export type EntryKind = 'elf' | 'bitcode' | 'spirv' | 'unknown';

export const ENTRY_KINDS: Readonly<Record<EntryKind, { readonly title: string; readonly extension: string }>> = {
  elf: { title: 'a code object', extension: '.co' },
  bitcode: { title: 'LLVM bitcode', extension: '.bc' },
  spirv: { title: 'SPIR-V', extension: '.spv' },
  unknown: { title: 'data of an unknown format', extension: '.bin' },
};

export function kindOf(head: Uint8Array): EntryKind {
  if (isElf(head)) return 'elf';
  if (hasText(head, 'BC\xc0\xde') || hasText(head, '\xde\xc0\x17\x0b')) return 'bitcode';
  if (hasText(head, '\x03\x02\x23\x07') || hasText(head, '\x07\x23\x02\x03')) return 'spirv';
  return 'unknown';
}

/** What has to be written anew when code in it changes. `bare` is code that no container wraps. */
export interface Holder {
  readonly kind: 'bundle' | 'compressed' | 'offload' | 'bare';
  readonly bytes: Slice;
  /** The file, section or archive member that it lies in. */
  readonly area: Slice;
  /** Where the area's section header is, if it is a section of a relocatable ELF file. */
  readonly headerOffset?: number | undefined;
  /** The compressed bundle that all this was unpacked from. */
  readonly parent?: Holder | undefined;
}

/** Where in a file something was found. */
export interface Origin {
  /** The name of the archive member, if it is in one. Safe to print. */
  readonly member?: string;
  /** The compressed bundle, if it is in one. */
  readonly packedIn?: Slice;
  readonly holder?: Holder;
}

/** One piece of GPU code in a file. It holds no content, so keeping all the entries of a file costs little. */
export class Entry implements NamedTarget {
  /** Its number among all the entries of the file, whichever are selected, from 0. */
  readonly index: number;
  readonly target: TargetId | undefined;
  readonly targetName: string;
  /** Unless it is compressed, `bytes.start` is its offset in the file. */
  readonly bytes: Slice;
  readonly origin: Origin;

  constructor(index: number, { target, targetName }: NamedTarget, bytes: Slice, origin: Origin) {
    this.index = index;
    this.target = target;
    this.targetName = targetName;
    this.bytes = bytes;
    this.origin = origin;
  }

  get kind(): EntryKind {
    return kindOf(this.bytes.peek(0, 4));
  }

  /** Where it starts in the file, or where the compressed bundle that holds it does. */
  get fileOffset(): number {
    return (this.origin.packedIn ?? this.bytes).start;
  }

  /** Reads it anew as a code object. What is read stays in memory for as long as the result is kept. */
  open(): CodeObject {
    const { kind } = this;
    if (kind === 'elf') return new CodeObject(this.bytes, this.target);
    const problem = `it is ${ENTRY_KINDS[kind].title}, not machine code`;
    throw this.bytes.fault(`entry ${this.index} (${this.targetName})`, 0, problem);
  }
}
