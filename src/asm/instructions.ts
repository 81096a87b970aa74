import { machineFor } from '../codec/machine.ts';
import { fieldWidth } from '../model/bits.ts';
import type { Fixup } from '../operands/draft.ts';
import { Encoder } from '../syntax/encoder.ts';
import type { Assembler } from './assembler.ts';
import { KeptEncoding } from './kept-encoding.ts';
import { LineCache, type WordSink } from './line-cache.ts';
import { mainLineOf, type Place, positionOf } from './place.ts';
import type { MappedInstruction } from './types.ts';

/** Below this many instructions, a cache of lines costs more than it saves. */
const CACHE_AFTER = 500;
const NO_WORDS = new Int32Array(0);

/** Encodes the instructions of one pass, or finds their words among those of earlier lines. */
export class Instructions {
  readonly map: MappedInstruction[] = [];
  private readonly asm: Assembler;
  /** Whether anyone is to hear of each instruction. */
  private readonly isWatched: boolean;
  private encoder: Encoder | undefined = undefined;
  private otherEncoder: Encoder | undefined = undefined;
  private cache: LineCache | undefined = undefined;
  private uncached = 0;
  /** Counts the times that kept words were forgotten. */
  private era = 0;

  constructor(asm: Assembler) {
    this.asm = asm;
    this.isWatched = asm.options.listener !== undefined || asm.options.map === true;
  }

  /** For when a line may no longer do what it did. */
  forget(): void {
    this.cache?.forget();
    this.era++;
  }

  /** Passes over the next lines as far as their words are known. A text with a memo keeps its own. */
  copyKnownLines(): void {
    const { frame, section } = this.asm;
    if (this.cache === undefined || frame.text.memo !== undefined || section.isEmptyInFile) return;
    this.cache.copyKnownLines(frame, this.isWatched ? this.watched : section);
  }

  /** The current line does nothing, wherever it stands. */
  keepEmptyLine(): void {
    this.keepLine(NO_WORDS, 0);
  }

  /** Assembles the instruction at a token of the current line. */
  read(first: number): void {
    const { asm } = this;
    const { kept, section, symbols } = asm;
    let known: KeptEncoding | undefined;
    if (kept !== undefined && !section.isEmptyInFile) {
      kept.encoding ??= new KeptEncoding(kept.tokens);
      known = kept.encoding as KeptEncoding;
      known.check(this.era);
      if (known.count > 0) {
        this.append(known.words, known.count, first, undefined);
        return;
      }
    }
    const { reads, rareReads } = symbols;
    let encoder = this.encoder ?? this.makeEncoder();
    let count = encoder.encodeTokens();
    if (count < 0 && asm.pass.eitherWave) {
      const other = this.encoderForOtherWave(encoder);
      asm.line.at = first;
      count = other.encodeTokens();
      if (count > 0) encoder = other;
    }
    if (count < 0 || section.isEmptyInFile) {
      this.refuse(count < 0 ? encoder : undefined, first);
      return;
    }
    const { words, fixup } = encoder.draft;
    if (fixup !== undefined) this.defer(fixup);
    else if (known !== undefined) {
      if (symbols.rareReads === rareReads) known.keep(words, count);
    } else if (symbols.reads === reads && first === 0) this.keepLine(words, count);
    this.append(words, count, first, fixup);
  }

  private readonly watched: WordSink = {
    appendWords: (words, first, count) => {
      const { options, section } = this.asm;
      if (count > 0) options.listener?.instruction(words, first, count);
      section.appendWords(words, first, count);
    },
  };

  private makeEncoder(): Encoder {
    this.encoder = new Encoder(this.asm.machine(), this.asm.line);
    return this.encoder;
  }

  private encoderForOtherWave({ machine: { processor, wave64, halves } }: Encoder): Encoder {
    this.otherEncoder ??= new Encoder(machineFor(processor, { wave64: !wave64, halves }), this.asm.line);
    return this.otherEncoder;
  }

  private refuse(failed: Encoder | undefined, first: number): void {
    const { asm } = this;
    const message = failed?.error.message ?? `${asm.section.header.name} can hold only zeros`;
    asm.report(asm.place(failed?.error.token ?? first), 'error', message);
  }

  private keepLine(words: Int32Array, count: number): void {
    const { frame, lineStart, line, options } = this.asm;
    if (this.cache !== undefined) this.cache.keep(frame.text.view, lineStart, line.next, words, count);
    else if (count > 0 && ++this.uncached === CACHE_AFTER && !options.map) this.cache = new LineCache();
  }

  private defer({ kind, field, expression, start, end }: Fixup): void {
    const { asm } = this;
    const { section } = asm;
    const offset = section.size + (field[0] >> 3);
    asm.defer({ kind, section, offset, size: fieldWidth(field) >> 3, expression, place: asm.place(start, end - 1) });
  }

  private append(words: Int32Array, count: number, first: number, fixup: Fixup | undefined): void {
    if (this.isWatched) this.tellOf(words, count, first, fixup);
    this.asm.section.appendWords(words, 0, count);
  }

  private tellOf(words: Int32Array, count: number, first: number, fixup: Fixup | undefined): void {
    const { options, line, section, debug } = this.asm;
    options.listener?.instruction(words, 0, count, fixup, fixup && line.text(fixup.start, fixup.end));
    if (!options.map) return;
    const place = this.asm.place(first);
    let call: Place | undefined;
    for (let caller = place.caller; caller; caller = caller.place.caller) {
      if (caller.kind === 'macro') call = caller.place;
    }
    const { file, line: lineNumber, column } = positionOf(place);
    this.map.push({
      section: section.index,
      offset: section.size,
      size: 4 * count,
      file,
      line: lineNumber,
      column,
      call: call && positionOf(call),
      mainLine: mainLineOf(place),
      loc: debug.loc,
    });
  }
}
