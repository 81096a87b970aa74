// Takes each hazard guard out of compiled code in turn, and counts how often `check` notices.
// Usage: tsx tools/ci/hazard-guards.ts [--every N] [--kinds N] [--least PERCENT] CODE_OBJECT…
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { findHazards } from '../../src/analysis/check/hazards.ts';
import { memorySource, Slice, viewOf } from '../../src/base/source.ts';
import { Blocks } from '../../src/flow/blocks.ts';
import { DecodedCode } from '../../src/flow/decoded.ts';
import { machinesOf } from '../../src/flow/machines.ts';
import { registerTable } from '../../src/model/tables.ts';
import { CodeObject } from '../../src/object/code-object.ts';
import { compileTables } from '../isa/compile.ts';

const GUARDS = 's_nop | v_nop | role=depctr';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: 'string', default: '1' },
    kinds: { type: 'string', default: '0' },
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
function alignsLoop(blocks: Blocks, index: number, address: number): boolean {
  const { code } = blocks;
  if (code.machine.processor.architecture.generation < 10) return false;
  let next = index;
  while (code.is(next, '@nop')) next++;
  return next > index && blocks.starts[blocks.blockOf(next)] === next && (address + code.offsets[next]) % 64 === 0;
}

for (const [name, bytes] of compileTables()) registerTable(name, bytes);
for (const path of positionals) {
  const object = new CodeObject(new Slice(memorySource(new Uint8Array(readFileSync(path)), path)));
  const machineAt = machinesOf(object, {});
  const passedOver = new Map<string, { count: number; example: string }>();
  const counts = { seen: 0, tried: 0, noticed: 0, cautions: 0, alarms: 0 };
  for (const each of object.functions) {
    const bytes = object.codeOf(each);
    const code = new DecodedCode(machineAt(each.section, each.address), bytes);
    const hazards = (changed: Uint8Array, cautious: boolean): number =>
      findHazards(new Blocks(new DecodedCode(code.machine, changed)), { xnack: object.target?.xnack, cautious }).length;
    const before = hazards(bytes, true);
    counts.alarms += before;
    const blocks = new Blocks(code);
    for (let index = 0; index < code.count; index++) {
      if (!code.is(index, GUARDS) || blocks.ranks[blocks.blockOf(index)] >= blocks.reachable) continue;
      if (alignsLoop(blocks, index, each.address) || counts.seen++ % Number(values.every) !== 0) continue;
      counts.tried++;
      const changed = without(code, bytes, index);
      if (hazards(changed, false) > before) counts.noticed++;
      else if (hazards(changed, true) > before) counts.cautions++;
      else {
        const kind = `${code.text(index)}, before ${code.form(index + 1)?.mnemonic}`;
        const example = `0x${(each.address + code.offsets[index]).toString(16)}`;
        passedOver.set(kind, { example, count: (passedOver.get(kind)?.count ?? 0) + 1 });
      }
    }
  }
  const { tried, noticed, cautions, alarms } = counts;
  const share = (count: number): string => `${count} (${((100 * count) / (tried || 1)).toFixed(1)}%)`;
  console.log(
    `${basename(path)}: ${tried} guards, noticed ${share(noticed)}, with --cautious ${share(noticed + cautions)}; ${alarms} findings with all in place`,
  );
  const kinds = [...passedOver].sort(([, a], [, b]) => b.count - a.count).slice(0, Number(values.kinds));
  for (const [kind, { count, example }] of kinds) console.log(`  ${count} ${kind}, as at ${example}`);
  if (alarms > 0 || 100 * (noticed + cautions) < Number(values.least) * tried) process.exitCode = 1;
}
