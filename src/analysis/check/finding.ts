export const RULES = ['wait', 'hazard', 'registers', 'branch', 'end', 'invalid', 'unwritten', 'idle-wait'] as const;
export type Rule = (typeof RULES)[number];

/** With an error the program can compute a wrong result. */
export type Severity = 'error' | 'warning';

/** Where an instruction is. */
export interface Place {
  /** In LLVM's syntax. */
  readonly instruction: string;
  readonly address: number;
  /** In assembly source only. Lines and columns count from 1. */
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** The line of the main file that leads to it, through any macros and included files. */
  readonly mainLine?: number;
  /** In a macro, `line` is that of the body, and this is the outermost call. */
  readonly call?: { readonly file: string; readonly line: number; readonly column: number };
  /** What it was compiled from, by `.loc` or `.debug_line`. */
  readonly source?: { readonly file: string; readonly line: number };
}

export interface Finding extends Place {
  readonly rule: Rule;
  readonly severity: Severity;
  /** The kernel or function; null for code outside any. */
  readonly kernel: string | null;
  readonly message: string;
  /** The instructions, one to a line, that put it right when inserted before it. */
  readonly fix?: string;
  /** The load that is outstanding, or the first instruction of the hazard. */
  readonly related?: Place;
  /** Of a hazard: the name of its rule in `isa/rules/hazards.json`, and how many wait states are missing. */
  readonly hazard?: string;
  readonly missing?: number;
  readonly target: string;
  /** The number of the code object, in a file that holds several. */
  readonly object?: number;
}

/** A wait, and the memory operations that it is the first to wait for on some path. */
export interface WaitCover extends Place {
  readonly covers: readonly Place[];
}

/** A finding as an analysis has it: by the indexes of instructions. */
export interface Fault extends Pick<Finding, 'rule' | 'severity' | 'fix' | 'hazard' | 'missing'> {
  readonly index: number;
  readonly related?: number;
  /** `RELATED` in it stands for the related instruction and its place. */
  readonly message: string;
}

export const RELATED = '\0';
