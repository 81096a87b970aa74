import type { Location, Range } from 'vscode-languageserver-types';
import { STRING } from '../lexer/tokens.ts';
import { nameIn, readStatement, type Span, type Statement } from './statement.ts';

const [CODE, COMMENT, METADATA] = [0, 1, 2];
const METADATA_EDGE = /^\s*\.(end_)?(amdgpu_metadata|amdgpu_pal_metadata|amd_amdgpu_hsa_metadata)\b/;
const LISTED_WORDS = /\/\/ [\dA-F]{12,16}: [\dA-F]{8}\b/;
const LISTING_TITLE = /^\ufeff?\/\/ .*: code object \d+, |:\sfile format elf/;
/** Counts of live registers, or an address, before an instruction. */
const MARGIN = /^>? *\d[\w :]*(?=\t)/;
const LINES_THAT_SHOW_A_LISTING = 40;

/** A few lines that were pasted from a listing do not make source into one. */
function startsListing(lines: readonly string[]): boolean {
  const listed = lines.filter((line) => LISTED_WORDS.test(line)).length;
  const hasDirectives = lines.some((line) => /^\s*\.(?!long|byte)[a-z]/.test(line));
  return LISTING_TITLE.test(lines[0] ?? '') || (!hasDirectives && 2 * listed > lines.length);
}

/** One version of a file's text. Its lines are split into tokens when they are first asked for. */
export class SourceFile {
  readonly uri: string;
  readonly text: string;
  readonly lines: readonly string[];
  /** Whether it is a disassembler's output, which is there to be read and not to be assembled. */
  readonly isListing: boolean;
  /** By the text of the line. It passes from version to version, so an edit costs only the lines that it changes. */
  readonly #statements: Map<string, Statement>;
  #states: Uint8Array | undefined;

  constructor(uri: string, text: string, previous?: SourceFile) {
    this.uri = uri;
    this.text = text;
    this.lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
    this.isListing = startsListing(this.lines.slice(0, LINES_THAT_SHOW_A_LISTING).filter((line) => line.trim()));
    const known = previous ? previous.#statements : undefined;
    this.#statements = known && known.size < 2 * this.lines.length + 1000 ? known : new Map();
  }

  get lineEnd(): string {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? '\n';
  }

  /** Empty for a line of metadata, and past the end. */
  statement(line: number): Statement {
    const state = this.#stateOf(line);
    const text = state === METADATA ? '' : (this.lines[line] ?? '');
    return this.#read(
      this.isListing ? text.replace(MARGIN, (found) => ' '.repeat(found.length)) : text,
      state === COMMENT,
    );
  }

  /** Whether the line is YAML between two directives. */
  isMetadata(line: number): boolean {
    return this.#stateOf(line) === METADATA;
  }

  /** The lines that match a pattern, which is much cheaper than reading each as a statement. */
  linesWith(pattern: RegExp): number[] {
    const found: number[] = [];
    if (!pattern.test(this.text)) return found;
    for (let line = 0; line < this.lines.length; line++) if (pattern.test(this.lines[line])) found.push(line);
    return found;
  }

  /** Each use of a directive that takes a string. */
  stringsOf(directive: string): { line: number; text: string }[] {
    return this.linesWith(new RegExp(`\\${directive}`, 'i')).flatMap((line) => {
      const { head, tokens } = this.statement(line);
      return head === directive && tokens[1]?.kind === STRING ? { line, text: nameIn(tokens[1]).text } : [];
    });
  }

  locate(line: number, span: Span): Location {
    return { uri: this.uri, range: rangeOf(line, span) };
  }

  #read(text: string, inComment: boolean): Statement {
    const key = inComment ? `\n${text}` : text;
    let statement = this.#statements.get(key);
    if (!statement) {
      statement = readStatement(text, inComment);
      this.#statements.set(key, statement);
    }
    return statement;
  }

  #stateOf(line: number): number {
    this.#states ??= this.#findStates();
    return this.#states[line] ?? CODE;
  }

  #findStates(): Uint8Array {
    const states = new Uint8Array(this.lines.length);
    let state = CODE;
    for (let line = 0; line < states.length; line++) {
      const text = this.lines[line];
      const edge = state !== COMMENT && text.includes('_metadata') ? METADATA_EDGE.exec(text) : null;
      states[line] = edge ? CODE : state;
      if (edge) state = edge[1] ? CODE : METADATA;
      else if (state === COMMENT || (state === CODE && text.includes('/*'))) {
        state = this.#read(text, state === COMMENT).endsInComment ? COMMENT : CODE;
      }
    }
    return states;
  }
}

export function rangeOf(line: number, { start, end }: Span): Range {
  return { start: { line, character: start }, end: { line, character: end } };
}

/** Works something out once for each version of a file. */
export function perFile<T>(find: (file: SourceFile) => T): (file: SourceFile) => T {
  const found = new WeakMap<SourceFile, T>();
  return (file) => {
    if (!found.has(file)) found.set(file, find(file));
    return found.get(file) as T;
  };
}
