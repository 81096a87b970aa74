// Lays out the inputs from Debian's packages. Each is made when it is first needed, and kept for later runs.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gfxisa, run } from './measure.ts';

const FOLDER = process.env.GFXISA_BENCH ?? join(tmpdir(), 'gfxisa-bench');

/** The package that brings each program. */
const TOOLS = {
  '/usr/bin/llvm-objdump-22': 'llvm-22',
  '/usr/bin/clang-offload-bundler-22': 'clang-tools-22',
  '/usr/bin/clang-22': 'clang-22',
  '/usr/bin/chromium': 'chromium',
  '/usr/bin/time': 'time',
};

export function installTools(): void {
  const missing = Object.entries(TOOLS).flatMap(([program, name]) => (existsSync(program) ? [] : name));
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0) throw new Error(`first run: sudo apt-get install ${missing.join(' ')}`);
  run(['apt-get', 'update']);
  run(['apt-get', 'install', '--yes', ...missing]);
}

export function made(name: string, make: (path: string) => void): string {
  const path = join(FOLDER, name);
  if (!existsSync(path)) {
    console.error(`making ${path}`);
    const unfinished = `${path}.unfinished`;
    rmSync(unfinished, { recursive: true, force: true });
    mkdirSync(dirname(path), { recursive: true });
    make(unfinished);
    renameSync(unfinished, path);
  }
  return path;
}

/** A file out of a package, which is unpacked and not installed. */
function packagedFile(packageName: string, name: RegExp): string {
  const folder = made(packageName, (path) => {
    mkdirSync(path);
    run(['apt-get', 'download', packageName], false, path);
    const archive = join(path, readdirSync(path)[0]);
    run(['dpkg', '--extract', archive, path]);
    rmSync(archive);
  });
  const file = readdirSync(folder, { recursive: true, withFileTypes: true }).find(
    (entry) => entry.isFile() && name.test(entry.name),
  );
  if (!file) throw new Error(`${packageName} has no file like ${name}`);
  return join(file.parentPath, file.name);
}

export function library(name: 'rocrand' | 'rocsparse'): string {
  return packagedFile({ rocrand: 'librocrand1', rocsparse: 'librocsparse0' }[name], /\.so\b/);
}

/** In file order. */
export function objectsOf(name: 'rocrand' | 'rocsparse', target: string): string[] {
  const folder = made(`${name}-${target}`, (path) =>
    run(gfxisa('extract', library(name), '--mcpu', target, '-o', path)),
  );
  return readdirSync(folder)
    .sort()
    .map((file) => join(folder, file));
}

/** About 47,000 instructions. */
export function smallObject(target: string): string {
  return objectsOf('rocrand', target)[0];
}

/** About 400,000 instructions. */
export function largeObject(target: string): string {
  return objectsOf('rocsparse', target)[44];
}

/** Debian's ROCm libraries have no code for RDNA 3 and 4. `s` gives the compiler's assembly text. */
export function libclc(target: string, type: 'o' | 's'): string {
  return made(`libclc-${target}.${type}`, (path) => {
    const bitcode = packagedFile('libclc-22', /^amdgcn-amd-amdhsa\.bc$/);
    const format = `-filetype=${type === 'o' ? 'obj' : 'asm'}`;
    run(['llc-22', '-mtriple=amdgcn-amd-amdhsa', `-mcpu=${target}`, format, bitcode, '-o', path]);
  });
}

/** The compiler's assembly text for 300 small kernels. */
export function smallKernels(target: string): string {
  return made(`small-kernels-${target}.s`, (path) => {
    const flags = ['--target=amdgcn-amd-amdhsa', `-mcpu=${target}`, '-nogpulib', '-O2', '-S'];
    run(['clang-22', ...flags, `${import.meta.dirname}/small-kernels.cl`, '-o', path]);
  });
}

/** Writes a bundle of one object, compressed with zstd. */
export function bundleOf(object: string, target: string, path: string): void {
  const targets = `--targets=host-x86_64-unknown-linux-gnu-,hipv4-amdgcn-amd-amdhsa--${target}`;
  const inputs = ['/dev/null', object].map((input) => `--input=${input}`);
  run(['clang-offload-bundler-22', '--type=o', '--compress', targets, ...inputs, `--output=${path}`]);
}

export function compressedBundle(target: string): string {
  return made(`compressed-${target}.hipfb`, (path) => bundleOf(largeObject(target), target, path));
}

/** AMD's file in `$GFXISA_XML` if that is set, and otherwise our own export in AMD's schema. */
export function specification(target: string): string {
  const exported = (path: string): void =>
    writeFileSync(path, run(gfxisa('spec', 'export', target), true).stdout, 'latin1');
  return process.env.GFXISA_XML ?? made(`${target}.xml`, exported);
}

/** A place for output that is not looked at. */
export function scratch(name: string): string {
  mkdirSync(FOLDER, { recursive: true });
  return join(FOLDER, `scratch-${name}`);
}

/** The instructions of an object, one to a line: their text, or their bytes. */
export function instructionLines(object: string, form: 'text' | 'bytes'): string {
  const listing = run(['llvm-objdump-22', '-d', object], true).stdout;
  const lines: string[] = [];
  for (const [, text, words] of listing.matchAll(/^\t(\S.*?) *\/\/ \w+:((?: [\dA-F]{8})+)/gm)) {
    // A word of zeros is padding.
    if (words === ' 00000000') continue;
    lines.push(form === 'text' ? text : words.replace(/ (..)(..)(..)(..)/g, '0x$4 0x$3 0x$2 0x$1 '));
  }
  return `${lines.join('\n')}\n`;
}

export function mcInput(target: string, form: 'text' | 'bytes'): string {
  return made(`mc-${target}-${form}.txt`, (path) => writeFileSync(path, instructionLines(largeObject(target), form)));
}

/** The small object's instructions as source. */
export function smallSource(target: string): string {
  return made(`small-${target}.s`, (path) => writeFileSync(path, instructionLines(smallObject(target), 'text')));
}

/** The symbol of the large object's first kernel. */
export function kernelName(target: string): string {
  return JSON.parse(run(gfxisa('kernels', largeObject(target), '--top', '1', '--json'), true).stdout)[0].name;
}
