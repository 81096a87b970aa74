// Opens the syntax site in Chromium: no link may be dead, no script may fail, and the search and the panel must work.
// Usage: tsx tools/ci/reference-site.ts CHROMIUM SITE_FOLDER [SCREENSHOT_FOLDER]
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const [executablePath, site, screenshots] = process.argv.slice(2);

const files = readdirSync(site).filter((name) => name.endsWith('.html'));
let links = 0;
for (const file of files) {
  const html = readFileSync(join(site, file), 'utf8');
  const ids = Array.from(html.matchAll(/ id="([^"]+)"/g), ([, id]) => id);
  const places = new Set(ids);
  assert.equal(places.size, ids.length, `${file} repeats an id`);
  for (const [, href] of html.matchAll(/<a [^>]*href="([^"]+)"/g)) {
    assert.ok(
      href.startsWith('#') ? places.has(href.slice(1)) : existsSync(join(site, href)),
      `${file}: ${href} is dead`,
    );
    links++;
  }
}

const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ viewport: { width: 1400, height: 850 } });
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const shoot = async (name: string): Promise<unknown> =>
    screenshots && page.screenshot({ path: join(screenshots, `${name}.png`) });
  await page.goto(pathToFileURL(join(site, 'index.html')).href);
  await shoot('index');
  await page.locator('td a').last().click();
  await page.waitForLoadState();
  await shoot('page');

  await page.fill('#search', 'population count');
  const shown = page.locator('.listing tr:not([hidden])');
  assert.match((await shown.allTextContents()).join('\n'), /v_bcnt_u32_b32/);
  assert.ok((await shown.count()) < 20, 'the search leaves too many rows');
  await shown.last().locator('a').nth(1).click();
  assert.match(await page.innerText('#panel'), /Registers/);
  await shoot('search');
  await page.keyboard.press('Escape');
  assert.ok(await page.isHidden('#panel'));
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
console.log(`${files.length} pages, ${links} links, none dead`);
