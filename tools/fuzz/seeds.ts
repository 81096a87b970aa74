// Sound inputs for each target, from the tests' builders and the examples.
import { readdirSync, readFileSync } from 'node:fs';
import { encode } from '@msgpack/msgpack';
import { assemble, tryAssemble } from '../../src/api/assemble.ts';
import { disassembleToSource } from '../../src/api/source.ts';
import { readMetadata } from '../../src/object/metadata.ts';
import { smallSpec } from '../../test/spec/small-spec.ts';
import { join, type Piece, patched, u64, zeros } from '../../test/support/binary.ts';
import { buildCodeObject } from '../../test/support/code-object-builder.ts';
import {
  BITCODE,
  buildArchive,
  buildBundle,
  buildCoff,
  buildHostElf,
  buildOffloadBinary,
  compressBundle,
  hipId,
  SPIRV,
} from '../../test/support/container-builders.ts';
import { withLines } from '../../test/support/debug-lines.ts';
import { buildNote } from '../../test/support/elf-builder.ts';
import { entriesOf } from '../../test/support/entries.ts';
import { kernelSource } from '../../test/support/kernel-source.ts';
import { LISTINGS } from '../../test/support/listings.ts';
import { BUNDLE, GFX908 } from '../../test/support/programs.ts';
import { descriptorInput } from './descriptors.ts';
import type * as targets from './targets.ts';

export type TargetName = keyof typeof targets;

const PROGRAMS = 'test/asm/programs';
const OLD_METADATA = `---
Version: [ 1, 0 ]
Kernels:
  - Name: k
    SymbolName: 'k@kd'
    Attrs: { ReqdWorkGroupSize: [ 64, 1, 1 ] }
    Args: [ { Name: x, Size: 8, Align: 8, ValueKind: GlobalBuffer, AddrSpaceQual: Global } ]
    CodeProps: { NumVGPRs: 7, NumSGPRs: 9, WavefrontSize: 64, GroupSegmentFixedSize: 256 }
...
`;
const KERNEL_METADATA = {
  args: [{ '.name': 'x', '.size': 8, '.offset': 0, '.value_kind': 'global_buffer', '.address_space': 'global' }],
  reqd_workgroup_size: [64, 1, 1],
  vgpr_spill_count: 1,
  uses_dynamic_stack: true,
};
const BODY = ['s_load_dword s0, s[0:1], 0', 'again: v_mov_b32 v1, s0', 's_cbranch_scc1 again'];

function sources(): string[] {
  return [
    ...readdirSync(PROGRAMS).map((name) => readFileSync(`${PROGRAMS}/${name}`, 'utf8')),
    readFileSync('examples/saxpy.s', 'utf8'),
    ...['gfx803', 'gfx1100', 'gfx1200'].map((name) => kernelSource(name, { body: BODY, metadata: KERNEL_METADATA })),
  ];
}

function assembled(source: string): Uint8Array[] {
  const target = source.includes('.amdgcn_target') ? undefined : 'gfx90a';
  return (['relocatable', 'loadable'] as const).flatMap(
    (format) => tryAssemble(source, { mcpu: target, format }).bytes ?? [],
  );
}

async function compiled(): Promise<Uint8Array[]> {
  return (await entriesOf(readFileSync('examples/kernels.hipfb'))).map(({ bytes }) => bytes.read());
}

function bundles(): Uint8Array[] {
  const mixed = buildBundle({
    [hipId('gfx908:xnack+')]: GFX908,
    [hipId('gfx90a')]: BITCODE,
    'hip-spirv64-amd-amdhsa--amdgcnspirv': SPIRV,
  });
  const offloadBinary = buildOffloadBinary({ triple: 'amdgcn-amd-amdhsa', arch: 'gfx908' }, GFX908);
  const compressed = ([1, 2, 3] as const).flatMap((version) => [
    compressBundle(BUNDLE, version, 'zlib'),
    compressBundle(BUNDLE, version, 'zstd'),
  ]);
  return [
    BUNDLE,
    mixed,
    offloadBinary,
    join(offloadBinary, offloadBinary),
    ...compressed,
    join(compressed[5], compressed[4]),
  ];
}

function hosts(): Uint8Array[] {
  const sections = { '.text': join('host'), '.hip_fatbin': BUNDLE };
  const coffs = (['object', 'bigobj', 'image'] as const).map((format) => buildCoff(format, sections));
  const elves = [
    buildHostElf(sections),
    buildHostElf({ '.llvm.offloading': bundles()[2] }),
    buildHostElf({ [`__CLANG_OFFLOAD_BUNDLE__${hipId('gfx908')}`]: GFX908 }),
  ];
  const members = { 'a-rather-long-name.obj': coffs[0], 'b.o': elves[0], 'c.co': GFX908 };
  return [...coffs, ...elves, buildArchive('gnu', members), buildArchive('bsd', members)];
}

async function descriptors(): Promise<Uint8Array[]> {
  const inputs = [descriptorInput('gfx803', 2, patched(zeros(256), 16, u64(256)), join(OLD_METADATA))];
  for (const [version, name] of ['gfx803', 'gfx900', 'gfx1030', 'gfx1200'].entries()) {
    const [entry] = await entriesOf(
      assemble(kernelSource(name, { metadata: KERNEL_METADATA }), { format: 'relocatable' }),
    );
    const object = entry.open();
    inputs.push(
      descriptorInput(name, 3 + version, object.kernels[0].descriptor.bytes, encode(await readMetadata(object))),
    );
  }
  return inputs;
}

const SEEDS: Record<TargetName, () => Piece[] | Promise<Piece[]>> = {
  elf: async () => [
    ...sources().flatMap(assembled),
    (await compiled())[0],
    ...([4, 5] as const).flatMap((version) => [withLines(version, 'relocatable'), withLines(version, 'loadable')]),
    buildCodeObject({ processor: 'gfx803', version: 2, notes: [buildNote('AMD', 10, OLD_METADATA)] }),
    buildCodeObject({ processor: 'gfx942', relocatable: true, elf: { sectionHeaders: 'extended' } }),
  ],
  host: hosts,
  bundle: bundles,
  descriptor: descriptors,
  demangler: () => readFileSync('test/demangle/demangle.test.ts', 'utf8').match(/_Z\w+/g) ?? [],
  listing: () => [...Object.values(LISTINGS), 'BF810000 be8000ff_00001234', '[0x00,0x00,0x81,0xbf]'],
  xml: () => [smallSpec(), smallSpec('long'), smallSpec('short', 'AMD RDNA 3')],
  source: () => [
    ...sources(),
    disassembleToSource(withLines(5, 'relocatable')),
    '.include "a.inc"\nincluded 1\n.incbin "self", 1, 8\n',
  ],
};

export const TARGET_NAMES = Object.keys(SEEDS) as TargetName[];

export async function seedsFor(name: TargetName): Promise<Uint8Array[]> {
  return (await SEEDS[name]()).map((seed) => join(seed));
}
