// The processors that a question is about.
import { distinct } from '../base/group.ts';
import { type Machine, type Mode, machineFor } from '../codec/machine.ts';
import { PROCESSORS, type Processor } from '../model/processors.ts';
import { hasTable, processorsAtHand } from '../model/tables.ts';
import { processorList } from '../syntax/processor-list.ts';

/** Processors with one instruction set, and the machine that stands for them. */
export interface Speaker {
  readonly machine: Machine;
  readonly processors: readonly Processor[];
}

/** Where nothing says which processor is meant, these architectures are the likeliest. Then the newest comes first. */
const LIKELIEST = ['cdna3', 'rdna3', 'rdna4', 'cdna4'];

export function likeliest<Item>(items: readonly Item[], processorOf: (item: Item) => Processor): Item {
  const rank = (item: Item): number => {
    const processor = processorOf(item);
    const at = LIKELIEST.indexOf(processor.architecture.name);
    return at < 0 ? PROCESSORS.indexOf(processor) : 2 * PROCESSORS.length - at;
  };
  return items.reduce((best, item) => (rank(item) > rank(best) ? item : best));
}

/** One processor, or else all that are loaded or can be, oldest first. */
export function speakersFor(only: Processor | undefined, mode: Mode): Speaker[] {
  if (only) return [{ machine: machineFor(only, mode), processors: [only] }];
  const all = processorsAtHand().filter(
    ({ waveSizes }) => mode.wave64 === undefined || waveSizes.includes(mode.wave64 ? 64 : 32),
  );
  return distinct(all, ({ isa }) => isa).map(({ isa }) => {
    const processors = all.filter((one) => one.isa === isa);
    const typical = processors.find(({ name, architecture }) => name === architecture.typical) ?? processors[0];
    return { machine: machineFor(typical, mode), processors };
  });
}

export function namesOf(speakers: readonly Speaker[]): string[] {
  const all = speakers.flatMap(({ processors }) => processors);
  return PROCESSORS.filter((processor) => all.includes(processor)).map(({ name }) => name);
}

/** `gfx900 to gfx950, gfx1100`. */
export function shortList(names: readonly string[]): string {
  const processors = PROCESSORS.filter(({ name, isa }) => names.includes(name) && isa !== null && hasTable(isa));
  return names.length > 2 && processors.length === names.length ? processorList(processors) : names.join(', ');
}
