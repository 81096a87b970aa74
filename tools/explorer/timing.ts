// How long the explorer takes to show a file. For the benchmark.
import { chooseFile, launchChromium, STATIC_PAGE, withServer } from './browser.ts';

/** In milliseconds. */
export interface ExplorerTimes {
  /** Until the first kernel's instructions are on screen. */
  readonly firstKernel: number;
  /** Until the table holds every kernel of the first target. */
  readonly kernelTable: number;
  /** What the page says that it holds: `6 kernels`. */
  readonly count: string;
}

const MARKS = { firstKernel: '.listing [role=option]', kernelTable: '.kernels .table[aria-busy=false]' };

/** Runs in the page, and notes when the file is chosen and when the frame that holds each mark has been drawn. */
const WATCHER = `
  window.times = { start: 0 };
  addEventListener('change', () => (times.start = performance.now()), true);
  window.shown = Promise.all(Object.entries(${JSON.stringify(MARKS)}).map(([name, selector]) => new Promise((resolve) => {
    const look = () => document.querySelector(selector)
      ? requestAnimationFrame(() => setTimeout(() => resolve((times[name] = performance.now() - times.start))))
      : setTimeout(look, 10);
    look();
  }))).then(() => times);`;

/**
 * Each round has a fresh page, and the best times count. `served` is `gfxisa view FILE`, timed from the request for the
 * page. `chosen` is the static page, timed from the choice of the file. Both need the full build.
 */
export async function timeExplorer(path: string, how: 'served' | 'chosen', rounds = 3): Promise<ExplorerTimes> {
  const browser = await launchChromium();
  async function timeAt(url: string): Promise<ExplorerTimes> {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(WATCHER);
    await page.goto(url);
    if (how === 'chosen') await chooseFile(page, 'Choose a file', path);
    const times: ExplorerTimes = await page.evaluate('shown');
    const count = await page.locator('.kernels .count').innerText();
    await page.close();
    return { ...times, count };
  }
  try {
    const all: ExplorerTimes[] = [];
    while (all.length < rounds) all.push(await (how === 'served' ? withServer([path], timeAt) : timeAt(STATIC_PAGE)));
    const best = (name: keyof typeof MARKS): number => Math.min(...all.map((times) => times[name]));
    return { firstKernel: best('firstKernel'), kernelTable: best('kernelTable'), count: all[0].count };
  } finally {
    await browser.close();
  }
}
