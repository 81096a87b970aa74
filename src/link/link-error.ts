import { InputError } from '../base/errors.ts';
import { hex } from '../base/hex.ts';
import { terminalSafe } from '../base/safe-text.ts';
import type { ProgramRelocation, ProgramSection } from '../elf/program.ts';

export interface LinkProblem {
  readonly message: string;
  readonly section: ProgramSection;
  readonly offset: number;
  /** The very object that the program holds, by which its maker can find the line of source. */
  readonly relocation: ProgramRelocation;
}

/** The references of a program that a loadable object cannot hold. */
export class LinkError extends InputError {
  override name = 'LinkError';
  readonly problems: readonly LinkProblem[];

  constructor(problems: readonly LinkProblem[]) {
    super(
      problems
        .map(({ section, offset, message }) => `${terminalSafe(section.name)}+${hex(offset)}: ${message}`)
        .join('\n'),
    );
    this.problems = problems;
  }
}
