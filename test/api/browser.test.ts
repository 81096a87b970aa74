import { statSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { compressBundle } from '../support/container-builders.ts';
import { BUNDLE } from '../support/programs.ts';

/** Bundles a page's script as its author would, and runs it with a browser's globals only, and without eval. */
async function runInPage(script: string, globals: object = {}): Promise<{ result: unknown; tables: string[] }> {
  const { outputFiles, metafile } = await build({
    stdin: { contents: script, resolveDir: '.' },
    bundle: true,
    platform: 'browser',
    // Its mapping of `gfxisa` to the source is for type checking.
    tsconfigRaw: {},
    logLevel: 'error',
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(Object.values(metafile.outputs)[0].inputs);
  const tables = inputs.flatMap((path) => /table-(.*)\.js$/.exec(path)?.[1] ?? []);
  const result = await new Promise((done) => {
    const page = { TextDecoder, TextEncoder, done, ...globals };
    runInNewContext(outputFiles[0].text, page, { contextCodeGeneration: { strings: false } });
  });
  return { result, tables };
}

it('holds only the target that is imported', async () => {
  const page = await runInPage(`
    import { target } from 'gfxisa';
    import 'gfxisa/targets/gfx908';
    done(target('gfx908').decode(target('gfx908').encode('v_mov_b32 v0, 1.0'))[0].text);`);
  expect(page).toEqual({ result: 'v_mov_b32_e32 v0, 1.0', tables: ['gfx908'] });
});

it('decodes one target in half the bytes of its unpacked table, with nothing for the bundler to warn of', async () => {
  const contents = `
    import { decode } from 'gfxisa';
    import 'gfxisa/targets/gfx908';
    console.log(decode('gfx908', [0xbf810000])[0].text);`;
  const options = { bundle: true, minify: true, tsconfigRaw: {}, write: false } as const;
  const { outputFiles, warnings } = await build({ ...options, stdin: { contents, resolveDir: '.' } });
  const [page] = outputFiles;
  expect(warnings).toEqual([]);
  expect(page.contents.length).toBeLessThan(0.5 * statSync('dist/tables/gfx908.bin').size);
  // A text from each of the assembler, the readers of YAML, XML and bundles, the descriptions and `spec`.
  const marks = [
    '.endm',
    'tag:yaml.org',
    'CDATA',
    '__CLANG_OFFLOAD_BUNDLE__',
    'fused multiply-add',
    'functionalGroups',
  ];
  expect(marks.filter((mark) => page.text.includes(mark))).toEqual([]);
});

it('names the import of a target that is missing', async () => {
  const page = await runInPage(`
    import { target } from 'gfxisa';
    try { target('gfx1030'); } catch (error) { done(error.message); }`);
  expect(page).toEqual({ result: expect.stringContaining('gfxisa/targets/gfx1030'), tables: [] });
});

it('loads tables for loadTarget and open', async () => {
  const { result } = await runInPage(
    `import { loadTarget, open } from 'gfxisa';
    Promise.all([loadTarget('gfx803'), open(bundle)]).then(([gfx803, { codeObjects }]) =>
      [gfx803.decode([0xbf800000]), ...codeObjects.map((object) => [...object.instructions()])]
        .map(([first]) => first.mnemonic).join(' ')).then(done, done);`,
    { bundle: compressBundle(BUNDLE, 2, 'zlib') },
  );
  expect(result).toBe('s_nop s_endpgm v_cmp_lt_f32');
});

describe('descriptions', () => {
  const decode = `
    import { loadDescriptions, target } from 'gfxisa';
    import 'gfxisa/targets/gfx1100';
    const gfx1100 = target('gfx1100');
    const [both] = gfx1100.decode(gfx1100.encode('v_dual_fmac_f32 v0, v1, v2 :: v_dual_sub_f32 v3, v4, v5'));`;

  it('are an error that names the import, but null in JSON, until they are loaded', async () => {
    const { result } = await runInPage(`${decode}
      const { description, pair } = JSON.parse(JSON.stringify(both));
      try { both.description; } catch (error) { done([description, pair.description, error.message]); }`);
    expect(result).toEqual([null, null, expect.stringContaining('gfxisa/descriptions')]);
  });

  it.each([
    `import 'gfxisa/descriptions'; done([both.description, both.pair.formula]);`,
    'loadDescriptions().then(() => done([both.description, both.pair.formula]));',
  ])('are there after %s', async (script) => {
    const { result } = await runInPage(decode + script);
    expect(result).toEqual([expect.stringContaining('Multiplies'), 'vdst = src0 - src1']);
  });
});
