/** Sweeps that go with the flow settle ordinary loops. After this many, every other one goes against it. */
const FORWARD_SWEEPS = 4;

/** The blocks that an analysis must visit, by their ranks in the direction that it runs in. At first all must. */
export class Worklist {
  private readonly due: Uint8Array;
  /** No block outside these ranks is due. */
  private low = 0;
  private high: number;
  private at = -1;
  private step = 1;
  /** How many sweeps are over. */
  sweeps = 0;

  constructor(count: number) {
    this.due = new Uint8Array(count).fill(1);
    this.high = count - 1;
  }

  add(rank: number): void {
    this.due[rank] = 1;
    this.low = Math.min(this.low, rank);
    this.high = Math.max(this.high, rank);
  }

  /** -1 when none is left. */
  next(): number {
    const { due } = this;
    while (this.low <= this.high && due[this.low] === 0) this.low++;
    while (this.low <= this.high && due[this.high] === 0) this.high--;
    if (this.low > this.high) return -1;
    if (this.step > 0 ? this.at >= this.high : this.at <= this.low) {
      this.step = ++this.sweeps >= FORWARD_SWEEPS ? -this.step : 1;
      this.at = this.step > 0 ? this.low : this.high;
    } else {
      do this.at += this.step;
      while (due[this.at] === 0);
    }
    due[this.at] = 0;
    return this.at;
  }
}
