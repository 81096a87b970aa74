// An encoding of a specification as bits: where its opcode is, and which words are in it.
import { countBits, type Field, fieldWidth, MAX_WORDS, type Pattern, patternOf, sliceField } from '../../model/bits.ts';
import type { FieldReference } from '../conditions.ts';
import { resolved, type SpecField } from '../data.ts';
import type { InstructionEncoding, SpecEncoding, SpecModel } from '../model.ts';

/** A field's ranges, split where they cross from one word to the next. */
export function bitsOf(field: SpecField | undefined): Field {
  const pairs: number[] = [];
  for (const { offset, bits } of field?.ranges ?? []) {
    for (let at = offset, count = 0; at < offset + bits; at += count) {
      count = Math.min(offset + bits - at, 32 - (at % 32));
      pairs.push(at, count);
    }
  }
  return pairs;
}

/** The number of a field's value and its implied low bits. */
export function withPadding(field: SpecField | undefined, value: number): number {
  const padding = field?.ranges[0]?.padding;
  return padding ? (value << padding.bits) | padding.value : value;
}

export interface Layout {
  readonly encoding: SpecEncoding;
  /** The opcode, or those of the two halves of a dual-issue instruction. `OPM` holds high bits of `OP`. */
  readonly opcodes: readonly Field[];
  /** What its identifiers have in common apart from the opcode. As a rule there is one such pattern. */
  readonly families: readonly Pattern[];
  /** The words after the encoding proper, if they hold a constant. */
  readonly literal: SpecField | undefined;
}

export function layoutOf(encoding: SpecEncoding): Layout {
  const field = (name: string): Field => bitsOf(encoding.field(name));
  const opcodes = encoding.field('OPY') ? [field('OPX'), field('OPY')] : [[...field('OP'), ...field('OPM')]];
  const opcodeMask = patternOf(opcodes.map((opcode) => [opcode, 0])).mask;
  const mask = Array.from({ length: MAX_WORDS }, (_, i) => encoding.identifierMask[i] & ~opcodeMask[i]);
  const families = new Map<string | number, Pattern>();
  const isOneWord = encoding.identifierMask.length < 2;
  for (const identifier of encoding.identifiers) {
    const key = isOneWord ? identifier[0] & mask[0] : String(mask.map((bits, i) => identifier[i] & bits));
    if (!families.has(key)) families.set(key, { mask, value: mask.map((bits, i) => identifier[i] & bits) });
  }
  const literal = encoding.fields.find(({ ranges: [first] }) => first?.offset >= 32 && first.bits >= 32);
  return { encoding, opcodes, families: [...families.values()], literal };
}

/** How many bits say that words are in its family. Where two families fit, the one with more wins. */
export function specificity({ families }: Layout): number {
  return families[0].mask.reduce((sum, bits) => sum + countBits(bits), 0);
}

/** Which of a layout's opcodes a form has: 1 for the second half of a pair, whose fields are named with a Y. */
export function halfOf({ encoding, data }: InstructionEncoding): number {
  return Number(
    encoding.field('OPY') !== undefined && resolved(data.operands).some(({ field }) => /Y\d?$/.test(field ?? '')),
  );
}

/** Where a field that a condition tests lies: in the condition's own encoding, or in the one that it names. */
export function testedField(spec: SpecModel, own: SpecEncoding, { field, encoding }: FieldReference): Field {
  const bits = bitsOf(own.field(field) ?? spec.encoding(`ENC_${encoding}`)?.field(field));
  return fieldWidth(bits) > 32 ? sliceField(bits, 0, 32) : bits;
}
