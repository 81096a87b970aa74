// What a kernel's descriptor allocates, under one set of names for every code object version.
import type { Processor } from '../../model/processors.ts';
import type { Descriptor } from '../../object/descriptor.ts';
import { type DescriptorField, descriptorFields, readField } from '../../object/descriptor-fields.ts';
import type { Kernel } from '../../object/functions.ts';

export const SGPR_STEP = 8;
const ACCUM_OFFSET_STEP = 4;
const SHARED_VGPR_STEP = 8;

export interface Allocation {
  /** With the AGPRs, rounded up to a multiple of `vgprStep`. */
  readonly vgprs: number;
  readonly vgprStep: number;
  /** Null where every wave gets a full set. */
  readonly sgprs: number | null;
  /** Where the AGPRs start, if they share a file with the VGPRs. */
  readonly accumOffset: number | undefined;
  /** Those that the two halves of a wave64 share, beyond `vgprs`. */
  readonly sharedVgprs: number;
  readonly lds: number;
  readonly scratch: number;
  readonly dynamicStack: boolean;
  readonly cuMode: boolean;
  /** Only `amd_kernel_code_t` has exact counts. */
  readonly vgprCount: number | undefined;
  readonly sgprCount: number | undefined;
}

/** Works something out once from the fields of each format of descriptor on each processor. */
export function perDescriptorKind<Value>(
  create: (fields: readonly DescriptorField[], processor: Processor) => Value,
): (format: Descriptor['format'], processor: Processor) => Value {
  const known = new Map<Processor, Partial<Record<Descriptor['format'], Value>>>();
  return (format, processor) => {
    let byFormat = known.get(processor);
    if (!byFormat) {
      byFormat = {};
      known.set(processor, byFormat);
    }
    byFormat[format] ??= create(descriptorFields(format, processor), processor);
    return byFormat[format];
  };
}

const readerFor = perDescriptorKind(readerOf);

export function allocationOf(kernel: Kernel, processor: Processor): Allocation {
  return readerFor(kernel.descriptor.format, processor)(kernel);
}

function readerOf(fields: readonly DescriptorField[], { limits }: Processor): (kernel: Kernel) => Allocation {
  const field = (...names: string[]): DescriptorField | undefined => fields.find(({ name }) => names.includes(name));
  const vgprBlocks = field('granulated_vgpr_count', 'granulated_workitem_vgpr_count');
  const sgprBlocks = field('granulated_sgpr_count', 'granulated_wavefront_sgpr_count');
  const accumBlocks = field('granulated_accum_offset');
  const sharedBlocks = field('shared_vgpr_count');
  const lds = field('group_segment_fixed_size', 'workgroup_group_segment_byte_size');
  const scratch = field('private_segment_fixed_size', 'workitem_private_segment_byte_size');
  const dynamicStack = field('uses_dynamic_stack', 'is_dynamic_callstack');
  const pairedUnits = field('workgroup_processor_mode', 'enable_wgp_mode');
  const [vgprCount, sgprCount] = [field('workitem_vgpr_count'), field('wavefront_sgpr_count')];
  return ({ descriptor: { bytes }, waveSize }) => {
    const vgprStep = (limits.vgprEncodingGranule * 64) / waveSize;
    return {
      vgprs: (valueIn(bytes, vgprBlocks) + 1) * vgprStep,
      vgprStep,
      sgprs: limits.sgprFile === null ? null : (valueIn(bytes, sgprBlocks) + 1) * SGPR_STEP,
      accumOffset: accumBlocks && (valueIn(bytes, accumBlocks) + 1) * ACCUM_OFFSET_STEP,
      sharedVgprs: valueIn(bytes, sharedBlocks) * SHARED_VGPR_STEP,
      lds: valueIn(bytes, lds),
      scratch: valueIn(bytes, scratch),
      dynamicStack: valueIn(bytes, dynamicStack) === 1,
      cuMode: pairedUnits !== undefined && valueIn(bytes, pairedUnits) === 0,
      vgprCount: valueIn(bytes, vgprCount) || undefined,
      sgprCount: valueIn(bytes, sgprCount) || undefined,
    };
  };
}

function valueIn(bytes: Uint8Array, field: DescriptorField | undefined): number {
  return field ? readField(bytes, field) : 0;
}

/** How many SGPRs and VGPRs, from the first on, hold something when a kernel starts. */
export function presetRegisters({ descriptor }: Kernel, processor: Processor): { sgprs: number; vgprs: number } {
  const { sgprs, vgprs } = presetFieldsOf(descriptor.format, processor);
  const total = (fields: readonly DescriptorField[]): number =>
    fields.reduce((sum, field) => sum + readField(descriptor.bytes, field), 0);
  return { sgprs: total(sgprs), vgprs: 1 + total(vgprs) };
}

const presetFieldsOf = perDescriptorKind((fields) => ({
  sgprs: fields.filter(({ name }) =>
    /^(user_sgpr_count|system_sgpr_|enable_sgpr_(workgroup|private_segment_wave))/.test(name),
  ),
  vgprs: fields.filter(({ name }) => name.endsWith('vgpr_workitem_id')),
}));
