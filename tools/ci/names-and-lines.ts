// Compares the demangled kernel names of any file with llvm-cxxfilt's, and `objdump -lrtC` of a code object with LLVM's.
//   tsx tools/ci/names-and-lines.ts FILE…
import { execFileSync } from 'node:child_process';
import { demangle } from 'gfxisa';
import { openFile } from 'gfxisa/node';
import manifest from '../../package.json' with { type: 'json' };

function run(program: string, args: readonly string[], input = ''): string {
  return execFileSync(program, args, { input, encoding: 'utf8', maxBuffer: 2 ** 29, stdio: 'pipe' });
}

const paths = process.argv.slice(2);
const faults: string[] = [];
const names = new Set<string>();
for (const path of paths) {
  const file = await openFile(path);
  for (const { functions } of file.codeObjects) for (const { name } of functions) names.add(name);
  file.close();
  if (!/\.c?o$/.test(path)) continue;
  const listing = run(process.execPath, [manifest.bin.gfxisa, 'objdump', '-lrtC', path]);
  if (listing !== run('llvm-objdump-22', ['-lrtC', path])) faults.push(`${path}: the listings differ`);
}
const expected = run('llvm-cxxfilt-22', [], [...names].join('\n')).split('\n');
for (const [index, name] of [...names].entries())
  if (demangle(name) !== expected[index]) faults.push(`${name}: differs`);
for (const fault of faults) console.log(fault);
console.log(`${faults.length} differences in ${names.size} names and ${paths.length} files`);
process.exitCode = faults.length > 0 || names.size === 0 ? 1 : 0;
