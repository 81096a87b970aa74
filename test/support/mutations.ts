import fc from 'fast-check';
import { join, patched, u8, u16, u32, u64 } from './binary.ts';

const FIELDS = [
  u8(0),
  u8(1),
  u8(8),
  u8(0x1b),
  u8(0x80),
  u16(-1),
  u32(0),
  u32(2 ** 31 - 1),
  u32(-1),
  u64(2 ** 53),
  u64(-1),
];
const NUMBERS = [
  '',
  '0',
  '1',
  '-1',
  '33',
  '65',
  '257',
  '1.5',
  '1e99',
  '2147483648',
  '4294967296',
  '9223372036854775807',
];

/** The pieces that are swapped, dropped or repeated in a text. */
const PIECES = { number: /\b\d\w*/g, word: /[\w.]+|\S/g, line: /.*\n/g };

const mutation = fc.record({
  kind: fc.constantFrom('field', 'field', 'field', 'copy', 'insert', 'remove', 'number', 'word', 'line'),
  at: fc.nat(),
  from: fc.nat(),
  length: fc.integer({ min: 1, max: 32 }),
  field: fc.oneof(fc.constantFrom(...FIELDS), fc.nat(255).map(u8)),
  number: fc.constantFrom(...NUMBERS),
});
type Mutation = typeof mutation extends fc.Arbitrary<infer Value> ? Value : never;

function mutatedText(bytes: Uint8Array, { kind, at, from, length, number }: Mutation): Uint8Array {
  const text = Buffer.from(bytes).toString('latin1');
  const pieces = [
    ...text.matchAll(PIECES[kind as keyof typeof PIECES] ?? PIECES[kind === 'field' ? 'number' : 'word']),
  ];
  if (pieces.length === 0) return bytes;
  const { 0: old, index } = pieces[at % pieces.length];
  const other = kind === 'number' || kind === 'field' ? number : pieces[from % pieces.length][0];
  const replacement =
    kind === 'remove' ? '' : kind === 'insert' || (kind === 'line' && length % 2) ? other + old : other;
  return Buffer.from(text.slice(0, index) + replacement + text.slice(index + old.length), 'latin1');
}

function mutated(bytes: Uint8Array, change: Mutation): Uint8Array {
  const { kind, at, from, length, field } = change;
  // A text mostly changes by whole words, or it would rarely get past its first check.
  if (!bytes.includes(0) && length > 4) return mutatedText(bytes, change);
  const place = at % (bytes.length + 1);
  const piece = bytes.subarray(from % (bytes.length + 1)).subarray(0, length);
  if (kind === 'insert') return join(bytes.subarray(0, place), piece, bytes.subarray(place));
  if (kind === 'remove') return join(bytes.subarray(0, place), bytes.subarray(place + length));
  const [patch, start] = kind === 'copy' ? [piece, place] : [field, place - (place % field.length)];
  return patched(bytes, start, patch.subarray(0, bytes.length - start));
}

/** One of the seeds, after a few changes. */
export function mutationsOf(seeds: readonly Uint8Array[]): fc.Arbitrary<Uint8Array> {
  const plans = fc.tuple(fc.constantFrom(...seeds), fc.array(mutation, { minLength: 1, maxLength: 4 }));
  return fc
    .noBias(plans)
    .map(([seed, changes]) => changes.reduce((bytes, change) => join(mutated(bytes, change)), seed));
}
