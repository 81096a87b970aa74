import { bothPatterns, type Pattern, patternOf } from '../model/bits.ts';
import { PREFIX_SHIFT } from '../model/table.ts';
import type { Form } from './form.ts';
import type { Machine } from './machine.ts';

// A row says: words with these bits are this form, and have this size. Three words tell every form apart.
export const ROW_STRIDE = 8;
export const ROW_SIZE = 6;
export const ROW_BRANCHES = 7;

const ANYTHING = patternOf([]);

/** Finds the form and the length of an instruction. The rows of an opcode are built when it is first seen. */
export class Matcher {
  /** Whether the instruction that was last measured is a direct branch or call. */
  branches = false;
  rows = new Int32Array(512 * ROW_STRIDE);
  /** The form of each row; none for words that are in no encoding. Row 0 is not used. */
  private readonly rowForms: (Form | undefined)[] = [undefined];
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
    if (row === 0) row = this.addBucket(bucket, prefix);
    const rows = this.rows;
    while (
      (((first & rows[row]) ^ rows[row + 1]) |
        ((second & rows[row + 2]) ^ rows[row + 3]) |
        ((third & rows[row + 4]) ^ rows[row + 5])) !==
      0
    ) {
      row += ROW_STRIDE;
    }
    return row;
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

  private addBucket(bucket: number, prefix: number): number {
    const unknown = (prefix >>> 16) + ((prefix >>> 5) & 0x7ff) + 1;
    // An encoding that another one's escape value selects, such as DPP, comes first even where this opcode lacks it.
    const forms = [...this.formsIn(bucket), ...this.formsIn(unknown)].sort(
      (a, b) => b.encoding.depth - a.encoding.depth,
    );
    const first = this.rowForms.length * ROW_STRIDE;
    this.firstRows[bucket] = first;
    for (const form of forms) {
      const literals = form.operands.flatMap((operand) => operand.literalWhen?.() ?? []);
      for (const pattern of this.patternsOf(form, forms)) {
        for (const literal of literals) this.addRow(bothPatterns(pattern, literal), form, form.encoding.size + 4);
        this.addRow(pattern, form, form.encoding.size);
      }
    }
    this.addRow(ANYTHING, undefined, 4);
    return first;
  }

  private formsIn(bucket: number): Form[] {
    const { buckets } = this.machine.table;
    const forms: Form[] = [];
    for (let index = buckets[bucket]; index < buckets[bucket + 1]; index++) forms.push(this.machine.form(index));
    return forms;
  }

  /** A form with halves comes just before its twin with whole registers, and leaves it the words that it does not match. */
  private patternsOf(form: Form, forms: readonly Form[]): Pattern[] {
    const { halves, table } = this.machine;
    const usual = halves === undefined ? table.target.settings.printsHalves : halves === 'always';
    if (form.traits.spelling !== 'halves' || usual || form.traits.halvesOnly !== undefined) return [form.match];
    // LLVM's syntax without halves can say some high halves with op_sel.
    const twin = halves === 'never' ? forms[forms.indexOf(form) + 1] : undefined;
    const saidOtherwise = ({ mask }: Pattern): boolean =>
      twin?.modifiers.some((modifier) => modifier.mask().some((bits, i) => bits & mask[i])) === true;
    return form.operands.flatMap((operand) => {
      const high = operand.highHalfWhen?.();
      return (high && !saidOtherwise(high) && bothPatterns(form.match, high)) || [];
    });
  }

  private addRow(pattern: Pattern | undefined, form: Form | undefined, size: number): void {
    if (!pattern) return;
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
    }
    this.rows[row + ROW_SIZE] = size;
    this.rows[row + ROW_BRANCHES] = form?.branch ? 1 : 0;
  }
}
