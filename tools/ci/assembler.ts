// Holds the assembler against llvm-mc on the programs of the tests, and on any sources that are given.
// Usage: tsx tools/ci/assembler.ts [SOURCE…]; a source's file name must begin with its processor.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { differences, summarizeObject } from './object-summary.ts';

const own = (name: string, system: string, processors: string): string[][] =>
  processors
    .split(' ')
    .map((processor) => [`test/asm/programs/${name}.s`, `-triple=amdgcn-amd-${system}`, `-mcpu=${processor}`]);

const jobs = [
  ...['relocations', 'data', 'macros', 'weak'].flatMap((name) => own(name, 'amdhsa', 'gfx900')),
  ...own(
    'kernel',
    'amdhsa',
    'gfx600 gfx700 gfx802 gfx803 gfx900 gfx90a gfx1010 gfx1100 gfx1200 gfx1250 gfx10-3-generic',
  ),
  ...own('kernel-code', 'mesa3d', 'gfx700 gfx803 gfx900'),
  ...own('pal', 'amdpal', 'gfx900 gfx1100'),
  ...process.argv
    .slice(2)
    .map((path) => [
      path,
      '-triple=amdgcn-amd-amdhsa',
      `-mcpu=${/^gfx[\da-f]+/.exec(basename(path))?.[0]}`,
      ...(path.includes('-w64') ? ['-mattr=+wavefrontsize64'] : []),
    ]),
];

const folder = mkdtempSync(join(tmpdir(), 'gfxisa-'));
const [ours, theirs] = ['ours.o', 'theirs.o'].map((name) => join(folder, name));
let agreeing = 0;
for (const job of jobs) {
  const flags = [...job, '-filetype=obj', '-o'];
  const runs = [
    spawnSync('llvm-mc-22', [...flags, theirs], { timeout: 5000, stdio: 'inherit' }),
    spawnSync(process.execPath, ['dist/bin/gfxisa.cjs', 'mc', ...flags, ours], { stdio: 'inherit' }),
  ];
  const failed = runs.some(({ status }) => status !== 0);
  const found = failed ? ['it is not assembled'] : differences(summarizeObject(ours), summarizeObject(theirs));
  if (found.length === 0) agreeing++;
  else console.log(`${job.join(' ')}\n  ${found.join('\n  ')}`);
}
rmSync(folder, { recursive: true });
console.log(`${agreeing} of ${jobs.length} objects agree with llvm-mc`);
process.exitCode = agreeing === jobs.length ? 0 : 1;
