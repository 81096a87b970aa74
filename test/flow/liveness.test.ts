import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_SPILLED_MASKS } from '../../src/base/limits.ts';
import { Blocks } from '../../src/flow/blocks.ts';
import { countLive } from '../../src/flow/liveness/counts.ts';
import { Liveness } from '../../src/flow/liveness/liveness.ts';
import { membersOf } from '../../src/flow/liveness/sets.ts';
import { FIRST_VGPR } from '../../src/flow/registers.ts';
import { runs } from '../support/sweeps.ts';
import { decoded } from './support.ts';

function liveness(lines: string[], name = 'gfx900') {
  return countLive(new Blocks(decoded(name, lines)), true);
}

/** The VGPRs that are live before each line, as digits. */
function vgprsBefore(lines: string[], name = 'gfx900') {
  const found: string[] = [];
  const solver = new Liveness(new Blocks(decoded(name, lines)), true);
  solver.walk({
    enter() {},
    leave() {},
    passed(_, index) {
      const live = membersOf(Array.from({ length: solver.words }, (_, word) => solver.liveIn(word)));
      found[index] = live.flatMap((register) => (register >= FIRST_VGPR ? register - FIRST_VGPR : [])).join('');
    },
  });
  return found;
}

const write = (register: number) => `v_mov_b32 v${register}, 0`;
const read = (register: number) => `v_cmp_eq_u32 vcc, 0, v${register}`;

describe('liveness', () => {
  it('counts a value from its write to its last read, and finds the peak', () => {
    const found = liveness([write(4), write(5), 'v_add_u32 v4, v4, v5', read(4), 's_endpgm']);
    expect([[...found.vgprs], found.peak]).toEqual([[1, 2, 2, 1, 0], 1]);
  });

  it('loses no value when more masks are spilled than it follows', () => {
    const liveWith = (masks: number) => {
      const slots = Array.from({ length: masks }, (_, slot) => [`v${10 + (slot >> 6)}`, slot & 63]);
      const lines = [
        write(4),
        ...slots.map(([vgpr, lane]) => `v_writelane_b32 ${vgpr}, s0, ${lane}`),
        ...slots.flatMap(([vgpr, lane]) => [`v_readlane_b32 s2, ${vgpr}, ${lane}`, 's_mov_b64 exec, s[2:3]', read(4)]),
        's_endpgm',
      ];
      return vgprsBefore(lines)[1];
    };
    expect([liveWith(2), liveWith(MAX_SPILLED_MASKS + 2)]).toEqual(['4', '4']);
  });

  it('keeps a value alive round a loop', () => {
    expect(vgprsBefore([write(4), read(4), write(5), 's_cbranch_scc1 -3', 's_endpgm'])).toEqual([
      '',
      '4',
      '4',
      '4',
      '',
    ]);
  });

  it('keeps what a partial write leaves, but nothing that was never written', () => {
    const partial = 'v_mov_b32_sdwa v4, v0 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE';
    expect(vgprsBefore([write(4), partial, read(4), 's_endpgm'])[1]).toBe('04');
    expect(vgprsBefore(['s_nop 0', partial, read(4), 's_endpgm'])[1]).toBe('0');
  });

  it('follows the halves of a register', () => {
    const [low, high, use] = ['v_mov_b16 v4.l, 0', 'v_mov_b16 v4.h, 0', 'v_mov_b32 v5, v4'];
    expect(vgprsBefore([write(4), high, use], 'gfx1100')[1]).toBe('4');
    expect(vgprsBefore([write(4), low, high, use], 'gfx1100')[1]).toBe('');
  });

  it('keeps the value of lanes that are switched off, and no temporary of the others', () => {
    const body = ['s_and_saveexec_b64 s[0:1], vcc', write(5), read(5), write(4), 's_or_b64 exec, exec, s[0:1]'];
    expect(vgprsBefore([write(5), write(4), ...body, read(4)])).toEqual(['', '', '4', '4', '45', '4', '4', '4']);
  });

  it('needs no earlier value of what both arms of a branch write', () => {
    const lines = [
      write(4),
      's_and_saveexec_b64 s[0:1], vcc',
      's_xor_b64 s[0:1], exec, s[0:1]',
      's_cbranch_execz 1',
      write(4),
    ];
    lines.push('s_andn2_saveexec_b64 s[0:1], s[0:1]', write(4), 's_or_b64 exec, exec, s[0:1]', read(4));
    expect(vgprsBefore(lines)).toEqual(['', '', '', '', '', '4', '4', '4', '4']);
  });

  it('replaces a value in all lanes once exec is whole again', () => {
    const lines = [
      write(4),
      's_mov_b64 exec, -1',
      write(4),
      's_mov_b64 exec, 1',
      write(4),
      's_mov_b64 exec, -1',
      read(4),
    ];
    expect(vgprsBefore(lines)).toEqual(['', '', '', '4', '4', '4', '4']);
  });

  it('hands a call what was written for it', () => {
    expect(vgprsBefore([write(4), write(5), read(5), 's_swappc_b64 s[30:31], s[4:5]', 's_endpgm'])[3]).toBe('4');
  });
});

type Statement = { kind: string; register: number } | { kind: string; first: Statement[]; second: Statement[] };

const { block } = fc.letrec<{ block: Statement[]; statement: Statement }>((tie) => ({
  block: fc.array(tie('statement'), { minLength: 1, maxLength: 4 }),
  statement: fc.oneof(
    { maxDepth: 3 },
    {
      weight: 3,
      arbitrary: fc.record({ kind: fc.constantFrom('read', 'write'), register: fc.integer({ min: 4, max: 7 }) }),
    },
    {
      weight: 2,
      arbitrary: fc.record({
        kind: fc.constantFrom('if', 'spilled', 'else', 'oldElse', 'loop'),
        first: tie('block'),
        second: tie('block'),
      }),
    },
  ),
}));

/** A step of a run: a line, the lanes that are on, and what it does to a register. */
type Event = { index: number; lanes: number; kind?: string; register?: number };
type Runner = (lanes: number, random: () => number, trace: Event[]) => void;

/** Adds the lines that a compiler would make, and returns what runs them on four lanes. */
function compile(statements: Statement[], lines: string[], depth: number): Runner {
  const mask = `s[${2 * depth}:${2 * depth + 1}]`;
  const runners = statements.map((statement): Runner => {
    const index = lines.length;
    if ('register' in statement) {
      lines.push((statement.kind === 'read' ? read : write)(statement.register));
      return (lanes, _, trace) => trace.push({ index, lanes, ...statement });
    }
    const { kind } = statement;
    const hasElse = /else/i.test(kind);
    lines.push(kind === 'loop' ? `s_mov_b64 ${mask}, 0` : `s_and_saveexec_b64 ${mask}, vcc`);
    if (hasElse) lines.push(`s_xor_b64 ${mask}, exec, ${mask}`);
    if (kind === 'spilled') lines.push(`v_writelane_b32 v9, s${2 * depth}, ${depth}`, `s_mov_b64 ${mask}, 0`);
    const first = compile(statement.first, lines, depth + 1);
    if (kind === 'spilled') lines.push(`v_readlane_b32 s${2 * depth}, v9, ${depth}`);
    if (kind === 'else') lines.push(`s_andn2_saveexec_b64 ${mask}, ${mask}`);
    if (kind === 'oldElse') lines.push(`s_or_saveexec_b64 ${mask}, ${mask}`, `s_xor_b64 exec, exec, ${mask}`);
    const second = hasElse ? compile(statement.second, lines, depth + 1) : undefined;
    if (kind === 'loop') {
      lines.push(`s_or_b64 ${mask}, vcc, ${mask}`, `s_andn2_b64 exec, exec, ${mask}`);
      const words = decoded('gfx900', lines.slice(index + 1)).offsets.at(-1) as number;
      lines.push(`s_cbranch_execnz ${-1 - words / 4}`);
    }
    lines.push(`s_or_b64 exec, exec, ${mask}`);
    return (lanes, random, trace) => {
      const chosen = kind === 'loop' ? lanes : lanes & random();
      first(chosen, random, trace);
      second?.(lanes & ~chosen, random, trace);
      for (let left = lanes & random(); kind === 'loop' && left; left &= random()) first(left, random, trace);
    };
  });
  return (lanes, random, trace) => {
    for (const runner of runners) runner(lanes, random, trace);
  };
}

it('has every value live that some lane of a run goes on to read', () => {
  const property = fc.property(block, fc.infiniteStream(fc.nat(15)), (statements, choices) => {
    const lines = [4, 5, 6, 7].map(write);
    const run = compile([...statements, { kind: 'read', register: 4 }], lines, 0);
    const live = vgprsBefore([...lines, 's_endpgm']);
    const trace: Event[] = [];
    run(15, () => choices.next().value, trace);
    const needed = [0, 0, 0, 0, 0, 0, 0, 0];
    for (const { index, lanes, kind, register = 0 } of trace.reverse()) {
      needed[register] = kind === 'read' ? needed[register] | lanes : needed[register] & ~lanes;
      for (const [each, need] of needed.entries())
        if (need) expect(live[index], `${index} of\n${lines.join('\n')}`).toContain(`${each}`);
    }
  });
  fc.assert(property, { seed: 1, numRuns: runs(200) });
});
