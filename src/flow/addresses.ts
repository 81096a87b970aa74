// What becomes of the program counter once an instruction has read it.

import { membership } from '../codec/classes.ts';
import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { DecodedCode } from './decoded.ts';
import { endOf, firstOf, READ, SCC, WRITTEN } from './registers.ts';

/** How far the code is followed. Compilers keep the few instructions of an address together. */
const WINDOW_BYTES = 512;

/** A literal that holds `sign * distance - bias`, or a half of that. */
export interface DistanceLiteral {
  /** Offsets in the code: of the literal, and of its instruction. */
  readonly offset: number;
  readonly instruction: number;
  readonly size: number;
  /** `wide` is added to all 64 bits at once. */
  readonly part: 'low' | 'high' | 'wide';
  readonly sign: number;
  readonly bias: number;
}

export interface TakenAddress {
  /** The offset that the program counter stands for, which is that of the next instruction. */
  readonly counter: number;
  readonly distance: number;
  readonly literals: readonly DistanceLiteral[];
  /** What inline constants hold, so that the code is wrong if it changes. */
  readonly fixed: 'nothing' | 'direction' | 'distance';
  /** Whether more is then added to the address, and whether the sum is jumped to, as with a table of jumps. */
  readonly indexing: 'none' | 'added' | 'jumped';
}

interface Amount {
  readonly value: number;
  /** Undefined if inline constants give all of it. */
  readonly literal: DistanceLiteral | undefined;
}

/** An instruction that branches, or that takes an address from the program counter. */
export interface AddressUse {
  readonly index: number;
  /** An offset from the start of the code, which may lie outside it. */
  readonly target: number;
  /** Undefined for a branch. */
  readonly taken: TakenAddress | undefined;
}

const USES_COUNTER = '@readsCounter | @addsToCounter';

export function usesCounter(machine: Machine, form: Form): boolean {
  return membership(USES_COUNTER, machine, form) === true;
}

/** In program order. An address that cannot be followed is left out. */
export function addressUsesIn(code: DecodedCode): AddressUse[] {
  const { machine, bytes, offsets, count } = code;
  const readsCounter = code.has(USES_COUNTER);
  const found: AddressUse[] = [];
  for (let index = 0; index < count; index++) {
    const form = code.form(index);
    if (form?.branch) {
      found.push({ index, target: offsets[index] + form.branch.distance(code.words(index)), taken: undefined });
    } else if (readsCounter && form && usesCounter(machine, form)) {
      const taken = followCounter(machine, bytes, offsets[index], offsets[count]);
      if (typeof taken !== 'string') found.push({ index, target: taken.counter + taken.distance, taken });
    }
  }
  return found;
}

/**
 * Follows the program counter from the instruction at `at`, for which `usesCounter` holds. It is `unused` if nothing
 * depends on where the code lies, and `unknown` if something may, in a way that is not understood.
 */
export function followCounter(
  machine: Machine,
  code: Uint8Array,
  at: number,
  end: number,
): TakenAddress | 'unused' | 'unknown' {
  return new Follower(new DecodedCode(machine, code.subarray(at, Math.min(end, at + WINDOW_BYTES))), at).follow();
}

class Follower {
  readonly #code: DecodedCode;
  readonly #start: number;
  /** The scalar registers that were given a constant since the counter was read. */
  readonly #constants = new Map<number, Amount>();

  /** Whether a branch was passed: long branches test the sign of their distance, and then add it or subtract its size. */
  #testsSign = false;

  constructor(code: DecodedCode, start: number) {
    this.#code = code;
    this.#start = start;
  }

  follow(): TakenAddress | 'unused' | 'unknown' {
    const code = this.#code;
    if (!code.form(0)) return 'unused';
    if (this.#is(0, '@addsToCounter')) {
      const amount = this.#amountOf(0, 'ssrc0');
      return amount ? this.#taken(amount, 'wide', 'none') : 'unknown';
    }
    const low = this.#destinationOf(0);
    if (low === undefined) return 'unused';
    let prefetched = false;
    for (let index = 1; index < code.count && code.form(index); index++) {
      if (this.#touches(index, low, READ)) {
        if (!this.#is(index, '@prefetch')) return this.#followSum(index, low);
        prefetched = true;
      }
      if (this.#touches(index, low, WRITTEN)) return 'unused';
      const flow = code.form(index)?.traits.flow ?? 'next';
      if (flow === 'end') return 'unused';
      if (flow !== 'next' && !(flow === 'conditional' && this.#constants.size > 0)) break;
      this.#testsSign ||= flow === 'conditional';
      this.#noteConstant(index);
    }
    return prefetched ? 'unused' : 'unknown';
  }

  #followSum(index: number, low: number): TakenAddress | 'unknown' {
    const sign = this.#is(index, '@scalarAdd') ? 1 : this.#is(index, '@scalarSubtract') ? -1 : 0;
    const counterFirst = this.#registerOf(index, 'ssrc0') === low;
    const addend = sign !== 0 && (counterFirst || sign > 0) && this.#amountOf(index, counterFirst ? 'ssrc1' : 'ssrc0');
    if (!addend || this.#destinationOf(index) !== low) return 'unknown';
    const amount = scaled(addend, sign);
    const wide = this.#touches(index, low + 1, WRITTEN);
    const taken = this.#taken(amount, wide ? 'wide' : 'low', this.#indexingAfter(index, low));
    if (wide) return taken;

    const carry = this.#nextUse(index, low + 1);
    const carries = carry !== undefined && this.#touches(carry, SCC, READ);
    const high = carries ? (this.#amountOf(carry, 'ssrc1') ?? this.#amountOf(carry, 'ssrc0')) : undefined;
    if (carries && high?.value !== (this.#testsSign ? 0 : addend.value >> 31)) return 'unknown';
    if (taken.fixed === 'distance') return taken;
    if (high?.literal?.bias !== 0 || sign < 0 || this.#testsSign) return { ...taken, fixed: 'direction' };
    return { ...taken, literals: [...taken.literals, { ...high.literal, part: 'high' }] };
  }

  #taken({ value, literal }: Amount, part: DistanceLiteral['part'], indexing: TakenAddress['indexing']): TakenAddress {
    return {
      counter: this.#start + this.#code.offsets[1],
      distance: value,
      literals: literal ? [{ ...literal, part }] : [],
      fixed: !literal ? 'distance' : part === 'wide' && literal.size === 4 ? 'direction' : 'nothing',
      indexing,
    };
  }

  #indexingAfter(after: number, register: number): TakenAddress['indexing'] {
    const code = this.#code;
    let holder = register;
    let indexing: TakenAddress['indexing'] = 'none';
    for (let index = after + 1; index < code.count && code.form(index); index++) {
      const reads = this.#touches(index, holder, READ);
      if (reads && this.#is(index, '@scalarAdd | @scalarSubtract')) {
        indexing = 'added';
        holder = this.#destinationOf(index) ?? holder;
      } else if (this.#is(index, 'flow={branch,call,return,end}')) {
        return reads && indexing === 'added' ? 'jumped' : indexing;
      } else if (this.#touches(index, holder, WRITTEN)) {
        break;
      }
    }
    return indexing;
  }

  #nextUse(after: number, register: number): number | undefined {
    const code = this.#code;
    for (let index = after + 1; index < code.count && code.form(index); index++) {
      if (this.#touches(index, register, READ)) return index;
      if (this.#touches(index, register, WRITTEN) || this.#is(index, 'flow={branch,return,end}')) break;
    }
    return undefined;
  }

  #noteConstant(index: number): void {
    const amount = this.#resultOf(index);
    for (const register of this.#constants.keys()) {
      if (this.#touches(index, register, WRITTEN)) this.#constants.delete(register);
    }
    const destination = this.#destinationOf(index);
    if (amount && destination !== undefined) this.#constants.set(destination, amount);
  }

  #resultOf(index: number): Amount | undefined {
    const first = this.#amountOf(index, 'ssrc0');
    if (!first || this.#is(index, '@scalarMove')) return first;
    if (this.#is(index, '@scalarAbsolute')) return scaled(first, first.value < 0 || this.#testsSign ? -1 : 1);
    const second = this.#is(index, '@scalarAdd') ? this.#amountOf(index, 'ssrc1') : undefined;
    if (!second || (first.literal && second.literal)) return undefined;
    const [{ literal }, { value: added }] = first.literal ? [first, second] : [second, first];
    return {
      value: first.value + second.value,
      literal: literal && { ...literal, bias: literal.bias + literal.sign * added },
    };
  }

  /** The value of a source operand that is an integer constant, or a register that was given one. */
  #amountOf(index: number, role: string): Amount | undefined {
    const code = this.#code;
    const register = this.#registerOf(index, role);
    if (register !== undefined) return this.#constants.get(register);
    const { operands, encoding } = code.form(index) as Form;
    const operand = operands.find(({ spec }) => spec.role === role);
    const words = code.words(index);
    const text = operand?.print(words) ?? '';
    const size = code.offsets[index + 1] - code.offsets[index] - encoding.size;
    const literalWhen = operand?.literalWhen?.();
    const isLiteral =
      text.includes('0x') || literalWhen?.mask.every((bits, i) => (words[i] & bits) === literalWhen.value[i]);
    if (size === 0 || !isLiteral) return /^-?\d+$/.test(text) ? { value: Number(text), literal: undefined } : undefined;
    const value = words[encoding.size / 4];
    if (size === 8 && words[encoding.size / 4 + 1] !== value >> 31) return undefined;
    const instruction = this.#start + code.offsets[index];
    return {
      value,
      literal: { offset: instruction + encoding.size, instruction, size, part: 'low', sign: 1, bias: 0 },
    };
  }

  #registerOf(index: number, role: string): number | undefined {
    const place = this.#code.form(index)?.operands.findIndex(({ spec }) => spec.role === role) ?? -1;
    const use = this.#code.operations.useOfOperand(this.#code.ids[index], place);
    return use === undefined ? undefined : firstOf(use);
  }

  #destinationOf(index: number): number | undefined {
    return this.#registerOf(index, 'sdst');
  }

  #touches(index: number, register: number, access: number): boolean {
    return this.#code
      .uses(index)
      .some((use) => (use & access) !== 0 && firstOf(use) <= register && register < endOf(use));
  }

  #is(index: number, selector: string): boolean {
    return this.#code.is(index, selector);
  }
}

function scaled({ value, literal }: Amount, factor: number): Amount {
  return { value: value * factor, literal: literal && { ...literal, sign: literal.sign * factor } };
}
