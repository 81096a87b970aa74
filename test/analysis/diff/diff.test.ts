import fc from 'fast-check';
import { assemble, type DiffOptions, diff, open } from 'gfxisa';
import { describe, expect, it } from 'vitest';
import { loadAligner } from '../../../src/analysis/diff/align.ts';
import { gfxisa, linesOf, save } from '../../support/command.ts';
import { kernelSource } from '../../support/kernel-source.ts';
import { runs } from '../../support/sweeps.ts';

const source = (...body: string[]) => kernelSource('gfx900', { body });

async function compare(before: string, after: string, options?: DiffOptions) {
  return diff(await open(assemble(before)), await open(assemble(after)), options);
}

async function changedLines(before: string, after: string, options?: DiffOptions) {
  const lines = (await compare(before, after, options)).flatMap(({ hunks }) => hunks.flat());
  return lines.flatMap(({ change, before, after }) =>
    change === 'same' ? [] : after ? `+${after.text}` : `-${before?.text}`,
  );
}

describe('renaming', () => {
  const sum = (a: number, b: number, c = a) => [
    `v_mov_b32 v${a}, 1`,
    `v_mov_b32 v${b}, 2`,
    `v_sub_u32 v0, v${c}, v${b}`,
  ];

  it('does not count unless the diff is exact, and may differ from value to value', async () => {
    const [before, after] = [source(...sum(1, 2), ...sum(1, 2)), source(...sum(2, 1), ...sum(5, 6))];
    expect(await compare(before, after)).toEqual([]);
    expect(await compare(before, after, { exact: true })).toMatchObject([{ status: 'changed', removed: 6, added: 6 }]);
  });

  it('counts where another value is read', async () => {
    expect(await changedLines(source(...sum(1, 2)), source(...sum(3, 4, 4)))).toEqual([
      '-v_sub_u32_e32 v0, v1, v2',
      '+v_sub_u32_e32 v0, v4, v4',
    ]);
    expect(await compare(source(...sum(1, 2)), source(...sum(2, 2)))).toHaveLength(1);
    expect(await compare(source('v_mov_b32 v4, s0'), source('v_mov_b32 v4, s1'))).toHaveLength(1);
  });

  it('counts where a move by index may read the register', async () => {
    const indexed = (register: string) => source(`s_mov_b32 ${register}, 1`, 's_movrels_b32 s5, s8');
    expect(await compare(indexed('s9'), indexed('s12'))).toHaveLength(1);
  });

  it('counts where the next round of a loop, or a lane that was off, gets another value', async () => {
    const loop = (next: number) =>
      source('v_mov_b32 v1, 0', 'again:', `v_add_u32 v${next}, 1, v1`, 's_cbranch_scc0 again');
    expect(await compare(loop(1), loop(2))).toHaveLength(1);
    const masked = (second: number) =>
      source(
        'v_mov_b32 v1, 0',
        's_and_saveexec_b64 s[4:5], vcc',
        `v_mov_b32 v${second}, 1`,
        's_or_b64 exec, exec, s[4:5]',
        `v_mov_b32 v0, v${second}`,
      );
    expect(await compare(masked(1), masked(2))).toHaveLength(1);
  });

  it('finds a program the same after any permutation of its registers, and not after one read of another', async () => {
    const step = fc.tuple(fc.nat(5), fc.nat(5), fc.nat(5));
    const registers = fc.shuffledSubarray([1, 2, 3, 4, 5, 6], { minLength: 6 });
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 1 }),
      registers,
      fc.nat(),
      async (steps, names, place) => {
        const program = (name: number[], wrong = -1) =>
          source(
            ...name.map((register, value) => `v_mov_b32 v${register}, ${value}`),
            'again:',
            ...steps.map(
              ([to, a, b], at) => `v_sub_u32 v${name[to]}, v${name[(a + Number(at === wrong)) % 6]}, v${name[b]}`,
            ),
            's_cbranch_scc0 again',
          );
        const plain = program([1, 2, 3, 4, 5, 6]);
        expect(await compare(plain, program(names))).toEqual([]);
        expect(await compare(plain, program(names, place % steps.length))).toHaveLength(1);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: runs(50) });
  });
});

describe('data', () => {
  const reader = (table: string, padding = 0) =>
    `${source('s_getpc_b64 s[4:5]', 's_add_u32 s4, s4, table@rel32@lo+4', 's_addc_u32 s5, s5, table@rel32@hi+12')}
    table: .long ${table}\n.space ${padding}\nunused: .long ${padding}`;

  it('counts where a table that the code uses has other contents', async () => {
    expect(await compare(reader('1, 2'), reader('1, 3'))).toMatchObject([{ status: 'changed', data: ['table'] }]);
    expect(gfxisa(`diff ${save('t.s', reader('1'))} ${save('t.co', assemble(reader('2')))}`).status).toBe(1);
  });

  it('does not count where only padding or unused data differs', async () => {
    expect(await compare(reader('1, 2'), reader('1, 2', 64))).toEqual([]);
  });
});

describe('addresses', () => {
  it('shows an inserted instruction, and not the branch over it', async () => {
    const skip = (...body: string[]) => source('s_cbranch_scc0 end', 'v_nop', ...body, 's_nop 1', 'end:');
    expect(await changedLines(skip(), skip('s_nop 7'))).toEqual(['+s_nop 7']);
  });

  it('shows a branch that leads elsewhere', async () => {
    const jump = (label: string) => source(`s_cbranch_scc0 ${label}`, 'a:', 'v_nop', 'b:');
    expect(await changedLines(jump('a'), jump('b'))).toHaveLength(2);
  });

  it('knows a computed address by its symbol, linked or not', async () => {
    const load = (name: string, padding: number) =>
      `${source('s_getpc_b64 s[4:5]', `s_add_u32 s4, s4, ${name}@rel32@lo+4`, `s_addc_u32 s5, s5, ${name}@rel32@hi+12`)}
      .space ${padding}\nfirst: .long 0\nsecond: .long 0`;
    expect(await compare(load('first', 0), load('first', 4096))).toEqual([]);
    expect(await changedLines(load('first', 4), load('second', 0))).toContain('+s_add_u32 s4, s4, <second>');
    expect(gfxisa(`diff ${save('a.s', load('second', 0))} ${save('a.co', assemble(load('second', 64)))}`).status).toBe(
      0,
    );
  });
});

describe('the command', () => {
  save('old.s', kernelSource('gfx900', { name: 'gone' }, { name: 'kept' }, { name: '_Z1fv', body: ['v_nop'] }));
  const descriptor = { next_free_vgpr: 32, ieee_mode: 0 };
  save(
    'new.s',
    kernelSource('gfx900', { name: '_Z1fv', body: ['s_nop 0'], descriptor }, { name: 'kept' }, { name: 'fresh' }),
  );

  it('says what was added, removed and changed', () => {
    const { status, stdout } = gfxisa('diff old.s new.s');
    expect([status, linesOf(stdout)]).toEqual([
      1,
      [
        'changed kernel f() (gfx900)',
        'resources: vgprs 16 -> 32, allocatedVgprs 16 -> 32, occupancy 10 -> 8, ieee_mode 1 -> 0',
        'mix: VALU 1 -> 0, CONTROL 1 -> 2',
        'instructions: 1 removed, 1 added',
        '@@ -0x200 +0x0 @@',
        '- v_nop',
        '+ s_nop 0',
        's_endpgm',
        'added kernel fresh (gfx900)',
        'removed kernel gone (gfx900)',
        '1 changed, 1 added, 1 removed, 1 the same',
      ],
    ]);
  });

  it('is silent where nothing differs, and has a status of its own for bad input', () => {
    expect(gfxisa('diff old.s new.s --kernel kept')).toEqual({ status: 0, stdout: '', stderr: '' });
    expect(gfxisa('diff old.s old.s --json').stdout).toBe('[]\n');
    expect(
      ['old.s missing.s', 'old.s new.s --kernel none', 'old.s'].map((line) => gfxisa(`diff ${line}`).status),
    ).toEqual([3, 3, 2]);
  });

  it('refuses functions that cover each other over and over', () => {
    const starts = Array.from(
      { length: 100 },
      (_, n) => `.type f${n},@function\nf${n}: s_nop 0\n.size f${n}, end-f${n}`,
    );
    const path = save('overlap.s', `${starts.join('\n')}\n.fill 10000, 4, 0xbf800000\nend:`);
    expect(gfxisa(`diff ${path} ${path} --mcpu gfx900`)).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('overlap'),
    });
  });

  it('compares snippets that have no functions', () => {
    expect(gfxisa(`diff - ${save('snippet.s', 'v_nop')} --mcpu gfx900`, 's_nop 0').status).toBe(1);
  });
});

it('still aligns truly where the shortest diff is too costly to find', async () => {
  const items = (factor: number) => Int32Array.from({ length: 12000 }, (_, index) => (index * index * factor) % 997);
  const [before, after] = [items(1), items(7)];
  const matched = [...(await loadAligner())(before, after).entries()].filter(([, partner]) => partner >= 0);
  expect(matched.length).toBeGreaterThan(0);
  expect(
    matched.every(([at, partner], index) => before[at] === after[partner] && partner > (matched[index - 1]?.[1] ?? -1)),
  ).toBe(true);
});
