import type { FieldInfo } from './records.ts';

/** Neighbouring bits of one word that belong to one field. */
export interface FieldBox {
  /** Empty for bits that belong to no field. */
  readonly name: string;
  /** Bit numbers in the whole instruction. */
  readonly high: number;
  readonly low: number;
  /** The bits as `0` and `1`, highest first. */
  readonly digits: string;
}

/** Cuts one word of an instruction into its fields, highest bits first. */
export function fieldBoxes(
  { words, fields }: { readonly words: readonly string[]; readonly fields: readonly FieldInfo[] },
  index: number,
): FieldBox[] {
  const start = 32 * index;
  const owners: (FieldInfo | undefined)[] = Array.from({ length: 32 });
  for (const field of fields) {
    for (const { offset, bits } of field.ranges) {
      owners.fill(field, Math.max(0, offset - start), Math.max(0, offset - start + bits));
    }
  }
  const digits = Number.parseInt(words[index], 16).toString(2).padStart(32, '0');
  const boxes: FieldBox[] = [];
  for (let high = 31, low = high; high >= 0; high = --low) {
    while (low > 0 && owners[low - 1] === owners[high]) low--;
    const name = owners[high]?.name ?? '';
    boxes.push({ name, high: start + high, low: start + low, digits: digits.slice(31 - high, 32 - low) });
  }
  return boxes;
}
