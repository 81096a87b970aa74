// Prints a Markdown table of whole processes beside LLVM 22. Its argument is a pattern that selects rows.
import { fileURLToPath } from 'node:url';
import { installTools, largeObject, libclcObject, library, mcInput, objectsOf, smallObject } from './inputs.ts';
import { type CommandLine, digest, gfxisa, measure } from './measure.ts';

interface Contest {
  readonly ours: CommandLine;
  readonly theirs: CommandLine;
  /** What the other side is, if not LLVM. */
  readonly beside?: string;
  /** Whether both must print the same instructions. */
  readonly agree?: boolean;
  readonly rounds?: number;
}

const LIBRARY_TARGETS = ['gfx803', 'gfx908', 'gfx90a:xnack-', 'gfx1030'];
const RECORDS = fileURLToPath(new URL('records.mjs', import.meta.url));

const llvmObjdump = (...files: string[]): CommandLine => ['llvm-objdump-22', '-d', ...files];

function listing(file: string): Contest {
  return { ours: gfxisa('objdump', '-d', file), theirs: llvmObjdump(file), agree: true };
}

function withLabels(...args: string[]): Contest {
  return { ours: gfxisa('disasm', ...args), theirs: gfxisa('objdump', '-d', ...args), beside: 'gfxisa objdump' };
}

function mc(target: string, ...args: string[]): Contest {
  const all = ['-triple=amdgcn-amd-amdhsa', `-mcpu=${target}`, ...args];
  return { ours: gfxisa('mc', ...all), theirs: ['llvm-mc-22', ...all], agree: true, rounds: 3 };
}

function records(file: string, ...fields: string[]): Contest {
  return { ours: [process.execPath, RECORDS, file, ...fields], theirs: llvmObjdump(file), rounds: 3 };
}

/** The targets of each row, and its contest. */
const ROWS: Readonly<Record<string, readonly [readonly string[], (target: string) => Contest]>> = {
  'start-up': [
    ['gfx908', 'gfx1200'],
    (target) => ({
      ours: gfxisa('decode', 'BF800000', '--mcpu', target),
      theirs: [process.execPath, '-e', '0'],
      beside: 'bare Node',
      rounds: 15,
    }),
  ],
  'small object': [LIBRARY_TARGETS, (target) => listing(smallObject(target))],
  'large object': [LIBRARY_TARGETS, (target) => listing(largeObject(target))],
  library: [
    LIBRARY_TARGETS,
    (target) => ({
      ours: gfxisa('objdump', '-d', `--mcpu=${target}`, library('rocsparse')),
      theirs: llvmObjdump(...objectsOf('rocsparse', target)),
      agree: true,
      rounds: 2,
    }),
  ],
  libclc: [['gfx1100', 'gfx1200'], (target) => ({ ...listing(libclcObject(target)), rounds: 3 })],
  'disasm, large object': [['gfx908', 'gfx1030'], (target) => withLabels(largeObject(target))],
  'disasm, library': [['gfx908', 'gfx1030'], (target) => withLabels(library('rocsparse'), `--mcpu=${target}`)],
  'mc, assemble': [['gfx908', 'gfx1030'], (target) => mc(target, '-show-encoding', mcInput(target, 'text'))],
  'mc, disassemble': [['gfx908', 'gfx1030'], (target) => mc(target, '-disassemble', mcInput(target, 'bytes'))],
  'records, text': [['gfx908'], (target) => records(largeObject(target), 'text')],
  'records, reads and writes': [['gfx908'], (target) => records(largeObject(target), 'reads', 'writes')],
};

installTools();
const wanted = new RegExp(process.argv[2] ?? '');
console.log('| job | target | gfxisa | beside | speed-up |\n|---|---|---|---|---|');
for (const [job, [targets, contestFor]] of Object.entries(ROWS)) {
  for (const target of targets.filter((each) => wanted.test(`${job} ${each}`))) {
    const { ours, theirs, beside = 'LLVM', agree, rounds = 5 } = contestFor(target);
    const differs = agree && digest(ours) !== digest(theirs);
    if (differs) process.exitCode = 1;
    const results = measure(rounds, ours, theirs);
    const [own, other] = results.map((each) => `${each.milliseconds.toFixed(0)} ms, ${each.megabytes.toFixed(0)} MB`);
    const ratio = `${(results[1].milliseconds / results[0].milliseconds).toFixed(2)}x`;
    console.log(`| ${job} | ${target} | ${own} | ${beside}: ${other} | ${ratio}${differs ? ', OUTPUT DIFFERS' : ''} |`);
  }
}
