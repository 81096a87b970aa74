// A sound code object around a descriptor and a note that are the input.
import {
  ET_REL,
  SHF_ALLOC,
  SHF_EXECINSTR,
  SHT_NOTE,
  STT_AMDGPU_HSA_KERNEL,
  STT_FUNC,
  STT_OBJECT,
} from '../../src/elf/constants.ts';
import { PROCESSORS } from '../../src/model/processors.ts';
import { join, padded, u8, u32 } from '../../test/support/binary.ts';
import { buildElf, buildNote } from '../../test/support/elf-builder.ts';
import { readCodeObject } from './binaries.ts';

const VERSIONS = 5;
const NOP_AND_END = u32(0xbf800000, 0xbf810000);

const descriptorBytes = (version: number): number => (version === 2 ? 256 : 64);

/** The input: a byte for the processor, one for the version, the descriptor, then the metadata. */
export function descriptorInput(
  processor: string,
  version: number,
  descriptor: Uint8Array,
  note: Uint8Array,
): Uint8Array {
  return join(
    u8(
      PROCESSORS.findIndex(({ name }) => name === processor),
      version - 2,
    ),
    descriptor,
    note,
  );
}

export function readDescriptor(input: Uint8Array): Promise<void> {
  const [processor = 0, abiVersion = 0] = input;
  const version = 2 + (abiVersion % VERSIONS);
  const size = descriptorBytes(version);
  const descriptor = padded(join(input.subarray(2, 2 + size), input.length > 2 ? '' : '\0'), size);
  const metadata = input.subarray(2 + size);
  const isOld = version === 2;
  const text = isOld ? join(descriptor, NOP_AND_END) : NOP_AND_END;
  const code = { name: 'k', type: isOld ? STT_AMDGPU_HSA_KERNEL : STT_FUNC, section: 1, value: 0, size: text.length };
  return readCodeObject(
    buildElf({
      type: ET_REL,
      osAbi: 64,
      abiVersion: version - 2,
      flags: PROCESSORS[processor % PROCESSORS.length].machine,
      sections: [
        { name: '.text', flags: SHF_ALLOC | SHF_EXECINSTR, data: text },
        { name: '.rodata', flags: SHF_ALLOC, data: descriptor },
        {
          name: '.note',
          type: SHT_NOTE,
          data: isOld ? buildNote('AMD', 10, metadata) : buildNote('AMDGPU', 32, metadata),
        },
      ],
      symbols: isOld ? [code] : [code, { name: 'k.kd', type: STT_OBJECT, section: 2, value: 0, size }],
    }),
  );
}
