import { MAX_EXPANDED_MESSAGES, MAX_OUTPUT_BYTES } from '../base/limits.ts';
import type { Machine } from '../codec/machine.ts';
import { SHF_ALLOC, SHF_EXECINSTR, SHT_PROGBITS } from '../elf/constants.ts';
import type { Expression } from '../lexer/expression.ts';
import type { Integer } from '../lexer/operators.ts';
import { COLON, END, EQUALS, HASH, INTEGER, STRING, WORD } from '../lexer/tokens.ts';
import type { Processor } from '../model/processors.ts';
import type { TargetId } from '../model/target-id.ts';
import { diagnosticAt } from './diagnostics.ts';
import { DebugState } from './directives/debug.ts';
import { directiveFor, runDirective } from './directives/index.ts';
import { callMacro, MacroState } from './directives/macros.ts';
import { assign, defineLabel } from './directives/symbols.ts';
import { isNumber, whyNoNumber } from './evaluate.ts';
import type { Patch } from './fixups.ts';
import { Instructions } from './instructions.ts';
import type { Macro } from './macro.ts';
import { type Place, Refusal, Spans } from './place.ts';
import { Section, type SectionHeader } from './section.ts';
import { Statement } from './statement.ts';
import { SymbolTable } from './symbol-table.ts';
import { TargetState } from './target-state.ts';
import { textOfFile } from './text.ts';
import type { Diagnostic, ProgramOptions, SourceFile } from './types.ts';

/** What one pass over a program takes from the pass before it. */
export interface Pass {
  /** The sizes that depend on later lines, in the order in which they are needed. */
  readonly guesses: readonly Integer[];
  /** Whether instructions of either wave size are taken, as the kernels have both. */
  readonly eitherWave: boolean;
  /** Whether `.altmacro` leaves alone a keyword that is also the name of a parameter, as it did before LLVM 19. */
  readonly sparesKeywords: boolean;
}

/** One pass over a program. It holds the state that directives work on. */
export class Assembler extends Statement {
  readonly options: ProgramOptions;
  readonly target: TargetState;
  readonly instructions: Instructions;
  readonly symbols: SymbolTable = new SymbolTable(this);
  readonly macros: MacroState = new MacroState(this);
  readonly debug: DebugState = new DebugState();
  /** By name, and whatever else tells apart those of one name. */
  readonly sections = new Map<string, Section>();
  section: Section;
  previousSection: Section | undefined;
  readonly sectionStack: [Section, Section | undefined][] = [];
  /** The open conditionals: where each began, and whether its `.else` has come. */
  readonly conditionals: { readonly place: Place; hasElse: boolean }[] = [];
  readonly patches: Patch[] = [];
  /** What must wait until all symbols are defined. */
  readonly atEnd: (() => void)[] = [];
  readonly guessed: { readonly value: Integer; readonly expression: Expression; readonly place: Place }[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly printed: string[] = [];
  readonly assignments: Parameters<NonNullable<ProgramOptions['onAssign']>>[] = [];
  failed = false;
  hasEnded = false;
  /** The token at which the current directive stands. */
  directive = 0;
  readonly pass: Pass;
  private readonly spans = new Spans();
  private hasGivenUp = false;
  private filledBytes = 0;
  private expandedMessages = 0;

  constructor(source: SourceFile, options: ProgramOptions, pass: Pass) {
    super(textOfFile(source.name, source.bytes));
    this.options = options;
    this.pass = pass;
    this.maxLines = options.limits?.expandedLines ?? this.maxLines;
    this.target = new TargetState(options, source.bytes);
    this.instructions = new Instructions(this);
    this.line.scope = this.symbols;
    this.section = this.sectionFor({ name: '.text', type: SHT_PROGBITS, flags: SHF_ALLOC | SHF_EXECINSTR });
    this.section.alignment = 4;
    for (const [name, value] of Object.entries(options.defines ?? {})) {
      Object.assign(this.symbols.named(name), { value, isRedefinable: true, isListed: true });
      options.listener?.text(`.set ${name}, ${value}`);
    }
  }

  /** Reads the whole program. False if it had to give up. */
  run(): boolean {
    while (!this.hasEnded) {
      this.attempt(() => this.readStatements());
      if (this.hasGivenUp) return false;
      if (this.expandedMessages < MAX_EXPANDED_MESSAGES) continue;
      this.report(
        this.place(0),
        'error',
        `stopping after ${MAX_EXPANDED_MESSAGES} messages from macros and repetitions`,
      );
      return false;
    }
    for (const { place } of this.conditionals) this.report(place, 'error', 'this has no .endif');
    return true;
  }

  /** Does some work, and reports the refusal that ends it, if one does. */
  attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.recover(error);
    }
  }

  /** Reports what was caught if it is a refusal, and throws anything else again. */
  recover(error: unknown): undefined {
    if (!(error instanceof Refusal)) throw error;
    this.report(error.place, 'error', error.message);
    if (error.isFatal) this.hasEnded = this.hasGivenUp = true;
    return undefined;
  }

  report(place: Place, severity: Diagnostic['severity'], message: string): void {
    if (severity === 'error') this.failed = true;
    if (place.caller && place.caller.kind !== 'include' && ++this.expandedMessages > MAX_EXPANDED_MESSAGES + 1) return;
    const cause = place.bytes[place.start] >= 128 ? '; this character is not ASCII (a no-break space?)' : '';
    this.diagnostics.push(diagnosticAt(this.spans, place, severity, message + cause));
  }

  targetId(): TargetId {
    const message = 'the source names no target; add .amdgcn_target, or give one, such as --mcpu gfx942';
    const target = this.target.settle();
    if (target) return target;
    throw new Refusal(message, this.hasEnded ? this.beginning : this.place(0), true);
  }

  processor(): Processor {
    return this.targetId().processor;
  }

  machine(): Machine {
    return this.target.machineOf(this.targetId());
  }

  sectionFor(header: SectionHeader): Section {
    const { name, group, linkedTo, unique } = header;
    const key =
      group || linkedTo || unique !== undefined ? [name, group?.name, linkedTo?.name, unique].join('\0') : name;
    const section = this.sections.get(key) ?? new Section(header, this.sections.size);
    this.sections.set(key, section);
    return section;
  }

  /** Adds zeros to the current section, where the source chooses how many. Gives the offset of the first. */
  reserve(length: number): number {
    this.filledBytes += length;
    const most = this.options.limits?.outputBytes ?? MAX_OUTPUT_BYTES;
    if (this.filledBytes <= most) return this.section.extend(length);
    throw new Refusal(`the output would be larger than ${most} bytes`, this.place(this.directive), true);
  }

  /** Reads a number that decides a size. If it depends on later lines, the pass before says what it will be. */
  size(): Integer {
    const first = this.line.at;
    const expression = this.expression();
    const now = this.symbols.evaluate(expression);
    if (isNumber(now)) return now.constant;
    const value = this.pass.guesses[this.guessed.length] ?? 0;
    this.guessed.push({ value, expression, place: this.place(first, this.line.at - 1) });
    return value;
  }

  /** The value of an expression that must have one by now. */
  numberOf(expression: Expression, place: Place): Integer {
    if (typeof expression !== 'object') return expression;
    const value = this.symbols.evaluate(expression);
    if (isNumber(value)) return value.constant;
    throw new Refusal(whyNoNumber(value), place);
  }

  defer(patch: Patch): void {
    this.chargeRecord(patch.place);
    this.patches.push(patch);
  }

  private readStatements(): void {
    const { line } = this;
    while (!this.hasEnded && this.expandedMessages < MAX_EXPANDED_MESSAGES) {
      this.instructions.copyKnownLines();
      if (this.next()) this.statement();
      else if (line.openComment >= 0) this.refuseOpenComment();
      else if (!this.resume()) this.hasEnded = true;
    }
  }

  private refuseOpenComment(): never {
    const start = this.line.openComment;
    this.line.openComment = -1;
    throw new Refusal('this comment is never closed', this.placeOfBytes(start, start + 2));
  }

  private statement(): void {
    const { line } = this;
    if (line.count === 0) {
      const { listener } = this.options;
      if (listener !== undefined && line.starts[0] >= line.next - 2) listener.text('');
      else if (this.kept === undefined) this.instructions.keepEmptyLine();
      return;
    }
    while (line.nextKind() === COLON && this.isLabel()) defineLabel(this);
    const first = line.at;
    const kind = line.kinds[first];
    if (kind === END || kind === HASH) return;
    const word = line.words[first];
    this.directive = first;
    if (line.nextKind() === EQUALS) {
      const name = this.name();
      line.at++;
      assign(this, name, true);
      this.expectEnd();
      this.options.listener?.text(line.text(first));
    } else if (word.macro !== undefined) {
      callMacro(this, word.macro as Macro);
    } else {
      word.directive ??= directiveFor(word.text);
      if (word.directive) runDirective(this, word);
      else this.instructions.read(first);
    }
  }

  /** Two colons join the halves of a dual-issue instruction. */
  private isLabel(): boolean {
    const kind = this.line.kind();
    return (kind === WORD || kind === INTEGER || kind === STRING) && this.line.kinds[this.line.at + 2] !== COLON;
  }
}
