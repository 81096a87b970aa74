// A full disk, a closed pipe, Ctrl-C and a shared cache lose nothing and leave nothing half written.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, vi } from 'vitest';
import { PipeContents } from '../../src/node/file-source.ts';
import { smallSpec } from '../spec/small-spec.ts';
import { buildCodeObject } from '../support/code-object-builder.ts';
import { CLI, gfxisa, save, scratch } from '../support/command.ts';
import { buildBundle, hipId } from '../support/container-builders.ts';
import { GFX908, NOP } from '../support/programs.ts';

vi.stubEnv('XDG_DATA_HOME', scratch);

const OLD = 'what was here before';
const LARGE = buildCodeObject({ processor: 'gfx908', functions: [{ name: 'f', words: Array(2000).fill(NOP) }] });
save('large.co', LARGE);
save('large.hipfb', buildBundle({ [hipId('gfx908')]: LARGE }));
save('nops.s', '.print "hello"\n.warning "careful"\n.rept 2000\ns_nop 0\n.endr\n');
save('tiny.xml', smallSpec());

function folderWithOld(folder: string, name: string) {
  mkdirSync(join(scratch, folder), { recursive: true });
  save(join(folder, name), OLD);
  return () =>
    readdirSync(join(scratch, folder)).map((each) => [each, readFileSync(join(scratch, folder, each), 'latin1')]);
}

const start = (line: string) => spawn(process.execPath, [CLI, ...line.split(' ')], { cwd: scratch });

/** A command, and the folder and name of what it writes. */
const WRITERS = [
  ['asm nops.s --mcpu gfx908 -o asm/old', 'asm', 'old'],
  ['mc nops.s -mcpu=gfx908 -o mc/old', 'mc', 'old'],
  ['pack large.hipfb large.co -o pack/old', 'pack', 'old'],
  ['extract large.hipfb -o extract', 'extract', '00000-gfx908.co'],
  ['syntax gfx600 -o syntax/old.txt', 'syntax', 'old.txt'],
  ['spec install tiny.xml', 'gfxisa/specs', 'amdgpu_isa_tiny1.xml'],
  ['spec export gfx600 -o export/old', 'export', 'old'],
];
const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'];

describe.skipIf(process.platform === 'win32')('with signals and limits', () => {
  it.each(WRITERS)('%s keeps the old file when there is no room for the new one', (line, folder, name) => {
    const contents = folderWithOld(folder, name);
    const script = `trap "" XFSZ; ulimit -f 1; exec "$0" "$1" ${line}`;
    const { status, stderr } = spawnSync('sh', ['-c', script, process.execPath, CLI], {
      cwd: scratch,
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${name}: file too large`)]);
    expect(contents()).toEqual([[name, OLD]]);
  });

  /** Runs a command that gets a signal just before its first call of a function of `node:fs`. */
  function signalled(line: string, signal: string, call: string) {
    const preload = `const fs = require('node:fs');
      const original = fs.${call};
      fs.${call} = (...args) => {
        if (args[0] !== 1 && args[0] !== 2) process.kill(process.pid, '${signal}');
        return original(...args);
      };`;
    const args = ['-r', `./${save('signal.cjs', preload)}`, CLI, ...line.split(' ')];
    return spawnSync(process.execPath, args, { cwd: scratch, encoding: 'utf8' });
  }

  it.each(WRITERS.map((writer, index) => [...writer, SIGNALS[index % SIGNALS.length]]))(
    '%s leaves only the old file when a signal comes as it writes',
    (line, folder, name, signal) => {
      const contents = folderWithOld(folder, name);
      const ending = signalled(line, signal, 'writeSync');
      expect([ending.signal, ending.stderr]).toEqual([signal, expect.not.stringContaining('error')]);
      expect(contents()).toEqual([[name, OLD]]);
    },
  );

  it.each(SIGNALS)('%s as the file takes its place still ends the command', (signal) => {
    const contents = folderWithOld('late', 'old');
    expect(signalled('pack large.hipfb large.co -o late/old', signal, 'renameSync').signal).toBe(signal);
    expect(contents()).toEqual([['old', readFileSync(join(scratch, 'large.hipfb'), 'latin1')]]);
  });

  it('a signal leaves nothing beside the file that objdump takes apart', () => {
    mkdirSync(join(scratch, 'beside'));
    const file = save('beside/large', buildBundle({ [hipId('gfx908')]: LARGE }));
    expect(signalled(`objdump --offloading ${file}`, 'SIGTERM', 'writeSync').signal).toBe('SIGTERM');
    expect(readdirSync(join(scratch, 'beside'))).toEqual(['large']);
  });

  it('a signal between two files stops before the second', () => {
    const pair = save('pair', buildBundle({ [hipId('gfx906')]: LARGE, [hipId('gfx908')]: LARGE }));
    expect(signalled(`extract ${pair} -o between`, 'SIGINT', 'renameSync').signal).toBe('SIGINT');
    expect(readdirSync(join(scratch, 'between'))).toHaveLength(1);
  });

  it.each([
    ['/dev/stdout', 1],
    ['/dev/stderr', 2],
    ['/dev/fd/3', 3],
  ])('-o %s appends where the shell does', (path, number) => {
    const contents = folderWithOld(`appended${number}`, 'old');
    const script = `exec "$0" "$1" pack large.hipfb large.co -o ${path} ${number}>> appended${number}/old`;
    spawnSync('sh', ['-c', script, process.execPath, CLI], { cwd: scratch });
    expect(contents()[0][1]).toMatch(new RegExp(`^${OLD}__CLANG`));
  });

  it('-o writes through a link, also to a file that is not there yet', () => {
    symlinkSync('linked', join(scratch, 'link'));
    gfxisa('pack large.hipfb large.co -o link');
    expect(readFileSync(join(scratch, 'linked'))).toEqual(readFileSync(join(scratch, 'large.hipfb')));
  });

  it('a text that no string can hold is refused', () => {
    truncateSync(join(scratch, save('huge.s', ' '.repeat(2000))), 600 << 20);
    expect(gfxisa('check huge.s').stderr).toContain('huge.s: a text may have 500 MB');
  });

  it('a replaced file keeps its mode, and may have the longest name', () => {
    const name = save('n'.repeat(255), OLD);
    chmodSync(join(scratch, name), 0o666);
    expect(gfxisa(`pack large.hipfb large.co -o ${name}`).status).toBe(0);
    expect(statSync(join(scratch, name)).mode & 0o777).toBe(0o666);
  });
});

it.each([
  ['pack large.hipfb large.co -o .', '.: is a folder, not a file'],
  ['extract large.hipfb -o large.co', 'large.co: is not a folder'],
])('%s says what is in the way', (line, message) => {
  expect(gfxisa(line)).toMatchObject({ status: 1, stderr: `gfxisa: error: ${message}\n` });
});

it('a pipe without end is refused', () => {
  const [contents, piece] = [new PipeContents('pipe'), new Uint8Array(2 ** 20)];
  expect(() => {
    for (let count = 0; count < 2048; count++) contents.add(piece);
  }).toThrow('pipe: a pipe may give up to 2 GiB');
});

describe('a closed pipe', () => {
  async function unheard(line: string) {
    const child = start(line);
    child.stdout.destroy();
    child.stderr.destroy();
    return (await once(child, 'exit'))[0];
  }

  it.each(['asm nops.s --mcpu gfx908', 'mc nops.s -mcpu=gfx908'])(
    'does not keep %s from writing its file',
    async (line) => {
      const contents = folderWithOld('piped', 'old');
      expect(await unheard(`${line} -o piped/old`)).toBe(0);
      expect(contents()[0][1].length).toBeGreaterThan(8000);
    },
  );

  it('does not stop extract', async () => {
    const count = 600;
    const entries = Array.from({ length: count }, (_, index) => [`${index}${hipId('gfx908')}`, GFX908]);
    const folder = 'f'.repeat(250);
    expect(await unheard(`extract ${save('many', buildBundle(Object.fromEntries(entries)))} -o ${folder}`)).toBe(0);
    expect(readdirSync(join(scratch, folder))).toHaveLength(count);
  });

  it('does not change the status of a failure', async () => {
    expect(await Promise.all(['disasm --wrong', 'check missing'].map(unheard))).toEqual([2, 3]);
  });
});

it('runs that fill one cache at the same time agree, and leave one whole file', async () => {
  const xml = save('shared.xml', smallSpec('short', 'AMD Shared 1'));
  vi.stubEnv('XDG_CACHE_HOME', join(scratch, 'shared'));
  const outputs = await Promise.all([1, 2, 3, 4].map(() => text(start(`spec show ${xml} --json`).stdout)));
  expect(new Set([...outputs, gfxisa(`spec show ${xml} --json`).stdout]).size).toBe(1);
  expect(outputs[0]).toContain('AMD Shared 1');
  expect(readdirSync(join(scratch, 'shared/gfxisa/specs'))).toHaveLength(1);
});
