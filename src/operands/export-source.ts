import { sliceField, type Words, writeField } from '../model/bits.ts';
import type { Draft } from './draft.ts';
import { VGPR } from './register-file.ts';
import { OFF, Source } from './source.ts';

/**
 * One of the four channels of an export. With `compr`, two channels share a register: the text names it twice, and
 * the encoding holds the two registers in its first two fields.
 */
export class ExportSource extends Source {
  private readonly channel: number = this.number('channel', 0);

  override code(words: Words): number {
    return this.read(words, 'compressed') ? VGPR + this.read(words, 'shared') : super.code(words);
  }

  /** Moves the registers to where a compressed export has them, as only now is it known to be one. */
  override verify(draft: Draft, index: number): string | undefined {
    const { shared, enables } = this.spec.fields;
    if (!shared || !enables || !this.read(draft.words, 'compressed')) return undefined;
    writeField(draft.words, this.field, 0);
    const code = draft.codes[index];
    if (this.channel % 2) {
      const lost = code !== OFF && code !== draft.codes[index - 1];
      return lost ? 'with compr, this channel is in the same register as the one before it' : undefined;
    }
    writeField(draft.words, shared, code === OFF ? 0 : code);
    writeField(draft.words, sliceField(enables, this.channel, 2), code === OFF ? 0 : 3);
    return undefined;
  }
}
