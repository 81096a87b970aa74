import {
  ET_DYN,
  ET_REL,
  SHF_ALLOC,
  SHF_EXECINSTR,
  SHT_NOTE,
  STT_AMDGPU_HSA_KERNEL,
  STT_FUNC,
  STT_OBJECT,
} from '../../src/elf/constants.ts';
import { processorNamed } from '../../src/model/processors.ts';
import { CodeObject } from '../../src/object/code-object.ts';
import { join, Layout, patched, sliceOf, u16, u32, u64, zeros } from './binary.ts';
import { buildElf, type ElfPlan, type SymbolPlan } from './elf-builder.ts';

export const S_ENDPGM = 0xbf810000;
export const TEXT_ADDRESS = 0x1000;
const RODATA_ADDRESS = 0x8000;

export interface FunctionPlan {
  readonly name: string;
  readonly words?: readonly number[];
  /** Makes it a kernel. */
  readonly waveSize?: 32 | 64;
  /** What its symbol says, if not the truth. */
  readonly size?: number;
  readonly symbolType?: number;
}

export interface CodeObjectPlan {
  /** Without one, the flags hold no machine number. */
  readonly processor?: string;
  readonly featureFlags?: number;
  readonly version?: number;
  readonly relocatable?: boolean;
  readonly functions?: readonly FunctionPlan[];
  readonly notes?: readonly Uint8Array[];
  readonly elf?: ElfPlan;
}

/** An HSA code object with the sections .text, .rodata and .note, in that order. */
export function buildCodeObject(plan: CodeObjectPlan): Uint8Array {
  const { version = 5, relocatable = false, functions = [{ name: 'kernel', waveSize: 64 }], notes = [] } = plan;
  const [textAddress, rodataAddress] = relocatable ? [0, 0] : [TEXT_ADDRESS, RODATA_ADDRESS];
  const text = new Layout(textAddress);
  const rodata = new Layout(rodataAddress);
  const symbols: SymbolPlan[] = [];
  let descriptorAddress = rodataAddress;

  for (const { name, words = [S_ENDPGM], waveSize, size, symbolType } of functions) {
    const hasHeader = waveSize !== undefined && version === 2;
    const code = join(hasHeader ? descriptor(256, 256, waveSize) : '', u32(...words));
    const value = text.add(code);
    const type = symbolType ?? (hasHeader ? STT_AMDGPU_HSA_KERNEL : STT_FUNC);
    symbols.push({ name, type, section: 1, value, size: size ?? code.length });
    if (waveSize && !hasHeader) {
      rodata.add(descriptor(64, relocatable ? 0 : value - descriptorAddress, waveSize));
      symbols.push({ name: `${name}.kd`, type: STT_OBJECT, section: 2, value: descriptorAddress, size: 64 });
      descriptorAddress += 64;
    }
  }

  return buildElf({
    type: relocatable ? ET_REL : ET_DYN,
    osAbi: 64,
    abiVersion: version - 2,
    flags: (processorNamed(plan.processor ?? '')?.machine ?? 0) | (plan.featureFlags ?? 0),
    sections: [
      { name: '.text', flags: SHF_ALLOC | SHF_EXECINSTR, address: textAddress, data: text.bytes },
      { name: '.rodata', flags: SHF_ALLOC, address: rodataAddress, data: rodata.bytes },
      { name: '.note', type: SHT_NOTE, data: join(...notes) },
    ],
    symbols,
    ...plan.elf,
  });
}

export function openCodeObject(plan: CodeObjectPlan): CodeObject {
  return new CodeObject(sliceOf(buildCodeObject(plan)));
}

function descriptor(size: number, entryOffset: number, waveSize: number): Uint8Array {
  return patched(patched(zeros(size), 16, u64(entryOffset)), 56, u16(waveSize === 32 ? 0x400 : 0));
}
