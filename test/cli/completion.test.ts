import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { COMMANDS } from '../../src/cli/command-list.ts';
import { parseMcpu } from '../../src/model/target-id.ts';
import { CLI, gfxisa } from '../support/command.ts';

function complete(line: string): string[] {
  const { stdout, stderr } = spawnSync(process.execPath, [CLI, 'completion', '--line', line], { encoding: 'utf8' });
  expect(stderr).toBe('');
  return stdout.match(/^[^\t\n]+/gm) ?? [];
}

it.each([
  ['gfxisa di', ['disasm', 'diff']],
  ['gfxisa help ex', ['extract', 'explain']],
  ['gfxisa disasm a.co --l', ['--live', '--lines']],
  ['gfxisa decode --mcpu gfx125', ['gfx1250', 'gfx1251']],
  ['gfxisa mc -mcpu=mi25', ['-mcpu=mi25', '-mcpu=mi250', '-mcpu=mi250x']],
  ['gfxisa mc -sh', ['-show-encoding']],
  ['gfxisa mc -filetype ', ['asm', 'obj', 'null']],
  ['gfxisa mc -mattr=+w', ['-mattr=+wavefrontsize64', '-mattr=+wavefrontsize32']],
  ['gfxisa disasm --mattr +xnack,-r', ['+xnack,-real-true16']],
  ['gfxisa mc -triple=amdgcn-amd-amdh', ['-triple=amdgcn-amd-amdhsa']],
  ['gfxisa syntax --format ', ['text', 'markdown', 'rst', 'html']],
  ['gfxisa explain --format=h', ['--format=html']],
  ['gfxisa kernels --sort s', ['sgprs', 'scratch', 'spills', 'size']],
  ['gfxisa kernels --limited-by l', ['lds']],
  ['gfxisa check --ignore wait,haz', ['wait,hazard']],
  ['gfxisa syntax rdna3', ['rdna3', 'rdna3.5']],
  ['gfxisa spec e', ['export', 'errata']],
  ['gfxisa spec show gfx942 --enc', ['--encoding']],
  ['gfxisa completion ', ['bash', 'zsh', 'fish']],
  ['gfxisa syntax -o ', []],
  ['gfxisa disasm --live ', []],
  ['gfxisa nothing --', []],
])('completes "%s"', (line, candidates) => {
  expect(complete(line)).toEqual(candidates);
});

it.each(Object.keys(COMMANDS).filter((name) => name !== 'spec'))('offers the flags that %s --help shows', (name) => {
  const shown = gfxisa(`${name} --help`).stdout.match(/(?<=^ {2}(-\w, )?)--?[\w-]+/gm) ?? [];
  expect(complete(`gfxisa ${name} -`).sort()).toEqual([...shown].sort());
});

it('offers only targets that --mcpu takes', () => {
  const targets = complete('gfxisa kernels --mcpu ');
  expect(targets).toEqual(expect.arrayContaining(['gfx600', 'gfx12-generic', 'cdna3', 'mi300x']));
  for (const name of targets) expect(parseMcpu(name).name).toBe(name);
});

it.skipIf(process.platform === 'win32')('gives bash the part of a word after =', () => {
  const script = `gfxisa() { "$NODE" "$CLI" "$@"; }
    eval "$(gfxisa completion bash)"
    COMP_LINE='gfxisa disasm --mcpu=gfx125 a.co' COMP_POINT=27
    _gfxisa gfxisa gfx125
    echo "\${COMPREPLY[@]}"`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  expect(spawnSync('bash', ['-c', script], { env, encoding: 'utf8' }).stdout).toBe('gfx1250 gfx1251\n');
});

it.each([
  ['disasn', 'disasm'],
  ['disassemble', 'disasm'],
  ['kern', 'kernels'],
  ['Check', 'check'],
])('takes the command %s for a slip for %s', (typed, meant) => {
  expect(gfxisa(typed)).toMatchObject({ status: 2, stderr: expect.stringContaining(`did you mean ${meant}?`) });
});
