// Prints how the time and memory of every command and call grow when the input is ten times as large.
import { readFileSync, writeFileSync } from 'node:fs';
import { bundleOf, installTools, instructionLines, largeObject, made, scratch } from './inputs.ts';
import { type CommandLine, gfxisa, libraryCall, measure, run } from './measure.ts';

/** No other row uses it. */
const PROCESSOR = 'gfx906';
const TARGET = `${PROCESSOR}:xnack-`;
const MCPU = ['--mcpu', PROCESSOR];

/** The large object as source, with its kernels there several times under other names. */
function source(copies: number): string {
  return made(`growth-${copies}.s`, (path) => {
    const text = run(gfxisa('disasm', largeObject(TARGET), '--source'), true).stdout;
    const [code, head, kernels, tail] = text.split(/(\t\.section \.note,.*?kernels:\n)(.*?)(?=^amdhsa\.)(.*)/ms);
    const repeated = (part: string): string =>
      Array.from({ length: copies }, (_, copy) => part.replace(/\b_Z\w+|\.L\w+/g, `$&.${copy}`)).join('');
    writeFileSync(path, repeated(code) + head + repeated(kernels) + tail);
  });
}

function inputsOf(copies: number): Record<string, string> {
  const file = (name: string, make: (path: string) => unknown): string => made(`growth-${copies}-${name}`, make);
  const text = source(copies);
  const object = file('object.co', (path) => run(gfxisa('asm', text, '-o', path)));
  const edited = file('edited.co', (path) => {
    writeFileSync(scratch('edited.s'), readFileSync(text, 'latin1').replaceAll('\ts_endpgm', '\ts_nop 1\n$&'));
    run(gfxisa('asm', scratch('edited.s'), '-o', path));
  });
  const lines = file('lines.s', (path) => writeFileSync(path, instructionLines(object, 'text')));
  const bytes = file('bytes.txt', (path) => writeFileSync(path, instructionLines(object, 'bytes')));
  const raw = file('raw.bin', (path) =>
    run(['llvm-objcopy-22', '--dump-section', `.text=${path}`, object, '/dev/null']),
  );
  const bundle = file('bundle.hipfb', (path) => bundleOf(object, TARGET, path));
  return { text, object, edited, lines, bytes, raw, bundle };
}

function jobsOf(copies: number): Record<string, CommandLine> {
  const { text, object, edited, lines, bytes, raw, bundle } = inputsOf(copies);
  const output = ['-o', scratch('output')];
  const mc = ['mc', '-triple=amdgcn-amd-amdhsa', `-mcpu=${PROCESSOR}`];
  const macros = `${import.meta.dirname}/macro-heavy.s`;
  const onObject = (...jobs: string[]): [string, CommandLine][] =>
    jobs.map((job) => [job, gfxisa(...job.split(' '), object)]);
  const calls = [
    ['records', object, 'text', 'reads', 'writes', 'operands'],
    ['decode', raw, PROCESSOR],
    ['encode', lines, PROCESSOR],
    ['IsaDecoder', raw, PROCESSOR],
    ['assemble', text],
    ['pack', bundle, edited],
    ['diff', object, edited],
    ...['disassembleToSource', 'check', 'resources', 'details', 'pressure', 'flow'].map((call) => [call, object]),
  ];
  return {
    ...Object.fromEntries(onObject('objdump -d', 'objdump -dC --symbolize-operands', 'disasm', 'disasm --json')),
    ...Object.fromEntries(onObject('disasm --source', 'disasm --live', 'disasm --cfg', 'disasm --kernel csrmmtt')),
    ...Object.fromEntries(onObject('kernels', 'kernels --details', 'check --quiet')),
    'disasm --raw': gfxisa('disasm', raw, '--raw', ...MCPU),
    'disasm, compressed bundle': gfxisa('disasm', bundle),
    'disasm --lines, source': gfxisa('disasm', text, '--lines'),
    'check, source': gfxisa('check', text, '--quiet'),
    decode: gfxisa('decode', '--file', raw, '--raw', ...MCPU),
    diff: gfxisa('diff', object, edited),
    asm: gfxisa('asm', text, ...output),
    'asm, macros': gfxisa('asm', macros, '--mcpu', 'gfx90a', '-c', '-D', `TILES=${1000 * copies}`, ...output),
    'mc -show-encoding': gfxisa(...mc, '-show-encoding', lines),
    'mc -disassemble': gfxisa(...mc, '-disassemble', bytes),
    extract: gfxisa('extract', bundle, '-o', scratch('folder')),
    pack: gfxisa('pack', bundle, edited, ...output),
    ...Object.fromEntries(calls.map((call) => [`${call[0]}()`, libraryCall(...call)])),
  };
}

installTools();
const wanted = new RegExp(process.argv[2] ?? '');
const [usual, tenfold] = [jobsOf(1), jobsOf(10)];
console.log('| job | usual | ten times | time | memory |\n|---|---|---|---|---|');
for (const job of Object.keys(usual).filter((each) => wanted.test(each))) {
  const [small, large] = measure(1, usual[job], tenfold[job]);
  const factors = [large.milliseconds / small.milliseconds, large.megabytes / small.megabytes];
  console.log(`| ${job} | ${small} | ${large} | ${factors.map((factor) => `${factor.toFixed(1)}x`).join(' | ')} |`);
}
