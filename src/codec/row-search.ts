import type { Pattern } from '../model/bits.ts';
import { PREFIX_SHIFT } from '../model/table.ts';

// A row says: words with these bits are this form, and have this size. Three words tell every form apart.
const ROW_STRIDE = 10;
export const ROW_SIZE = 6;
/** 0 unless it is a direct branch; then the length of the separator before its last operand. */
export const ROW_BRANCHES = 7;
/** Left for the printer, to note how it prints the row. */
export const ROW_PLAN = 8;
/** How many bytes decide that words are this row: its size, or more if a row before it looks further. */
export const ROW_REACH = 9;

export function matches({ mask, value }: Pattern, words: readonly number[]): boolean {
  return (words[0] & mask[0]) === value[0] && (words[1] & mask[1]) === value[1] && (words[2] & mask[2]) === value[2];
}

/**
 * Finds the form and the length of an instruction among rows that a subclass builds when words first need them. Until
 * then a row of size 0 holds their place, as row 0 does for every opcode that has not been seen.
 */
export abstract class RowSearch<Form> {
  /** Whether the instruction that was last measured is a direct branch or call. */
  branches = false;
  /** It starts small: its first growth would throw away optimised code, and so must come before there is any. */
  rows = new Int32Array(2 * ROW_STRIDE);
  /** The form of each row; none for words that are in no encoding. */
  private readonly rowForms: (Form | undefined)[] = [undefined];
  /** How far the rows of the bucket that is being laid out look. */
  private reach = 0;
  private readonly firstRows: Int32Array;
  private readonly prefixes: Int32Array;

  /** `prefixes` is laid out as a table's. */
  constructor(prefixes: Int32Array, bucketCount: number) {
    this.prefixes = prefixes;
    this.firstRows = new Int32Array(bucketCount);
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

  /** Lays out the rows of a bucket anew, the last of which must fit anything. Returns the row of these words. */
  protected abstract build(bucket: number, prefix: number, words: readonly number[]): number;

  /** The rows that are added from now on are this bucket's. */
  protected startBucket(bucket: number): void {
    this.reach = 0;
    this.firstRows[bucket] = this.rowForms.length * ROW_STRIDE;
  }

  protected addRow(pattern: Pattern, form: Form | undefined, size: number, branches = 0): number {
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
    this.rows[row + ROW_BRANCHES] = branches;
    return row;
  }
}
