// What operands are for, by their roles in `isa/`, and the words of the reference's notation.
import { dataType } from '../model/data-types.ts';

export const ROLE_WORDS: Readonly<Record<string, string>> = {
  vdst: 'The destination, with a result for each active lane.',
  sdst: 'The scalar destination: one value for the wave, or a mask with a bit for each lane.',
  scalar: 'The scalar destination: one value for the whole wave.',
  carry: 'The lane mask that gets the carry, borrow or condition of each lane.',
  mask: 'A lane mask that gives each lane one bit of input: its carry, or its choice of source.',
  src0: 'The first source.',
  src1: 'The second source.',
  src2: 'The third source.',
  ssrc0: 'The first source.',
  ssrc1: 'The second source.',
  sdata: 'The scalar data that the instruction works on or stores.',
  vdata: 'The data that each lane stores, or combines with memory.',
  vdata1: 'The second data of each lane.',
  vaddr: 'The address of each lane, or its part of the address.',
  saddr: 'The part of the address that all lanes share, or `off` for none.',
  sbase: 'The base address, or the descriptor of a buffer.',
  soffset: 'An offset in bytes that is added to the address.',
  start: 'The offset in bytes at which the prefetch starts.',
  added: 'A scalar value that is added to the length of the prefetch.',
  probe: 'A small constant: the permissions that a probe tests, or the length of a prefetch.',
  srsrc: 'The descriptor of the buffer or image: its address, size and format.',
  ssamp: 'The descriptor of the sampler: its filters, wrapping and levels of detail.',
  scale0: 'The scales of matrix A, a byte for each block of elements along K.',
  scale1: 'The scales of matrix B, a byte for each block of elements along K.',
  lds_address: 'The address in LDS that each lane loads to or stores from.',
  group0: "The first group of the tensor's descriptor: its addresses in LDS and in memory.",
  group1: "The second group of the tensor's descriptor: the sizes and strides of the tensor and its tile.",
  group2: "The third group of the tensor's descriptor, for tensors of more than two dimensions.",
  group3: "The fourth group of the tensor's descriptor, for tensors of more than two dimensions.",
  target: 'Where the export goes: a render target, depth, a position, a parameter or the primitive.',
  param: 'Which of the three values that LDS holds for an attribute is read.',
  vsrc0: 'The first channel (x, red), or `off` to leave it out.',
  vsrc1: 'The second channel (y, green), or `off` to leave it out.',
  vsrc2: 'The third channel (z, blue), or `off` to leave it out.',
  vsrc3: 'The fourth channel (w, alpha), or `off` to leave it out.',
  imm16: 'A constant of 16 bits in the instruction itself.',
  k: 'A constant in a word of its own after the instruction.',
  label: 'Where the branch goes.',
  attr: 'An attribute of the primitive, and one of its four channels.',
  hwreg: 'Some bits of a hardware register.',
  message: 'A message to the hardware outside the shader.',
  mode: 'Which operands of later vector instructions have the index in `m0` added to their register numbers.',
  version: 'The version of the microcode that the program is written for, with flags.',
  waitcnt: 'The counters to wait for. The wave goes on once each is at or below its number.',
  depctr:
    'The dependencies inside the pipeline to wait for. The wave goes on once each count is at or below its number.',
  delay: 'Which earlier instructions the next ones depend on. It is a hint for speed and changes no result.',
  second: 'The second instruction of a pair. The two run together, and both read before either writes.',
  early: 'The format, in its older spelling by number.',
};

export const MATRIX_ROLE_WORDS: Readonly<Record<string, string>> = {
  vdst: 'Matrix D, the result.',
  src0: 'Matrix A, the left factor.',
  src1: 'Matrix B, the right factor.',
  src2: 'Matrix C, the addend.',
};

export const SPARSE_INDEX_WORDS = 'The positions, two bits each, of the elements of matrix A that are not zero.';

export const DATA_IN_ADDRESS_WORDS = 'The data. It is encoded where other instructions have their address.';

export const SMRD_OFFSET_WORDS =
  'An offset that is added to the address: a constant counts words of 4 bytes, and a register bytes.';

export const SCRATCH_OFFSET_WORDS =
  'An offset that is added to the address: a constant counts bytes, and a register units of 64 bytes.';

export const IGNORED_WAIT_WORDS = 'From GFX12 on these counts are ignored, and the wave waits for everything.';

export const TAG_WORDS: Readonly<Record<string, string>> = {
  m: 'The operand takes input modifiers: `-x` and `|x|` for a float, `sext(x)` for an integer.',
  opt: 'The operand is left out in some uses, such as the result of an atomic operation that returns nothing.',
  dst: 'The source also gets the old value from memory, where the cache modifiers ask for it.',
  fx: 'A float of 32 bits, or of 16 where its bit of `op_sel_hi` is set.',
};

/** The ways to write a source, other than registers. */
export const SOURCE_WORDS: Readonly<Record<string, string>> = {
  neg: '`-x` or `neg(x)` flips the sign of a float source. It is applied after `abs`.',
  abs: '`|x|` or `abs(x)` clears the sign of a float source.',
  sext: '`sext(x)` extends the sign of the byte or word that SDWA selects, in place of filling with zeros.',
  off: '`off` stands where an operand is not used.',
  inline:
    'An inline constant costs no extra word: an integer from -16 to 64, ±0.5, ±1.0, ±2.0, ±4.0, or from GFX8 on 1/(2π).',
  literal:
    'A literal is any other constant, in a word after the instruction. An instruction has one at most, which several operands may share. For a float of 64 bits, a literal of 32 is its upper half.',
  lit: '`lit(x)` keeps a constant in a literal word even where an inline constant would do.',
  lit64: '`lit64(x)` keeps a constant in a literal of 64 bits even where a shorter form would do.',
};

export const ENCODING_WORDS: Readonly<Record<string, string>> = {
  SOP1: 'Scalar ALU instructions with one source.',
  SOP2: 'Scalar ALU instructions with two sources.',
  SOPC: 'Scalar comparisons, which set `scc`.',
  SOPK: 'Scalar instructions with a constant of 16 bits.',
  SOPP: 'Program control: branches, waits, barriers and messages.',
  SMRD: 'Scalar memory reads.',
  SMEM: 'Scalar memory: one access for the whole wave.',
  VOP1: 'Vector ALU instructions with one source, in one word.',
  VOP2: 'Vector ALU instructions with two sources, in one word.',
  VOPC: 'Vector comparisons, in one word.',
  VOP3: 'Vector ALU instructions in two words, with up to three sources and with input and output modifiers.',
  VOP3P: 'Packed, mixed-precision, dot-product and matrix instructions.',
  VOPD: 'Two vector instructions that issue together, written `first :: second`. Wave32 only.',
  VOPD3: 'A pair like those of VOPD, in three words, which allows three sources and negation, but no literal.',
  VOPDX: 'The first of two vector instructions that issue together, written `first :: second`. Wave32 only.',
  VOPDY: 'The second of two vector instructions that issue together, written `first :: second`. Wave32 only.',
  VOPD3X: 'The first of a pair in three words, which allows three sources and negation, but no literal.',
  VOPD3Y: 'The second of a pair in three words, which allows three sources and negation, but no literal.',
  VINTRP: 'Interpolation of attributes that lie in LDS.',
  VINTERP: 'Interpolation of attributes that have been loaded into registers.',
  LDSDIR: 'Loads of attributes and single values straight from LDS.',
  DS: 'The local data share, the global one where there is one, and exchanges between lanes.',
  MUBUF: 'Buffer memory, through a descriptor.',
  MTBUF: 'Buffer memory, with the format in the instruction.',
  FLAT: 'Flat, global and scratch memory, by address.',
  VDS: 'What DS is called from GFX12 on: LDS, and exchanges between lanes.',
  VDSDIR: 'What LDSDIR is called from GFX12 on: loads of attributes and single values straight from LDS.',
  VBUFFER: 'Buffer memory from GFX12 on, in place of MUBUF and MTBUF.',
  VFLAT: 'Memory by a flat address, from GFX12 on.',
  VGLOBAL: 'Global memory by address, from GFX12 on.',
  VSCRATCH: 'Scratch memory by address, from GFX12 on.',
  VEXPORT: 'What EXP is called from GFX12 on: exports of colours, depth, positions and parameters.',
  MIMG: 'Image loads, stores, samples and atomic operations.',
  VIMAGE: 'Image instructions that need no sampler.',
  VSAMPLE: 'Image instructions that go through a sampler.',
  TENSOR: 'Copies of tiles of tensors between memory and LDS.',
  EXP: 'Exports of colours, depth, positions and parameters.',
  DPP: 'Data-parallel primitives: each lane reads its first source from another lane. See `dpp_ctrl` and `dpp8`.',
  SDWA: 'Sub-dword addressing: sources and the result can be single bytes or words. See `src0_sel` and `dst_sel`.',
};

const FAMILY_WORDS: Readonly<Record<string, string>> = {
  f: 'float',
  bf: 'bfloat',
  fp: 'float',
  fx: 'or 16-bit float',
  i: 'signed integer',
  u: 'unsigned integer',
  b: 'value',
};

export const TYPE_PATTERN = /^(bf|fp|[fiub])\d+(x\d+)?$/;

/** Of all that looks like a type, what has a width that some operand has. */
export const REAL_TYPE_PATTERN =
  /^(b(96|128|160|192|256|512|1024)|(f(16|32|64)|bf(6|8|16)|fp[468]|[iu](4|8|16|24|32|64)|b(4|8|16|32|64))(x\d{1,3})?)$/;

/** `4 × 16-bit float`. */
export function typeWords(name: string, wave64: boolean): string {
  if (name === 'mask') return `lane mask of ${wave64 ? 64 : 32} bits`;
  const { family, elementBits, elements } = dataType(name, wave64);
  return `${elements > 1 ? `${elements} × ` : ''}${elementBits}-bit ${FAMILY_WORDS[family] ?? 'value'}`;
}
