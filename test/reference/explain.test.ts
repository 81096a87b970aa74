import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { explain, InputError, renderExplanation, renderSyntax, UsageError } from '../../dist/lib/index.js';
import { gfxisa, scratch } from '../support/command.ts';
import { runs } from '../support/sweeps.ts';

const said = (line, mcpu) =>
  Object.fromEntries(explain(line, { mcpu }).parts.map(({ text, explanation }) => [text, explanation]));
const named = (name) =>
  Object.fromEntries(
    explain(name).variants.flatMap(({ processors, mnemonic }) => processors.map((one) => [one, mnemonic])),
  );

describe('a name', () => {
  it('is followed through its renamings, both ways', () => {
    for (const name of ['s_load_dword', 'S_LOAD_B32'])
      expect(named(name)).toMatchObject({ gfx600: 's_load_dword', gfx1250: 's_load_b32' });
  });

  it('does not lead to an earlier instruction that only shares an alias', () => {
    expect(named('v_add_nc_u32')).toMatchObject({ gfx900: 'v_add_u32', gfx1100: 'v_add_nc_u32' });
    expect(named('v_add_nc_u32').gfx803).toBeUndefined();
  });

  it('gives examples, implicit registers and counters', () => {
    const [load] = explain('flat_load_dword', { mcpu: 'gfx900' }).variants;
    expect(load.forms[0].example).toMatchObject({
      text: 'flat_load_dword v0, v[1:2]',
      words: ['DC500000', '00000001'],
    });
    expect(load.implicitReads).toEqual(['exec', 'flat_scratch']);
    expect(load.counters.map(({ name }) => name).sort()).toEqual(['lgkmcnt', 'vmcnt']);
  });

  it.each([
    ['vcc_lo', ['register']],
    ['scc', ['register', 'modifier']],
    ['v[0:3]', ['register']],
    ['row_shr:1', ['modifier']],
    ['offset13s', ['modifier']],
    ['m_op_sel', ['modifier']],
    ['matrix_a_fmt', ['modifier']],
    ['hwreg', ['operand']],
    ['vsrc1', ['operand']],
    ['vmcnt(0)', ['counter']],
    ['hw_reg_mode', ['value']],
    ['f16x2', ['type']],
    ['vop3p', ['encoding']],
  ])('%s is %j', (name, categories) => expect(explain(name).terms.map(({ category }) => category)).toEqual(categories));

  it('of an offset has a range for each encoding', () => {
    const { uses } = explain('offset', { mcpu: 'gfx900' }).terms[0];
    const ranges = Object.fromEntries(uses.map(({ encodings, meaning }) => [encodings, meaning.facts[0].text]));
    expect(ranges).toMatchObject({ DS: '0 to 65535', FLAT: '0 to 4095', 'GLOBAL,SCRATCH': '-4096 to 4095' });
  });

  it('of another processor says where it is', () => {
    expect(() => explain('s_load_b32', { mcpu: 'gfx900' })).toThrow(/gfx1100 to .*called s_load_dword/);
    expect(() => explain('dlc', { mcpu: 'gfx900' })).toThrow(/gfx1010 to/);
  });
});

describe('a line', () => {
  it('may hold a relocation, as compiler output does', () => {
    expect(said('s_add_u32 s2, s2, table@rel32@lo+4', 'gfx900')['table@rel32@lo+4']).toContain('linker');
    expect(() => explain('s_add_u32 s2, s2, table')).toThrow('table');
  });

  it('tells a literal of 64 bits from one of 32', () => {
    expect(said('v_add_f64 v[0:1], 1.234567, v[2:3]', 'gfx1250')['1.234567']).toContain('two words');
  });

  it('has its parts where they were written', () => {
    const line = '\ufeffnext:\tglobal_load_dword v1, v[2:3], off offset:-8 sc1 nt ; é\r\n';
    const { parts } = explain(line, { mcpu: 'gfx942' });
    expect(parts.map(({ range }) => line.slice(range.start, range.end))).toEqual([
      'global_load_dword',
      'v1',
      'v[2:3]',
      'off',
      'offset:-8',
      'sc1',
      'nt',
    ]);
  });

  it('says what it waits for', () => {
    expect(said('s_waitcnt lgkmcnt(2)', 'gfx942')['lgkmcnt(2)']).toMatch(
      /at most 2 of the LDS.*not wait for `vmcnt` or `expcnt`/,
    );
    expect(said('s_wait_loadcnt_dscnt 0x100', 'gfx1200')['0x100']).toMatch(
      /at most 1 of the vector memory loads.*all LDS/,
    );
  });

  it('says which lanes it reads and writes', () => {
    const { parts } = explain('v_add_f32_dpp v0, -v1, v2 row_shr:1 row_mask:0x3');
    expect(parts[2].explanation).toContain('negated');
    expect(parts[4].lanes.slice(15, 18)).toEqual([14, null, 16]);
    expect(parts[5].explanation).toContain('lanes 0–31');
    expect(parts[6]).toMatchObject({ text: 'bank_mask:0xf', range: null });
  });

  it('says which banks of registers it selects', () => {
    expect(said('s_set_vgpr_msb 0x81', 'gfx1250')['0x81']).toMatch(/256 to the first source.*512 to the destination/);
  });

  it('says which halves it picks', () => {
    expect(said('v_pk_add_f16 v0, v1, v2 op_sel:[1,0]', 'gfx900')).toMatchObject({
      'op_sel:[1,0]': 'The low half of the result comes from the high half of src0 and the low half of src1.',
      op_sel_hi: 'The high half of the result comes from the high half of src0 and the high half of src1.',
    });
    expect(said('v_add_i16 v0, v1, v2 op_sel:[0,1,1]', 'gfx900')['op_sel:[0,1,1]']).toMatch(
      /high half of src1 and writes the high half/,
    );
  });

  it('may branch to a label, be a pair, or imply its wave size', () => {
    expect(explain('s_cbranch_scc1 .LBB0_2').text).toBe('s_cbranch_scc1 .LBB0_2');
    const { parts } = explain('v_dual_mov_b32 v0, v1 :: v_dual_add_f32 v3, v2, v4');
    expect(parts.filter(({ category }) => category === 'mnemonic').map(({ text }) => text)).toEqual([
      'v_dual_mov_b32',
      'v_dual_add_f32',
    ]);
    expect(explain('v_cmp_eq_u32 s[0:1], v0, v1', { mcpu: 'gfx1030' }).waveSize).toBe(64);
  });

  it('has a layout even where it broadcasts a block that is not there', () => {
    const line = explain('v_mfma_f32_16x16x16f16 v[0:3], a[0:1], v[2:3], -2.0 cbsz:3 abid:2', { mcpu: 'gfx90a' });
    expect(renderExplanation(line)).toContain('lanes 48–63');
  });

  it('that is wrong gets a position', () => {
    const { status, stderr } = gfxisa('explain v_add_f32 v0, v1, v2 clmp --mcpu gfx942');
    expect([status, stderr.split('\n')[0]]).toEqual([1, expect.stringMatching(/^<arguments>:1:22: error: .*clmp/)]);
  });
});

describe('other words', () => {
  it('are a type only where some operand has such a width', () => {
    const kinds = (names) => names.map((name) => explain(name).kind);
    expect(kinds(['bf16x8', 'u24', 'b128', 'fp4'])).toEqual(Array(4).fill('term'));
    expect(kinds(['f7', 'u999', 'b3x77'])).toEqual(Array(3).fill('search'));
  });

  it('lead to another command where they are machine code or a target', () => {
    expect(() => explain('BF810000')).toThrow('gfxisa decode BF810000');
    expect(() => explain('GFX942')).toThrow('gfxisa syntax gfx942');
  });

  it('may be any encoding that a line or a record names', () => {
    for (const name of ['VOPD', 'VOPD3', 'VGLOBAL', 'VBUFFER']) expect(explain(name).kind).toBe('term');
  });

  it('may end in a star', () => {
    expect(explain('v_bcnt_*').suggestions).toContain('v_bcnt_u32_b32');
  });

  it('search the descriptions', () => {
    expect(explain('population count').results.map(({ name }) => name)).toContain('v_bcnt_u32_b32');
  });

  it('get suggestions', () => {
    expect(explain('v_fmca_f32').suggestions).toContain('v_fma_f32');
    expect(explain('s_cbranch_vcc').suggestions).toEqual(['s_cbranch_vccz', 's_cbranch_vccnz']);
    expect(gfxisa('explain bank_msk')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Did you mean bank_mask'),
    });
  });

  it('never crash, and stay text', () => {
    const pieces = [
      'v_mov_b32',
      ' ',
      'v0',
      ',',
      ':',
      'constructor',
      '__proto__',
      '<b>',
      '`',
      '\x1b',
      'é',
      '[',
      ';',
      '_',
      'row_',
      'f0',
      'exp',
    ];
    const answers = (words) => {
      try {
        const explanation = explain(words.join(''), { mcpu: 'gfx1100' });
        return (
          !renderExplanation(explanation, 'html').includes('<b>') && !renderExplanation(explanation).includes('\x1b')
        );
      } catch (error) {
        if (error instanceof InputError || error instanceof UsageError) return true;
        throw error;
      }
    };
    fc.assert(fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 5 }), answers), {
      seed: 1,
      numRuns: runs(200),
    });
    expect(() => explain('x'.repeat(5000))).toThrow(/longer than/);
  });
});

describe('pages', () => {
  it.each([
    ['html', /href="#([^"]+)"/g, / id="([^"]+)"/g],
    ['markdown', /\]\(#([^)]+)\)/g, / id="([^"]+)"/g],
    ['rst', /:ref:`[^<`]+<([^>]+)>`/g, /^\.\. _(\S+):$/gm],
  ])('in %s have one place for each link', (format, link, place) => {
    const page = renderSyntax('gfx600', format);
    const [links, places] = [link, place].map((pattern) => Array.from(page.matchAll(pattern), (match) => match[1]));
    expect(links.length).toBeGreaterThan(500);
    expect(new Set(places).size).toBe(places.length);
    expect(links.filter((one) => !places.includes(one))).toEqual([]);
  });

  it('go into a folder with an index', () => {
    expect(gfxisa('syntax gfx900 gfx904 --since gfx9 --format html -o site').status).toBe(0);
    expect(readFileSync(`${scratch}/site/index.html`, 'utf8')).toContain('href="gfx904.html"');
    expect(readFileSync(`${scratch}/site/gfx904.html`, 'utf8')).toContain('v_fma_mix_f32');
    expect(gfxisa('syntax gfx900 gfx904').status).toBe(2);
  });
});
