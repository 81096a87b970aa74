import { LINES_PER_RECORD, MAX_EXPANDED_BYTES, MAX_EXPANDED_LINES, MAX_NESTING } from '../base/limits.ts';
import { viewOf } from '../base/source.ts';
import { Line } from '../lexer/line.ts';
import { type Caller, type Place, Refusal } from './place.ts';

/** Whole lines, which stand in `file` from its line `line` on, or are made from those that do. */
export interface Text {
  readonly file: string;
  readonly line: number;
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly start: number;
  readonly end: number;
}

export function textOfFile(file: string, bytes: Uint8Array): Text {
  return { file, line: 1, bytes, view: viewOf(bytes), start: 0, end: bytes.length };
}

/** A file, macro call or repetition that is being read. */
export class Frame {
  text: Text;
  /** Where the next line starts, and its number. */
  position: number;
  line: number;
  readonly parent: Frame | undefined;
  readonly caller: Caller | undefined;
  readonly depth: number;
  /** How many conditionals were open when it began. */
  conditionals = 0;
  /** Gives the text of a repetition's next round. */
  again: (() => Text | undefined) | undefined = undefined;

  constructor(text: Text, parent?: Frame, caller?: Caller) {
    this.text = text;
    this.position = text.start;
    this.line = text.line;
    this.parent = parent;
    this.caller = caller;
    this.depth = parent ? parent.depth + 1 : 0;
  }
}

/** Hands out the lines of a program, through all that is included and expanded. */
export class Reader {
  readonly line = new Line();
  frame: Frame;
  /** Where the current statement starts, and that line's number. */
  lineStart = 0;
  lineNumber = 1;
  protected maxLines: number = MAX_EXPANDED_LINES;
  private expandedLines = 0;
  private expandedBytes = 0;

  constructor(text: Text) {
    this.frame = new Frame(text);
  }

  /** Reads the next line of the current frame. False at the frame's end. */
  next(): boolean {
    const { frame, line } = this;
    if (frame.position >= frame.text.end) return false;
    line.read(frame.text.bytes, frame.position, frame.text.end);
    this.advance();
    return true;
  }

  /** Passes over lines up to one that starts with a dot, and gives its first word in lower case. */
  nextDirective(): string | undefined {
    const { frame, line } = this;
    const { bytes, end } = frame.text;
    while (frame.position < end) {
      const word = line.skim(bytes, frame.position, end);
      this.advance();
      if (word === undefined) continue;
      word.lowered ??= word.text.toLowerCase();
      return word.lowered;
    }
    return undefined;
  }

  private advance(): void {
    const { frame, line } = this;
    this.lineStart = frame.position;
    this.lineNumber = frame.line;
    frame.position = line.next;
    frame.line += 1 + line.innerBreaks;
  }

  /** Reads the tokens of the line that `nextDirective` stopped at. */
  readAgain(): void {
    this.line.read(this.line.source, this.lineStart, this.frame.text.end);
  }

  /** Goes on after the end of a frame. False at the end of the program. */
  resume(): boolean {
    const { frame } = this;
    const text = frame.again?.();
    if (text) {
      frame.text = text;
      frame.position = text.start;
      frame.line = text.line;
    } else if (frame.parent) {
      this.frame = frame.parent;
    }
    return frame.parent !== undefined;
  }

  enter(text: Text, caller: Caller): Frame {
    if (this.frame.depth >= MAX_NESTING) {
      const message = `macros, repetitions and included files nest more than ${MAX_NESTING} deep; does ${caller.name} lead to itself?`;
      throw new Refusal(message, caller.place, true);
    }
    this.frame = new Frame(text, this.frame, caller);
    return this.frame;
  }

  /** Counts text that is about to be read, so that a runaway is refused before it has run. */
  charge(lines: number, bytes: number, place: Place): void {
    this.expandedLines += lines;
    this.expandedBytes += bytes;
    if (this.expandedLines <= this.maxLines && this.expandedBytes <= MAX_EXPANDED_BYTES) return;
    const limit = this.expandedLines > this.maxLines ? `${this.maxLines} lines` : `${MAX_EXPANDED_BYTES} bytes`;
    throw new Refusal(`macros, repetitions and included files give more than ${limit}`, place, true);
  }

  /** Counts a symbol, reference or macro that an expansion leaves in memory. */
  chargeRecord(place: Place): void {
    if (place.caller) this.charge(LINES_PER_RECORD, 0, place);
  }

  /** The place of the tokens from `first` to `last` of the current statement. */
  place(first: number, last: number = first): Place {
    return this.placeOfBytes(this.line.starts[first], this.line.ends[last]);
  }

  /** For a fault of the whole program. */
  get beginning(): Place {
    let { frame } = this;
    while (frame.parent) frame = frame.parent;
    return {
      file: frame.text.file,
      bytes: frame.text.bytes,
      lineStart: 0,
      line: 1,
      start: 0,
      end: 0,
      caller: undefined,
    };
  }

  placeOfBytes(start: number, end: number): Place {
    const { text, caller } = this.frame;
    return { file: text.file, bytes: text.bytes, lineStart: this.lineStart, line: this.lineNumber, start, end, caller };
  }

  /**
   * Takes the lines up to the one that starts with a word of `closers`, and leaves that as the current line. Each word
   * of `openers` on the way needs a closer of its own.
   */
  takeBody(openers: readonly string[], closers: readonly string[]): Text {
    const { position: start, line: firstLine, text } = this.frame;
    const opening = this.place(0);
    let depth = 0;
    for (let name = this.nextDirective(); name !== undefined; name = this.nextDirective()) {
      if (openers.includes(name)) depth++;
      else if (closers.includes(name) && depth-- === 0) {
        this.readAgain();
        return { file: text.file, line: firstLine, bytes: text.bytes, view: text.view, start, end: this.lineStart };
      }
    }
    throw new Refusal(`this has no ${closers[0]}`, opening);
  }
}
