/**
 * The blocks that must be visited, by their ranks in the order of the visits. At first all must. The earliest comes
 * first, so that a loop settles before the code after it is looked at.
 */
export class Worklist {
  private readonly due: Uint8Array;
  /** None before this is due. */
  private earliest = 0;

  constructor(count: number) {
    this.due = new Uint8Array(count).fill(1);
  }

  add(rank: number): void {
    this.due[rank] = 1;
    if (rank < this.earliest) this.earliest = rank;
  }

  /** -1 when none is left. */
  next(): number {
    const { due } = this;
    while (this.earliest < due.length && due[this.earliest] === 0) this.earliest++;
    if (this.earliest === due.length) return -1;
    due[this.earliest] = 0;
    return this.earliest++;
  }
}
