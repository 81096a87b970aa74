// The function that the page shows. It is kept, since many requests about it follow each other.
import type { Machine } from '../../src/codec/machine.ts';
import { type Program, programsOf, type Routine } from '../../src/disasm/routines.ts';
import { Blocks } from '../../src/flow/blocks.ts';
import { DecodedCode } from '../../src/flow/decoded.ts';
import { type MachineAt, machinesOf } from '../../src/flow/machines.ts';
import type { CodeObject } from '../../src/object/code-object.ts';
import type { Entry } from '../../src/object/entry.ts';
import type { CodeFunction } from '../../src/object/functions.ts';
import { type MetadataMap, readMetadata } from '../../src/object/metadata.ts';
import { entriesOf, type FunctionPlace } from './files.ts';

interface OpenObject {
  readonly entry: Entry;
  readonly object: CodeObject;
  readonly machineAt: MachineAt;
  readonly metadata: Promise<MetadataMap | undefined>;
  /** One for each of the object's code sections. */
  readonly programs: readonly Program[];
}

export interface OpenFunction {
  readonly home: OpenObject;
  readonly code: CodeFunction;
  readonly machine: Machine;
  readonly bytes: Uint8Array;
  readonly decoded: DecodedCode;
  readonly blocks: Blocks;
  /** Its section, cut down to what `disasm` lists of it. */
  readonly program: Program;
  /** What `--kernel` calls the code that holds it, which may have several names, and where that ends. */
  readonly symbol: string | undefined;
  readonly routineEnd: number;
}

let current: OpenFunction | undefined;

function openObject(entry: Entry): OpenObject {
  const object = entry.open();
  const machineAt = machinesOf(object, {});
  return { entry, object, machineAt, metadata: readMetadata(object), programs: [...programsOf(object, machineAt)] };
}

export function functionAt(place: FunctionPlace): OpenFunction {
  const entry = entriesOf('main')[place.object];
  const home = current?.home.entry === entry ? current.home : openObject(entry);
  const code = home.object.functions[place.index];
  if (current?.code === code) return current;

  const { section, address, size } = code;
  const machine = home.machineAt(section, address);
  const whole = home.programs.find((program) => program.section === section) as Program;
  const [start, end] = [address - section.address, address - section.address + size];
  const holder = whole.routines.findLast((routine) => routine.start <= start);
  const labels = holder?.labels ?? [];
  const routine: Routine = { title: undefined, start, end, machine, isKernel: false, labels };
  const bytes = whole.code.subarray(start, end);
  const program = { ...whole, routines: [routine] };
  const [symbol, routineEnd] = [holder?.title?.name, section.address + (holder?.end ?? end)];
  const decoded = new DecodedCode(machine, bytes);
  current = { home, code, machine, bytes, decoded, blocks: new Blocks(decoded), program, symbol, routineEnd };
  return current;
}
