// Register pressure and source lines in a listing, and in its records.
import type { Output } from '../base/output.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { demangle } from '../demangle/demangle.ts';
import type { LineTable, SourceLine } from '../dwarf/line-table.ts';
import { Blocks } from '../flow/blocks.ts';
import { decodeUnpadded } from '../flow/decoded.ts';
import type { Annotator } from './listing.ts';
import { type LiveData, LiveMargin } from './live-margin.ts';
import type { Program, Routine } from './routines.ts';

/** Where the code at an address came from. */
export type LineFinder = Pick<LineTable, 'at' | 'isEmpty'>;

export interface ViewOptions {
  readonly live?: boolean;
  readonly lines?: LineFinder;
}

/** What the views say about one instruction. A view that was not asked for is left out. */
export interface ViewData {
  readonly live?: LiveData | null;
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
  readonly #margin: LiveMargin | undefined;
  #lastPlace: SourceLine | undefined;

  constructor(
    program: Program,
    routine: Routine,
    options: ViewOptions,
    blocks: Blocks | undefined = options.live ? blocksOf(program, routine) : undefined,
  ) {
    this.#program = program;
    this.#routine = routine;
    this.#options = options;
    this.#margin = options.live && blocks ? new LiveMargin(blocks, routine.isKernel) : undefined;
  }

  dataAt(address: number): ViewData {
    const { live, lines } = this.#options;
    const offset = address - this.#program.address;
    return {
      ...(live && { live: this.#margin?.dataAt(offset - this.#routine.start) ?? null }),
      ...(lines && { source: this.#placeAt(offset) ?? null }),
    };
  }

  /** A line each for the name that the source has, and for the peak. */
  get remarks(): string[] {
    const { title, start } = this.#routine;
    const name = title?.name ?? '';
    const declaration = demangle(name);
    const summary = this.#margin?.summary(this.#program.address + start) ?? [];
    return declaration === name ? summary : [terminalSafe(declaration), ...summary];
  }

  /** `file:line`, unless the instruction that was last asked about has the same. Offsets are in the program. */
  newPlaceAt(offset: number): string | undefined {
    const place = this.#placeAt(offset);
    const last = this.#lastPlace;
    this.#lastPlace = place;
    if (!place || (place.line === last?.line && place.file === last.file)) return undefined;
    return `${terminalSafe(place.file)}:${place.line}`;
  }

  writeMargin(offset: number, output: Output): void {
    this.#margin?.write(offset - this.#routine.start, output);
  }

  #placeAt(offset: number): SourceLine | undefined {
    const { section, address } = this.#program;
    return section && this.#options.lines?.at(section, address + offset);
  }
}

export function annotatorFor(program: Program, options: ViewOptions): Annotator {
  let view: RoutineView;
  return {
    heading(routine) {
      view = new RoutineView(program, routine, options);
      return view.remarks.map((remark) => `\n// ${remark}`).join('');
    },
    writeLead(offset, output) {
      const place = options.lines && view.newPlaceAt(offset);
      if (place) output.text(`// ${place}\n`);
      view.writeMargin(offset, output);
    },
  };
}
