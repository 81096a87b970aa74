// `.amd_kernel_code_t`: the header in front of a kernel's code, up to code object version 2.
import { STT_AMDGPU_HSA_KERNEL } from '../../elf/constants.ts';
import { EQUALS } from '../../lexer/tokens.ts';
import { KERNEL_CODE_SIZE, setsWave32 } from '../../object/descriptor.ts';
import { type BitRange, descriptorFields, RSRC1, RSRC2, writeField } from '../../object/descriptor-fields.ts';
import type { Assembler } from '../assembler.ts';
import { Refusal } from '../place.ts';
import { versionOf } from '../predefined.ts';
import type { Directives } from './index.ts';
import { modeDefaults, readLines, refuseName, type Settings } from './settings.ts';
import { listedSymbol } from './symbols.ts';

/** Other names of fields, after those of the registers that hold them. */
const OTHER_NAMES = `
  kernel_code_version_major amd_code_version_major, kernel_code_version_minor amd_code_version_minor,
  machine_kind amd_machine_kind, machine_version_major amd_machine_version_major,
  machine_version_minor amd_machine_version_minor, machine_version_stepping amd_machine_version_stepping,
  1_vgprs granulated_workitem_vgpr_count, 1_sgprs granulated_wavefront_sgpr_count, 1_priority priority,
  1_float_mode float_mode, 1_priv priv, 1_dx10_clamp enable_dx10_clamp, 1_debug_mode debug_mode,
  1_ieee_mode enable_ieee_mode, 1_wgp_mode enable_wgp_mode, 1_mem_ordered enable_mem_ordered,
  1_fwd_progress enable_fwd_progress, 2_scratch_en enable_sgpr_private_segment_wave_byte_offset,
  2_user_sgpr user_sgpr_count, 2_trap_handler enable_trap_handler, 2_tgid_x_en enable_sgpr_workgroup_id_x,
  2_tgid_y_en enable_sgpr_workgroup_id_y, 2_tgid_z_en enable_sgpr_workgroup_id_z,
  2_tg_size_en enable_sgpr_workgroup_info, 2_tidig_comp_cnt enable_vgpr_workitem_id,
  2_excp_en_msb enable_exception_msb, 2_lds_size granulated_lds_size, 2_excp_en enable_exception`;

function fieldsOf(asm: Assembler): Map<string, BitRange> {
  const fields = new Map<string, BitRange>(
    descriptorFields('amd_kernel_code_t', asm.processor()).map((field) => [field.name, field]),
  );
  for (const pair of OTHER_NAMES.split(',')) {
    const [other, name] = pair.trim().split(' ');
    fields.set(other.replace(/^\d/, 'compute_pgm_rsrc$&'), fields.get(name) as BitRange);
  }
  return fields
    .set('compute_pgm_resource_registers', { bit: RSRC1, width: 64 })
    .set('compute_pgm_resource1_registers', { bit: RSRC1, width: 32 })
    .set('compute_pgm_resource2_registers', { bit: RSRC2, width: 32 })
    .set('max_scratch_backing_memory_byte_size', { bit: 0, width: 0 });
}

function defaultsOf(asm: Assembler): Record<string, number> {
  const [major, minor, stepping] = versionOf(asm.processor());
  const mode = modeDefaults(asm);
  return {
    amd_code_version_major: 1,
    amd_code_version_minor: 2,
    amd_machine_kind: 1,
    amd_machine_version_major: major,
    amd_machine_version_minor: minor,
    amd_machine_version_stepping: stepping,
    kernel_code_entry_byte_offset: KERNEL_CODE_SIZE,
    // Sizes and alignments are powers of two.
    wavefront_size: 6 - mode.wavefront_size32,
    kernarg_segment_alignment: 4,
    group_segment_alignment: 4,
    private_segment_alignment: 4,
    call_convention: -1,
    enable_wavefront_size32: mode.wavefront_size32,
    ...(major >= 10 && {
      enable_wgp_mode: mode.workgroup_processor_mode,
      enable_mem_ordered: 1,
      enable_fwd_progress: 1,
    }),
  };
}

function kernelCode(asm: Assembler): void {
  const { line, section } = asm;
  const fields = fieldsOf(asm);
  const offset = section.extend(KERNEL_CODE_SIZE);
  const settings: Settings = new Map();
  readLines(asm, '.end_amd_kernel_code_t', () => {
    const name = line.word();
    if (!fields.has(name)) refuseName(asm, 'a field of .amd_kernel_code_t', fields.keys());
    line.at++;
    asm.expect(EQUALS);
    // Fields overlap, so the order counts.
    settings.delete(name);
    settings.set(name, { expression: asm.expression(), place: asm.place(2, line.count - 1) });
    asm.expectEnd();
  });
  asm.atEnd.push(() => {
    const bytes = section.bytes.subarray(offset);
    for (const [name, value] of Object.entries(defaultsOf(asm))) writeField(bytes, fields.get(name) as BitRange, value);
    for (const [name, { expression, place }] of settings) {
      const { bit, width } = fields.get(name) as BitRange;
      const value = BigInt(asm.numberOf(expression, place));
      if (width > 0 && width < 64 && value >= 1n << BigInt(width))
        throw new Refusal(`${value} does not fit in the ${width} bits of ${name}`, place);
      writeField(bytes, { bit, width: Math.min(width, 32) }, Number(value & 0xffffffffn));
      writeField(bytes, { bit: bit + 32, width: width - 32 }, Number(value >> 32n));
    }
    if (asm.processor().waveSizes.length > 1) asm.target.waveSizes.add(setsWave32(bytes) ? 32 : 64);
  });
}

export const KERNEL_CODE: Directives = {
  '.amd_kernel_code_t': kernelCode,
  '.amdgpu_hsa_kernel'(asm) {
    listedSymbol(asm).type = STT_AMDGPU_HSA_KERNEL;
    asm.line.nextFree.fill(0);
    asm.instructions.forget();
  },
};
