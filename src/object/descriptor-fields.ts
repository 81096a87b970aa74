import type { Processor } from '../model/processors.ts';
import { type Descriptor, ENTRY_OFFSET, WAVE32_BIT } from './descriptor.ts';

// Where the three COMPUTE_PGM_RSRC registers and the flags lie, in bits. Only the first is missing from the old format.
export const RSRC3 = 352;
export const RSRC1 = 384;
export const RSRC2 = 416;
export const FLAGS = 448;

export type Condition = (processor: Processor) => boolean;

/** The processors of the generations from `first` to `last`. */
export function generations(first: number, last = Number.POSITIVE_INFINITY): Condition {
  return ({ architecture }) => architecture.generation >= first && architecture.generation <= last;
}

export const hasUnifiedVgprs: Condition = ({ limits }) => limits.unifiedVgprs;
export const isGfx125: Condition = ({ architecture }) => architecture.name === 'gfx12.5';
export const setsUpScratch: Condition = ({ architectedFlatScratch }) => !architectedFlatScratch;

export interface BitRange {
  readonly bit: number;
  readonly width: number;
}

export interface DescriptorField extends BitRange {
  /** Where a directive sets the field, its name without `.amdhsa_`; in the old format, its key. */
  readonly name: string;
  /**
   * How source gives it: `directive` by its name, `derived` from other directives or symbols, and `none` not at all.
   */
  readonly source: 'directive' | 'derived' | 'none';
  readonly signed?: boolean;
  /** Its value where source does not give it, if that is not 0. */
  readonly initial?: number | undefined;
  /** How many user SGPRs each unit of its value takes. */
  readonly sgprs?: number | undefined;
}

interface Row extends DescriptorField {
  /** The processors that have it, if not all do. */
  readonly on?: Condition;
  /** Its key in `amd_kernel_code_t`, if it lies in the same place there. */
  readonly oldName?: string;
}

function row(name: string, bit: number, width: number, rest: Partial<Row> = {}): Row {
  return { name, bit, width, source: 'directive', ...rest };
}

/** In the order in which LLVM lists them. */
const KD_FIELDS: readonly Row[] = [
  row('group_segment_fixed_size', 0, 32),
  row('private_segment_fixed_size', 32, 32),
  row('kernarg_size', 64, 32),
  row('kernel_code_entry_byte_offset', ENTRY_OFFSET * 8, 64, {
    source: 'derived',
    signed: true,
    oldName: 'kernel_code_entry_byte_offset',
  }),

  row('granulated_accum_offset', RSRC3, 6, { source: 'derived', on: hasUnifiedVgprs }),
  row('tg_split', RSRC3 + 16, 1, { on: hasUnifiedVgprs }),
  row('shared_vgpr_count', RSRC3, 4, { on: generations(10, 11) }),
  row('inst_pref_size', RSRC3 + 4, 6, { on: generations(11, 11) }),
  row('inst_pref_size', RSRC3 + 4, 8, { on: generations(12) }),
  row('trap_on_start', RSRC3 + 10, 1, { source: 'none', on: generations(11, 11) }),
  row('trap_on_end', RSRC3 + 11, 1, { source: 'none', on: generations(11, 11) }),
  row('glg_en', RSRC3 + 13, 1, { source: 'none', on: generations(12) }),
  row('named_barrier_count', RSRC3 + 14, 3, { on: isGfx125 }),
  row('enable_dynamic_vgpr', RSRC3 + 17, 1, { source: 'none', on: isGfx125 }),
  row('tcp_split', RSRC3 + 18, 3, { source: 'none', on: isGfx125 }),
  row('enable_didt_throttle', RSRC3 + 21, 1, { source: 'none', on: isGfx125 }),
  row('image_op', RSRC3 + 31, 1, { source: 'none', on: generations(11) }),

  row('granulated_vgpr_count', RSRC1, 6, { source: 'derived', oldName: 'granulated_workitem_vgpr_count' }),
  row('granulated_sgpr_count', RSRC1 + 6, 4, { source: 'derived', oldName: 'granulated_wavefront_sgpr_count' }),
  row('float_round_mode_32', RSRC1 + 12, 2),
  row('float_round_mode_16_64', RSRC1 + 14, 2),
  row('float_denorm_mode_32', RSRC1 + 16, 2),
  row('float_denorm_mode_16_64', RSRC1 + 18, 2, { initial: 3 }),
  row('dx10_clamp', RSRC1 + 21, 1, { on: generations(6, 11), oldName: 'enable_dx10_clamp', initial: 1 }),
  row('ieee_mode', RSRC1 + 23, 1, { on: generations(6, 11), oldName: 'enable_ieee_mode', initial: 1 }),
  row('fp16_overflow', RSRC1 + 26, 1, { on: generations(9) }),
  row('flat_scratch_is_nv', RSRC1 + 27, 1, { source: 'none', on: isGfx125 }),
  row('workgroup_processor_mode', RSRC1 + 29, 1, {
    on: (processor) => generations(10)(processor) && !isGfx125(processor),
    oldName: 'enable_wgp_mode',
  }),
  row('memory_ordered', RSRC1 + 30, 1, { on: generations(10), oldName: 'enable_mem_ordered', initial: 1 }),
  row('forward_progress', RSRC1 + 31, 1, { on: generations(10), oldName: 'enable_fwd_progress', initial: 1 }),
  row('round_robin_scheduling', RSRC1 + 21, 1, { on: generations(12) }),

  row('system_sgpr_private_segment_wavefront_offset', RSRC2, 1, {
    on: setsUpScratch,
    oldName: 'enable_sgpr_private_segment_wave_byte_offset',
  }),
  row('enable_private_segment', RSRC2, 1, { on: (processor) => !setsUpScratch(processor) }),
  row('user_sgpr_count', RSRC2 + 1, 5, { on: (processor) => !isGfx125(processor), oldName: 'user_sgpr_count' }),
  row('user_sgpr_count', RSRC2 + 1, 6, { on: isGfx125 }),
  row('system_sgpr_workgroup_id_x', RSRC2 + 7, 1, { oldName: 'enable_sgpr_workgroup_id_x', initial: 1 }),
  row('system_sgpr_workgroup_id_y', RSRC2 + 8, 1, { oldName: 'enable_sgpr_workgroup_id_y' }),
  row('system_sgpr_workgroup_id_z', RSRC2 + 9, 1, { oldName: 'enable_sgpr_workgroup_id_z' }),
  row('system_sgpr_workgroup_info', RSRC2 + 10, 1, { oldName: 'enable_sgpr_workgroup_info' }),
  row('system_vgpr_workitem_id', RSRC2 + 11, 2, { oldName: 'enable_vgpr_workitem_id' }),
  row('exception_fp_ieee_invalid_op', RSRC2 + 24, 1),
  row('exception_fp_denorm_src', RSRC2 + 25, 1),
  row('exception_fp_ieee_div_zero', RSRC2 + 26, 1),
  row('exception_fp_ieee_overflow', RSRC2 + 27, 1),
  row('exception_fp_ieee_underflow', RSRC2 + 28, 1),
  row('exception_fp_ieee_inexact', RSRC2 + 29, 1),
  row('exception_int_div_zero', RSRC2 + 30, 1),

  row('user_sgpr_private_segment_buffer', FLAGS, 1, {
    on: setsUpScratch,
    oldName: 'enable_sgpr_private_segment_buffer',
    sgprs: 4,
  }),
  row('user_sgpr_dispatch_ptr', FLAGS + 1, 1, { oldName: 'enable_sgpr_dispatch_ptr', sgprs: 2 }),
  row('user_sgpr_queue_ptr', FLAGS + 2, 1, { oldName: 'enable_sgpr_queue_ptr', sgprs: 2 }),
  row('user_sgpr_kernarg_segment_ptr', FLAGS + 3, 1, { oldName: 'enable_sgpr_kernarg_segment_ptr', sgprs: 2 }),
  row('user_sgpr_dispatch_id', FLAGS + 4, 1, { oldName: 'enable_sgpr_dispatch_id', sgprs: 2 }),
  row('user_sgpr_flat_scratch_init', FLAGS + 5, 1, {
    on: setsUpScratch,
    oldName: 'enable_sgpr_flat_scratch_init',
    sgprs: 2,
  }),
  row('user_sgpr_private_segment_size', FLAGS + 6, 1, { oldName: 'enable_sgpr_private_segment_size', sgprs: 1 }),
  row('wavefront_size32', WAVE32_BIT, 1, { on: generations(10), oldName: 'enable_wavefront_size32' }),
  row('uses_dynamic_stack', FLAGS + 11, 1),
  row('user_sgpr_kernarg_preload_length', FLAGS + 16, 7, { sgprs: 1 }),
  row('user_sgpr_kernarg_preload_offset', FLAGS + 23, 9),
];

function wholeBytes(name: string, offset: number, size: number, signed = false): Row {
  return row(name, offset * 8, size * 8, { signed });
}

/** What `amd_kernel_code_t` has besides the fields with an `oldName`. */
const OLD_FIELDS: readonly Row[] = [
  wholeBytes('amd_code_version_major', 0, 4),
  wholeBytes('amd_code_version_minor', 4, 4),
  wholeBytes('amd_machine_kind', 8, 2),
  wholeBytes('amd_machine_version_major', 10, 2),
  wholeBytes('amd_machine_version_minor', 12, 2),
  wholeBytes('amd_machine_version_stepping', 14, 2),
  wholeBytes('kernel_code_prefetch_byte_size', 32, 8),
  row('priority', RSRC1 + 10, 2),
  row('float_mode', RSRC1 + 12, 8),
  row('priv', RSRC1 + 20, 1),
  row('debug_mode', RSRC1 + 22, 1),
  row('enable_trap_handler', RSRC2 + 6, 1),
  row('enable_exception_msb', RSRC2 + 13, 2),
  row('granulated_lds_size', RSRC2 + 15, 9),
  row('enable_exception', RSRC2 + 24, 7),
  row('enable_sgpr_grid_workgroup_count_x', FLAGS + 7, 1),
  row('enable_sgpr_grid_workgroup_count_y', FLAGS + 8, 1),
  row('enable_sgpr_grid_workgroup_count_z', FLAGS + 9, 1),
  row('enable_ordered_append_gds', FLAGS + 16, 1),
  row('private_element_size', FLAGS + 17, 2),
  row('is_ptr64', FLAGS + 19, 1),
  row('is_dynamic_callstack', FLAGS + 20, 1),
  row('is_debug_enabled', FLAGS + 21, 1),
  row('is_xnack_enabled', FLAGS + 22, 1),
  wholeBytes('workitem_private_segment_byte_size', 60, 4),
  wholeBytes('workgroup_group_segment_byte_size', 64, 4),
  wholeBytes('gds_segment_byte_size', 68, 4),
  wholeBytes('kernarg_segment_byte_size', 72, 8),
  wholeBytes('workgroup_fbarrier_count', 80, 4),
  wholeBytes('wavefront_sgpr_count', 84, 2),
  wholeBytes('workitem_vgpr_count', 86, 2),
  wholeBytes('reserved_vgpr_first', 88, 2),
  wholeBytes('reserved_vgpr_count', 90, 2),
  wholeBytes('reserved_sgpr_first', 92, 2),
  wholeBytes('reserved_sgpr_count', 94, 2),
  wholeBytes('debug_wavefront_private_segment_offset_sgpr', 96, 2),
  wholeBytes('debug_private_segment_buffer_sgpr', 98, 2),
  wholeBytes('kernarg_segment_alignment', 100, 1),
  wholeBytes('group_segment_alignment', 101, 1),
  wholeBytes('private_segment_alignment', 102, 1),
  wholeBytes('wavefront_size', 103, 1),
  wholeBytes('call_convention', 104, 4, true),
  wholeBytes('runtime_loader_kernel_symbol', 120, 8),
];

const kdFields = new WeakMap<Processor, readonly DescriptorField[]>();

/** The fields that a descriptor has on a processor. No two of them share a bit. */
export function descriptorFields(format: Descriptor['format'], processor: Processor): readonly DescriptorField[] {
  if (format === 'kd') {
    const fields = kdFields.get(processor) ?? KD_FIELDS.filter(({ on }) => on?.(processor) ?? true);
    kdFields.set(processor, fields);
    return fields;
  }
  const shared = KD_FIELDS.flatMap((field) =>
    field.oldName ? row(field.oldName, field.bit, field.width, { signed: field.signed }) : [],
  );
  return [...shared, ...OLD_FIELDS].sort((a, b) => a.bit - b.bit);
}

/** The directives that set no field of their own, from which the derived fields follow. */
export function descriptorInputs(processor: Processor): string[] {
  return [
    'next_free_vgpr',
    'next_free_sgpr',
    'reserve_vcc',
    ...(hasUnifiedVgprs(processor) ? ['accum_offset'] : []),
    ...(generations(7)(processor) && setsUpScratch(processor) ? ['reserve_flat_scratch'] : []),
    ...(generations(8)(processor) ? ['reserve_xnack_mask'] : []),
  ];
}

/** A negative value is stored in two's complement. */
export function writeField(bytes: Uint8Array, { bit, width }: BitRange, value: number): void {
  for (let at = bit, rest = value; at < bit + width; at++, rest = Math.floor(rest / 2)) {
    bytes[at >> 3] = (bytes[at >> 3] & ~(1 << (at & 7))) | ((rest & 1) << (at & 7));
  }
}

export function readField(bytes: Uint8Array, { bit, width, signed }: BitRange & { signed?: boolean }): number {
  const top = bit + width - 1;
  let value = signed ? 0 - ((bytes[top >> 3] >> (top & 7)) & 1) : 0;
  for (let at = top; at >= bit; at--) value = value * 2 + ((bytes[at >> 3] >> (at & 7)) & 1);
  return value;
}

/** The value of every field, by name. */
export function decodeDescriptor(
  { format, bytes }: Pick<Descriptor, 'format' | 'bytes'>,
  processor: Processor,
): Record<string, number> {
  const values: Record<string, number> = {};
  for (const field of descriptorFields(format, processor)) values[field.name] = readField(bytes, field);
  return values;
}
