import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export type CommandLine = readonly [program: string, ...args: string[]];

class Measurement {
  readonly milliseconds: number;
  readonly megabytes: number;

  constructor(milliseconds: number, megabytes: number) {
    this.milliseconds = milliseconds;
    this.megabytes = megabytes;
  }

  toString(): string {
    return `${this.milliseconds.toFixed(0)} ms, ${this.megabytes.toFixed(0)} MB`;
  }
}

const CLI = fileURLToPath(new URL('../dist/bin/gfxisa.cjs', import.meta.url));
/** Extra certificates add tens of milliseconds to every start of Node. */
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

export function gfxisa(...args: string[]): CommandLine {
  return [process.execPath, CLI, ...args];
}

export function libraryCall(...args: string[]): CommandLine {
  return [process.execPath, fileURLToPath(new URL('calls.mjs', import.meta.url)), ...args];
}

/** Throws unless the command succeeds. Its output is dropped unless `keepsOutput`. */
export function run(
  [program, ...args]: CommandLine,
  keepsOutput = false,
  cwd?: string,
): { stdout: string; stderr: string } {
  const stdio = ['ignore', keepsOutput ? 'pipe' : 'ignore', 'pipe'] as const;
  const result = spawnSync(program, args, { cwd, env, stdio: [...stdio], encoding: 'latin1', maxBuffer: 2 ** 29 });
  // `diff` says with 1 that it found a difference.
  if (result.status !== 0 && !(result.status === 1 && args.includes('diff')))
    throw new Error(`${program} failed: ${result.error?.message ?? result.stderr.slice(0, 500)}`);
  return result;
}

/** The best time of each command over `rounds`, in which they take turns, and its peak memory in one more run. */
export function measure(rounds: number, ...commands: CommandLine[]): Measurement[] {
  const best = commands.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) {
      const start = performance.now();
      run(command);
      best[index] = Math.min(best[index], performance.now() - start);
    }
  }
  return commands.map((command, index) => {
    const kilobytes = run(['/usr/bin/time', '--format=%M', ...command])
      .stderr.trim()
      .split('\n')
      .at(-1);
    return new Measurement(best[index], Number(kilobytes) / 1024);
  });
}

/** A checksum of the instruction lines that a command prints. */
export function digest(command: CommandLine): string {
  return run(['bash', '-c', 'set -o pipefail; "$@" | grep -a "^\t" | cksum', '-', ...command], true).stdout;
}
