// Register pressure and source lines in a listing, and in its records.
import { hex } from '../base/hex.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { countUpTo } from '../base/search.ts';
import { demangle } from '../demangle/demangle.ts';
import type { LineTable, SourceLine } from '../dwarf/line-table.ts';
import { Blocks } from '../flow/blocks.ts';
import { decodeUnpadded, type Pressure, pressureOf } from './flow-data.ts';
import type { Annotator } from './listing.ts';
import type { Program, Routine } from './routines.ts';

/** Where the code at an address came from. */
export type LineFinder = Pick<LineTable, 'at' | 'isEmpty'>;

export interface ViewOptions {
  readonly live?: boolean;
  readonly lines?: LineFinder;
}

/** What the views say about one instruction. A view that was not asked for is left out. */
export interface ViewData {
  readonly live?: {
    readonly vgprs: number;
    readonly agprs: number;
    readonly sgprs: number;
    readonly peak: boolean;
  } | null;
  readonly source?: SourceLine | null;
}

/** Undefined for data. */
export function blocksOf({ code }: Program, { machine, start, end }: Routine): Blocks | undefined {
  return machine && new Blocks(decodeUnpadded(machine, code.subarray(start, end)));
}

/** The views of one routine. */
export class RoutineView {
  readonly #program: Program;
  readonly #routine: Routine;
  readonly #options: ViewOptions;
  readonly #pressure: Pressure | undefined;
  readonly #hasAgprs: boolean;
  #lastPlace: SourceLine | undefined;

  constructor(program: Program, routine: Routine, options: ViewOptions) {
    const blocks = options.live ? blocksOf(program, routine) : undefined;
    this.#program = program;
    this.#routine = routine;
    this.#options = options;
    this.#pressure = blocks && pressureOf(blocks, program.address + routine.start, routine.isKernel);
    this.#hasAgprs = this.#pressure?.agprs.some(Boolean) ?? false;
  }

  dataAt(address: number): ViewData {
    const { live, lines } = this.#options;
    return { ...(live && { live: this.#liveAt(address) }), ...(lines && { source: this.#placeOf(address) ?? null }) };
  }

  /** A line each for the name that the source has, and for the peak. */
  get remarks(): string[] {
    const name = this.#routine.title?.name ?? '';
    const declaration = demangle(name);
    const remarks = declaration === name ? [] : [terminalSafe(declaration)];
    if (!this.#pressure?.addresses.length) return remarks;
    const { addresses, vgprs, agprs, sgprs, peak } = this.#pressure;
    const vectors = `${vgprs[peak]} VGPRs${this.#hasAgprs ? ` and ${agprs[peak]} AGPRs` : ''}`;
    const mostSgprs = sgprs.reduce((most, count) => Math.max(most, count));
    return [...remarks, `live: peak of ${vectors} at ${hex(addresses[peak])}; at most ${mostSgprs} SGPRs`];
  }

  /** `file:line`, unless the instruction that was last asked about has the same. */
  newPlaceAt(address: number): string | undefined {
    const [place, last] = [this.#placeOf(address), this.#lastPlace];
    this.#lastPlace = place;
    if (!place || (place.line === last?.line && place.file === last.file)) return undefined;
    return `${terminalSafe(place.file)}:${place.line}`;
  }

  /** The counts, of one width throughout the routine. `>` marks each line that reaches the peak. */
  marginAt(address: number): string {
    if (!this.#pressure) return '';
    const live = this.#liveAt(address);
    const count = (letter: string, value: number | undefined): string => `${value ?? 0}${letter}`.padStart(5);
    const margin = count('v', live?.vgprs) + (this.#hasAgprs ? count('a', live?.agprs) : '') + count('s', live?.sgprs);
    return live ? `${live.peak ? '>' : ' '}${margin}` : ' '.repeat(margin.length + 1);
  }

  #placeOf(address: number): SourceLine | undefined {
    const { section } = this.#program;
    return section && this.#options.lines?.at(section, address);
  }

  /** Null in padding. */
  #liveAt(address: number): NonNullable<ViewData['live']> | null {
    if (!this.#pressure) return null;
    const { addresses, vgprs, agprs, sgprs, peak } = this.#pressure;
    const index = countUpTo(addresses, address) - 1;
    if (addresses[index] !== address) return null;
    const vectors = vgprs[index] + agprs[index];
    const isPeak = vectors > 0 && vectors === vgprs[peak] + agprs[peak];
    return { vgprs: vgprs[index], agprs: agprs[index], sgprs: sgprs[index], peak: isPeak };
  }
}

export function annotatorFor(program: Program, options: ViewOptions): Annotator {
  let view: RoutineView;
  return {
    heading(routine) {
      view = new RoutineView(program, routine, options);
      return view.remarks.map((remark) => `\n// ${remark}`).join('');
    },
    lead(offset) {
      const place = view.newPlaceAt(program.address + offset);
      return (place ? `// ${place}\n` : '') + view.marginAt(program.address + offset);
    },
  };
}
