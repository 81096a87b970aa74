// Renews the picture of the explorer in the manual. It needs the full build.
import { launchChromium, STATIC_PAGE } from './browser.ts';

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1380, height: 820 } });
await page.goto(STATIC_PAGE);
await page.getByRole('button', { name: 'Open the example' }).click();
await page.getByRole('option', { name: 'matmul<float' }).click();
await page.locator('.function[aria-busy=false]').waitFor();
await page.getByLabel('Find in the code').fill('ds_read2_b32');
await page.getByLabel('Find in the code').press('Escape');
await page.locator('.bit').first().waitFor();
await page.getByLabel('Find in the code').clear();
await page.getByLabel('Find in the code').blur();
await page.screenshot({ path: 'docs/explorer.png' });
await browser.close();
