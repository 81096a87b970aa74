// What the assembler takes and gives.
import type { Mode } from '../codec/machine.ts';
import type { Program } from '../elf/program.ts';
import type { Integer } from '../lexer/operators.ts';
import type { TargetId } from '../model/target-id.ts';
import type { Abi } from '../object/object-target.ts';
import type { Fixup } from '../operands/draft.ts';

/** A loadable code object, a relocatable one, or the bare bytes of the code. */
export type OutputFormat = 'loadable' | 'relocatable' | 'raw';

export interface SourceFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface ProgramOptions {
  /** Needed only where the source names none. */
  readonly target?: TargetId | undefined;
  /** The target of a source that names none. Unlike `target`, it yields to one that does. */
  readonly fallbackTarget?: TargetId | undefined;
  /** Without `wave64`, the wave size is the processor's default unless the source's kernels need the other. */
  readonly mode?: Mode | undefined;
  /** The defaults of the descriptor fields that LLVM's features `cumode` and `tgsplit` set. */
  readonly features?: { readonly cumode?: boolean | undefined; readonly tgsplit?: boolean | undefined } | undefined;
  /** If not given: the one that the source names, or else `hsa`. */
  readonly abi?: Abi | undefined;
  /** The code object version of a source that names none. */
  readonly version?: number | undefined;
  /** `relocatable` if not given. With `text`, nothing is made, and values may stay unknown. */
  readonly format?: OutputFormat | 'text' | undefined;
  /** Symbols that are set before the first line. */
  readonly defines?: Readonly<Record<string, Integer>> | undefined;
  /** Finds the file of an `.include` or `.incbin` that stands in the file `from`. */
  readonly include?: ((name: string, from: string) => SourceFile | undefined) | undefined;
  /** Whether to note where each instruction came from. */
  readonly map?: boolean | undefined;
  /** Is told of each `.set` and its like, in order. `value` is undefined where it is no number yet. */
  readonly onAssign?: ((name: string, value: Integer | undefined, at: Position, mainLine: number) => void) | undefined;
  /** Lower bounds than the usual ones, for a caller that must answer at once. */
  readonly limits?: { readonly expandedLines?: number; readonly outputBytes?: number } | undefined;
  readonly listener?: Listener | undefined;
}

/** Follows the program as it is once macros and conditions are gone. */
export interface Listener {
  /** Its words are `count` of `words` from `first`, and are reused. `operand` is the source of the fixup's expression. */
  instruction(words: Int32Array, first: number, count: number, fixup?: Fixup, operand?: string): void;
  /** A label, a directive or a blank line, as it is to be printed. */
  text(text: string): void;
}

/** Lines and columns count from 1, and columns in UTF-16 units. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** In a macro, `line` is that of the body, and the columns and `text` are those of the line with its arguments put in. */
export interface Span extends Position {
  /** The column after the last. */
  readonly endColumn: number;
  /** The whole line. */
  readonly text: string;
}

export interface Call extends Span {
  readonly kind: 'macro' | 'repeat' | 'include';
  /** The macro, the directive that repeats, or the included file. */
  readonly name: string;
}

export interface Diagnostic extends Span {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** What led to the line, innermost first. */
  readonly calls: readonly Call[];
}

/** An instruction, and the line that holds it: in a macro, the line of the body. */
export interface MappedInstruction extends Position {
  /** An index into the program's sections. */
  readonly section: number;
  readonly offset: number;
  readonly size: number;
  /** The outermost macro call that led to it. */
  readonly call: Position | undefined;
  /** The line of the main file that led to it, through any macros and included files. */
  readonly mainLine: number;
  /** What the last `.loc` said. */
  readonly loc: Position | undefined;
}

export interface SymbolInfo {
  readonly name: string;
  readonly kind: 'label' | 'constant' | 'expression' | 'common' | 'undefined';
  /** At the end of the program: a number, or an offset into `section`. */
  readonly value: Integer | undefined;
  readonly section: string | undefined;
  /** Where it is first defined. */
  readonly definition: Position | undefined;
}

export interface MacroInfo {
  readonly name: string;
  readonly parameters: readonly MacroParameter[];
  readonly definition: Position;
  /** The line of its `.endm`. */
  readonly endLine: number;
}

export interface MacroParameter {
  readonly name: string;
  readonly default: string;
  readonly required: boolean;
  readonly vararg: boolean;
}

export interface Assembly {
  /** Whether any diagnostic is an error. */
  readonly failed: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** What `.print` printed, a line each. */
  readonly printed: readonly string[];
  /** Sections, symbols and relocations, made of the lines that were right. */
  readonly program: Program;
  /** The file in the format that was asked for. Undefined after an error. */
  readonly bytes: Uint8Array | undefined;
  /** Undefined where neither the options nor the source name one. */
  readonly target: TargetId | undefined;
  /** What the source itself names. */
  readonly namedTarget: TargetId | undefined;
  readonly wave64: boolean | undefined;
  /** In the order of assembly. Empty unless `map` was asked for. */
  readonly map: readonly MappedInstruction[];
  symbols(): SymbolInfo[];
  /** Purged ones too. */
  macros(): MacroInfo[];
}
