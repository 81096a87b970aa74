import { countUpTo } from '../../base/search.ts';
import { addAll, isEmpty, overlaps, type RegisterSet, removeUse, union } from './sets.ts';

/**
 * What lanes that are switched off need, under each mask that will bring some back. Most points of the code have the
 * same as the next, so neither this nor its sets ever change: a method returns another, or this one if it is equal.
 */
export class Parked {
  /** Ascending. No set is empty. */
  private readonly masks: readonly number[];
  private readonly sets: readonly RegisterSet[];
  private readonly nothing: RegisterSet;
  private everything: RegisterSet | undefined;

  constructor(nothing: RegisterSet, masks: readonly number[] = [], sets: readonly RegisterSet[] = []) {
    this.masks = masks;
    this.sets = sets;
    this.nothing = nothing;
    this.everything = masks.length > 1 ? undefined : masks.length > 0 ? sets[0] : nothing;
  }

  /** Under any mask. */
  get all(): RegisterSet {
    return this.everything ?? this.gather();
  }

  under(mask: number): RegisterSet | undefined {
    const place = countUpTo(this.masks, mask) - 1;
    return place >= 0 && this.masks[place] === mask ? this.sets[place] : undefined;
  }

  with(mask: number, needs: RegisterSet): Parked {
    return isEmpty(needs) ? this : this.joined(new Parked(this.nothing, [mask], [needs]));
  }

  /** Only for a mask that it has. */
  without(mask: number): Parked {
    const place = this.masks.indexOf(mask);
    return new Parked(this.nothing, this.masks.toSpliced(place, 1), this.sets.toSpliced(place, 1));
  }

  withoutRegisters(use: number): Parked {
    if (!overlaps(this.all, use)) return this;
    const masks: number[] = [];
    const sets: RegisterSet[] = [];
    for (let place = 0; place < this.masks.length; place++) {
      let set = this.sets[place];
      if (overlaps(set, use)) {
        set = set.slice();
        removeUse(set, use);
      }
      if (isEmpty(set)) continue;
      masks.push(this.masks[place]);
      sets.push(set);
    }
    return new Parked(this.nothing, masks, sets);
  }

  joined(other: Parked): Parked {
    if (other === this || other.masks.length === 0) return this;
    return this.masks.length === 0 ? other : this.merged(other);
  }

  private merged(other: Parked): Parked {
    const masks: number[] = [];
    const sets: RegisterSet[] = [];
    let grows = false;
    for (let own = 0, added = 0; own < this.masks.length || added < other.masks.length; ) {
      const order =
        own === this.masks.length ? 1 : added === other.masks.length ? -1 : this.masks[own] - other.masks[added];
      const set = order < 0 ? this.sets[own] : order > 0 ? other.sets[added] : union(this.sets[own], other.sets[added]);
      masks.push(order > 0 ? other.masks[added] : this.masks[own]);
      sets.push(set);
      if (order > 0 || set !== this.sets[own]) grows = true;
      if (order <= 0) own++;
      if (order >= 0) added++;
    }
    return grows ? new Parked(this.nothing, masks, sets) : this;
  }

  private gather(): RegisterSet {
    const all = this.sets[0].slice();
    for (let place = 1; place < this.sets.length; place++) addAll(all, this.sets[place]);
    this.everything = all;
    return all;
  }
}
