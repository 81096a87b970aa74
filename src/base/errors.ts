import { hex } from './hex.ts';

/** The input is damaged, or is not what the operation needs. Its message is meant for the user. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The request itself is wrong: an unknown flag, target or combination of options. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A fault in assembly text. `line` and `column` count from 1, and the message holds neither. */
export class SourceError extends InputError {
  override name = 'SourceError';
  readonly line: number;
  readonly column: number;

  constructor(message: string, line: number, column: number) {
    super(message);
    this.line = line;
    this.column = column;
  }
}

/** A fault in a binary file, as `FILE: STRUCTURE at offset 0x…: PROBLEM`. */
export function binaryFault(file: string, structure: string, offset: number, problem: string): InputError {
  return new InputError(`${file}: ${structure} at offset ${hex(offset)}: ${problem}`);
}
