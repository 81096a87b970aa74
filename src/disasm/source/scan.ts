import { viewOf } from '../../base/source.ts';
import { type Machine, perMachine } from '../../codec/machine.ts';
import { ROW_BRANCHES, ROW_SIZE } from '../../codec/matcher.ts';
import { usesCounter } from '../../flow/addresses.ts';
import { branchTarget } from '../lines.ts';
import type { Range, Sheet } from './sheet.ts';

export const PLAIN = 1;
const [BRANCH, COUNTER, HIGH_HALF] = [2, 3, 4];

/** What each of a matcher's rows is, once it has been met. */
const kindsFor = perMachine(() => ({ byRow: new Uint8Array(1 << 16) }));

export interface Scan {
  /** From each instruction that uses the program counter to the end of its code. */
  readonly counters: Range[];
  /** For each word: 0 unless it begins an instruction, and `PLAIN` if that does not depend on where it is. */
  readonly starts: Uint8Array;
  /** Whether some 16-bit operand can only be written as half of a register. */
  needsHalves: boolean;
}

/** Walks the code of a section without printing it, and names the target of each branch. */
export function scanCode(sheet: Sheet, machine: Machine): Scan {
  const scan = {
    counters: [],
    starts: new Uint8Array(sheet.code.length > 0 ? sheet.bytes.length >> 2 : 0),
    needsHalves: false,
  };
  const code = viewOf(sheet.bytes);
  for (const { start, end } of sheet.code) scanRange(sheet, machine, code, start | 0, end | 0, scan);
  return scan;
}

function scanRange(sheet: Sheet, machine: Machine, code: DataView, start: number, end: number, scan: Scan): void {
  const { matcher } = machine;
  const kinds = kindsFor(machine);
  const { starts } = scan;
  for (let at = start; at < end; ) {
    const row = matcher.findAt(code, at, end);
    const kind = (row < kinds.byRow.length && kinds.byRow[row]) || classify(machine, row);
    starts[at >> 2] = kind;
    if (kind !== PLAIN) note(sheet, code, kind, at, end, scan);
    at += matcher.rows[row + ROW_SIZE];
  }
}

function note(sheet: Sheet, code: DataView, kind: number, at: number, end: number, scan: Scan): void {
  if (kind === HIGH_HALF) scan.needsHalves = true;
  else if (kind === COUNTER) scan.counters.push({ start: at, end });
  else if (!sheet.patches.has(at)) sheet.nameBranchTarget(branchTarget(code, at));
}

function classify(machine: Machine, row: number): number {
  const { matcher } = machine;
  const kinds = kindsFor(machine);
  const form = matcher.formOf(row);
  let kind = PLAIN;
  if (matcher.rows[row + ROW_BRANCHES] !== 0) kind = BRANCH;
  else if (
    form?.traits.spelling === 'halves' &&
    form.traits.halvesOnly === undefined &&
    form.traits.anyMode === undefined
  )
    kind = HIGH_HALF;
  else if (form?.mnemonic && form.encoding.size === 4 && form.traits.unit !== 'VALU' && usesCounter(machine, form))
    kind = COUNTER;
  if (row >= kinds.byRow.length) kinds.byRow = new Uint8Array(2 * row);
  kinds.byRow[row] = kind;
  return kind;
}
