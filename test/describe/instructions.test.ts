import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeInstruction, descriptionsOf, searchInstructions } from '../../src/describe/instructions.ts';
import { firstSentence } from '../../src/describe/meaning.ts';
import { descriptionLines, parseDescription, setDescriptionLoader } from '../../src/model/descriptions.ts';
import { Table } from '../../src/model/table.ts';
import { compileDescriptions, mnemonicsOf } from '../../tools/descriptions/compile.ts';
import { TABLE_NAMES } from '../../tools/isa/compile.ts';

const tables = new Map(TABLE_NAMES.map((name) => [name, readFileSync(`dist/tables/${name}.bin`)]));
const compiled = compileDescriptions(tables);
beforeAll(() => setDescriptionLoader(() => compiled.text));

describe('the descriptions', () => {
  it('cover every instruction of every target', () => {
    expect(compiled.missing).toEqual([]);
    const lost = [...tables].flatMap(([isa, bytes]) =>
      mnemonicsOf(new Table(isa, bytes)).filter((mnemonic) => !describeInstruction(isa, mnemonic)),
    );
    expect(lost).toEqual([]);
  });

  it('have no pattern and no terms that nothing uses', () => {
    expect(compiled.unused).toEqual([]);
    const source = readdirSync('isa/descriptions')
      .map((file) => readFileSync(`isa/descriptions/${file}`, 'utf8'))
      .join('');
    const used = new Set(source.match(/\$[A-Z]+/g));
    expect(source.match(/(?<=^terms )[A-Z]+/gm)?.filter((name) => !used.has(`$${name}`))).toEqual([]);
  });

  it('are whole sentences in ASCII, with nothing left unfilled', () => {
    const sound = /^[a-z\d_]+\t\S+\t[A-Z][ -~]{15,}\.\t[ -~]*$/;
    const slips = /\$|::| {2}|\.\.|,[,.]|\( |\(\)|\ba [aei8]|\b(\w{2,}) \1\b/;
    const prose = (line: string) => parseDescription(line).summary;
    expect(descriptionLines().filter((line) => !sound.test(line) || slips.test(prose(line)))).toEqual([]);
  });

  it('name only operands that the instruction has', () => {
    const operand = /\b(?:[sv](?:dst|data1?|addr)|s?src\d|scalar|k|imm16|label|(?:carry|mask)(?=\[))\b/g;
    const wrong = new Set<string>();
    for (const [isa, bytes] of tables) {
      const table = new Table(isa, bytes);
      for (const mnemonic of mnemonicsOf(table)) {
        const forms = [...table.formsNamed(mnemonic)];
        const roles = forms.flatMap((form) => table.shapeOfForm(form).parts.map((part) => table.part(part).role));
        for (const name of describeInstruction(isa, mnemonic)?.formula?.match(operand) ?? []) {
          if (forms.length > 0 && !roles.includes(name)) wrong.add(`${mnemonic}: ${name}`);
        }
      }
    }
    expect([...wrong]).toEqual([]);
  });

  it.each([
    ['gfx900', 'v_fmac_f32', undefined],
    ['gfx906', 'v_fmac_f32', 'vdst = src0 * src1 + vdst'],
    ['gfx900', 'v_madmk_f32', 'vdst = src0 * k + src1'],
    ['gfx1150', 's_fmaak_f32', 'sdst = ssrc0 * ssrc1 + k'],
    ['gfx900', 'v_lshrrev_b64', 'vdst = src1 >> (src0 & 63)'],
    ['gfx8', 'v_add_u32', 'vdst = src0 + src1; carry[lane] = carry out'],
    ['gfx900', 'v_add_u32', 'vdst = src0 + src1'],
    ['gfx900', 'v_cmpx_nlt_f32', 'exec[lane] = sdst[lane] = !(src0 < src1)'],
    ['gfx1030', 'v_cmpx_nlt_f32', 'exec[lane] = !(src0 < src1)'],
    ['gfx1030', 'ds_cmpst_b32', 'if (mem == vdata) mem = vdata1'],
    ['gfx1100', 'ds_cmpstore_rtn_b32', 'vdst = mem; if (mem == vdata1) mem = vdata'],
    ['gfx1100', 'v_maxmin_i32', 'vdst = min(max(src0, src1), src2)'],
    ['gfx1250', 'ds_load_addtid_b32', 'vdst = lds[m0[19:0] + offset + 4 * lane]'],
  ])('on %s give %s its formula', (isa, mnemonic, formula) => {
    expect(describeInstruction(isa, mnemonic)?.formula).toBe(formula);
  });

  it.each([
    ['gfx1200', 's_waitcnt', /operand is ignored/],
    ['gfx1100', 's_waitcnt', /each named counter/],
    ['gfx1100', 's_wait_event', /bit 0 is clear/],
    ['gfx1200', 's_wait_event', /bit 1 is set/],
    ['gfx906', 'v_max3_f16', /At each step/],
    ['gfx942', 'ds_max_rtn_f32', /signalling NaN gives a NaN/],
    ['gfx1200', 'image_atomic_max_flt', /A NaN loses/],
    ['gfx950', 'global_load_lds_dwordx3', /plus the constant offset.*or 16/],
    ['gfx950', 'v_cvt_scalef32_pk_fp4_f32', /byte of the destination/],
    ['gfx950', 'v_cvt_scalef32_pk_fp8_f32', /half of the destination/],
    ['gfx1250', 'v_cvt_f32_fp8', /E5M3/],
    ['gfx1250', 'v_pk_max3_i16', /ReLU/],
    ['gfx900', 'v_rcp_f32', /flushed/],
    ['gfx900', 'v_rcp_f64', /23 bits/],
  ])('on %s say of %s %s', (isa, mnemonic, words) => {
    expect(describeInstruction(isa, mnemonic)?.summary).toMatch(words);
  });

  it('list the meanings of a name, oldest first', () => {
    const meanings = descriptionsOf('v_add_u32');
    expect(meanings.map(({ isas }) => [isas.includes('gfx8'), isas.includes('gfx900')])).toEqual([
      [true, false],
      [false, true],
    ]);
  });

  it.each(['', '\t', 'v_add', 'zzz', 'a', 'v_add_f32\n', 'constructor'])('have nothing for %j', (name) => {
    expect(descriptionsOf(name)).toEqual([]);
  });
});

describe('the search', () => {
  it('puts first a name that is the word itself, and gives the commonest meaning of a name', () => {
    expect(searchInstructions('barrier')[0].mnemonic).toBe('s_barrier');
    expect(searchInstructions('wait').find(({ mnemonic }) => mnemonic === 's_waitcnt')?.summary).toContain('vmcnt');
  });

  it.each([
    ['population count', /bcnt(1|_)/],
    ['convert float to int', /cvt_[iu]/],
    ['bit reverse', /brev|bfrev/],
    ['divide', /div_/],
    ['float to half', /cvt_f16_(f32|fp8|bf8)/],
    ['64-bit shift', /64/],
    ['select', /cndmask|cselect/],
    ['thread id', /mbcnt/],
    ['POPCOUNT', /bcnt/],
    ['count leading zeros', /clz|ffbh|flbit/],
    ['compare and swap', /cmpswap|cmpst/],
    ['square root', /sqrt/],
    ['fused multiply-add', /fma/],
    ['matrix multiplication', /mfma|wmma/],
    ['reverse bits', /brev|bfrev/],
    ['rotate', /alignbit/],
    ['lane id', /mbcnt/],
    ['how do I shuffle between lanes', /perm|swizzle/],
  ])('finds %s', (query, expected) => {
    expect(searchInstructions(query, { limit: 1 })[0].mnemonic).toMatch(expected);
  });

  it('keeps to one instruction set, and gives each mnemonic once', () => {
    const found = searchInstructions('add carry', { isa: 'gfx1200' }).map(({ mnemonic }) => mnemonic);
    expect(found).toContain('v_add_co_ci_u32');
    expect(found).not.toContain('v_addc_u32');
    const all = searchInstructions('add').map(({ mnemonic }) => mnemonic);
    expect(new Set(all).size).toBe(all.length);
  });

  it('does not take a short word for the start of a longer one', () => {
    expect(searchInstructions('sine').filter(({ summary }) => !summary.includes('sine'))).toEqual([]);
  });

  it.each(['', 'the of', '(*[', 'xyzzy', 'xyzzy plugh add'])('finds nothing for %j', (query) => {
    expect(searchInstructions(query)).toEqual([]);
  });
});

it.each([
  ['Adds 0.5 to it. Then rounds.', 'Adds 0.5 to it.'],
  ['Sets it. `vcc` is kept.', 'Sets it.'],
  ['Add two inputs.Store the result.', 'Add two inputs.'],
  ['Reads MODE.IEEE first. Then adds.', 'Reads MODE.IEEE first.'],
  ['No full stop', 'No full stop'],
])('the first sentence of %j is %j', (text, first) => expect(firstSentence(text)).toBe(first));
