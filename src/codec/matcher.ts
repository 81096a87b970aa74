import { bothPatterns, type Pattern, patternOf } from '../model/bits.ts';
import type { Form } from './form.ts';
import type { Machine } from './machine.ts';
import { matches, RowSearch } from './row-search.ts';

export { ROW_BRANCHES, ROW_PLAN, ROW_REACH, ROW_SIZE } from './row-search.ts';

const ANYTHING = patternOf([]);

/** Finds the form and the length of an instruction, in rows that are made from a machine's table. */
export class Matcher extends RowSearch<Form> {
  private readonly built = new Set<number>();
  private readonly machine: Machine;

  constructor(machine: Machine) {
    super(machine.table.prefixes, machine.table.buckets.length);
    this.machine = machine;
  }

  /** Only the form that these words have gets its rows; the others keep their places until they are needed. */
  protected build(bucket: number, prefix: number, words: readonly number[]): number {
    const { machine } = this;
    const candidates = this.candidates(bucket, (prefix >>> 16) + ((prefix >>> 5) & 0x7ff) + 1);
    let found = 0;
    const add = (pattern: Pattern | undefined, form: Form | undefined, size: number): void => {
      if (!pattern) return;
      const row = this.addRow(pattern, form, size, form?.branch ? Math.min(form.operands.length, 2) : 0);
      if (found === 0 && matches(pattern, words)) found = row;
    };
    this.startBucket(bucket);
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
          const literal = operand.wideLiteralWhen?.();
          if (literal) add(bothPatterns(pattern, literal), form, form.encoding.size + 8);
        }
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
}
