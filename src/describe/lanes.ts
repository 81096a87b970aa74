// Which lane each lane reads under DPP and the swizzles.
import { countBits } from '../model/bits.ts';

type Lanes = (number | null)[];

const ROW = 16;
const inRow = (lane: number, place: number): number | null =>
  place >= 0 && place < ROW ? lane - (lane % ROW) + place : null;

const CONTROLS: Readonly<Record<string, (lane: number, numbers: readonly number[]) => number | null>> = {
  quad_perm: (lane, picks) => (lane & ~3) + picks[lane & 3],
  dpp8: (lane, picks) => (lane & ~7) + picks[lane & 7],
  row_shl: (lane, [count]) => inRow(lane, (lane % ROW) + count),
  row_shr: (lane, [count]) => inRow(lane, (lane % ROW) - count),
  row_ror: (lane, [count]) => inRow(lane, (lane + ROW - count) % ROW),
  wave_shl: (lane) => (lane < 63 ? lane + 1 : null),
  wave_shr: (lane) => (lane > 0 ? lane - 1 : null),
  wave_rol: (lane) => (lane + 1) & 63,
  wave_ror: (lane) => (lane - 1) & 63,
  row_mirror: (lane) => lane ^ 15,
  row_half_mirror: (lane) => lane ^ 7,
  row_bcast: (lane, [last]) => (lane > last ? (lane & ~last) - 1 : null),
  row_share: (lane, [place]) => inRow(lane, place),
  row_newbcast: (lane, [place]) => inRow(lane, place),
  row_xmask: (lane, [mask]) => lane ^ mask,
};

/** `control` is as it is printed: `row_shr:1`, `dpp8:[…]`. */
export function dppLanes(control: string, waveSize: number): Lanes {
  const [name, rest = ''] = control.split(':');
  const numbers = rest.match(/\d+/g)?.map(Number) ?? [];
  return Array.from({ length: waveSize }, (_, lane) => CONTROLS[name](lane, numbers));
}

function swizzled(lane: number, offset: number, rotates: boolean): number {
  const [low, middle, high] = [0, 5, 10].map((shift) => (offset >> shift) & 31);
  if (offset < 0x8000) return ((lane & low) | middle) ^ high;
  if (offset < 0xc000 || !rotates) return (lane & ~3) + ((offset >> (2 * (lane & 3))) & 3);
  if (offset < 0xe000) return (lane & low) | ((lane + (high & 1 ? -middle : middle)) & ~low & 31);
  const reversed = [0, 1, 2, 3, 4].reduce((bits, bit) => 2 * bits + ((lane >> bit) & 1), 0);
  return (reversed >> countBits(low)) | (lane & low);
}

export function swizzleLanes(offset: number, rotates: boolean, waveSize: number): Lanes {
  return Array.from({ length: waveSize }, (_, lane) => (lane & 32) + swizzled(lane & 31, offset, rotates));
}

/** The lane of matrix B that is read in place of `lane`, for a value of `blgp`. */
export function blgpLane(lane: number, blgp: number): number {
  if (blgp >= 4) return (lane % ROW) + ROW * (blgp - 4);
  return [lane, lane % 32, (lane % 32) + 32, (lane + ROW) % 64][blgp];
}

/** `0–3, 8`. */
export function runsOf(numbers: readonly number[], separator = ', '): string {
  const runs: number[][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.at(-1) === number - 1) run[1] = number;
    else runs.push([number]);
  }
  return runs.map((run) => run.join('–')).join(separator);
}
