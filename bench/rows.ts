// What is timed, and beside what.
import { fileURLToPath } from 'node:url';
import {
  compressedBundle,
  kernelName,
  largeObject,
  libclc,
  library,
  mcInput,
  objectsOf,
  scratch,
  smallKernels,
  smallObject,
  smallSource,
  specification,
} from './inputs.ts';
import { type CommandLine, gfxisa, libraryCall } from './measure.ts';

export interface Contest {
  readonly ours: CommandLine;
  readonly theirs: CommandLine;
  /** What the other side is, if not LLVM. */
  readonly beside?: string;
  /** Whether both must print the same instructions. */
  readonly agree?: boolean;
  readonly rounds?: number;
}

const LIBRARY_TARGETS = ['gfx803', 'gfx908', 'gfx90a:xnack-', 'gfx1030'];
const ONE = ['gfx908'];
const TWO = ['gfx908', 'gfx1030'];

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const llvmObjdump = (...args: string[]): CommandLine => ['llvm-objdump-22', '-d', ...args];
const mcFlags = (target: string): string[] => ['-triple=amdgcn-amd-amdhsa', `-mcpu=${target}`];

function listing(...args: string[]): Contest {
  return { ours: gfxisa('objdump', '-d', ...args), theirs: llvmObjdump(...args), agree: true };
}

/** A job that LLVM lacks, beside its listing of the same file. */
function onFile(command: string, file: string, ...args: string[]): Contest {
  return { ours: gfxisa(command, file, ...args), theirs: llvmObjdump(file), rounds: 3 };
}

function mc(target: string, ...args: string[]): Contest {
  const all = [...mcFlags(target), ...args];
  return { ours: gfxisa('mc', ...all), theirs: ['llvm-mc-22', ...all], agree: true, rounds: 3 };
}

function assembling(target: string, source: string, ...symbols: string[]): Contest {
  const output = ['-o', scratch('object.o')];
  const defined = (flag: string): string[] => symbols.flatMap((symbol) => [flag, symbol]);
  return {
    ours: gfxisa('asm', source, '--mcpu', target, '-c', ...defined('-D'), ...output),
    theirs: ['llvm-mc-22', ...mcFlags(target), '-filetype=obj', source, ...defined('--defsym'), ...output],
    rounds: 3,
  };
}

function records(file: string, ...fields: string[]): Contest {
  return { ours: libraryCall('records', file, ...fields), theirs: llvmObjdump(file), rounds: 3 };
}

function diff(...targets: string[]): Contest {
  const builds = targets.map(largeObject);
  return { ours: gfxisa('diff', ...builds), theirs: llvmObjdump(...builds), rounds: 3 };
}

function startUp(...args: string[]): Contest {
  return { ours: gfxisa(...args), theirs: [process.execPath, '-e', '0'], beside: 'bare Node', rounds: 15 };
}

/** The targets of each row, and its contest. */
export const ROWS: Readonly<Record<string, readonly [readonly string[], (target: string) => Contest]>> = {
  'decode one word': [['gfx908', 'gfx1200'], (target) => startUp('decode', 'BF800000', '--mcpu', target)],
  'decode one word with XML': [ONE, (target) => startUp('decode', 'BF800000', '--spec', specification(target))],
  'explain a name': [['all'], () => startUp('explain', 'v_cndmask_b32')],
  syntax: [['gfx1100'], (target) => ({ ...startUp('syntax', target), rounds: 3 })],
  'objdump, small object': [LIBRARY_TARGETS, (target) => listing(smallObject(target))],
  'objdump, large object': [LIBRARY_TARGETS, (target) => listing(largeObject(target))],
  'objdump, library': [
    LIBRARY_TARGETS,
    (target) => ({
      ours: gfxisa('objdump', '-d', `--mcpu=${target}`, library('rocsparse')),
      theirs: llvmObjdump(...objectsOf('rocsparse', target)),
      agree: true,
      rounds: 2,
    }),
  ],
  'objdump, libclc': [['gfx1100', 'gfx1200'], (target) => ({ ...listing(libclc(target, 'o')), rounds: 3 })],
  'objdump, compressed bundle': [
    ONE,
    (target) => ({ ...listing(largeObject(target)), ours: gfxisa('objdump', '-d', compressedBundle(target)) }),
  ],
  'objdump -l': [ONE, (target) => ({ ...listing('-l', largeObject(target)), rounds: 2 })],
  disasm: [TWO, (target) => onFile('disasm', largeObject(target))],
  'disasm --json': [ONE, (target) => onFile('disasm', largeObject(target), '--json')],
  'disasm --source': [TWO, (target) => onFile('disasm', largeObject(target), '--source')],
  'disasm --live': [ONE, (target) => onFile('disasm', largeObject(target), '--live')],
  'disasm --cfg': [ONE, (target) => onFile('disasm', largeObject(target), '--cfg')],
  'disasm --kernel, library': [
    ONE,
    (target) => ({
      ours: gfxisa('disasm', library('rocsparse'), '--mcpu', target, '--kernel', kernelName(target)),
      theirs: llvmObjdump(`--disassemble-symbols=${kernelName(target)}`, ...objectsOf('rocsparse', target)),
      rounds: 3,
    }),
  ],
  'asm, small': [TWO, (target) => ({ ...assembling(target, smallSource(target)), rounds: 5 })],
  'asm, small kernels': [['gfx1200'], (target) => ({ ...assembling(target, smallKernels(target)), rounds: 5 })],
  'asm, plain lines': [TWO, (target) => assembling(target, mcInput(target, 'text'))],
  'asm, compiler output': [['gfx1100'], (target) => ({ ...assembling(target, libclc(target, 's')), rounds: 2 })],
  'asm, macros': [ONE, (target) => assembling(target, beside('macro-heavy.s'), 'TILES=1000')],
  'mc -show-encoding': [TWO, (target) => mc(target, '-show-encoding', mcInput(target, 'text'))],
  'mc -disassemble': [TWO, (target) => mc(target, '-disassemble', mcInput(target, 'bytes'))],
  'kernels, library': [
    TWO,
    (target) => ({
      ours: gfxisa('kernels', library('rocsparse'), '--mcpu', target),
      theirs: ['llvm-readelf-22', '--notes', ...objectsOf('rocsparse', target)],
    }),
  ],
  'check, small object': [ONE, (target) => onFile('check', smallObject(target), '--quiet')],
  'check, large object': [TWO, (target) => onFile('check', largeObject(target), '--quiet')],
  'check, libclc': [['gfx1200'], (target) => onFile('check', libclc(target, 'o'), '--quiet')],
  'diff, similar builds': [['gfx90a'], (target) => diff(`${target}:xnack-`, `${target}:xnack+`)],
  'diff, two processors': [ONE, (target) => diff('gfx803', target)],
  'records, text': [ONE, (target) => records(largeObject(target), 'text')],
  'records, reads and writes': [ONE, (target) => records(largeObject(target), 'reads', 'writes')],
};
