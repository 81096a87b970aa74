// Which register, bits and lane hold each element of the matrices of a matrix instruction.
import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { readField, type Words } from '../model/bits.ts';
import { Source } from '../operands/source.ts';
import { blgpLane } from './lanes.ts';

export interface MatrixElement {
  readonly block: number;
  readonly row: number;
  /** In a sparse A and its index, the first of four columns, whose two elements that are not zero lie side by side. */
  readonly column: number;
  /** Counted from the operand's first. An element may go on into the next register. */
  readonly register: number;
  readonly bit: number;
  readonly bits: number;
  /** More than one where every copy must hold the same value. */
  readonly lanes: readonly number[];
}

export interface Matrix {
  readonly name: 'A' | 'B' | 'C' | 'D' | 'index';
  /** The role of the operand that holds it. */
  readonly operand: string;
  /** The type of one element. */
  readonly type: string;
  readonly rows: number;
  readonly columns: number;
  readonly registers: number;
  readonly elements: readonly MatrixElement[];
}

/** D = A × B + C, for each of `blocks` independent sets of matrices: A is m × k, and B is k × n. */
export interface MatrixLayout {
  readonly m: number;
  readonly n: number;
  readonly k: number;
  readonly blocks: number;
  readonly waveSize: number;
  /** Whether two of every four elements in a row of A are zero and not stored. */
  readonly sparse: boolean;
  readonly matrices: readonly Matrix[];
}

/**
 * A row of A, or a column of B or D, is dealt out in runs of neighbouring elements, to each group of lanes in turn.
 * Families differ in the length of the runs.
 */
interface Family {
  /** The longest run along K, for elements of so many bits. `wide` is for B of a sparse product, and for mixed formats. */
  input(bits: number, wide: boolean): number;
  output(bits: number): number;
  /** Every 16 lanes have all of A and B, and an element of D has a whole register. */
  readonly repeats?: true;
  /** Wave64 has the layout of wave32, with the upper half of the registers moved to the upper half of the wave. */
  readonly folds?: true;
}

const CDNA: Family = { input: (bits) => (bits < 8 ? 32 : 128 / bits), output: (bits) => (bits === 64 ? 1 : 4) };
const RDNA3: Family = { input: () => 16, output: () => 1, repeats: true };
const FAMILIES: Readonly<Partial<Record<string, Family>>> = {
  cdna1: CDNA,
  cdna2: CDNA,
  cdna3: CDNA,
  cdna4: CDNA,
  rdna3: RDNA3,
  'rdna3.5': RDNA3,
  rdna4: { input: (bits, wide) => (wide ? 128 : 64) / bits, output: () => 8, folds: true },
  'gfx12.5': { input: (bits, wide) => (bits < 8 ? 32 : wide ? 16 : 8), output: () => 8 },
};

/** A lane, and the number of an element among those of that lane. */
type Place = readonly [lane: number, slot: number];

function dealt(index: number, run: number, groups: number): [group: number, slot: number] {
  return [Math.floor(index / run) % groups, Math.floor(index / (run * groups)) * run + (index % run)];
}

function sourceOf(form: Form, role: string): Source | undefined {
  return form.operands.find((one): one is Source => one instanceof Source && one.spec.role === role);
}

/** M, N and K, which the mnemonic spells out. */
export function matrixShape(form: Form): number[] | undefined {
  const match = form.traits.unit === 'MATRIX' ? /_(\d+)x(\d+)x(\d+)/.exec(form.mnemonic) : null;
  return match?.slice(1).map(Number);
}

/** A sparse product adds to its own destination, and has positions where others have matrix C. */
export function isSparse(form: Form): boolean {
  const [result, last] = [sourceOf(form, 'vdst'), sourceOf(form, 'src2')];
  return matrixShape(form) !== undefined && !!result?.has('kept') && (last?.type.bits ?? 0) < result.type.bits;
}

/** Whether modifiers choose the formats of A and B, and with them the sizes. */
export function hasMixedFormats(form: Form): boolean {
  return form.traits.unit === 'MATRIX' && sourceOf(form, 'src0')?.spec.fields.by !== undefined;
}

/** With the modifiers that `words` have; undefined for other instructions. */
export function matrixLayout(machine: Machine, form: Form, words: Words = form.template()): MatrixLayout | undefined {
  const [m, n, k] = matrixShape(form) ?? [];
  const family = FAMILIES[machine.processor.architecture.name];
  const [a, b, c, d] = ['src0', 'src1', 'src2', 'vdst'].map((role) => sourceOf(form, role));
  if (!m || !family || !a || !b || !c || !d) return undefined;
  const waveSize = machine.wave64 ? 64 : 32;
  const lanes = family.folds ? 32 : waveSize;
  const [sparse, mixed] = [isSparse(form), hasMixedFormats(form)];
  const blocks = family === CDNA ? (d.type.elements * waveSize) / (m * n) : 1;
  const setting = (name: string): number =>
    readField(words, form.modifiers.find((modifier) => modifier.name === name)?.field ?? []);
  const [cbsz, abid, blgp] = ['cbsz', 'abid', 'blgp'].map((name) => (sparse || mixed ? 0 : setting(name)));
  const bitsOf = (source: Source, count: number): number =>
    mixed || source.type.elementBits > 64 ? (32 * source.width(words) * waveSize) / count : source.type.elementBits;

  const folded = ([lane, slot]: Place, slots: number, bits: number): Place =>
    lanes < waveSize && slots * bits > 32 && slot >= slots / 2 ? [lane + 32, slot - slots / 2] : [lane, slot];

  /** `line` is a row of A or a column of B, and `depth` the stored elements along it. */
  const input = (block: number, line: number, index: number, depth: number, bits: number, wide: boolean): Place => {
    const groups = family.repeats ? 1 : lanes / (n * blocks);
    const [group, slot] = dealt(index, Math.min(depth / groups, family.input(bits, wide)), groups);
    // Where A has more rows than a group has lanes, the further rows follow in the next registers.
    const before = (Math.floor(line / n) * depth) / groups;
    return folded([(line % n) + n * (block + blocks * group), before + slot], depth / groups, bits);
  };

  const output = (block: number, row: number, column: number, bits: number): Place => {
    const run = family.output(bits);
    const groups = Math.min(lanes / n, m / run);
    const [group, slot] = dealt(row, run, groups);
    const sideBySide = lanes / (n * groups);
    const lane = column + n * ((block % sideBySide) + sideBySide * group);
    if (family.repeats && bits < 32) return [lane, 2 * slot + ((setting('op_sel') >> 2) & 1)];
    return folded([lane, Math.floor(block / sideBySide) * (m / groups) + slot], m / groups, bits);
  };

  const matrix = (
    name: Matrix['name'],
    source: Source,
    [rows, columns, bits]: readonly number[],
    place: (block: number, row: number, column: number) => Place,
  ): Matrix => {
    const packed = sparse && (name === 'A' || name === 'index');
    const copies = Array.from({ length: family.repeats && name < 'C' ? waveSize / n : 1 }, (_, copy) => copy * n);
    const elements: MatrixElement[] = [];
    for (let block = 0; block < blocks; block++) {
      for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column += packed ? 4 : 1) {
          const [lane, slot] = place(block, row, packed ? column / 2 : column);
          const [register, bit] = [(slot * bits) >> 5, (slot * bits) & 31];
          elements.push({
            block,
            row,
            column,
            register,
            bit,
            bits: packed ? 2 * bits : bits,
            lanes: copies.map((copy) => lane + copy),
          });
        }
      }
    }
    const type = name === 'index' ? 'u2' : `${mixed && name < 'C' ? 'fp' : source.type.family}${bits}`;
    return { name, operand: source.spec.role, type, rows, columns, registers: source.width(words), elements };
  };

  const depth = sparse ? k / 2 : k;
  const [aBits, bBits] = [bitsOf(a, m * depth), bitsOf(b, n * k)];
  const placeOfA = (block: number, row: number, column: number): Place =>
    input((((block >> cbsz) << cbsz) + (abid % 2 ** cbsz)) % blocks, row, column, depth, aBits, mixed);
  const placeOfB = (block: number, row: number, column: number): Place => {
    const [lane, slot] = input(block, column, row, k, bBits, sparse || mixed);
    return [blgpLane(lane, blgp), slot];
  };
  const placeOfIndex = (block: number, row: number, column: number): Place => {
    const [lane, slot] = placeOfA(block, row, column);
    const slots = (32 * a.width(words)) / aBits;
    const set = setting('index_key') + (setting('cbsz') % 4 ? 0 : setting('abid'));
    return [lane, (set * slots + slot) % (16 * c.width(words))];
  };
  const result = (name: 'C' | 'D', source: Source): Matrix => {
    const bits = source.type.elementBits;
    return matrix(name, source, [m, n, bits], (block, row, column) => output(block, row, column, bits));
  };
  const matrices = [
    matrix('A', a, [m, k, aBits], placeOfA),
    matrix('B', b, [k, n, bBits], placeOfB),
    sparse ? matrix('index', c, [m, k, 2], placeOfIndex) : result('C', c),
    result('D', d),
  ];
  return { m, n, k, blocks, waveSize, sparse, matrices };
}
