import { STT_NOTYPE } from '../elf/constants.ts';
import type { ProgramSymbol } from '../elf/program.ts';
import type { Expression, Pending } from '../lexer/expression.ts';
import type { Value } from './evaluate.ts';
import type { Place } from './place.ts';
import type { Section } from './section.ts';

/** One meaning of a name. A symbol that is set again after an expression has kept it gives way to a new one. */
export class AsmSymbol {
  readonly name: string;
  /** For a label. */
  section: Section | undefined = undefined;
  offset = 0;
  /** For a symbol that is set to an expression. */
  value: Expression | undefined = undefined;
  /** For a symbol that the linker places: `SHN_COMMON` or `SHN_AMDGPU_LDS`, with its alignment in `offset`. */
  common = 0;
  /** For the symbols that count registers: an index into `Line.nextFree`. */
  counter = -1;
  isRedefinable = false;
  /** Whether an expression that has no value yet refers to it. */
  isKept = false;
  /** Whether the object's symbol table lists it, unless it is temporary. */
  isListed = false;
  isReplaced = false;
  /** For the alias of a `.weakref`, once the program has been read. */
  weakTarget: AsmSymbol | undefined = undefined;
  binding: number | undefined = undefined;
  type = STT_NOTYPE;
  visibility = 0;
  size: { readonly expression: Expression; readonly place: Place } | undefined = undefined;
  definition: Place | undefined = undefined;
  /** What `value` last came to, and how many definitions had been made by then. */
  known: Value | undefined = undefined;
  knownAt = -1;
  /** What stands for it in the object. */
  built: ProgramSymbol | undefined = undefined;

  constructor(name: string) {
    this.name = name;
  }

  get isDefined(): boolean {
    return this.section !== undefined || this.value !== undefined || this.common !== 0;
  }

  /** Whether setting it to another number changes nothing else. */
  get isPlainVariable(): boolean {
    return (
      typeof this.value === 'number' &&
      this.isRedefinable &&
      !this.isKept &&
      this.counter < 0 &&
      this.definition !== undefined
    );
  }

  /** Local labels, numeric ones and the places of `.` stay out of the symbol table. */
  get isTemporary(): boolean {
    return (this.name.startsWith('.L') && !this.binding) || this.name === '.';
  }
}

/** A symbol in an expression. `relocation` is the type that a suffix such as `@rel32@lo` asks for, or 0. */
export class Reference implements Pending {
  readonly depth = 0;
  readonly symbol: AsmSymbol;
  readonly relocation: number;

  constructor(symbol: AsmSymbol, relocation = 0) {
    symbol.isKept = true;
    this.symbol = symbol;
    this.relocation = relocation;
  }
}
