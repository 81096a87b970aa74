import { countUpTo } from '../base/search.ts';
import type { Machine } from '../codec/machine.ts';
import { STT_FUNC, STT_NOTYPE } from '../elf/constants.ts';
import type { Section } from '../elf/elf-file.ts';
import type { MachineAt } from '../flow/machines.ts';
import type { CodeObject } from '../object/code-object.ts';
import { isKernel, startOf } from '../object/functions.ts';
import type { Selector } from '../object/select-names.ts';
import { compareMarks, Mark, marksIn, stretchesOf } from './marks.ts';

/** A function, or code or data between functions. */
export interface Routine {
  readonly title: Mark | undefined;
  /** Offsets in the code that holds it. */
  readonly start: number;
  end: number;
  /** Undefined for data. */
  readonly machine: Machine | undefined;
  readonly isKernel: boolean;
  /** The symbols inside it that have no type: an author's labels. */
  readonly labels: Mark[];
}

/** The code of one section, cut into routines. */
export interface Program {
  readonly code: Uint8Array;
  readonly address: number;
  /** Bare machine code has none. */
  readonly section?: Section;
  readonly routines: readonly Routine[];
}

export function rawProgram(code: Uint8Array, machine: Machine): Program {
  const routine = { title: undefined, start: 0, end: code.length, machine, isKernel: false, labels: [] };
  return { code, address: 0, routines: [routine] };
}

/** The code sections of an object; with `select`, only the functions that it keeps. */
export function* programsOf(object: CodeObject, machineAt: MachineAt, select?: Selector): Generator<Program> {
  const sections = object.codeSections.map((section) => ({ section, all: routinesOf(object, section, machineAt) }));
  const functions = select && sections.flatMap(({ all }) => all.filter(({ machine }) => machine));
  const kept = functions && new Set(select(functions, ({ title }) => title?.name ?? ''));
  for (const { section, all } of sections) {
    const routines = kept ? all.filter((routine) => kept.has(routine)) : all;
    if (routines.length === 0) continue;
    yield { code: object.elf.contents(section).read(), address: section.address, section, routines };
  }
}

function routinesOf(object: CodeObject, section: Section, machineAt: MachineAt): Routine[] {
  const kernels = object.functionsOf(section).filter(isKernel);
  const kernelAt = new Map(kernels.map((kernel) => [startOf(kernel), kernel]));
  const marks = marksIn(object, section);
  const addresses = marks.map(({ address }) => address);
  // Stripping can leave a kernel only the symbol of its descriptor.
  const unnamed = [...kernelAt].filter(([head]) => addresses[countUpTo(addresses, head) - 1] !== head);
  for (const [head, { name }] of unnamed) marks.push(new Mark(head, STT_FUNC, name));

  const routines: Routine[] = [];
  for (const stretch of stretchesOf(section, marks.sort(compareMarks))) {
    const title = stretch.marks.findLast(({ type, isData }) => type !== STT_NOTYPE && !isData) ?? stretch.title;
    const kernel = kernelAt.get(title.address);
    const last = routines.at(-1);
    if (title.type === STT_NOTYPE && !kernel && last?.machine) {
      last.labels.push(title);
      last.end = stretch.end;
    } else {
      const address = kernel?.address ?? title.address;
      const machine = title.isData ? undefined : machineAt(section, address);
      const start = (address - section.address) | 0;
      routines.push({ title, start, end: stretch.end, machine, isKernel: kernel !== undefined, labels: [] });
    }
  }
  return routines;
}
