// Registers with names of their own, the numbered banks, and the counters that waits read.
import { entryOf } from './meaning.ts';

export const REGISTER_WORDS: Readonly<Record<string, string>> = {
  vcc: 'The vector condition code: the lane mask that short encodings use for carries, comparisons and selections.',
  exec: 'The execution mask: a bit for each lane. Vector instructions change only the lanes whose bit is set.',
  scc: 'The scalar condition code: one bit, set by scalar comparisons and by carries, overflows or results that are not zero.',
  m0: 'A scalar register that many instructions read implicitly: an LDS address or limit, a register index, or the data of a message.',
  null: 'Reads as zero, and discards what is written to it.',
  flat_scratch: "Where the wave's scratch memory lies, for flat and scratch instructions.",
  xnack_mask: 'The lanes whose memory access met a missing page and is to be tried again.',
  tba: 'The address of the trap handler.',
  tma: "The address of the trap handler's data.",
  src_vccz: 'Reads as 1 if `vcc` is zero, and otherwise as 0.',
  src_execz: 'Reads as 1 if `exec` is zero, and otherwise as 0.',
  src_scc: 'Reads as the value of `scc`: 0 or 1.',
  src_lds_direct: 'Reads one value from LDS for all lanes, at the address and with the type that `m0` gives.',
  src_shared_base: 'The start of the window of flat addresses that leads to LDS.',
  src_shared_limit: 'The end of the window of flat addresses that leads to LDS.',
  src_private_base: 'The start of the window of flat addresses that leads to scratch memory.',
  src_private_limit: 'The end of the window of flat addresses that leads to scratch memory.',
  src_flat_scratch_base: "The flat address at which the wave's scratch memory starts.",
  src_pops_exiting_wave_id:
    'In primitive-ordered pixel shading, the number of the wave that is next to leave the ordered section.',
};

export const BANK_WORDS: Readonly<Record<string, string>> = {
  vgpr: 'A vector register, `v0` and up: 32 bits for each lane. `v[4:7]` is four of them, and `v1.l` and `v1.h` are halves.',
  sgpr: 'A scalar register, `s0` and up: 32 bits for the whole wave. Pairs start at an even number, and longer ranges at a multiple of 4.',
  agpr: 'An accumulation register, `a0` and up: a second set of vector registers, for the matrix instructions of CDNA.',
  ttmp: 'A scalar register, `ttmp0` and up, that only the trap handler can write. Writes by other code are ignored.',
};

export const BANK_NAMES: Readonly<Record<string, string>> = {
  v: 'vgpr',
  s: 'sgpr',
  a: 'agpr',
  acc: 'agpr',
  ttmp: 'ttmp',
};

export function registerWords(name: string): string | undefined {
  const own = entryOf(REGISTER_WORDS, name) ?? entryOf(REGISTER_WORDS, `src_${name}`);
  const [, whole, half] = /^(.*)_(lo|hi)$/.exec(name) ?? [];
  const ofWhole = own || !whole ? undefined : entryOf(REGISTER_WORDS, whole);
  return own ?? (ofWhole && `The ${half === 'lo' ? 'low' : 'high'} 32 bits of \`${whole}\`. ${ofWhole}`);
}

/** What each counter counts while it is unfinished. */
const COUNTED: Readonly<Record<string, string>> = {
  vmcnt: 'vector memory loads and, before RDNA, stores',
  vscnt: 'vector memory stores and atomic operations that return nothing',
  lgkmcnt: 'LDS, GDS and flat accesses, scalar memory accesses and messages',
  expcnt: 'exports, GDS accesses and, from RDNA 3 on, attribute loads',
  loadcnt: 'vector memory loads and atomic operations that return a value',
  storecnt: 'vector memory stores and atomic operations that return nothing',
  samplecnt: "image samples, gathers and other image instructions that take the sampler's path",
  bvhcnt: 'ray intersections',
  dscnt: 'LDS and flat accesses',
  kmcnt: 'scalar memory accesses and messages',
  asynccnt: 'asynchronous copies between memory and LDS',
  tensorcnt: 'tensor copies',
  xcnt: 'address translations of memory accesses',
  depctr_va_vdst: 'vector ALU writes to vector registers',
  depctr_va_sdst: 'vector ALU writes to scalar registers',
  depctr_va_ssrc: 'vector ALU reads of scalar registers',
  depctr_va_vcc: 'vector ALU writes to `vcc`',
  depctr_vm_vsrc: 'reads of source registers by vector memory and LDS instructions',
  depctr_sa_sdst: 'scalar ALU writes to scalar registers',
  depctr_hold_cnt: "operations that the wave's hold count tracks",
};

export const COUNTER_NAMES: readonly string[] = /* @__PURE__ */ Object.keys(COUNTED);

/** Where the generation is known, only what the counter counts there. */
export function counterWords(name: string, generation?: number): string | undefined {
  if (generation === undefined) return entryOf(COUNTED, name);
  if (name === 'vmcnt') return generation < 10 ? 'vector memory loads and stores' : COUNTED.loadcnt;
  if (name !== 'expcnt') return entryOf(COUNTED, name);
  if (generation === 6) return 'exports, GDS accesses and reads of the data of vector memory stores';
  return ['exports and GDS accesses', 'exports, GDS accesses and attribute loads', 'exports and attribute loads'][
    Math.max(generation - 10, 0)
  ];
}
