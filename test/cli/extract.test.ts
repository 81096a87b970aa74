import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { gfxisa, save, scratch } from '../support/command.ts';
import { BITCODE, buildBundle, compressBundle, hipId } from '../support/container-builders.ts';
import { BUNDLE, GFX908, GFX1030 } from '../support/programs.ts';

const contentsOf = (folder: string) =>
  readdirSync(join(scratch, folder)).map((name) => [name, new Uint8Array(readFileSync(join(scratch, folder, name)))]);

it.each(['zlib', 'zstd'] as const)('extracts the objects of a %s bundle, in file order', (method) => {
  expect(gfxisa(`extract - -o ${method}`, compressBundle(BUNDLE, 3, method)).status).toBe(0);
  expect(contentsOf(method)).toEqual([
    ['00000-gfx908.co', GFX908],
    ['00001-gfx1030.co', GFX1030],
  ]);
});

it('keeps the numbers when it selects', () => {
  expect(gfxisa('extract - -o some --mcpu rdna2', BUNDLE).stdout).toBe(`${join('some', '00001-gfx1030.co')}\n`);
});

it('keeps a name from the file inside the folder', () => {
  gfxisa('extract - -o inside', buildBundle({ [hipId('gfx/../../x')]: BITCODE }));
  expect(contentsOf('inside')).toEqual([['00000-gfx_.._.._x.bc', BITCODE]]);
});

it("extracts beside the input, under LLVM's names, for objdump --offloading", () => {
  const name = 'app.0.hipv4-amdgcn-amd-amdhsa--gfx908';
  const { stdout } = gfxisa(`objdump --offloading --mcpu=gfx908 ${save('app', BUNDLE)}`);
  expect(stdout).toBe(`Extracting offload bundle: ${name}\n`);
  expect(new Uint8Array(readFileSync(join(scratch, name)))).toEqual(GFX908);
});
