import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { CLI, EXAMPLE, gfxisa, save, scratch } from '../support/command.ts';
import { NOP } from '../support/programs.ts';

describe('every command', () => {
  it.each(['disasm', 'decode', 'extract', 'targets', 'mc', 'objdump'])('%s has help with examples', (name) => {
    expect(gfxisa('--help').stdout).toContain(`  ${name} `);
    const { status, stdout } = gfxisa(`${name} --help`);
    expect(status).toBe(0);
    expect(stdout).toContain(`Examples:\n  gfxisa ${name} `);
  });

  it.each([
    ['', 'a command is needed'],
    ['link x.o', "'link' is not supported"],
    ['disasm x --source --live', '--source excludes'],
    ['disasm x --kernal a', 'did you mean --kernel?'],
    ['disasm x --mcpu', '--mcpu needs a value'],
    ['disasm x --json=1', '--json takes no value'],
    ['disasm x y', "'y' is a second"],
    ['disasm x --raw', 'names no target'],
    ['decode BF810000 --mcpu gfx9o8', 'did you mean gfx908?'],
    ['objdump -dS x', '-S is not supported'],
    ['objdump x', 'say what to show'],
    ['objdump -d --start-address=ten x', 'takes a number'],
    ['mc -mcpu=gfx900 -output-asm-variant=1', '-output-asm-variant is not supported'],
    ['mc -mcpu=gfx900 -triple=r600', 'r600 is not supported'],
    ['mc -mcpu=gfx1030 -mattr=+wavefrontsize32,+wavefrontsize64', 'both 32 and 64'],
    ['mc -mcpu=gfx1030 -mattr=+sse2', '+sse2 is not supported'],
    ['extract x', '-o DIR'],
  ])('refuses "%s" as wrong usage', (line, message) => {
    expect(gfxisa(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });

  it.each([
    ['absent.co', 'absent.co: no such file or directory'],
    ['.', 'is a folder'],
    [save('cut.co', EXAMPLE.subarray(0, 900)), 'cut.co: section header table at offset'],
    [`${save('whole.co', EXAMPLE)} --mcpu gfx1030`, 'it has gfx942'],
  ])('reports %s as bad input, in one line', (args, message) => {
    const { status, stderr } = gfxisa(`disasm ${args}`);
    expect(status).toBe(1);
    expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(message)]);
  });

  const count = 50_000;
  const nops = save('nops.bin', new Uint8Array(new Uint32Array(count).fill(NOP).buffer));
  const listNops = () => spawn(process.execPath, [CLI, 'disasm', '--raw', '--mcpu=gfx900', nops], { cwd: scratch });

  it('writes everything to a pipe that fills', async () => {
    expect((await text(listNops().stdout)).split('\ts_nop 0 ')).toHaveLength(count + 1);
  });

  it('ends quietly when its pipe is closed', async () => {
    const child = listNops();
    child.stdout.once('data', () => child.stdout.destroy());
    const [messages, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect({ messages, status }).toEqual({ messages: '', status: 0 });
  });
});

describe('targets', () => {
  it('lists processors with their products', () => {
    expect(gfxisa('targets').stdout).toMatch(/^gfx942 +cdna3 +64 .*MI300X/m);
  });

  it('selects by product', () => {
    expect(JSON.parse(gfxisa('targets --mcpu mi100 --json').stdout)).toMatchObject([{ name: 'gfx908' }]);
  });
});
