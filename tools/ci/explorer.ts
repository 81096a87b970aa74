// Tests the built explorer in Chromium, served and as a static file. It needs the full build.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Locator, Page } from 'playwright-core';
import { buildBundle, compressBundle, hipId } from '../../test/support/container-builders.ts';
import { CLI, chooseFile, launchChromium, STATIC_PAGE, withServer } from '../explorer/browser.ts';

const BUNDLE = 'examples/kernels.hipfb';
const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';

const scratch = mkdtempSync(join(tmpdir(), 'gfxisa-explorer-'));
const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

const gfxisa = (...args: string[]): string => execFileSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });

function save(name: string, contents: Uint8Array | string): string {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** A code object with one kernel. */
function kernelFile(name: string, code: string): string {
  const source = `.text\n.globl "${name}"\n.type "${name}", @function\n"${name}":\n${code}\n.size "${name}", . - "${name}"
    .rodata\n.p2align 6\n.amdhsa_kernel "${name}"\n.amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel`;
  const path = join(scratch, 'kernel.co');
  gfxisa('asm', save('kernel.s', source), '--mcpu', 'gfx900', '-o', path);
  return path;
}

/** Fails on any message in the console, which is also where the policy reports, and on any request to another origin. */
async function visit(url: string, use: (page: Page) => Promise<void>): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const faults: string[] = [];
  page.setDefaultTimeout(20_000);
  page.on('console', (message) => faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('request', (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/** Waits until something visible holds a text. */
function shows(place: Locator, text: string | RegExp): Promise<void> {
  return place.filter({ hasText: text, visible: true }).first().waitFor();
}

const rowsOf = (page: Page, list: string): Locator =>
  page.getByRole('listbox', { name: list, exact: true }).getByRole('option');
const selectedIn = (page: Page, list: string): Locator => rowsOf(page, list).and(page.locator('[aria-selected=true]'));
const press = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();
const settled = (page: Page): Promise<void> => page.locator('.function[aria-busy=false]').waitFor();

test('a compressed bundle is served, and its table and listing are those of the commands', () =>
  withServer([BUNDLE, '--mcpu', 'mi300x'], (url) =>
    visit(url, async (page) => {
      await settled(page);
      const kernels: Record<string, unknown>[] = JSON.parse(gfxisa('kernels', BUNDLE, '--mcpu', 'gfx942', '--json'));
      const cells = (column: number): Promise<string[]> =>
        rowsOf(page, 'Kernels').locator(`> :nth-child(${column})`).allTextContents();
      assert.deepEqual(
        await cells(1),
        kernels.map(({ demangled }) => demangled),
      );
      assert.deepEqual(
        await cells(2),
        kernels.map(({ vgprs }) => String(vgprs)),
      );
      assert.deepEqual(
        await cells(10),
        kernels.map(({ occupancy }) => `${occupancy} / 8`),
      );

      await press(page, 'VGPRs');
      await shows(rowsOf(page, 'Kernels').first(), 'outer_product');
      await page.getByLabel('Search kernels').fill('MATMUL double');
      await shows(page.locator('.count'), '1 of 6 kernels');
      await rowsOf(page, 'Kernels').click();
      await shows(page.locator('.function-name'), 'matmul<double');
      await settled(page);
      const listed = gfxisa('disasm', BUNDLE, '--mcpu', 'gfx942', '--kernel', 'matmul<double').match(
        /(?<=^\t)\S.*?(?= +\/\/)/gm,
      );
      const drawn = await rowsOf(page, 'Instructions').locator('.text').allTextContents();
      assert.deepEqual(drawn.slice(0, 25), listed?.slice(0, 25));

      await page.getByLabel('Target').selectOption('gfx1100');
      await shows(rowsOf(page, 'Instructions'), 's_load_b');
      await shows(page.locator('.function-name'), 'matmul<double');
    }),
  ));

test('with no server, the example shows meanings, bits, uses, source, a graph and a finding', () =>
  visit(STATIC_PAGE, async (page) => {
    await press(page, 'Open the example');
    await shows(rowsOf(page, 'Instructions'), 'if (row >= rows) return;');
    assert.ok((await page.locator('.arrows path').count()) > 0);
    assert.ok((await page.locator('.live').allTextContents()).some((live) => Number(live) > 1));

    await page.locator('.listing .mnemonic', { hasText: 's_waitcnt' }).first().click();
    await shows(page.locator('.meaning'), 'Waits until');
    await shows(page.locator('.inspector tr'), /SIMM16\s*15:0/);
    await page.locator('.listing .vector').first().click();
    await shows(rowsOf(page, 'Uses'), 'v[0:1]');
    await press(page, 'Graph');
    await shows(page.locator('.block'), 'loop depth 1');
    await press(page, 'Listing');

    await rowsOf(page, 'Kernels').filter({ hasText: 'missing_wait' }).click();
    await shows(page.locator('.line.error'), 'global_load_dword');
    await press(page, /^Findings/);
    await rowsOf(page, 'Findings').click();
    await shows(selectedIn(page, 'Instructions'), 'v_mul_f32');
  }));

test('the keyboard alone picks a kernel, follows a branch and flips a bit', () =>
  withServer([BUNDLE, '--mcpu', 'gfx942'], (url) =>
    visit(url, async (page) => {
      const { keyboard } = page;
      await settled(page);
      await keyboard.type('/histo\n');
      await shows(page.locator('.function-name'), 'histogram');
      await settled(page);
      await keyboard.type('\n/s_cbranch');
      await shows(selectedIn(page, 'Instructions'), 's_cbranch');
      const label = await selectedIn(page, 'Instructions').locator('.label').innerText();
      await keyboard.press('Escape');
      await keyboard.press('Enter');
      await shows(selectedIn(page, 'Instructions'), `${label}:`);
      await keyboard.press('Backspace');
      await shows(page.locator('.inspected'), 's_cbranch');
      for (let stops = 0; stops < 12 && !(await page.locator('.bit:focus').count()); stops++)
        await keyboard.press('Tab');
      await keyboard.press('ArrowRight');
      await keyboard.press('Space');
      await page.locator('.bit.flipped:focus[data-bit="30"]').waitFor();
    }),
  ));

test('a listing of 400,000 lines draws only what is visible', () =>
  visit(STATIC_PAGE, async (page) => {
    const code = `.rept 10000\n1:\n${'v_add_f32 v0, v0, v0\n'.repeat(38)}s_cbranch_execz 1b\n.endr\ns_endpgm`;
    await chooseFile(page, 'Choose a file', kernelFile('long', code));
    await settled(page);
    await page.getByRole('listbox', { name: 'Instructions' }).press('End');
    await shows(selectedIn(page, 'Instructions'), 's_endpgm');
    await shows(page.locator('.inspected'), 's_endpgm');
    assert.equal(await selectedIn(page, 'Instructions').getAttribute('aria-posinset'), '400001');
    assert.ok((await rowsOf(page, 'Instructions').count()) < 100);
    await press(page, 'Graph');
    await shows(page.locator('.block'), 's_endpgm');
  }));

test('markup in the names of a symbol and a file stays text', () =>
  visit(STATIC_PAGE, async (page) => {
    const path = save(
      '<img src=x>.co',
      readFileSync(kernelFile(MARKUP, `s_nop 0\n"<b>":\ns_cbranch_scc0 "<b>"\ns_endpgm`)),
    );
    await chooseFile(page, 'Choose a file', path);
    await settled(page);
    for (const place of ['.table .name', '.function-name', '.full-name']) await shows(page.locator(place), MARKUP);
    await shows(page.locator('.file-name'), '<img src=x>.co');
    await shows(rowsOf(page, 'Instructions'), 's_cbranch_scc0 "<b>"');
    await press(page, 'Graph');
    await shows(page.locator('.block-title'), '<b>');
    assert.equal(await page.locator('main img, .name b').count(), 0);
  }));

test('a dropped file is opened, assembly too', () =>
  visit(`${STATIC_PAGE}#reference`, async (page) => {
    const text = JSON.stringify(readFileSync('examples/saxpy.s', 'utf8'));
    const dataTransfer = await page.evaluateHandle(
      `{ const data = new DataTransfer(); data.items.add(new File([${text}], 'saxpy.s')); data }`,
    );
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    await shows(rowsOf(page, 'Instructions'), 'v_fmac_f32_e32 v2, s8, v1');
  }));

test('a damaged file gets a message that says where, and another can follow', () =>
  visit(STATIC_PAGE, async (page) => {
    const bundle = readFileSync(BUNDLE);
    const cases: [Uint8Array | string, RegExp][] = [
      [readFileSync('examples/saxpy.co').subarray(0, 1000), /bad: .* at offset 0x\w+: .*cut or damaged/],
      [Buffer.from(bundle).fill(0xff, 40, 400), /zstd stream at offset/],
      ['', /the file is empty/],
      ['plain text', /not a code object/],
    ];
    for (const [contents, message] of cases) {
      await chooseFile(page, 'Open a file', save('bad', contents));
      await shows(page.getByRole('alert'), message);
    }
    await chooseFile(
      page,
      'Open a file',
      save('zlib', compressBundle(buildBundle({ [hipId('gfx942')]: readFileSync('examples/saxpy.co') }), 2, 'zlib')),
    );
    await shows(page.locator('.function-name'), 'saxpy');
    await chooseFile(page, 'Open a file', save('half', Buffer.concat([bundle, bundle.subarray(0, 500)])));
    await shows(page.locator('.problems'), 'cut or damaged');
    await shows(page.locator('.count'), '6 kernels');
  }));

test('the playground assembles, complains, completes and flips, and its link brings all back', async () => {
  let link = '';
  await visit(`${STATIC_PAGE}#playground`, async (page) => {
    const editor = page.getByRole('textbox', { name: 'Type assembly' });
    await shows(page.getByRole('status'), /^12 instructions · 60 bytes$/);
    await editor.fill('// é\nv_mov_b32 v0, 1.0\nv_mov_b23 v1, v0');
    await shows(rowsOf(page, 'Instructions'), '7E0002F2');
    await shows(page.locator('.complaint'), /Line 3.*v_mov_b32/);
    await shows(page.locator('.cm-lintRange-error'), /^v_mov_b23$/);
    await page.locator('.complaint .button').first().click();
    await shows(rowsOf(page, 'Instructions'), '7E020300');
    await editor.fill('ds_read_b32 v1, v0\nv_mov_b32 v2, v1');
    await shows(page.locator('.complaint'), /Line 2.*lgkmcnt\(0\)/);
    await editor.press('ControlOrMeta+a');
    await editor.pressSequentially('s_endp');
    await page.locator('.cm-completionLabel', { hasText: /^s_endpgm$/ }).click();
    await shows(rowsOf(page, 'Instructions'), 'BF810000');
    await page.getByLabel('Target').selectOption('gfx1100');
    await shows(rowsOf(page, 'Instructions'), 'BFB00000');

    await press(page, 'Words');
    await page.getByRole('textbox', { name: /^Paste words/ }).fill('BF800000 7E020300');
    await rowsOf(page, 'Instructions').filter({ hasText: 'v_mov_b32_e32 v1, v0' }).click();
    await press(page, 'Flip bit 18, in VDST');
    await shows(page.locator('.flip-result'), 'v_mov_b32_e32 v3, v0');
    await page.waitForURL(/flip=18/);
    link = page.url();
  });
  await visit(link, async (page) => {
    await shows(page.locator('.flip-result'), 'v_mov_b32_e32 v3, v0');
    assert.equal(await page.getByLabel('Target').inputValue(), 'gfx1100');
    await page.goto(`${STATIC_PAGE}#playground?target=none&asm.z=AAAA`);
    await shows(page.locator('.problems'), /is not known.*cannot be read/);
  });
});

test('the reference finds an instruction by its meaning, and leads to the playground', () =>
  visit(`${STATIC_PAGE}#reference`, async (page) => {
    await page.getByRole('searchbox').fill('population count');
    await rowsOf(page, 'Instructions and terms').filter({ hasText: 'v_bcnt_u32_b32' }).click();
    await shows(page.locator('article h2'), 'v_bcnt_u32_b32');
    await page.getByRole('link', { name: 'Try it' }).click();
    await shows(page.locator('.inspected'), 'v_bcnt_u32_b32');
  }));

test('the diff shows the kernels and instructions that changed', () =>
  visit(`${STATIC_PAGE}#diff`, async (page) => {
    await chooseFile(page, 'Choose the earlier file', BUNDLE);
    await chooseFile(page, 'Choose the later file', 'examples/kernels-unrolled.hipfb');
    await rowsOf(page, 'Changed kernels').filter({ hasText: 'matmul<float' }).first().click();
    await shows(page.locator('.line.added'), 'v_fmac_f32');
    assert.equal(await rowsOf(page, 'Changed kernels').filter({ hasText: 'missing_wait' }).count(), 0);
    await chooseFile(page, 'Choose the later file', BUNDLE);
    await shows(page.locator('.diff'), 'No kernel differs');
  }));
