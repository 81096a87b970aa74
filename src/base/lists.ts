import { groupBy } from './group.ts';

/** The items that share a key, in the order of their first ones. */
export function groupsOf<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  return [...groupBy(items, keyOf).values()];
}
