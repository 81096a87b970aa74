// The kinds of difference that docs/llvm-differences.md lists.

export interface Difference {
  readonly way: 'another text' | 'LLVM cannot disassemble' | 'only LLVM accepts' | 'only LLVM refuses' | 'other bytes';
  /** Our text, or the line that was assembled. */
  readonly line: string;
  /** LLVM's other text, or the message of the side that refused. */
  readonly answer: string;
}

type Test = (difference: Difference) => boolean;

/** Lines that LLVM does not know, in either direction. */
const lacked =
  (lines: RegExp): Test =>
  ({ way, line }) =>
    (way === 'only LLVM refuses' || way === 'LLVM cannot disassemble') && lines.test(line);

const refused =
  (lines: RegExp, message = /^/): Test =>
  ({ way, line, answer }) =>
    way === 'only LLVM refuses' && lines.test(line) && message.test(answer);

const accepted =
  (ourMessage: RegExp, lines = /^/): Test =>
  ({ way, line, answer }) =>
    way === 'only LLVM accepts' && ourMessage.test(answer) && lines.test(line);

const encoded =
  (lines: RegExp): Test =>
  ({ way, line }) =>
    way === 'other bytes' && lines.test(line);

/** The two texts must be the same but for what `varying` matches. */
const printed =
  (lines: RegExp, varying: RegExp): Test =>
  ({ way, line, answer }) =>
    way === 'another text' && lines.test(line) && line.replace(varying, '') === answer.replace(varying, '');

const COMPUTED = /\b(src_\w+|scc|vccz|execz)\b/;
const FOLDED_MODIFIER = /(\|-?[\d.x]+\||neg\()/;
const PREFETCH = /^s_((buffer_)?prefetch|atc_probe)/;
const SEXT_LDEXP = /^v_ldexp_f16.*sext/;
const DPP_CONTROL = /quad_perm:\S+|dpp8:\S+|\/\* Invalid dpp_ctrl value \*\//g;
const both = (first: RegExp, second: RegExp): RegExp => new RegExp(`(${first.source}).*(${second.source})`);

const KNOWN: Readonly<Record<string, readonly Test[]>> = {
  'instructions that LLVM lacks': [lacked(/^([sv]_mov_fed_b32|buffer_atomic_rsub|v_add3_u32.* clamp)/)],
  'image widths that LLVM lacks': [
    lacked(/^image_\w+ .*(\[v\d+,|tfe|d16|2D_MSAA_ARRAY)/),
    printed(/^image_/, /\[v[^s]*\](?=, [st])|\b[va](\d+|\[\d+:\d+\])/g),
  ],
  'registers that LLVM lacks for an operand': [
    lacked(
      /_b96 ttmp\[|^(global|flat|cluster)_.* exec\b|^v_s_\w+ exec_|^v_readfirstlane_b32 m0|^global_atomic_\w+ a\d/,
    ),
    lacked(both(/^(s_(setpc|set_pc|rfe|movrels|cbranch_join)|v_mfma|v_wmma|buffer_)/, COMPUTED)),
    lacked(/[bfiu]64.*src_flat_scratch_base_hi|^v_writelane_b32.*lds_direct/),
    printed(/_b96 ttmp\[/, /ttmp\[\d+:\d+\](\/\*Invalid register.*\*\/)?/g),
    printed(/\bexec|^v_readfirstlane_b32 m0|^v_writelane_b32.*lds_direct/, /\/\*Invalid register.*\*\//g),
  ],
  'atomics that return, non-temporal at system scope': [refused(/TH_ATOMIC_NT_RETURN scope:SCOPE_SYS/)],
  'modifiers on an f64 literal': [refused(/_f64.*(\|0x|neg\(0x)/)],
  'constants that LLVM refuses': [
    refused(/^v_cvt_f32_f16_e64/, /literal operands/),
    refused(/^v_fma_mix.* (neg\(|-?\|)?0x\w{5}/),
    refused(/(_[biu]16.*|_sdwa.*)0\.15915494.*(_sel:|dpp8|row_|quad_perm)|(_sdwa|^v_wmma_bf16).*0\.15915494/),
    refused(both(/^v_(dual_|pk_fmac|dot2(ac)?c_|(mad|fma)[am]k_)/, FOLDED_MODIFIER)),
    refused(SEXT_LDEXP),
  ],
  'neg on a constant in a pair': [accepted(/^mask[XY] is missing/, /v_dual_cndmask_b32 \w+, neg\(/)],
  'delays without a bar': [refused(/^s_delay_alu.*\) inst/)],
  'compares in DPP without vcc': [refused(/^v_cmp_\w+ [-|]*v\d.*(dpp8|row_|quad_perm)/)],
  'vcc counted twice on the constant bus': [refused(/^v_cndmask_b32_sdwa.*vcc_lo/, /constant bus/)],
  'bits that LLVM drops': [
    ...[/^buffer_atomic.* dlc/, PREFETCH].flatMap((lines) => [lacked(lines), encoded(lines)]),
    encoded(SEXT_LDEXP),
    encoded(/^v_pk_fmac_f16_sdwa|^v_interp_p2_f16.*op_sel:\[.,1|lit\(|^s_setreg_imm32.*\.\d/),
    encoded(/^v_cvt_scalef32_sr_pk_fp4_f32 \w+, [-|n\d]/),
    encoded(both(/^v_dual_/, FOLDED_MODIFIER)),
    printed(SEXT_LDEXP, /sext\(|\)/g),
    printed(/^v_pk_fmac_f16_sdwa/, /neg\(|[-|)]/g),
    printed(/^v_(interp_p2|fmac)_f16/, / op_sel:\S+/g),
    printed(/^v_cvt_scalef32_sr_pk_fp4_f32/, /\/\*Invalid immediate\*\//g),
  ],
  'inline floats of 16 bits, which LLVM prints as literals': [
    printed(/_b?[bfiu]16|_[iu]8|^v_align/, /-?\b(\d\.[05]|0\.15915494)\b|\b0x[\da-f]{4}\b/g),
  ],
  'DPP operands that LLVM misprints': [
    printed(/dpp8:|^v_(fma_mix|cvt_pk_[bf]).*_e64_dpp/, DPP_CONTROL),
    printed(/^v_cndmask_b32_dpp/, /\|/g),
    printed(/^v_fmac_f\d+_e64_dpp/, /-?\b(0x[\da-f]+|[\d.]+)\b/g),
    lacked(both(/^v_cvt_pk_[bf]\w+_e64_dpp/, /[-|]|neg\(/)),
  ],
  'other operands that LLVM misprints': [printed(/v_(dual_)?(mad|fma)[am]k_f\d+|^v_fma_mix/, /\b0x[\da-f]+/g)],
  'other spacing or comments': [printed(/^tensor_stop/, / /g), printed(/^s_delay_alu 0x/, / (0x|.*invalid).*/g)],
  'values that LLVM cuts or drops': [
    accepted(/^\w+ (must be from|cannot be (src_|null)|can be no register|takes no (neg|abs|sext|nt))/),
    accepted(/^(with compr|entry \d+ of|expected an integer|th:\w+ needs other)|is repeated or out of order/),
    accepted(/takes no op_sel/, /^v_pk_fmac_f16_e64/),
    accepted(/^vaddr must be|^scale_offset needs/, /^(flat|global)_.* null/),
    accepted(/^sdst cannot be an inline constant/, /^s_get_barrier_state/),
    accepted(/cannot be a literal/, /lit\(|^v_fma_mix.*_dpp|^v_cvt_scalef32_sr_pk_fp4_f32/),
    accepted(/^too many operands|^vdst must be/, /^image_/),
  ],
  'operands that the hardware cannot read': [
    accepted(/needs (one register|2 registers)/, /dpp|row_|quad_perm/),
    accepted(/^op_sel and op_sel_hi must/, /ttmp/),
    accepted(/cannot be a vector register/, /^v_s_/),
    accepted(/the same registers as the result/, /^v_mfma.*f8f6f4/),
  ],
  'pairs that LLVM checks wrongly': [
    accepted(/from one bank/, /dot2acc/),
    refused(/dot2acc/, /different VGPR banks|invalid VOPDY|must be even/),
  ],
};

export function knownDifference(difference: Difference): string | undefined {
  return Object.keys(KNOWN).find((name) => KNOWN[name].some((test) => test(difference)));
}
