// The list of what is known to be wrong or missing in AMD's files: `isa/errata.json`.
import list from '../../isa/errata.json' with { type: 'json' };
import { architectureKey } from './architectures.ts';
import type { SpecRange } from './data.ts';

/** How an operand follows from fields other than its own. Names are regular expressions. */
export interface OperandRule {
  readonly encodings?: string;
  readonly instructions?: string;
  readonly field: string;
  /**
   * The values of fields, or of one bit as in `ACC.1`. `off` is `null` or 127, which mean no register. The rule is
   * passed over in an encoding that lacks one of the fields.
   */
  readonly when?: Readonly<Record<string, number | 'off'>>;
  /** The only wave size that it holds for. */
  readonly waveSize?: number;
  /** What its value is read as. */
  readonly as?: 'vector' | 'accumulator' | 'scalar' | 'source' | 'number' | 'off' | 'vcc';
  /** The field that holds its value. */
  readonly from?: string;
  /** A field whose lowest bit, inverted, is the lowest of its value. */
  readonly opposite?: string;
  readonly bits?: number;
  /** A field with a bit for each register that it spans. */
  readonly channels?: string;
  /** What its number of registers is multiplied by, and what is then added. */
  readonly times?: number;
  readonly plus?: number;
  readonly read?: boolean;
  /** The bits that negate it and that take its absolute value, where they are not the usual ones. Empty for none. */
  readonly signs?: readonly [string, string];
  /** Whether the top bit of a 16-bit vector register's number selects the high half. */
  readonly halves?: boolean;
  /** Its text and width are the built-in decoder's, wherever that knows the instruction. */
  readonly builtIn?: boolean;
}

export interface KnownError {
  readonly id: string;
  /** The keys of the files that have it. Without any, it is looked for in all. */
  readonly architectures?: readonly string[];
  /** The processors whose exports it does not hold for. */
  readonly except?: readonly string[];
  readonly about: string;
  /** For each kind of difference from our description, a regular expression for the subjects that it accounts for. */
  readonly explains?: Readonly<Partial<Record<string, string>>>;
  /**
   * Each correction is made only where the file still has the error. The instructions and forms that are explained as
   * `missing` are taken from the built-in description.
   */
  readonly rename?: Readonly<Partial<Record<string, string>>>;
  readonly identifier?: {
    readonly encodings: string;
    readonly mask: string;
    readonly wrong: readonly string[];
    readonly right: string;
  };
  readonly ranges?: {
    readonly encodings: string;
    readonly field: string;
    readonly wrong: number;
    readonly right: readonly SpecRange[];
  };
  /** Numbered registers, some of whose values a file gives other names. */
  readonly bank?: { readonly prefix: string; readonly first: number; readonly count: number };
  readonly pairLiterals?: boolean;
  readonly operands?: readonly OperandRule[];
}

export const KNOWN_ERRORS = list as unknown as readonly KnownError[];

export function knownErrorsOf(architectureName: string): KnownError[] {
  const key = architectureKey(architectureName);
  return KNOWN_ERRORS.filter(({ architectures, except }) => architectures?.includes(key) ?? !except?.includes(key));
}

const expressions = new Map<string, RegExp>();

/** Whether all of a name fits a regular expression of the list. */
export function fits(name: string, pattern: string | undefined): boolean {
  if (pattern === undefined) return true;
  if (!expressions.has(pattern)) expressions.set(pattern, new RegExp(`^(?:${pattern})$`));
  return (expressions.get(pattern) as RegExp).test(name);
}
