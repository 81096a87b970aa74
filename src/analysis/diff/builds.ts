// The functions of a file, and which of them belong to those of another.

import { groupBy } from '../../base/group.ts';
import { OverlapGuard } from '../../base/overlap.ts';
import type { Mode } from '../../codec/machine.ts';
import { type MachineAt, machinesOf } from '../../flow/machines.ts';
import type { CodeObject } from '../../object/code-object.ts';
import type { Entry } from '../../object/entry.ts';
import type { CodeFunction, Kernel } from '../../object/functions.ts';
import { readKernelFigures } from '../../object/metadata.ts';
import { type KernelRow, kernelRowMaker } from '../kernels/rows.ts';
import { AddressNames } from './addresses.ts';

/** The code objects of one file. */
export interface Build {
  readonly entries: readonly Entry[];
  readonly mode: Mode;
}

/** A function, without the memory that its object takes. */
export interface Member {
  readonly name: string;
  readonly entry: Entry;
  /** Its place among the functions of the entry. */
  readonly index: number;
}

interface Opened {
  readonly object: CodeObject;
  readonly functions: readonly CodeFunction[];
  readonly machineAt: MachineAt;
  readonly names: AddressNames;
  rowOf(kernel: Kernel): KernelRow;
}

/** One function of one build. */
export interface Side extends Opened {
  readonly code: CodeFunction;
}

/** Holds one object open at a time: a library's do not all fit in memory. */
export function opener({ mode }: Build): (entry: Entry) => Promise<Opened> {
  let last: { entry: Entry; opened: Opened } | undefined;
  return async (entry) => {
    if (last?.entry === entry) return last.opened;
    const object = entry.open();
    const rowOf = kernelRowMaker(object, await readKernelFigures(object));
    const [functions, names] = [functionsOf(object), new AddressNames(object)];
    last = { entry, opened: { object, functions, machineAt: machinesOf(object, mode), names, rowOf } };
    return last.opened;
  };
}

/** Code that has no functions, such as a snippet of source, is compared section by section. */
function functionsOf({ functions, codeSections }: CodeObject): readonly CodeFunction[] {
  if (functions.length > 0) return functions;
  return codeSections
    .filter(({ size }) => size > 0)
    .map((section) => ({ ...section, section, descriptor: undefined, waveSize: undefined }));
}

export function membersOf({ entries }: Build): Member[] {
  return entries.flatMap((entry) => {
    const object = entry.open();
    const functions = functionsOf(object);
    const overlap = new OverlapGuard(object.elf.bytes, 'functions');
    // Names for one and the same code, such as those of a constructor, count once.
    const places = new Map(
      functions.map(({ section, address, size }) => [`${section.index} ${address} ${size}`, size]),
    );
    for (const size of places.values()) overlap.add(size);
    return functions.map(({ name }, index) => ({ name, entry, index }));
  });
}

/**
 * Pairs functions by name and target, and namesakes in their order. What is left goes by processor. Builds for one
 * target each are compared whatever those are. The pairs are in the order of `after`, and the removed ones come last.
 */
export function pairUp(
  before: readonly Member[],
  after: readonly Member[],
): [Member | undefined, Member | undefined][] {
  const hasOneTarget = (members: readonly Member[]): boolean =>
    members.every(({ entry }) => entry.targetName === members[0].entry.targetName);
  const scopes: ((entry: Entry) => string | undefined)[] =
    hasOneTarget(before) && hasOneTarget(after)
      ? [() => '']
      : [({ targetName }) => targetName, ({ target }) => target?.processor.name];

  const left = new Set(before);
  const partners = new Map<Member, Member>();
  for (const scopeOf of scopes) {
    const keyOf = ({ entry, name }: Member): string => `${scopeOf(entry)} ${name}`;
    const waiting = groupBy([...left].reverse(), keyOf);
    for (const member of after) {
      const partner = partners.has(member) ? undefined : waiting.get(keyOf(member))?.pop();
      if (!partner) continue;
      partners.set(member, partner);
      left.delete(partner);
    }
  }
  return [
    ...after.map((member): [Member | undefined, Member] => [partners.get(member), member]),
    ...[...left].map((member): [Member, undefined] => [member, undefined]),
  ];
}
