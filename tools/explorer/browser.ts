// Starts Chromium and `gfxisa view`, for the explorer's tests and its benchmark.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';

export const CLI: string = fileURLToPath(new URL('../../dist/bin/gfxisa.cjs', import.meta.url));

/** The page as a static file, with no server. */
export const STATIC_PAGE: string = new URL('../../dist/web/index.html', import.meta.url).href;

export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = folders.map((folder) => join(folder, 'chromium')).find(existsSync);
  if (!executablePath) throw new Error('chromium is not on the PATH');
  // Its own scroll bars stay, so that the layout is the one that users see.
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic'],
    ignoreDefaultArgs: ['--hide-scrollbars'],
  });
}

/** Runs `gfxisa view` for as long as `use` needs its URL. */
export async function withServer<Result>(
  args: readonly string[],
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const server = spawn(process.execPath, [CLI, 'view', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), once(server, 'exit')]);
    if (typeof url !== 'string') throw new Error(`gfxisa view ended with status ${url}`);
    return await use(url);
  } finally {
    server.kill();
  }
}

/** Answers the dialog that a button opens. */
export async function chooseFile(page: Page, buttonName: string, path: string): Promise<void> {
  await page.getByRole('button', { name: buttonName }).click();
  await page.locator('input[type=file]').setInputFiles(path);
}
