// The kinds of difference that docs/llvm-differences.md lists. Each is matched against `KIND | OUR LINE | LLVM'S ANSWER`.
const KNOWN: Readonly<Record<string, RegExp>> = {
  'instructions that LLVM lacks': /_mov_fed_b32|buffer_atomic_rsub|v_add3_u32.* clamp/,
  'image widths that LLVM lacks': /^(another text|LLVM cannot|only LLVM refuses).*\| (\w+: )?image_/,
  'registers that LLVM lacks for an operand':
    /_b96 ttmp\[|^(only LLVM refuses: invalid operand|LLVM cannot).*(src_|\bexec(_lo|_hi)?\b|\bnull\b)/,
  'registers that LLVM refuses on one instruction':
    /v_readfirstlane_b32 m0|global_atomic_\w+_b?f\d+ a\d|_sdwa.*sext\(0\.15915494/,
  'atomics that return, non-temporal at system scope': /TH_ATOMIC_NT_RETURN scope:SCOPE_SYS/,
  'modifiers on an f64 literal': /^only LLVM refuses.*_f64.*(\|0x|neg\(0x)/,
  'constants that LLVM refuses':
    /^only LLVM refuses.*(v_cvt_f32_f16_e64|v_fma_mix|(_sdwa|_dpp).*0\.15915494|v_(dual_|pk_fmac).*\||v_(mad|fma)[am]k_f\d+ .*(\||neg\())/,
  'delays without a bar': /^only LLVM refuses.*s_delay_alu/,
  'compares in DPP without vcc': /^only LLVM refuses.*VOPC_DPP/,
  'bits that LLVM drops':
    /buffer_atomic.* dlc|v_ldexp_f16.*sext|v_pk_fmac_f16_sdwa|s_(buffer_)?prefetch|s_atc_probe|v_interp_p2_f16.*op_sel|lit\(|buffer_(inv|wbl2).* nt|v_cvt_scalef32_sr_pk_fp4_f32|s_setreg_imm32.*\.\d|^only LLVM accepts: th:\w+ needs other/,
  'inline floats of 16 bits, which LLVM prints as literals': /^another text.*\b(\d\.[05]|0\.15915494)\b.*LLVM.*0x/s,
  'DPP operands that LLVM misprints': /^another text.*(dpp8:|_e64_dpp|v_cndmask_b\d+_dpp)/,
  'other operands that LLVM misprints':
    /^another text.*(v_fmac_f16_e64|v_(dual_)?(mad|fma)[am]k_f\d+|v_fma_mix|Invalid register)/,
  'other spacing or comments': /^another text.*(tensor_stop|s_delay_alu)/,
  'values that LLVM cuts or drops':
    /^only LLVM accepts: (\w+ must be from|\w+ cannot be (src_|null)|with compr|src2 cannot be a literal.*v_fma_mix.*_dpp|too many operands for image|vdst must be .*\| image_\w+ off|\w+ is repeated or out of order|entry # of|expected an integer|.* takes no (neg|abs|sext)|\w+ can be no register)/,
  'operands that the hardware cannot read':
    /^only LLVM accepts: (\w+ needs one register|op_sel and op_sel_hi must.*ttmp|.*\| v_s_)/,
  'pairs that LLVM checks wrongly': /^(only LLVM|other bytes).*\| v_dual_.*(dot2acc|neg\()/,
};

export function knownDifference(kind: string, example: string): string | undefined {
  const text = `${kind} | ${example.replace(/\n\s*/g, ' | ')}`;
  return Object.keys(KNOWN).find((name) => KNOWN[name].test(text));
}
