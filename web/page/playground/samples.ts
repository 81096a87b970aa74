// What the playground starts with. Both are for its default target.

export const SAMPLE_ASSEMBLY = `// Raises each x to the eighth power.
// The cursor picks the instruction to show.
  s_load_dwordx2 s[4:5], s[0:1], 0
  v_lshlrev_b32 v0, 2, v0
  s_waitcnt lgkmcnt(0)
  global_load_dword v1, v0, s[4:5]
  s_mov_b32 s2, 3
  s_waitcnt vmcnt(0)
.Lsquare:
  v_mul_f32 v1, v1, v1
  s_sub_u32 s2, s2, 1
  s_cmp_eq_u32 s2, 0
  s_cbranch_scc0 .Lsquare
  global_store_dword v0, v1, s[4:5]
  s_endpgm
`;

export const SAMPLE_WORDS = `// Words, bytes, or a listing from LLVM.
D2000000 04011002
7E0202FF 40490FDB
BF810000
`;
