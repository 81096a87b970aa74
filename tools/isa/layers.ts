// A target is a chain of layers, each written as its changes to the one that it extends.
import { existsSync } from 'node:fs';
import { expandBraces, ISA_FOLDER, keyAndValue, readStatements, type Statement } from './statements.ts';

/** For each list, the spellings of each value. */
export type Lists = Map<string, Map<number, string[]>>;

export interface Description {
  /** The names of its layers, oldest first. */
  readonly layers: readonly string[];
  readonly settings: Record<string, number>;
  readonly names: Lists;
  readonly opcodes: Lists;
  /** The statements about each encoding, in order. */
  readonly encodings: Map<string, Statement[]>;
}

export function layersOf(name: string): string[] {
  const parent = readStatements(`targets/${name}.isa`).find(({ head }) => head[0] === 'extends')?.head[1];
  return parent ? [...layersOf(parent), name] : [name];
}

/** The imported opcodes of a layer. */
export function opcodeStatements(layer: string): Statement[] {
  const path = `opcodes/${layer}.isa`;
  return existsSync(ISA_FOLDER + path) ? readStatements(path) : [];
}

export function updateList(lists: Lists, { head: [, name, flag], body }: Statement): void {
  const list = (flag === 'anew' ? undefined : lists.get(name)) ?? new Map<number, string[]>();
  lists.set(name, list);
  for (const word of body.flat()) {
    const [key, value] = keyAndValue(word);
    const [first, last = first] = key.split('..').map(Number);
    if (value === '') for (let gone = first; gone <= last; gone++) list.delete(gone);
    else for (const [i, spellings] of expandBraces(value).entries()) list.set(first + i, spellings.split('|'));
  }
}

export function readDescription(name: string): Description {
  const layers = layersOf(name);
  const description: Description = { layers, settings: {}, names: new Map(), opcodes: new Map(), encodings: new Map() };
  const { settings, names, opcodes, encodings } = description;
  for (const statement of layers.flatMap((layer) => [
    ...opcodeStatements(layer),
    ...readStatements(`targets/${layer}.isa`),
  ])) {
    const [keyword, ...words] = statement.head;
    if (keyword === 'set') for (const [key, value] of words.map(keyAndValue)) settings[key] = Number(value);
    else if (keyword === 'names') updateList(names, statement);
    else if (keyword === 'opcodes') updateList(opcodes, statement);
    else if (keyword === 'encoding') encodings.set(words[0], [...(encodings.get(words[0]) ?? []), statement]);
    else if (keyword === 'drop') for (const encoding of words) encodings.delete(encoding);
    else if (keyword !== 'extends') throw new Error(`${statement.place}: unknown statement ${keyword}`);
  }
  return description;
}
