// What a kernel's descriptor allocates and its metadata counts, under one set of names for every code object version.
import { alignUp } from '../../base/bytes.ts';
import type { Processor } from '../../model/processors.ts';
import type { Descriptor } from '../../object/descriptor.ts';
import { type DescriptorField, descriptorFields, readField } from '../../object/descriptor-fields.ts';
import type { Kernel } from '../../object/functions.ts';
import { isMap, type MetadataMap } from '../../object/metadata.ts';

export const SGPR_STEP = 8;
const ACCUM_OFFSET_STEP = 4;

export interface Allocation {
  /** With the AGPRs, rounded up to a multiple of `vgprStep`. */
  readonly vgprs: number;
  readonly vgprStep: number;
  /** Null where every wave gets a full set. */
  readonly sgprs: number | null;
  /** Where the AGPRs start, if they share a file with the VGPRs. */
  readonly accumOffset: number | undefined;
  readonly lds: number;
  readonly scratch: number;
  readonly dynamicStack: boolean;
  readonly cuMode: boolean;
  /** Only `amd_kernel_code_t` has exact counts. */
  readonly vgprCount: number | undefined;
  readonly sgprCount: number | undefined;
}

/** Returns a reader for the kernels of one processor. */
export function allocationReader(processor: Processor): (kernel: Kernel) => Allocation {
  const readers: Partial<Record<Descriptor['format'], (kernel: Kernel) => Allocation>> = {};
  return (kernel) => {
    const { format } = kernel.descriptor;
    readers[format] ??= readerOf(format, processor);
    return readers[format](kernel);
  };
}

function readerOf(format: Descriptor['format'], processor: Processor): (kernel: Kernel) => Allocation {
  const { limits } = processor;
  const fields = descriptorFields(format, processor);
  const field = (...names: string[]): DescriptorField | undefined => fields.find(({ name }) => names.includes(name));
  const vgprBlocks = field('granulated_vgpr_count', 'granulated_workitem_vgpr_count');
  const sgprBlocks = field('granulated_sgpr_count', 'granulated_wavefront_sgpr_count');
  const accumBlocks = field('granulated_accum_offset');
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

export interface Counts {
  readonly vgprs: number | undefined;
  readonly agprs: number | undefined;
  readonly sgprs: number | undefined;
  readonly vgprSpills: number | undefined;
  readonly sgprSpills: number | undefined;
  readonly maxWorkgroupSize: number | undefined;
  readonly requiredWorkgroupSize: number | undefined;
}

export function asCount(value: unknown): number | undefined {
  return Number.isSafeInteger(value) && (value as number) >= 0 ? (value as number) : undefined;
}

export function countsIn(metadata: MetadataMap = {}): Counts {
  const old = isMap(metadata.CodeProps) ? metadata.CodeProps : {};
  const required = metadata['.reqd_workgroup_size'] ?? (isMap(metadata.Attrs) && metadata.Attrs.ReqdWorkGroupSize);
  const threads = Array.isArray(required) ? required.reduce((all, side) => all * (asCount(side) ?? 0), 1) : 0;
  return {
    vgprs: asCount(metadata['.vgpr_count'] ?? old.NumVGPRs),
    agprs: asCount(metadata['.agpr_count']),
    sgprs: asCount(metadata['.sgpr_count'] ?? old.NumSGPRs),
    vgprSpills: asCount(metadata['.vgpr_spill_count'] ?? old.NumSpilledVGPRs),
    sgprSpills: asCount(metadata['.sgpr_spill_count'] ?? old.NumSpilledSGPRs),
    maxWorkgroupSize: asCount(metadata['.max_flat_workgroup_size'] ?? old.MaxFlatWorkGroupSize) || undefined,
    requiredWorkgroupSize: asCount(threads) || undefined,
  };
}

export interface KernelArgument {
  readonly name: string | null;
  readonly type: string | null;
  /** `by_value`, `global_buffer`, `hidden_block_count_x`… */
  readonly kind: string | null;
  /** Bytes from the start of the argument segment. */
  readonly offset: number;
  readonly size: number;
  readonly addressSpace: string | null;
}

export function argumentsIn(metadata: MetadataMap = {}): KernelArgument[] {
  const list = metadata['.args'] ?? metadata.Args;
  const asText = (value: unknown): string | null => (typeof value === 'string' ? value : null);
  let end = 0;
  return (Array.isArray(list) ? list.filter(isMap) : []).map((argument) => {
    // Version 2 gives alignments in place of offsets.
    const offset = asCount(argument['.offset']) ?? alignUp(end, asCount(argument.Align) || 1);
    const size = asCount(argument['.size'] ?? argument.Size) ?? 0;
    end = offset + size;
    return {
      name: asText(argument['.name'] ?? argument.Name),
      type: asText(argument['.type_name'] ?? argument.TypeName),
      kind: asText(argument['.value_kind'] ?? argument.ValueKind),
      offset,
      size,
      addressSpace: asText(argument['.address_space'] ?? argument.AddrSpaceQual),
    };
  });
}

/** How many SGPRs and VGPRs, from the first on, hold something when a kernel starts. */
export function presetRegisters({ descriptor }: Kernel, processor: Processor): { sgprs: number; vgprs: number } {
  const fields = descriptorFields(descriptor.format, processor);
  const total = (names: RegExp): number =>
    fields.reduce((sum, field) => sum + (names.test(field.name) ? readField(descriptor.bytes, field) : 0), 0);
  return {
    sgprs: total(/^(user_sgpr_count|system_sgpr_|enable_sgpr_(workgroup|private_segment_wave))/),
    vgprs: 1 + total(/vgpr_workitem_id$/),
  };
}
