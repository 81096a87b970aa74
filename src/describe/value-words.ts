// What symbolic values mean: hardware registers, messages, selections, formats and hints.
import { entryOf } from './meaning.ts';

const HARDWARE_REGISTERS: Readonly<Record<string, string>> = {
  MODE: 'rounding, the handling of denormals and other modes of the wave',
  STATUS: 'the state of the wave, such as whether it is halted or in a trap',
  STATE_PRIV: 'the state of the wave that only the trap handler can write',
  TRAPSTS: 'the exceptions and traps that have occurred',
  EXCP_FLAG_PRIV: 'the faults and traps that have occurred',
  EXCP_FLAG_USER: 'the arithmetic exceptions that have occurred',
  TRAP_CTRL: 'which exceptions cause a trap',
  HW_ID: 'where the wave runs, and for which queue',
  HW_ID1: 'where the wave runs: its slot, SIMD, workgroup processor and shader engine',
  HW_ID2: 'whose wave it is: its queue, pipe and address space',
  XCC_ID: 'the die on which the wave runs',
  GPR_ALLOC: "the place and size of the wave's registers",
  LDS_ALLOC: "the place and size of the workgroup's LDS",
  DVGPR_ALLOC: 'the blocks of vector registers that the wave has allocated at run time',
  IB_STS: "the current values of the wave's counters",
  IB_STS2: "more of the wave's counters and issue state",
  SH_MEM_BASES: 'the upper bits of the flat windows for LDS and scratch memory',
  TBA: 'the address of the trap handler',
  TMA: "the address of the trap handler's data",
  FLAT_SCR: "the address of the wave's scratch memory",
  SCRATCH_BASE: "the address of the wave's scratch memory",
  XNACK_MASK: 'the lanes whose memory access is to be tried again',
  XNACK_STATE_PRIV: 'the state of the replay of memory accesses',
  POPS_PACKER: 'the packer for primitive-ordered pixel shading',
  SHADER_CYCLES: 'a count of shader clock cycles',
  SCHED_MODE: 'which dependencies the hardware leaves to the program',
  PERF_SNAPSHOT_DATA: 'the state of the wave at the last profiling sample',
  PERF_SNAPSHOT_DATA1: 'more state from the last profiling sample',
  PERF_SNAPSHOT_DATA2: 'more state from the last profiling sample',
  PERF_SNAPSHOT_PC: 'the program counter at the last profiling sample',
};

const PLAIN: Readonly<Record<string, string>> = {
  MSG_INTERRUPT: 'interrupts the host, with data from `m0`',
  MSG_GS: 'emits a vertex or cuts a strip in a geometry shader',
  MSG_GS_DONE: 'ends the output of a geometry shader',
  MSG_SAVEWAVE: 'tells the hardware that the wave is ready to be saved',
  MSG_SAVEWAVE_HAS_TDM: 'tells the hardware that the wave is ready to be saved, and has tensor copies under way',
  MSG_STALL_WAVE_GEN: 'stops or resumes the launch of new waves',
  MSG_HALT_WAVES: 'halts or resumes the waves of this address space',
  MSG_ORDERED_PS_DONE: 'leaves the ordered section of a pixel shader',
  MSG_EARLY_PRIM_DEALLOC: "frees the primitive's attributes before the wave ends",
  MSG_GS_ALLOC_REQ: 'asks for room for the vertices and primitives that `m0` counts',
  MSG_GET_DOORBELL: "gets the doorbell of the wave's queue, in `exec`",
  MSG_GET_DDID: 'gets the number of the draw or dispatch, in `exec`',
  MSG_SYSMSG: 'a message to the system, with an operation',
  MSG_HS_TESSFACTOR: 'says whether all tessellation factors are zero or one',
  MSG_DEALLOC_VGPRS: "frees the wave's vector registers while its stores finish",
  MSG_RTN_GET_DOORBELL: "returns the doorbell of the wave's queue",
  MSG_RTN_GET_DDID: 'returns the number of the draw or dispatch',
  MSG_RTN_GET_TMA: "returns the address of the trap handler's data",
  MSG_RTN_GET_TBA: 'returns the address of the trap handler',
  MSG_RTN_GET_TBA_TO_PC: 'puts the address of the trap handler in the program counter',
  MSG_RTN_GET_REALTIME: 'returns a clock that runs at a constant rate',
  MSG_RTN_SAVE_WAVE: 'tells the hardware that the wave is ready to be saved',
  MSG_RTN_GET_SE_AID_ID: 'returns the numbers of the shader engine and the die',
  MSG_RTN_GET_CLUSTER_BARRIER_STATE: "returns the state of the cluster's barrier",
  GS_OP_NOP: 'no output',
  GS_OP_CUT: 'ends the strip',
  GS_OP_EMIT: 'emits a vertex',
  GS_OP_EMIT_CUT: 'emits a vertex and ends the strip',
  SYSMSG_OP_ECC_ERR_INTERRUPT: 'reports a memory error',
  SYSMSG_OP_REG_RD: 'answers a read of a register',
  SYSMSG_OP_HOST_TRAP_ACK: 'acknowledges a trap from the host',
  SYSMSG_OP_TTRACE_PC: 'puts the program counter in the thread trace',
  DWORD: 'all 32 bits',
  UNUSED_PAD: 'the other bits become zero',
  UNUSED_SEXT: 'the bits above get the sign of the result, and those below become zero',
  UNUSED_PRESERVE: 'the other bits stay as they were',
  SCOPE_CU: 'the compute unit, or on gfx1250 the whole workgroup processor',
  SCOPE_SE: 'the shader engine',
  SCOPE_DEV: 'the whole device',
  SCOPE_SYS: 'the whole system, with the host and other devices',
  NO_DEP: 'depends on nothing',
  FMA_ACCUM_CYCLE_1: 'waits one cycle for the accumulator of a multiply-add',
  SAME: 'the second dependency is of the same instruction as the first',
  NEXT: 'the second dependency is of the instruction after that of the first',
  UC_VERSION_W64_BIT: 'the program is for wave64',
  UC_VERSION_W32_BIT: 'the program is for wave32',
  UC_VERSION_MDP_BIT: 'the MDP flag of the version, bit 15',
  SRC0: 'the first source is indexed',
  SRC1: 'the second source is indexed',
  SRC2: 'the third source is indexed',
  DST: 'the destination is indexed',
  p0: 'the value at the first vertex',
  p10: 'the value at the second vertex less that at the first',
  p20: 'the value at the third vertex less that at the first',
  mrtz: 'depth, stencil and the coverage mask',
  null: 'nowhere; it only passes on the mask and `done`',
  prim: 'the connectivity of the primitive',
  row_mirror: 'each row is reversed',
  row_half_mirror: 'each half of a row is reversed',
  'row_bcast:15': 'each row reads the last lane of the row before it',
  'row_bcast:31': 'lanes 32 to 63 read lane 31',
  QUAD_PERM: 'in each four lanes, every lane reads the one that its entry names',
  BITMASK_PERM: "each bit of the source lane's number is 0, 1, the lane's own (p) or its inverse (i)",
  BROADCAST: 'all lanes of a group read one of them',
  SWAP: 'neighbouring groups of this size change places',
  REVERSE: 'each group of this size is reversed',
  FFT: 'the bit-reversed order of a fast Fourier transform',
  ROTATE: 'each 32 lanes rotate, towards lower lanes (0) or higher ones (1)',
  MATRIX_SCALE_ROW0: 'lanes 0 to 15',
  MATRIX_SCALE_ROW1: 'lanes 16 to 31',
};

const NUMBER_FORMATS: Readonly<Record<string, string>> = {
  UNORM: 'unsigned, read as 0.0 to 1.0',
  SNORM: 'signed, read as -1.0 to 1.0',
  SNORM_OGL: "signed, read as -1.0 to 1.0 by OpenGL's older rule",
  USCALED: 'unsigned integers, read as floats',
  SSCALED: 'signed integers, read as floats',
  UINT: 'unsigned integers',
  SINT: 'signed integers',
  FLOAT: 'floats',
};

const HINTS: Readonly<Record<string, string>> = {
  RT: 'kept as usual',
  NT: 'given up early',
  HT: 'kept with priority',
  WB: 'kept dirty with priority',
  LU: 'dropped after this last use',
  BYPASS: 'not cached, at system scope',
};

const SMALL_FLOATS: Readonly<Record<string, string>> = {
  FP8: 'E4M3',
  BF8: 'E5M2',
  FP6: 'E2M3',
  BF6: 'E3M2',
  FP4: 'E2M1',
};

const channels = (bits: string): string =>
  `${bits.includes('_') ? 'channels' : 'one channel'} of ${bits.replaceAll('_', ', ')} bits`;
const bitRange = (index: string, size: number): string =>
  `bits ${size * Number(index)} to ${size * (Number(index) + 1) - 1}`;

function hardwareRegister(name: string, half: string | undefined): string | undefined {
  const words = entryOf(HARDWARE_REGISTERS, name);
  return words && half ? `${words}, ${half === 'LO' ? 'low' : 'high'} half` : words;
}

function hint(near: string, far: string | undefined): string | undefined {
  return far ? `${HINTS[near]} in the near caches, and ${HINTS[far]} in the far ones` : entryOf(HINTS, near);
}

function atomicHint(name: string): string {
  const cascade = name.includes('CASCADE') ? ', and may be combined with others in a nearer cache' : '';
  return `returns ${name.includes('RETURN') ? 'the old value' : 'nothing'}; ${HINTS[name.includes('NT') ? 'NT' : 'RT']}${cascade}`;
}

/** Families of names, each with what it makes of the groups of its pattern. */
const FAMILIES: readonly (readonly [RegExp, (...groups: string[]) => string | undefined])[] = [
  [
    /^HW_REG_(?:WAVE_|SQ_)?(.*?)(?:_(LO|HI|gfx\d+))?$/,
    (name, half) => hardwareRegister(name, half?.startsWith('gfx') ? undefined : half),
  ],
  [/^BYTE_(\d)$/, (index) => bitRange(index, 8)],
  [/^WORD_(\d)$/, (index) => bitRange(index, 16)],
  [/^BUF_.*(?:INVALID|RESERVED_\d+)$/, () => 'no usable format'],
  [/^BUF_DATA_FORMAT_([\d_]+)$/, channels],
  [/^BUF_NUM_FORMAT_(\w+)$/, (kind) => entryOf(NUMBER_FORMATS, kind)],
  [/^BUF_FMT_([\d_]+)_([A-Z]+)$/, (bits, kind) => `${channels(bits)}: ${NUMBER_FORMATS[kind]}`],
  [/^SQ_RSRC_IMG_CUBE$/, () => 'a cube map'],
  [
    /^SQ_RSRC_IMG_(\dD)(_MSAA)?(_ARRAY)?$/,
    (size, samples, array) =>
      `${array ? 'an array of' : 'a'} ${samples ? 'multisampled ' : ''}${size} image${array ? 's' : ''}`,
  ],
  [/^TH_ATOMIC_(\w+)$/, atomicHint],
  [/^TH_(?:LOAD|STORE)_([A-Z]+)(?:_([A-Z]+))?$/, hint],
  [/^VALU_DEP_(\d)$/, (back) => `depends on the vector ALU instruction ${back} back`],
  [/^TRANS32_DEP_(\d)$/, (back) => `depends on the transcendental instruction ${back} back`],
  [/^SALU_CYCLE_(\d)$/, (cycles) => `waits ${cycles} cycle${cycles === '1' ? '' : 's'} for a scalar ALU result`],
  [
    /^SKIP_(\d)$/,
    (count) => `the second dependency is of the instruction ${Number(count) + 1} after that of the first`,
  ],
  [/^UC_VERSION_(GFX\d+)$/, (generation) => `the microcode of ${generation}`],
  [/^MATRIX_FMT_(\w+)$/, (name) => `${name.at(-1)}-bit floats (${SMALL_FLOATS[name]})`],
  [
    /^MATRIX_SCALE_FMT_E(\d)(?:M(\d))?$/,
    (exponent, fraction) => `${exponent} bits of exponent and ${fraction ?? 'none'} of fraction`,
  ],
  [/^mrt(\d)$/, (index) => `render target ${index}`],
  [/^pos(\d)$/, (index) => `position ${index} of the vertex`],
  [/^param(\d+)$/, (index) => `parameter ${index} of the vertex`],
  [/^dual_src_blend(\d)$/, (index) => `source ${index} of dual-source blending`],
  [/^quad_perm(?::|$)/, () => PLAIN.QUAD_PERM],
  [
    /^row_sh([lr]):(\w+)$/,
    (side, n) => `each lane reads the one ${n} ${side === 'l' ? 'above' : 'below'} it in its row`,
  ],
  [/^row_ror:(\w+)$/, (n) => `each lane reads the one ${n} below it, wrapping round in its row`],
  [
    /^wave_(sh|ro)([lr]):/,
    (how, side) =>
      `each lane reads the one ${side === 'l' ? 'above' : 'below'} it${how === 'ro' ? ', wrapping round the wave' : ''}`,
  ],
  [/^row_(?:share|newbcast):(\w+)$/, (n) => `each lane reads lane ${n} of its row`],
  [/^row_xmask:(\w+)$/, (n) => `each lane reads the one whose number is its own XOR ${n}`],
  [/^row_bcast:/, () => 'the last lane of a row, or of half the wave, is read by the lanes after it'],
];

/** A phrase for a symbolic value, by its printed name. */
export function valueWords(name: string): string | undefined {
  for (const [pattern, words] of Object.hasOwn(PLAIN, name) ? [] : FAMILIES) {
    const match = pattern.exec(name);
    if (match) return words(...match.slice(1));
  }
  return entryOf(PLAIN, name);
}
