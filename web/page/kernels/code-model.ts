// A listing, and what has been found out about it, by row and by instruction.
import { countUpTo } from '../../../src/base/search.ts';
import type { Analysis, PlacedFinding } from '../../worker/analysis.ts';
import type { Arrow } from '../../worker/arrows.ts';
import type { Listing } from '../../worker/listing.ts';
import type { RegisterUse, RegisterUses } from '../../worker/registers.ts';

export interface Line {
  /** The number of its instruction; for a label, of the next one. */
  readonly index: number;
  readonly text: string;
  /** Undefined for a label. */
  readonly words: string | undefined;
}

const utf8 = new TextDecoder();

export class CodeModel {
  readonly listing: Listing;
  analysis: Analysis | undefined;
  /** By instruction. */
  readonly findings = new Map<number, PlacedFinding[]>();
  /** Of the register that was clicked. */
  uses = new Map<number, RegisterUse>();
  #spellings = new Set<string>();
  #searched: string | undefined;

  constructor(listing: Listing) {
    this.listing = listing;
  }

  get rows(): number {
    return this.listing.indexes.length;
  }

  get instructions(): number {
    return this.listing.offsets.length - 1;
  }

  setAnalysis(analysis: Analysis): void {
    this.analysis = analysis;
    for (const finding of analysis.findings) {
      this.findings.set(finding.index, [...(this.findings.get(finding.index) ?? []), finding]);
    }
  }

  setUses(found: RegisterUses | undefined): void {
    this.uses = new Map(found?.uses.map((use) => [use.index, use]));
    this.#spellings = new Set(found?.spellings);
  }

  /** The texts that stand for the clicked register in an instruction. */
  markedIn(index: number): ReadonlySet<string> | undefined {
    return this.uses.has(index) ? this.#spellings : undefined;
  }

  line(row: number): Line {
    const { text, lineStarts, indexes } = this.listing;
    const line = utf8.decode(text.subarray(lineStarts[row], lineStarts[row + 1] - 1));
    const [, code = line, words] = /^\t(.*?)\/\/ [\dA-F]+: ([\dA-F ]*)/.exec(line) ?? [];
    return { index: indexes[row], text: code.trim(), words };
  }

  rowOf(index: number): number {
    return Math.max(countUpTo(this.listing.indexes, index) - 1, 0);
  }

  indexAt(address: number): number {
    return countUpTo(this.listing.offsets, address - this.listing.address) - 1;
  }

  addressOf(index: number): number {
    return this.listing.address + this.listing.offsets[index];
  }

  arrowFrom(row: number): Arrow | undefined {
    return this.listing.arrows.find(({ from }) => from === row);
  }

  /** The next row that holds a text or address, in either case. It starts at `row`, and goes round the ends. */
  find(wanted: string, row: number, backwards: boolean): number | undefined {
    const { text, lineStarts } = this.listing;
    // One character for each byte, so that offsets agree.
    this.#searched ??= new TextDecoder('latin1').decode(text).toLowerCase();
    const needle = wanted.toLowerCase();
    const search = (from: number): number =>
      (this.#searched as string)[backwards ? 'lastIndexOf' : 'indexOf'](needle, from);
    const near = search(backwards ? lineStarts[row + 1] - 1 : lineStarts[row]);
    const found = near >= 0 ? near : search(backwards ? text.length : 0);
    return found < 0 ? undefined : countUpTo(lineStarts, found) - 1;
  }
}
