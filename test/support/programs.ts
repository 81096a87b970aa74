import { buildCodeObject } from './code-object-builder.ts';
import { buildBundle, hipId } from './container-builders.ts';

/** These three are the same from gfx8 to gfx10. */
export const NOP = 0xbf800000;
export const END = 0xbf810000;
export const branch = (words: number): number => (0xbf820000 | (words & 0xffff)) >>> 0;

/** `v_cmp_lt_f32_e32` on gfx10, which writes vcc_lo or vcc by the wave size. */
export const COMPARE = 0x7c020501;

export const GFX908 = buildCodeObject({ processor: 'gfx908', functions: [{ name: 'first', waveSize: 64 }] });
export const GFX1030 = buildCodeObject({
  processor: 'gfx1030',
  functions: [{ name: 'second', waveSize: 32, words: [COMPARE, END] }],
});
export const BUNDLE = buildBundle({ [hipId('gfx908')]: GFX908, [hipId('gfx1030')]: GFX1030 });
