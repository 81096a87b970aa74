// Holds the syntax reference against llvm-mc: an instance of every row, and of each modifier that it lists, must have
// the same bytes. With a folder of vectors, every mnemonic in them must also have a row.
// Usage: tsx tools/ci/reference-rows.ts [--vectors FOLDER] [PROCESSOR...]

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { distinct, groupsOf } from '../../src/base/group.ts';
import type { Machine } from '../../src/codec/machine.ts';
import { PROCESSORS } from '../../src/model/processors.ts';
import { withoutSuffix } from '../../src/reference/explain-instruction.ts';
import type { Instance } from '../../src/reference/instances.ts';
import { allRows, mnemonicOf, type Row } from '../../src/reference/rows.ts';
import { useBuiltData } from '../built-data.ts';
import { llvmAssemble } from '../llvm/oracle.ts';
import { everyMachine, instancesOf } from './row-instances.ts';

/** What the hardware has and LLVM 22 refuses, as patterns of a processor and a line. */
const LLVM_LACKS: readonly RegExp[] = [
  /^gfx[6-9]\S* [sv]_mov_fed_b32/,
  /^gfx6\w* buffer_atomic_rsub/,
  / v_add3_u32\w* .* clamp/,
];

/** Where LLVM 22 takes a modifier and leaves its bit clear. */
const LLVM_DROPS = /^gfx10\w+ buffer_atomic_.* dlc$|^gfx9\S+ v_interp_p2_f16 .* op_sel:\[.,1/;

const { values: options, positionals: only } = parseArgs({
  options: { vectors: { type: 'string' } },
  allowPositionals: true,
});
useBuiltData();

/** LLVM 22 no longer knows some early names, so it is asked about the last real processor with the same set. */
function llvmName({ processor }: Machine): string {
  return (
    PROCESSORS.findLast(({ isa, name, generic }) => isa === processor.isa && name !== generic)?.name ?? processor.name
  );
}

function differences(machine: Machine, instances: readonly Instance[]): string[] {
  const name = llvmName(machine);
  const spellingOf = ({ parsed: { form } }: Instance): string => form.traits.spelling ?? '';
  return groupsOf(instances, spellingOf).flatMap((group) => {
    const halves = { halves: ',+real-true16', whole: ',-real-true16' }[spellingOf(group[0])] ?? '';
    const flags = [`-mcpu=${name}`, `-mattr=+wavefrontsize${machine.wave64 ? 64 : 32}${halves}`];
    const answers = llvmAssemble(
      flags,
      group.map(({ text }) => text),
    );
    return group.flatMap(({ text, parsed: { words, size, form } }, i) => {
      const ours = Buffer.from(words.buffer, 0, size).toString('hex');
      const { hex, text: said } = answers[i];
      const lacked =
        LLVM_LACKS.some((pattern) => pattern.test(`${name} ${text}`)) ||
        (form.traits.halvesOnly && form.traits.spelling === 'whole');
      return hex === ours || (hex === undefined ? lacked : LLVM_DROPS.test(`${name} ${text}`))
        ? []
        : `${text}: ours ${ours}, LLVM ${hex ?? said}`;
    });
  });
}

function mnemonicsWithoutRow(machine: Machine, rows: readonly Row[], folder: string): string[] {
  const wave = machine.wave64 && machine.processor.defaultWaveSize === 32 ? '-w64' : '';
  const files = PROCESSORS.filter(({ isa }) => isa === machine.processor.isa).map(({ name }) =>
    join(folder, `${name}${wave}.tsv.gz`),
  );
  const text = files
    .filter(existsSync)
    .map((file) => gunzipSync(readFileSync(file)).toString())
    .join('');
  const written = Array.from(text.matchAll(/^(?:pair|source)\t\w*\t\s*(\w+)(?:.*::\s*(\w+))?/gm), (match) =>
    match.slice(1),
  ).flat();
  const listed = new Set(rows.flatMap(({ syntax }) => [syntax.instruction, syntax.mnemonic]));
  return distinct(written.filter(Boolean).map((name) => name.toLowerCase())).flatMap((name) => {
    const plain = withoutSuffix(name);
    const suffix = /dpp|sdwa/.test(name.slice(plain.length)) ? name.slice(plain.length) : '';
    return listed.has(mnemonicOf(machine, plain) + suffix) ? [] : `${name} has no row`;
  });
}

for (const machine of everyMachine()) {
  if (only.length && !PROCESSORS.some(({ name, isa }) => only.includes(name) && isa === machine.processor.isa))
    continue;
  const rows = allRows(machine);
  const tried = rows.flatMap((row) => instancesOf(machine, row));
  const instances = distinct(
    tried.flatMap(({ instance }) => instance ?? []),
    ({ text }) => text,
  );
  const faults = [
    ...tried.flatMap(({ about, instance }) => (instance ? [] : `${about} does not assemble`)),
    ...differences(machine, instances),
    ...(options.vectors ? mnemonicsWithoutRow(machine, rows, options.vectors) : []),
  ];
  const title = `${llvmName(machine)} wave${machine.wave64 ? 64 : 32}`;
  console.log(`${title}: ${rows.length} rows, ${instances.length} lines, ${faults.length} faults`);
  for (const fault of faults) console.log(`  ${title}: ${fault}`);
  if (faults.length) process.exitCode = 1;
}
