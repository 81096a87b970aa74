// The numbers that differ between two versions of a kernel.
import { processorOf } from '../../flow/machines.ts';
import { readField } from '../../object/descriptor-fields.ts';
import { isKernel } from '../../object/functions.ts';
import { perDescriptorKind } from '../kernels/allocation.ts';
import type { Side } from './builds.ts';

/** By name, the figures that differ. */
export type Changes = Readonly<Record<string, { readonly before: number; readonly after: number }>>;

type Figures = ReadonlyMap<string, number | null>;

const ROW_FIGURES = [
  'vgprs',
  'agprs',
  'sgprs',
  'allocatedVgprs',
  'allocatedSgprs',
  'lds',
  'scratch',
  'vgprSpills',
  'sgprSpills',
  'wavefrontSize',
  'workgroupSize',
  'maxWorkgroupSize',
  'occupancy',
] as const;
/** The fields of a descriptor that hold an address, or that the figures above or the size of the code stand for. */
const COVERED_FIELDS = /entry_byte_offset|^granulated_.*gpr_count|segment_fixed_size|^wavefront_size32|^inst_pref_size/;

const comparedFieldsOf = perDescriptorKind((fields) => fields.filter(({ name }) => !COVERED_FIELDS.test(name)));

/** A figure that one side lacks is 0 there. */
export function changesIn(
  before: Figures,
  after: Figures,
  keys: Iterable<string> = new Set([...before.keys(), ...after.keys()]),
): Changes {
  const changes: Record<string, Changes[string]> = {};
  for (const key of keys) {
    const old = before.get(key) ?? 0;
    const now = after.get(key) ?? 0;
    if (old !== now) changes[key] = { before: old, after: now };
  }
  return changes;
}

export function figuresOf({ code, object, rowOf }: Side): Figures {
  const figures = new Map<string, number | null>();
  if (!isKernel(code)) return figures;
  const row = rowOf(code);
  const { format, bytes } = code.descriptor;
  for (const key of ROW_FIGURES) figures.set(key, row[key]);
  for (const field of comparedFieldsOf(format, processorOf(object))) figures.set(field.name, readField(bytes, field));
  return figures;
}
