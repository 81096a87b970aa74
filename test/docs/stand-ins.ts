// Small files under the names of large or outside ones that the examples use.
import { assemble } from 'gfxisa';
import { buildBundle, buildHostElf, hipId } from '../support/container-builders.ts';
import { kernelSource } from '../support/kernel-source.ts';

/** The file that the `diff` block of the page on rebuilding changes. */
export const EDITED_FILE = 'axpyi.s';

const AXPYI = '_ZL12axpyi_kernelILj256EiffEvT0_T2_PKT1_PKS0_PS2_21rocsparse_index_base_';
const BODY = ['v_mov_b32 v2, 0', 'v_mov_b32 v3, 0', 'v_fmac_f32 v2, s1, v3'];

function entry(target: string, name: string): [string, Uint8Array] {
  return [hipId(target), assemble(kernelSource(target, { name, body: BODY, metadata: {} }))];
}

const bundle = buildBundle(Object.fromEntries([entry('gfx908:xnack-', AXPYI), entry('gfx906:xnack-', AXPYI)]));

export const STAND_INS: Readonly<Record<string, Uint8Array | string>> = {
  // The zeros are the room that debug data leaves in the real one.
  'librocsparse.so': buildHostElf({ '.hip_fatbin': Buffer.concat([bundle, Buffer.alloc(4096)]) }),
  'bin/dot': '#!/bin/sh\ngrep digraph\n',
};
