/** What an operand holds: `f32`, four packed halves `f16x4`, or `mask` with a bit for each lane. */
export interface DataType {
  /** `f`, `bf`, `i`, `u`, `b` (untyped), `fp` (small floats) or `fx` (16 or 32 bits, by a modifier). */
  readonly family: string;
  readonly elementBits: number;
  readonly elements: number;
  readonly bits: number;
  readonly float: boolean;
}

export function dataType(name: string, wave64: boolean): DataType {
  const plain = name === 'mask' ? (wave64 ? 'b64' : 'b32') : name === 'fx' ? 'fx32' : name;
  const match = /^([a-z]+)(\d+)(?:x(\d+))?$/.exec(plain);
  if (!match) throw new Error(`unknown data type ${name}`);
  const family = match[1];
  const elementBits = Number(match[2]);
  const elements = Number(match[3] ?? 1);
  return {
    family,
    elementBits,
    elements,
    bits: elementBits * elements,
    float: family.includes('f') && elementBits > 8,
  };
}
