// One run of the assembler over a project, and one of the checks over its result.
import type { Location } from 'vscode-languageserver-types';
import { checkAssembly } from '../analysis/check/check-assembly.ts';
import type { Finding, WaitCover } from '../analysis/check/finding.ts';
import { assembleProgram } from '../asm/assemble-program.ts';
import type { Assembly, Position, SymbolInfo } from '../asm/types.ts';
import { utf8Bytes } from '../base/output.ts';
import { type Machine, machineFor } from '../codec/machine.ts';
import { SHF_EXECINSTR } from '../elf/constants.ts';
import type { Integer } from '../lexer/operators.ts';
import type { TargetId } from '../model/target-id.ts';
import { MAX_EDITED_BYTES, MAX_EDITED_LINES } from './limits.ts';
import { namesIn } from './names.ts';
import type { Project } from './project.ts';
import { perFile, type SourceFile } from './source-file.ts';

interface Assignment {
  readonly value: Integer | undefined;
  readonly at: Position;
  readonly mainLine: number;
}

export interface Checked {
  readonly findings: readonly Finding[];
  readonly covers: readonly WaitCover[];
}

const bytesOf = /* @__PURE__ */ perFile((file) => utf8Bytes(file.text));

export class Assembled {
  readonly result: Assembly;
  readonly machine: Machine;
  readonly #project: Project;
  readonly #assignments = new Map<string, Assignment[]>();
  readonly #varies = new Map<string, boolean>();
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
        onAssign: (name, value, at, mainLine) => this.#note(name, { value, at, mainLine }),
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
    const all = this.#assignments.get(name) ?? [];
    if (all.length < 2) return last;
    if (!this.#varies.has(name))
      this.#varies.set(
        name,
        all.some(({ value }) => value !== last),
      );
    if (!this.#varies.get(name)) return last;
    if (namesIn(file).macros.some((macro) => macro.name.line < line && line < macro.lastLine)) return undefined;
    const isRoot = file === this.#project.root;
    return all.findLast(({ at, mainLine }) => (isRoot ? mainLine <= line : at.file === file.uri && at.line <= line))
      ?.value;
  }

  #note(name: string, assignment: Assignment): void {
    if (!this.#assignments.get(name)?.push(assignment)) this.#assignments.set(name, [assignment]);
  }

  #include(name: string, from: SourceFile): { name: string; bytes: Uint8Array } | undefined {
    const isData = from.stringsOf('.incbin').some(({ text }) => text === name);
    const file = isData ? undefined : this.#project.included(name, from);
    const bytes = file ? bytesOf(file) : this.#project.bytesOf(name, from);
    return bytes && { name: file?.uri ?? name, bytes };
  }
}
