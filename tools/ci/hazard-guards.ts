// Takes each hazard guard out of compiled code in turn, and counts how often `check` notices.
// Usage: tsx tools/ci/hazard-guards.ts [--every N] [--kinds N] [--least PERCENT] CODE_OBJECT…

import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { findHazards } from '../../src/analysis/check/hazards.ts';
import { UseFilter } from '../../src/analysis/check/use-filter.ts';
import { hex } from '../../src/base/hex.ts';
import { memorySource, Slice, viewOf } from '../../src/base/source.ts';
import type { Form } from '../../src/codec/form.ts';
import { Blocks } from '../../src/flow/blocks.ts';
import { DecodedCode } from '../../src/flow/decoded.ts';
import { machinesOf } from '../../src/flow/machines.ts';
import { overlap, WRITTEN } from '../../src/flow/registers.ts';
import { registerTable } from '../../src/model/tables.ts';
import { CodeObject } from '../../src/object/code-object.ts';
import { compileTables } from '../isa/compile.ts';

const GUARDS = 's_nop | v_nop | role=depctr';

interface Guard {
  readonly blocks: Blocks;
  readonly index: number;
  /** Of its function. */
  readonly address: number;
  readonly xnack: boolean | undefined;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: 'string', default: '1' },
    kinds: { type: 'string', default: '5' },
    least: { type: 'string', default: '0' },
  },
});

/** The code without one word, with the branches across it shortened. */
function without(code: DecodedCode, bytes: Uint8Array, guard: number): Uint8Array {
  const gap = code.offsets[guard];
  const copy = bytes.slice();
  const view = viewOf(copy);
  for (let index = 0; index < code.count; index++) {
    const distance = code.form(index)?.branch?.distance(code.words(index));
    if (distance === undefined) continue;
    const at = code.offsets[index];
    const change = Number(at > gap) - Number(at + distance > gap);
    view.setInt16(at, view.getInt16(at, true) + change, true);
  }
  return copy.copyWithin(gap, gap + 4).subarray(0, -4);
}

/** On RDNA, compilers pad with `s_nop 0` up to the cache line where a loop begins. */
function alignsLoop({ blocks, index, address }: Guard): boolean {
  const { code } = blocks;
  if (code.machine.processor.architecture.generation < 10) return false;
  let next = index;
  while (code.is(next, '@nop')) next++;
  return next > index && blocks.starts[blocks.blockOf(next)] === next && (address + code.offsets[next]) % 64 === 0;
}

function between({ blocks: { code }, index }: Guard, before: string, after: string): boolean {
  return code.is(index, '@nop') && code.is(index - 1, before) && code.is(index + 1, after);
}

/** Whether the instruction after a guard takes as its carry what a vector instruction wrote just before. */
function precedesCarry({ blocks: { code }, index }: Guard): boolean {
  if (!code.is(index, '@nop') || !code.is(index + 1, '@addsCarry on={cdna3,cdna4}')) return false;
  const filter = new UseFilter('reads scalar mask', code.machine, code.form(index + 1) as Form);
  const carry = code.uses(index + 1).find((use) => filter.takes(use)) ?? 0;
  return [index - 1, index - 2].some(
    (at) => code.is(at, '@valu') && code.uses(at).some((use) => use & WRITTEN && overlap(use, carry)),
  );
}

/** The only grounds on which a guard that goes unnoticed is not counted as missed. */
const UNNEEDED: Readonly<Record<string, (guard: Guard) => boolean>> = {
  'no path reaches it': ({ blocks, index }) => blocks.ranks[blocks.blockOf(index)] >= blocks.reachable,
  'it aligns a loop': alignsLoop,
  'it breaks a clause, and the target has xnack off': (guard) =>
    guard.xnack === false && (between(guard, '@vmem', '@vmem') || between(guard, '@smem', '@smem')),
  'it breaks a clause after a load of half a register, which a replay only writes again': (guard) =>
    between(guard, '@vmem *_d16* result=* !reuses=*', '@vmem result=* !reuses=*'),
  'it delays a carry, for which table 11 of the CDNA 3 and 4 manuals asks 0 wait states': precedesCarry,
};

function tally(kinds: Map<string, number[]>, kind: string, address: number): void {
  const addresses = kinds.get(kind) ?? [];
  kinds.set(kind, addresses);
  addresses.push(address);
}

function show(label: string, kinds: Map<string, number[]>, most: number): void {
  for (const [kind, addresses] of [...kinds].sort(([, a], [, b]) => b.length - a.length).slice(0, most)) {
    console.log(`  ${addresses.length} ${label}, as at ${hex(addresses[0])}: ${kind}`);
  }
}

for (const [name, bytes] of compileTables()) registerTable(name, bytes);
for (const path of positionals) {
  const object = new CodeObject(new Slice(memorySource(new Uint8Array(readFileSync(path)), path)));
  const machineAt = machinesOf(object, {});
  const xnack = object.target?.xnack;
  const unneeded = new Map<string, number[]>();
  const missed = new Map<string, number[]>();
  const counts = { seen: 0, tried: 0, needed: 0, noticed: 0, errors: 0, alarms: 0 };
  for (const each of object.functions) {
    const bytes = object.codeOf(each);
    const code = new DecodedCode(machineAt(each.section, each.address), bytes);
    const blocks = new Blocks(code);
    const before = findHazards(blocks, { xnack }).length;
    counts.alarms += before;
    for (let index = 0; index < code.count; index++) {
      if (!code.is(index, GUARDS) || counts.seen++ % Number(values.every) !== 0) continue;
      counts.tried++;
      const address = each.address + code.offsets[index];
      const found = findHazards(new Blocks(new DecodedCode(code.machine, without(code, bytes, index))), { xnack });
      if (found.length > before) {
        counts.needed++;
        counts.noticed++;
        if (found.some(({ severity }) => severity === 'error')) counts.errors++;
        continue;
      }
      const reason = Object.keys(UNNEEDED).find((key) =>
        UNNEEDED[key]({ blocks, index, address: each.address, xnack }),
      );
      if (!reason) counts.needed++;
      const kind = `${code.text(index)} before ${code.form(index + 1)?.mnemonic}`;
      tally(reason ? unneeded : missed, reason ?? kind, address);
    }
  }
  const { tried, needed, noticed, errors, alarms } = counts;
  const share = needed === 0 ? 100 : (100 * noticed) / needed;
  console.log(
    `${basename(path)}: ${tried} guards, ${needed} needed, ${noticed} noticed (${share.toFixed(1)}%), ${errors} of them as errors; ${alarms} findings with all in place`,
  );
  show('not needed', unneeded, unneeded.size);
  show('missed', missed, Number(values.kinds));
  if (alarms > 0 || share < Number(values.least)) process.exitCode = 1;
}
