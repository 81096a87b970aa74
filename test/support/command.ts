import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

export const CLI = resolve(manifest.bin.gfxisa);
export const EXAMPLE = readFileSync('examples/saxpy.co');

/** The working folder of the commands of one test file. */
export let scratch: string;

export function newScratch(): string {
  scratch = mkdtempSync(join(tmpdir(), 'gfxisa-test-'));
  return scratch;
}

/** Writes a file into the working folder, and returns its name. */
export function save(name: string, contents: Uint8Array | string): string {
  writeFileSync(join(scratch, name), contents);
  return name;
}

/** Runs the built command. `line` is split at spaces. */
export function gfxisa(line: string, input: Uint8Array | string = '') {
  const args = line.split(' ').filter(Boolean);
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd: scratch,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  return { status, stdout, stderr };
}

/** The lines of a listing that are not empty, with single spaces. */
export function linesOf(listing: string): string[] {
  return listing
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}

/** As `linesOf`, without comments. */
export function textsOf(listing: string): string[] {
  return linesOf(listing.replace(/\/\/.*/g, ''));
}
