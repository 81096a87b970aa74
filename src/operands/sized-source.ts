// Register operands whose width follows from other fields, which come later in the text.
import { countBits, type Words } from '../model/bits.ts';
import type { Draft } from './draft.ts';
import { registerCount, Source } from './source.ts';

/** `sizes` lists `value:width` for the field `by`, and last the width for any other value. `extra` adds a register, and `follows` names the cause in messages. */
export class SizedSource extends Source {
  private readonly sizes: readonly number[][] = this.list('sizes').map((size) => size.split(':').map(Number));

  override width(words: Words): number {
    if (super.width(words) === 0) return 0;
    const key = this.read(words, 'by');
    const size = this.sizes.find((entry) => entry.length === 1 || entry[0] === key)?.at(-1) ?? this.count;
    return size + this.read(words, 'extra');
  }

  override verify(draft: Draft, index: number): string | undefined {
    const width = this.width(draft.words);
    if (draft.counts[index] === width) return undefined;
    const cause = this.spec.options.follows?.replaceAll(',', ' and ') ?? 'the modifiers';
    return `${this.spec.role} must be ${width ? registerCount(width) : 'off'} to agree with ${cause}`;
  }

  protected override mayBeOff(): boolean {
    return true;
  }

  protected override refuseCount(): undefined {
    return undefined;
  }
}

/** The data of an image instruction: a register for each channel, or for two with `d16`, and one for the status. */
export class ImageData extends SizedSource {
  override width(words: Words): number {
    const channels = this.number('channels', countBits(this.read(words, 'dmask')) || 1);
    return (this.read(words, 'packed') ? Math.ceil(channels / 2) : channels) + this.read(words, 'extra');
  }

  override verify(draft: Draft, index: number): string | undefined {
    const masks = this.list('masks');
    if (masks.length && !masks.includes(String(this.read(draft.words, 'dmask')))) {
      return `dmask must be ${masks.join(' or ')} for this instruction`;
    }
    const fewest = this.number('fewest', 1);
    if (this.width(draft.words) < fewest) return `dmask must select at least ${fewest} channels for this instruction`;
    return super.verify(draft, index);
  }
}
