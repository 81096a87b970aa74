// What a kernel's metadata declares, under one set of names for every code object version.
import { alignUp } from '../../base/bytes.ts';
import { isMap, type MetadataMap } from '../../object/metadata.ts';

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
