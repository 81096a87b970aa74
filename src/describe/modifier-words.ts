// What modifiers are for, by the names that source gives them, or by a key of `modifierKey` where a name has two uses.

export const MODIFIER_WORDS: Readonly<Record<string, string>> = {
  clamp:
    "Limits the result: a float to the range from 0.0 to 1.0, and an integer to what its type can hold, in place of wrapping. On a float comparison it makes a NaN signal. Where the instruction's description gives it another use, that one holds.",
  omod: 'Multiplies a float result by 2, 4 or 0.5, before `clamp`. Before GFX12 it is ignored in IEEE mode or while denormal results are kept. From then on it always applies, and flushes denormal results.',
  op_sel:
    'Picks halves of registers: an entry for each source, then one for the result. 0 is the low half and 1 the high. In a packed instruction it picks what the low half of the result is made from. Conversions of small floats join entries to pick a byte.',
  op_sel_hi: 'Picks the half of each source that the high half of the result is made from: 0 the low, 1 the high.',
  m_op_sel: 'For each source of 16 bits, picks its half of the register: 0 the low, 1 the high.',
  m_op_sel_hi: 'Gives the type of each source: 0 a float of 32 bits, 1 a float of 16.',
  lane_op_sel:
    'The first entry lets inactive lanes be read (`fi`). The second gives zero to a lane that has nothing to read (`bound_ctrl`).',
  scale_op_sel: 'Together, `op_sel_hi` (high bit) and `op_sel` (low bit) pick the byte of each register of scales.',
  neg_lo:
    'Negates the sources of the low half of the result. For integers of either signedness, a set entry makes that source signed. For matrices of floats, it negates the low halves of A and B, and all of C.',
  neg_hi:
    'Negates the sources of the high half of the result. For matrix C, and the addend of a dot product of 8-bit floats, a set entry takes absolute values.',
  neg: 'Negates matrices A, B and C, with an entry for each.',
  byte_sel: 'Picks the byte of the register that holds, or gets, the 8-bit float.',
  scale_sel:
    'Picks which bytes and which half of the wave supply the scales, and whether a scale covers 32 values or 16.',
  bitop3:
    'The truth table. Each bit of the result is bit 4a + 2b + c of this number, where a, b and c are the bits of the three sources.',
  high: 'Reads the 16-bit attribute from the high half of its word in LDS.',

  dst_sel: 'The part of the destination that gets the result.',
  dst_unused: 'What becomes of the bits of the destination outside `dst_sel`.',
  src0_sel: 'The part of the first source that is read.',
  src1_sel: 'The part of the second source that is read.',

  dpp_ctrl: 'The lane from which each lane reads its first source. A row is 16 lanes.',
  dpp8: 'For each lane of a group of eight, the lane of that group from which it reads its first source.',
  row_mask: 'A bit for each row of 16 lanes. Rows whose bit is clear are not written.',
  bank_mask: 'A bit for each four lanes of a row, the same in every row. Lanes whose bit is clear are not written.',
  bound_ctrl:
    'A lane whose source lane is out of range or inactive reads zero. Without it, such a lane is not written.',
  fi: 'Fetch inactive: lets a lane read from one that `exec` has switched off.',
  pattern: 'The lane from which each lane reads, within groups of 32 lanes or of 4.',

  offset: 'A constant number of bytes that is added to the address.',
  offset0: 'The offset of the first access, in units of the data size, or of 64 times that for `st64`.',
  offset1: 'The offset of the second access, in units of the data size, or of 64 times that for `st64`.',
  scale_offset:
    'Multiplies the offset in the register by the size of the data, so that it counts elements and not bytes.',
  gds: 'Uses the global data share, in the window that `m0` gives, in place of LDS.',
  lds: 'Moves the data between memory and LDS (the local data share, which the waves of a workgroup have in common), and not through registers. The address in LDS is `m0` plus the constant offset, plus 4 bytes for each lane (16 for data wider than 32 bits).',
  idxen: 'The address operand holds an index, which is multiplied by the stride of the buffer.',
  offen: 'The address operand holds an offset in bytes. With `idxen`, it comes after the index.',
  addr64: 'The address operand holds 64 bits that are added to the base of the buffer, with no check of the range.',
  format: 'The layout and number format of an element in memory, in place of those in the descriptor.',
  tfe: 'Writes a status word into one more register after the data, to report a page that is not resident.',
  lwe: 'Reports a level of detail below the least that the descriptor allows, in one more register after the data.',

  glc: 'Globally coherent: a load bypasses the nearest cache, and an atomic operation returns the old value.',
  slc: 'Marks the data as streamed, so that the L2 cache gives it up early.',
  dlc: 'On RDNA 1 and 2, a load bypasses the L1 cache of the shader array. On RDNA 3, the data is kept out of the last-level cache.',
  scc: 'Makes the access coherent with the whole system.',
  sc0: 'The low bit of the scope (wave, workgroup, device, system). An atomic operation with it returns the old value.',
  sc1: 'The high bit of the scope (wave, workgroup, device, system). An atomic operation with it has system scope.',
  nt: 'Non-temporal: the data is not expected to be used again, so caches give it up early.',
  nv: 'Non-volatile: the data does not change during the dispatch, so its cache lines outlive ordinary invalidations.',
  th: 'The temporal hint: how long caches should keep the data. For an atomic operation, also whether it returns the old value.',
  scope: 'The widest group of waves with which the access is coherent.',

  dmask:
    'A bit for each channel that is moved, from red up. A gather picks one channel with it, and an atomic operation the size of its data.',
  dim: 'The dimensions of the image, which decide how many coordinates the address has.',
  unorm: 'Coordinates count texels, and do not run from 0.0 to 1.0.',
  da: 'The image is an array, and the address includes the slice.',
  r128: 'The descriptor of the image has 128 bits, not 256.',
  a16: 'Coordinates have 16 bits, two to a register.',
  d16: 'Data has 16 bits for each channel; two share a register on all but the first GFX8 processors.',

  done: 'This is the last export of its kind from the wave.',
  compr: 'The channels have 16 bits, two to a register.',
  vm: '`exec` is the mask of the pixels that are still valid.',
  row_en: 'Exports the row of vertices or primitives that `m0` names.',
  wait_exp: 'First waits until `expcnt` is at or below this number. 7 does not wait.',
  wait_vdst: 'First waits until at most this many vector ALU instructions are unfinished. 15 does not wait.',
  wait_va_vdst: 'First waits until at most this many vector ALU instructions are unfinished. 15 does not wait.',
  wait_vm_vsrc:
    '0 first waits until earlier vector memory instructions have read their source registers. 1 does not wait.',

  cbsz: 'Broadcasts one block of matrix A to each group of 2^cbsz blocks. `abid` picks the block.',
  abid: 'Which block of each group `cbsz` broadcasts.',
  blgp: 'Changes the lanes from which matrix B is read.',
  sparse_cbsz: 'Unless it is 0, the first set of positions is used whatever `abid` says.',
  sparse_abid: 'Which of the sets of positions in the last source is used.',
  format_cbsz: 'The format of the elements of matrix A.',
  format_blgp: 'The format of the elements of matrix B.',
  index_key: 'Which of the sets of positions in the last source is used.',
  matrix_a_fmt: 'The format of the elements of matrix A.',
  matrix_b_fmt: 'The format of the elements of matrix B.',
  matrix_a_scale: 'Which half of the wave holds the scales of matrix A.',
  matrix_b_scale: 'Which half of the wave holds the scales of matrix B.',
  matrix_a_scale_fmt: 'The format of the scales of matrix A.',
  matrix_b_scale_fmt: 'The format of the scales of matrix B.',
  matrix_a_reuse: 'A hint that the next instruction, which must be of the same kind, uses this matrix A again.',
  matrix_b_reuse: 'A hint that the next instruction, which must be of the same kind, uses this matrix B again.',
};

/** What is said of a modifier in one line, where the form gives it a use that its own words would belie. */
export const OTHER_USE_WORDS = {
  offset: "Here it is no number of bytes: the instruction's description says what it means.",
  op_sel:
    "Here it picks the byte or half of a register that holds small floats, as the instruction's description says.",
};

const SMALL_FORMATS = ['FP8 (E4M3)', 'BF8 (E5M2)', 'FP6 (E2M3)', 'BF6 (E3M2)', 'FP4 (E2M1)'];

/** Modifiers whose numbers each have a meaning. */
export const NUMBER_WORDS: Readonly<Record<string, readonly string[]>> = {
  format_cbsz: SMALL_FORMATS,
  format_blgp: SMALL_FORMATS,
  blgp: [
    'each lane reads its own',
    'both halves of the wave read lanes 0 to 31',
    'both halves of the wave read lanes 32 to 63',
    'each lane reads the one 16 above it, wrapping round',
    'every row reads lanes 0 to 15',
    'every row reads lanes 16 to 31',
    'every row reads lanes 32 to 47',
    'every row reads lanes 48 to 63',
  ],
};

/** Other words that lead to a modifier: its other spellings, and its names in LLVM's notation. */
export const MODIFIER_ALIASES: Readonly<Record<string, string>> = {
  mul: 'omod',
  div: 'omod',
  swizzle: 'pattern',
  fmt: 'format',
  ufmt: 'format',
  dfmt: 'format',
  nfmt: 'format',
  dpp8_sel: 'dpp8',
  dpp16_ctrl: 'dpp_ctrl',
  dpp32_ctrl: 'dpp_ctrl',
  dpp64_ctrl: 'dpp_ctrl',
  dpp_op_sel: 'lane_op_sel',
};
