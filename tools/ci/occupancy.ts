// Compiles kernels that vary in registers, LDS and workgroup size, and compares their occupancy with clang's own figure.
//   tsx tools/ci/occupancy.ts [PROCESSOR…]
import { execFileSync, spawnSync } from 'node:child_process';
import manifest from '../../package.json' with { type: 'json' };
import type { KernelRow } from '../../src/analysis/kernels/rows.ts';
import { PROCESSORS, type Processor } from '../../src/model/processors.ts';

const KERNELS_EACH = 12;
const SIZES = [32, 64, 96, 128, 192, 256, 320, 512, 768, 1024];
/** LLVM has dropped these. */
const WITHDRAWN = ['gfx940', 'gfx941'];

let seed = 1;
function below(limit: number): number {
  seed = (seed * 48271) % 0x7fffffff;
  return seed % limit;
}

function kernelText(index: number, { limits }: Processor): string {
  const size = SIZES[below(SIZES.length)];
  const most = size > 512 ? 60 : size > 256 ? 120 : 250;
  const [usesSgprs, usesLds] = [index % 2 === 1, index % 4 >= 2];
  const registers = [`v${below(index % 3 === 0 ? most : 8)}`, `s${usesSgprs ? 30 + below(size > 512 ? 45 : 55) : 10}`];
  if (limits.agprs > 0 && below(2)) registers.push(`a${below(most / 2)}`);
  const lds = usesLds ? `volatile local char lds[${1 + below(limits.lds >> below(5))}]; lds[at] = 0;` : '';
  const attribute = below(3) ? `amdgpu_flat_work_group_size(1, ${size})` : `reqd_work_group_size(${size}, 1, 1)`;
  const clobbers = registers.map((name) => `"${name}"`).join(', ');
  return `kernel __attribute__((${attribute})) void k${index}(int at) { ${lds} __asm volatile("" ::: ${clobbers}); }\n`;
}

const names = process.argv.slice(2);
const chosen = PROCESSORS.filter(({ name }) => (names.length > 0 ? names.includes(name) : !WITHDRAWN.includes(name)));
let [total, wrong] = [0, 0];
for (const processor of chosen) {
  for (const flags of processor.waveSizes.length > 1 ? [[], ['-mwavefrontsize64', '-mcumode']] : [[]]) {
    const input = Array.from({ length: KERNELS_EACH }, (_, index) => kernelText(index, processor)).join('');
    const target = ['-target', 'amdgcn-amd-amdhsa', `-mcpu=${processor.name}`, ...flags];
    const args = ['-x', 'cl', ...target, '-nogpulib', '-cl-no-stdinc', '-O1', '-w', '-c', '-o', '-', '-'];
    const { stdout: object, stderr } = spawnSync('clang-22', [...args, '-Rpass-analysis=kernel-resource-usage'], {
      input,
    });
    if (object.length === 0) throw new Error(`clang fails with ${target.join(' ')}: ${stderr}`);
    const figures = String(stderr).matchAll(/Function Name: (k\d+).*?Occupancy \[waves\/SIMD\]: (\d+)/gs);
    const expected = new Map(Array.from(figures, ([, name, waves]) => [name, Number(waves)]));
    const table = execFileSync(process.execPath, [manifest.bin.gfxisa, 'kernels', '-', '--json'], { input: object });
    for (const { name, occupancy } of JSON.parse(String(table)) as KernelRow[]) {
      total++;
      if (occupancy === expected.get(name)) continue;
      wrong++;
      console.log(`${target.slice(2).join(' ')} ${name}: ${occupancy}, and clang has ${expected.get(name)}`);
    }
  }
}
console.log(`${total - wrong} of ${total} kernels have clang's occupancy`);
process.exitCode = wrong > 0 || total === 0 ? 1 : 0;
