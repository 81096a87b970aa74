import { countUpTo } from '../base/search.ts';
import type { Machine } from '../codec/machine.ts';
import { STT_FUNC, STT_NOTYPE } from '../elf/constants.ts';
import type { Section } from '../elf/elf-file.ts';
import type { MachineAt } from '../flow/machines.ts';
import type { CodeObject } from '../object/code-object.ts';
import { startOf } from '../object/functions.ts';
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
  readonly routines: readonly Routine[];
}

export function rawProgram(code: Uint8Array, machine: Machine): Program {
  const routine = { title: undefined, start: 0, end: code.length, machine, isKernel: false, labels: [] };
  return { code, address: 0, routines: [routine] };
}

/** The code sections of an object; with `pattern`, only the functions that it selects. */
export function* programsOf(object: CodeObject, machineAt: MachineAt, pattern?: string): Generator<Program> {
  for (const section of object.codeSections) {
    const all = routinesOf(object, section, machineAt);
    const routines = pattern === undefined ? all : selectRoutines(all, pattern);
    if (routines.length > 0) yield { code: object.elf.contents(section).read(), address: section.address, routines };
  }
}

function routinesOf(object: CodeObject, section: Section, machineAt: MachineAt): Routine[] {
  const kernels = object.kernels.filter((kernel) => kernel.section === section);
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

/** A whole name if there is one, else part of a name; or a whole name with `*` for any text. */
function selectRoutines(routines: readonly Routine[], pattern: string): Routine[] {
  const matching = (wanted: string) =>
    routines.filter(({ title, machine }) => machine && title && matchesWildcards(title.name, wanted));
  const whole = matching(pattern);
  return whole.length > 0 || pattern.includes('*') ? whole : matching(`*${pattern}*`);
}

function matchesWildcards(name: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return name === first;
  let at = first.length;
  for (const part of rest) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.startsWith(first) && name.slice(at).endsWith(last);
}
