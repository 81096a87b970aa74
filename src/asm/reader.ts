import { LINES_PER_RECORD, MAX_EXPANDED_BYTES, MAX_EXPANDED_LINES, MAX_NESTING } from '../base/limits.ts';
import { Line } from '../lexer/line.ts';
import { lowerCaseOf } from '../lexer/words.ts';
import { type Caller, type Place, Refusal } from './place.ts';
import { type KeptLine, Memos, type Passage, Text } from './text.ts';

/** The directives that begin and end a block, in lower case. Those that divide it end a passage too. */
export interface Block {
  readonly openers: readonly string[];
  readonly closers: readonly string[];
  readonly dividers?: readonly string[];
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
  /** The current line, if its text has a memo. */
  kept: KeptLine | undefined = undefined;
  protected maxLines: number = MAX_EXPANDED_LINES;
  private readonly memos = new Memos();
  /** How many inner blocks are open among the lines that are being passed over. */
  private innerBlocks = 0;
  private expandedLines = 0;
  private expandedBytes = 0;

  constructor(text: Text) {
    this.frame = new Frame(text);
  }

  /** Reads the next line of the current frame. False at the frame's end. */
  next(): boolean {
    const { frame, line } = this;
    const { position, text } = frame;
    if (position >= text.end) return false;
    const { memo } = text;
    let kept = memo?.get(position);
    if (kept !== undefined) line.restore(text.bytes, kept.tokens);
    else {
      line.read(text.bytes, position, text.end);
      if (memo !== undefined && line.openComment < 0) kept = this.memos.keep(memo, position, line.save());
    }
    this.kept = kept;
    this.lineStart = position;
    this.lineNumber = frame.line;
    frame.position = line.next;
    frame.line += 1 + line.innerBreaks;
    return true;
  }

  /** Goes on after the end of a frame. False at the end of the program. */
  resume(): boolean {
    const { frame } = this;
    const text = frame.again?.();
    if (text) {
      this.memos.visit(text);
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
    this.memos.visit(text);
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

  /** Takes the lines of the block that the current line opens, and leaves its closer as the current line. */
  takeBody(block: Block): Passage {
    const opening = this.place(0);
    const passage = this.passOver(block);
    if (passage) return passage;
    throw new Refusal(`this has no ${block.closers[0]}`, opening);
  }

  /** As `takeBody`, but the block may outlast its frame. Gives the closer, or undefined at the end of the program. */
  skipBranch(block: Block): string | undefined {
    let passage = this.passOver(block);
    while (!passage && this.resume()) {
      passage = this.findCloser(block);
      if (passage) this.next();
    }
    return passage?.closer;
  }

  private passOver(block: Block): Passage | undefined {
    const { frame, kept } = this;
    let passage = kept?.passage;
    if (passage === undefined) {
      this.innerBlocks = 0;
      passage = this.findCloser(block);
      if (passage === undefined) return undefined;
      if (kept) kept.passage = passage;
    }
    frame.position = passage.body.end;
    frame.line = passage.body.line + passage.lines;
    this.next();
    return passage;
  }

  /** Moves on to the line that closes or divides a block, reading only the first word of each line. */
  private findCloser({ openers, closers, dividers }: Block): Passage | undefined {
    const { frame, line } = this;
    const { position: start, line: firstLine } = frame;
    const { file, bytes, view, end } = frame.text;
    while (frame.position < end) {
      const word = line.skim(bytes, frame.position, end);
      this.lineStart = frame.position;
      this.lineNumber = frame.line;
      if (word !== undefined) {
        const name = lowerCaseOf(word);
        if (openers.includes(name)) this.innerBlocks++;
        else if (
          closers.includes(name) ? this.innerBlocks-- === 0 : this.innerBlocks === 0 && dividers?.includes(name)
        ) {
          const body = new Text(file, firstLine, bytes, view, start, frame.position);
          return { closer: name, body, lines: frame.line - firstLine };
        }
      }
      frame.position = line.next;
      frame.line += 1 + line.innerBreaks;
    }
    return undefined;
  }
}
