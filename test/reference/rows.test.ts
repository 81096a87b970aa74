import { describe, expect, it } from 'vitest';
import { formsOf, syntax } from '../../src/api/reference.ts';
import { target } from '../../src/api/target.ts';
import { distinct } from '../../src/base/group.ts';
import { ENCODING_WORDS } from '../../src/describe/operand-words.ts';
import { allRows, formInfo, mnemonicOf, rowText } from '../../src/reference/rows.ts';
import { everyMachine, instancesOf } from '../../tools/ci/row-instances.ts';
import { sampleOf } from '../support/sweeps.ts';

const machines = sampleOf(distinct(everyMachine(), ({ table }) => table));
const texts = (name, options) => syntax(name, options).map((row) => `${row.encoding} ${rowText(row)}`);

describe.each(machines.map((machine) => [machine.processor.name, machine]))('the rows of %s', (name, machine) => {
  it('cover every mnemonic, assemble with each modifier, and explain each part', () => {
    const rows = allRows(machine);
    const listed = new Set(rows.map((row) => row.syntax.instruction));
    const known = [...machine.table.spellings(), ...machine.table.target.secondOnly];
    expect(known.filter((one) => !listed.has(mnemonicOf(machine, one)))).toEqual([]);

    // Rows that differ only in their opcode are tried once here; tools/ci/reference-rows.ts tries them all.
    const unlike = distinct(
      rows,
      ({ syntax: { encoding, operands, modifiers } }) => `${encoding} ${operands} ${modifiers}`,
    );
    const tried = unlike.flatMap((row) => instancesOf(machine, row));
    expect(tried.filter(({ instance }) => !instance).map(({ about }) => about)).toEqual([]);
    const words = target(name).encode(tried.map(({ instance }) => instance.text).join('\n'));
    expect(4 * words.length).toBe(tried.reduce((sum, { instance }) => sum + instance.parsed.size, 0));

    const meanings = unlike.map(formInfo).flatMap((form) => [...form.operandMeanings, ...form.modifierMeanings]);
    const unexplained = meanings.flatMap(({ name, summary, syntax, registers, values }) => [
      ...(summary && syntax.length + registers.length ? [] : [name]),
      ...values.filter(({ meaning }) => !meaning || /undefined|^;/.test(meaning)).map((value) => value.name),
    ]);
    expect(distinct(unexplained)).toEqual([]);
    expect(distinct(rows.map((row) => row.syntax.encoding)).filter((one) => !ENCODING_WORDS[one])).toEqual([]);
  });
});

describe('the notation', () => {
  it('names operands, tags and modifiers', () => {
    expect(texts('gfx908')).toEqual(
      expect.arrayContaining([
        'VOP3 v_fmac_f32_e64 vdst, src0:m, src1:m clamp omod',
        'VOP2 v_dot2c_f32_f16_dpp vdst, vsrc0:m:f16x2, vsrc1:m:f16x2 dpp_ctrl row_mask bank_mask bound_ctrl',
        'FLAT global_atomic_add vdst:opt, vaddr, vdata, saddr offset13s glc slc',
        'MUBUF buffer_atomic_add_f32 vdata, vaddr, srsrc, soffset idxen offen offset12 slc',
        'SMEM s_load_dword sdst, sbase, soffset offset21s glc',
        'VOP3 v_nop_e64',
      ]),
    );
  });

  it('lists each half of a pair once, and only in wave32', () => {
    expect(formsOf('gfx1100', 'v_dual_mov_b32').map((form) => form.encoding)).toEqual(['VOPDX', 'VOPDY']);
    expect(formsOf('gfx1100', 'v_dual_and_b32').map((form) => form.encoding)).toEqual(['VOPDY']);
    expect(formsOf('gfx1250', 'v_dual_bitop2_b32').map(rowText)).toEqual([
      'v_dual_bitop2_b32 vdst, src0, vsrc1 bitop3',
    ]);
    expect(formsOf('gfx1100', 'v_dual_mov_b32', { wave64: true })).toEqual([]);
  });

  it('says what can stand at each place', () => {
    const [load] = formsOf('gfx1200', 'GLOBAL_LOAD_DWORD');
    const [offset, hint] = load.modifierMeanings;
    expect(offset.facts).toContainEqual({ label: 'Range', text: '-8388608 to 8388607' });
    expect(hint.values.map(({ name }) => name)).toContain('TH_LOAD_NT');
    const [source] = formsOf('gfx900', 's_mov_b64')[0].operandMeanings.slice(1);
    expect(source.syntax).toEqual(['s[N:N+1]', 'CONSTANT']);
    expect(source.registers).toContain('exec');
    expect(source.registers).not.toContain('m0');
  });
});

describe('since', () => {
  it('lists what is added', () => {
    expect(syntax('gfx900', { since: 'gfx9' }).map((row) => [row.mnemonic, row.change])).toEqual(
      ['v_mad_mix_f32', 'v_mad_mixhi_f16', 'v_mad_mixlo_f16'].map((name) => [name, 'added']),
    );
    expect(syntax('gfx1031', { since: 'gfx1030' })).toEqual([]);
  });

  it('lists what takes other registers', () => {
    const rows = syntax('gfx90a', { since: 'gfx908' });
    expect(rows.find((row) => row.mnemonic === 'ds_read_b32').change).toBe('changed');
    expect(rows.some((row) => row.mnemonic === 's_add_u32')).toBe(false);
  });
});
