import { bothPatterns, type Pattern, patternOf } from '../model/bits.ts';
import { PREFIX_SHIFT } from '../model/table.ts';
import type { Form } from './form.ts';
import type { Machine } from './machine.ts';

// A row says: words with these bits are this form, and have this size. Three words tell every form apart.
const ROW_STRIDE = 10;
export const ROW_SIZE = 6;
/** 0 unless it is a direct branch; then the length of the separator before its last operand. */
export const ROW_BRANCHES = 7;
/** Left for the printer, to note how it prints the row. */
export const ROW_PLAN = 8;
/** How many bytes decide that words are this row: its size, or more if a row before it looks further. */
export const ROW_REACH = 9;

const ANYTHING = patternOf([]);

function matches({ mask, value }: Pattern, words: readonly number[]): boolean {
  return (words[0] & mask[0]) === value[0] && (words[1] & mask[1]) === value[1] && (words[2] & mask[2]) === value[2];
}

/**
 * Finds the form and the length of an instruction. A form's rows are built when words first need them: until then a
 * row of size 0 holds its place, as row 0 does for every opcode that has not been seen.
 */
export class Matcher {
  /** Whether the instruction that was last measured is a direct branch or call. */
  branches = false;
  /** It starts small: its first growth would throw away optimised code, and so must come before there is any. */
  rows = new Int32Array(2 * ROW_STRIDE);
  /** The form of each row; none for words that are in no encoding. */
  private readonly rowForms: (Form | undefined)[] = [undefined];
  /** How far the rows of the bucket that is being laid out look. */
  private reach = 0;
  private readonly built = new Set<number>();
  private readonly firstRows: Int32Array;
  private readonly prefixes: Int32Array;
  private readonly machine: Machine;

  constructor(machine: Machine) {
    this.machine = machine;
    this.prefixes = machine.table.prefixes;
    this.firstRows = new Int32Array(machine.table.buckets.length);
  }

  /** The offset in `rows` of the row for these words. There always is one. */
  find(first: number, second: number, third: number): number {
    const prefix = this.prefixes[first >>> PREFIX_SHIFT];
    const bucket = (prefix >>> 16) + ((first >>> (prefix & 31)) & ((prefix >>> 5) & 0x7ff));
    let row = this.firstRows[bucket];
    const rows = this.rows;
    while (
      (((first & rows[row]) ^ rows[row + 1]) |
        ((second & rows[row + 2]) ^ rows[row + 3]) |
        ((third & rows[row + 4]) ^ rows[row + 5])) !==
      0
    ) {
      row += ROW_STRIDE;
    }
    return rows[row + ROW_SIZE] === 0 ? this.build(bucket, prefix, [first, second, third]) : row;
  }

  findAt(code: DataView, at: number, end: number): number {
    return this.find(
      code.getInt32(at, true),
      at + 8 <= end ? code.getInt32(at + 4, true) : 0,
      at + 12 <= end ? code.getInt32(at + 8, true) : 0,
    );
  }

  /** The size in bytes of the instruction at an offset, or of as much of it as lies before `end`. */
  measure(code: DataView, at: number, end: number): number {
    const row = this.findAt(code, at, end);
    const size = this.rows[row + ROW_SIZE];
    this.branches = this.rows[row + ROW_BRANCHES] !== 0;
    return at + size <= end ? size : (end - at) & ~3;
  }

  formOf(row: number): Form | undefined {
    return this.rowForms[row / ROW_STRIDE];
  }

  /** Lays out the rows of a bucket anew, with those of the form that these words have. Returns their row. */
  private build(bucket: number, prefix: number, words: readonly number[]): number {
    const { machine } = this;
    const candidates = this.candidates(bucket, (prefix >>> 16) + ((prefix >>> 5) & 0x7ff) + 1);
    let found = 0;
    const add = (pattern: Pattern | undefined, form: Form | undefined, size: number): void => {
      if (!pattern) return;
      const row = this.addRow(pattern, form, size);
      if (found === 0 && matches(pattern, words)) found = row;
    };
    this.reach = 0;
    this.firstRows[bucket] = this.rowForms.length * ROW_STRIDE;
    for (const index of candidates) {
      const { match } = machine.table.shapeOfForm(index);
      if (found === 0 && matches(match, words)) this.built.add(index);
      if (!this.built.has(index)) {
        this.addRow(match, undefined, 0);
        continue;
      }
      const form = machine.form(index);
      for (const pattern of this.patternsOf(form, index)) {
        for (const operand of form.operands) {
          const literal = operand.literalWhen?.();
          if (literal) add(bothPatterns(pattern, literal), form, form.encoding.size + 4);
        }
        add(pattern, form, form.encoding.size);
      }
    }
    add(ANYTHING, undefined, 4);
    return found;
  }

  /** An encoding that an escape value in another selects, such as DPP, comes first even where this opcode lacks it. */
  private candidates(bucket: number, unknown: number): number[] {
    const { table } = this.machine;
    const indexes: number[] = [];
    for (const one of [bucket, unknown]) {
      for (let index = table.buckets[one]; index < table.buckets[one + 1]; index++) indexes.push(index);
    }
    return indexes.sort((a, b) => table.shapeOfForm(b).depth - table.shapeOfForm(a).depth);
  }

  /** A form with halves comes just before its twin with whole registers, and leaves it the words it does not match. */
  private patternsOf(form: Form, index: number): Pattern[] {
    const { halves, table } = this.machine;
    const usual = halves === undefined ? table.target.settings.printsHalves : halves === 'always';
    if (form.traits.spelling !== 'halves' || usual || form.traits.halvesOnly !== undefined) return [form.match];
    // LLVM's syntax without halves can say some high halves with op_sel.
    const twin = halves === 'never' ? this.machine.form(index + 1) : undefined;
    const saidOtherwise = ({ mask }: Pattern): boolean =>
      twin?.modifiers.some((modifier) => modifier.mask().some((bits, i) => bits & mask[i])) === true;
    return form.operands.flatMap((operand) => {
      const high = operand.highHalfWhen?.();
      return (high && !saidOtherwise(high) && bothPatterns(form.match, high)) || [];
    });
  }

  private addRow(pattern: Pattern, form: Form | undefined, size: number): number {
    const row = this.rowForms.length * ROW_STRIDE;
    this.rowForms.push(form);
    if (row === this.rows.length) {
      const rows = new Int32Array(4 * row);
      rows.set(this.rows);
      this.rows = rows;
    }
    for (let word = 0; word < 3; word++) {
      this.rows[row + 2 * word] = pattern.mask[word];
      this.rows[row + 2 * word + 1] = pattern.value[word];
      if (pattern.mask[word]) this.reach = Math.max(this.reach, 4 * word + 4);
    }
    this.rows[row + ROW_SIZE] = size;
    this.rows[row + ROW_REACH] = Math.max(this.reach, size);
    this.rows[row + ROW_BRANCHES] = form?.branch ? Math.min(form.operands.length, 2) : 0;
    return row;
  }
}
