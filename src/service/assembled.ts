// One run of the assembler over a project, and one of the checks over its result.
import type { Location } from 'vscode-languageserver-types';
import { checkAssembly } from '../analysis/check/check-assembly.ts';
import type { Finding, WaitCover } from '../analysis/check/finding.ts';
import { assembleProgram } from '../asm/assemble-program.ts';
import type { Assembly, Position, SymbolInfo } from '../asm/types.ts';
import { MAX_EDITED_BYTES, MAX_EDITED_LINES } from '../base/limits.ts';
import { utf8Bytes } from '../base/output.ts';
import { countUpTo } from '../base/search.ts';
import { type Machine, machineFor } from '../codec/machine.ts';
import { SHF_EXECINSTR } from '../elf/constants.ts';
import type { Integer } from '../lexer/operators.ts';
import type { TargetId } from '../model/target-id.ts';
import { namesIn } from './names.ts';
import type { Project } from './project.ts';
import { perFile, type SourceFile } from './source-file.ts';

/** The values that a symbol is given, in order. */
interface History {
  readonly values: (Integer | undefined)[];
  readonly places: Position[];
  /** How far the main file had been read at each. It never falls, though a repetition goes back. */
  readonly mainLines: number[];
  varies: boolean;
  /** For an included file: at each value, the least line of that file that gives this one or a later one. */
  readonly leastLines: Map<SourceFile, number[]>;
}

export interface Checked {
  readonly findings: readonly Finding[];
  readonly covers: readonly WaitCover[];
}

const bytesOf = /* @__PURE__ */ perFile((file) => utf8Bytes(file.text));

/** 1 for each line in the body of a macro. */
const macroLinesOf = /* @__PURE__ */ perFile((file) => {
  const inside = new Uint8Array(file.lines.length);
  for (const { name, lastLine } of namesIn(file).macros) inside.fill(1, name.line + 1, lastLine);
  return inside;
});

const dataFilesOf = /* @__PURE__ */ perFile((file) => new Set(file.stringsOf('.incbin').map(({ text }) => text)));

/** They never fall, so the last value that is given at or above a line can be found by halving. */
function leastLinesOf(places: readonly Position[], { uri }: SourceFile): number[] {
  let least = Infinity;
  const backwards = places.toReversed().map(({ file, line }) => {
    if (file === uri) least = Math.min(least, line);
    return least;
  });
  return backwards.reverse();
}

export class Assembled {
  readonly result: Assembly;
  readonly machine: Machine;
  readonly #project: Project;
  readonly #assignments = new Map<string, History>();
  #checked: Checked | undefined;
  #symbols: Map<string, SymbolInfo> | undefined;

  constructor(project: Project, target: TargetId, wave64: boolean | undefined) {
    this.#project = project;
    this.result = assembleProgram(
      { name: project.root.uri, bytes: bytesOf(project.root) },
      {
        fallbackTarget: target,
        mode: { wave64 },
        defines: project.settings.defines,
        map: true,
        limits: { expandedLines: MAX_EDITED_LINES, outputBytes: MAX_EDITED_BYTES },
        include: (name, from) => this.#include(name, this.fileNamed(from)),
        onAssign: (name, value, at, mainLine) => this.#note(name, value, at, mainLine),
      },
    );
    this.machine = machineFor((this.result.target ?? target).processor, { wave64: this.result.wave64 });
  }

  /** Empty after an error: with a line missing, the findings would be about another program. */
  get checked(): Checked {
    if (!this.#checked) {
      const covers: WaitCover[] = [];
      const lineOf = (uri: string, line: number): string | undefined => this.fileNamed(uri).lines[line - 1];
      this.#checked = {
        findings: checkAssembly(this.result, lineOf, { covers, wave64: this.#project.choice.wave64 }),
        covers,
      };
    }
    return this.#checked;
  }

  code(): Uint8Array[] {
    return this.result.program.sections.filter(({ flags }) => flags & SHF_EXECINSTR).map(({ bytes }) => bytes);
  }

  /** The assembler knows files by their URIs. */
  fileNamed(uri: string | undefined): SourceFile {
    return this.#project.files.find((file) => file.uri === uri) ?? this.#project.root;
  }

  get symbols(): ReadonlyMap<string, SymbolInfo> {
    this.#symbols ??= new Map(
      this.result.symbols().flatMap((one) => (one.kind === 'undefined' ? [] : [[one.name, one]])),
    );
    return this.#symbols;
  }

  symbol(name: string): SymbolInfo | undefined {
    return this.symbols.get(name);
  }

  placesOf(name: string): Location[] {
    const place = this.symbol(name)?.definition;
    return place ? [this.fileNamed(place.file).locate(place.line - 1, { start: 0, end: 0 })] : [];
  }

  /** The number that a symbol stands for where a line starts. Undefined for a label, and where it depends on a call. */
  valueAt(name: string, file: SourceFile, line: number): Integer | undefined {
    const symbol = this.symbol(name);
    const last = symbol?.section === undefined ? symbol?.value : undefined;
    const history = this.#assignments.get(name);
    if (!history?.varies) return last;
    if (macroLinesOf(file)[line]) return undefined;
    const { values, places, mainLines, leastLines } = history;
    if (file === this.#project.root) return values[countUpTo(mainLines, line) - 1];
    if (!leastLines.has(file)) leastLines.set(file, leastLinesOf(places, file));
    return values[countUpTo(leastLines.get(file) as number[], line) - 1];
  }

  #note(name: string, value: Integer | undefined, at: Position, mainLine: number): void {
    const history: History = this.#assignments.get(name) ?? {
      values: [],
      places: [],
      mainLines: [],
      varies: false,
      leastLines: new Map(),
    };
    this.#assignments.set(name, history);
    history.values.push(value);
    history.places.push(at);
    history.mainLines.push(Math.max(mainLine, history.mainLines.at(-1) ?? 0));
    history.varies ||= value !== history.values[0];
  }

  #include(name: string, from: SourceFile): { name: string; bytes: Uint8Array } | undefined {
    const isData = dataFilesOf(from).has(name);
    const file = isData ? undefined : this.#project.included(name, from);
    const bytes = file ? bytesOf(file) : this.#project.bytesOf(name, from);
    return bytes && { name: file?.uri ?? name, bytes };
  }
}
