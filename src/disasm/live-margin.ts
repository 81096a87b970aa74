// The registers in use at each instruction of a function, as a listing and its records show them.
import { hex } from '../base/hex.ts';
import { type Output, utf8Bytes } from '../base/output.ts';
import type { Blocks } from '../flow/blocks.ts';
import type { DecodedCode } from '../flow/decoded.ts';
import { countLive, type LiveCounts } from '../flow/liveness/counts.ts';

export interface LiveData {
  readonly vgprs: number;
  readonly agprs: number;
  readonly sgprs: number;
  readonly peak: boolean;
}

const [SPACE, ZERO, PEAK, VGPRS, AGPRS, SGPRS] = utf8Bytes(' 0>vas');
const DIGITS = 4;
const COLUMN = DIGITS + 1;

export class LiveMargin {
  private readonly code: DecodedCode;
  private readonly counts: LiveCounts;
  private readonly hasAgprs: boolean;
  /** The most vector registers in use, or -1 if none ever is. */
  private readonly most: number;
  /** The instruction after the one last asked about, which is mostly the next to be. */
  private expected = 0;

  constructor(blocks: Blocks, isKernel: boolean) {
    this.code = blocks.code;
    this.counts = countLive(blocks, isKernel);
    const { vgprs, agprs, peak } = this.counts;
    this.hasAgprs = largestOf(agprs) > 0;
    this.most = vgprs[peak] + agprs[peak] || -1;
  }

  /** `address` is that of the code. */
  summary(address: number): string[] {
    if (this.code.count === 0) return [];
    const { vgprs, agprs, sgprs, peak } = this.counts;
    const vectors = `${vgprs[peak]} VGPRs${this.hasAgprs ? ` and ${agprs[peak]} AGPRs` : ''}`;
    return [`live: peak of ${vectors} at ${hex(address + this.code.offsets[peak])}; at most ${largestOf(sgprs)} SGPRs`];
  }

  /** Null in padding. */
  dataAt(offset: number): LiveData | null {
    const index = this.indexAt(offset);
    if (index < 0) return null;
    const { vgprs, agprs, sgprs } = this.counts;
    return { vgprs: vgprs[index], agprs: agprs[index], sgprs: sgprs[index], peak: this.isPeak(index) };
  }

  /** The counts, of one width throughout the function. `>` marks each line that reaches the peak. */
  write(offset: number, output: Output): void {
    const index = this.indexAt(offset);
    const width = 1 + (this.hasAgprs ? 3 : 2) * COLUMN;
    output.reserve(width);
    const { bytes, position } = output;
    output.position += width;
    if (index < 0) {
      bytes.fill(SPACE, position, position + width);
      return;
    }
    const { vgprs, agprs, sgprs } = this.counts;
    bytes[position] = this.isPeak(index) ? PEAK : SPACE;
    writeCount(bytes, position + 1, vgprs[index], VGPRS);
    if (this.hasAgprs) writeCount(bytes, position + 1 + COLUMN, agprs[index], AGPRS);
    writeCount(bytes, position + width - COLUMN, sgprs[index], SGPRS);
  }

  private isPeak(index: number): boolean {
    return this.counts.vgprs[index] + this.counts.agprs[index] === this.most;
  }

  /** -1 where no instruction starts. */
  private indexAt(offset: number): number {
    const { code } = this;
    const index = code.offsets[this.expected] === offset ? this.expected : code.indexAt(offset);
    if (index >= code.count || code.offsets[index] !== offset) return -1;
    this.expected = index + 1;
    return index;
  }
}

function largestOf(counts: Uint16Array): number {
  let largest = 0;
  for (let index = 0; index < counts.length; index++) if (counts[index] > largest) largest = counts[index];
  return largest;
}

function writeCount(bytes: Uint8Array, start: number, count: number, letter: number): void {
  bytes[start] = count < 1000 ? SPACE : ZERO + ((count / 1000) | 0);
  bytes[start + 1] = count < 100 ? SPACE : ZERO + (((count / 100) | 0) % 10);
  bytes[start + 2] = count < 10 ? SPACE : ZERO + (((count / 10) | 0) % 10);
  bytes[start + 3] = ZERO + (count % 10);
  bytes[start + DIGITS] = letter;
}
