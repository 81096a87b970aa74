// Where a file defines and uses names. It is read from the text, so it covers code that does not assemble, the
// branches of `.if` that are not taken, and macros that nothing uses.
import { AT, CLOSE_SQUARE, COLON, EQUALS, INTEGER, OPEN, OPEN_SQUARE, STRING, WORD } from '../lexer/tokens.ts';
import { perFile, type SourceFile } from './source-file.ts';
import { isOperation, MACRO_ARGUMENT, nameIn, type Span, type Statement, type Token } from './statement.ts';

type NameKind = 'label' | 'constant' | 'macro' | 'parameter';

export interface Mention extends Span {
  /** Equal for mentions of one thing. That of a label or constant is its plain name. */
  readonly key: string;
  readonly name: string;
  readonly file: SourceFile;
  readonly line: number;
  /** What it makes the name, if it is a definition. */
  readonly defines: NameKind | undefined;
}

export interface MacroBlock {
  readonly name: Mention;
  readonly parameters: readonly string[];
  lastLine: number;
}

export interface Names {
  readonly byKey: ReadonlyMap<string, readonly Mention[]>;
  readonly byLine: readonly (readonly Mention[] | undefined)[];
  readonly definitions: readonly Mention[];
  readonly macros: readonly MacroBlock[];
  /** The labels that a directive has declared to be code. */
  readonly routines: ReadonlyMap<string, 'kernel' | 'function'>;
}

/** A line end is in no name, so these keys are no symbol's. */
export const macroKey = (name: string): string => `\nmacro ${name}`;
const parameterKey = (owner: string, name: string): string => `\nparameter ${owner} ${name}`;
export const isSymbolKey = (key: string): boolean => key[0] !== '\n';

const ASSIGNS = new Set(['.set', '.equ', '.equiv', '.eqv']);
const RESERVES = new Set(['.comm', '.lcomm', '.amdgpu_lds']);
const TAKES_NO_SYMBOL =
  /^\.(asci[iz]|string|file|ident|inc(lude|bin)|(push)?section|error|warning|print|loc|amdgcn_target)$/;
export const NUMBERED_REGISTER = /^([vsa]|acc|ttmp)\d+(\.[lh])?$/;
const KERNEL_IN_METADATA = /(\.(name|symbol): {1,80}['"]?)([\w.$]+)/g;
const LISTED_TITLE = /^([\da-f]{8,16} <)(.+)>:$/;

/** A macro or a repetition that is being read. `owner` tells its parameters from others of the same name. */
interface Block {
  readonly owner: string;
  readonly parameters: readonly string[];
  readonly macro?: MacroBlock;
}

class NameReader implements Names {
  readonly byKey = new Map<string, Mention[]>();
  readonly byLine: Mention[][];
  readonly definitions: Mention[] = [];
  readonly macros: MacroBlock[] = [];
  readonly routines = new Map<string, 'kernel' | 'function'>();
  readonly #file: SourceFile;
  readonly #blocks: Block[] = [];
  /** How often each numeric label has been defined so far. */
  readonly #numbered = new Map<string, number>();
  #line = 0;

  constructor(file: SourceFile) {
    this.#file = file;
    this.byLine = new Array(file.lines.length);
    const { isListing } = file;
    for (; this.#line < file.lines.length; this.#line++) {
      const text = file.lines[this.#line];
      if (file.isMetadata(this.#line)) this.#readMetadata(text);
      else if (isListing) this.#readListed(text);
      else this.#read(file.statement(this.#line));
    }
  }

  #add(key: string, { text: name, start, end }: Omit<Token, 'kind'>, defines?: NameKind): Mention {
    const mention = { key, name, start, end, file: this.#file, line: this.#line, defines };
    if (!this.byKey.get(key)?.push(mention)) this.byKey.set(key, [mention]);
    this.byLine[this.#line] ??= [];
    this.byLine[this.#line].push(mention);
    if (defines) this.definitions.push(mention);
    return mention;
  }

  #addAt(start: number, text: string, defines?: NameKind, key = text): void {
    this.#add(key, { text, start, end: start + text.length }, defines);
  }

  #addSymbol(token: Token, defines?: NameKind): void {
    const name = nameIn(token);
    if (token.kind === WORD && name.text.includes('\\')) {
      // The argument alone is a mention of its parameter.
      const isBare = /^\\[\w$]+(\\\(\))?$/.test(name.text);
      if (!isBare) this.#add(`\npasted ${this.#blocks[0]?.owner} ${name.text}`, name, defines);
    } else if (name.text.endsWith('.kd') && !defines) this.#addAt(name.start, name.text.slice(0, -3));
    else this.#add(name.text, name, defines);
  }

  #numberedKey(label: string, ahead: number): string {
    return `\nnumbered ${this.#file.uri} ${label} ${(this.#numbered.get(label) ?? 0) + ahead}`;
  }

  #read(statement: Statement): void {
    const { labels, tokens, head, code, text } = statement;
    if (this.#blocks.length > 0 && text.includes('\\')) this.#readArguments(statement);
    for (const label of labels) {
      if (label.kind !== INTEGER) this.#addSymbol(label, 'label');
      else {
        this.#numbered.set(label.text, (this.#numbered.get(label.text) ?? 0) + 1);
        this.#add(this.#numberedKey(label.text, 0), label, 'label');
      }
    }
    const [first, second] = tokens;
    let used = 1;
    if (head === '=') this.#addSymbol(first, 'constant');
    else if (head === '.endm' || head === '.endmacro' || head === '.endr') this.#close();
    else if (head === '.rept' || head === '.rep') this.#blocks.push({ owner: this.#place(), parameters: [] });
    else if (head === '' || TAKES_NO_SYMBOL.test(head)) return;
    else if (second && head === '.macro') used = this.#openMacro(tokens);
    else if (second && head === '.purgem') this.#add(macroKey(second.text), tokens[used++]);
    else if (second && ASSIGNS.has(head)) this.#addSymbol(tokens[used++], 'constant');
    else if (second && RESERVES.has(head)) this.#addSymbol(tokens[used++], 'label');
    else if (second && (head === '.irp' || head === '.irpc')) {
      this.#blocks.push({ owner: this.#place(), parameters: [second.text] });
      this.#add(parameterKey(this.#place(), second.text), tokens[used++], 'parameter');
    } else if (second && head === '.amdhsa_kernel') this.routines.set(nameIn(second).text, 'kernel');
    else if (second && head === '.type' && /function|STT_FUNC/.test(code.slice(second.end))) {
      this.routines.set(nameIn(second).text, this.routines.get(nameIn(second).text) ?? 'function');
    } else this.#add(macroKey(first.text), first);
    this.#readUses(statement, used);
  }

  #readUses(statement: Statement, from: number): void {
    const { tokens } = statement;
    let depth = 0;
    for (let i = from; i < tokens.length; i++) {
      const token = tokens[i];
      if (token.kind === OPEN_SQUARE) depth++;
      else if (token.kind === CLOSE_SQUARE) depth--;
      if ((token.kind !== WORD && token.kind !== STRING) || tokens[i - 1].kind === AT) continue;
      const next = tokens[i + 1]?.start === token.end ? tokens[i + 1].kind : undefined;
      // Such a word is syntax, even if a symbol has its name: `offset:offset`, `vmcnt(0)`, `v[0:1]`.
      const isSyntax = next === OPEN || next === OPEN_SQUARE || (next === COLON && depth === 0);
      if (isSyntax || NUMBERED_REGISTER.test(token.text)) continue;
      const numbered = /^(\d+)([bf])$/.exec(token.text);
      if (numbered) this.#add(this.#numberedKey(numbered[1], numbered[2] === 'f' ? 1 : 0), token);
      else if (tokens[i + 1]?.kind === EQUALS && (isOperation(statement) || statement.head[0] === '.')) {
        this.#add(parameterKey(tokens[0].text, token.text), token);
      } else this.#addSymbol(token);
    }
  }

  #readArguments({ text, comments }: Statement): void {
    for (const { 0: found, index } of text.matchAll(MACRO_ARGUMENT)) {
      if (comments.some(({ start, end }) => start <= index && index < end)) continue;
      const name = found.slice(1);
      const block = this.#blocks.findLast(({ parameters }) => parameters.includes(name));
      if (block) this.#addAt(index + 1, name, undefined, parameterKey(block.owner, name));
    }
  }

  /** Returns how many tokens it has dealt with, which is all. */
  #openMacro(tokens: readonly Token[]): number {
    const owner = tokens[1].text;
    const parameters: string[] = [];
    const macro = {
      name: this.#add(macroKey(owner), tokens[1], 'macro'),
      parameters,
      lastLine: this.#file.lines.length - 1,
    };
    for (const [i, token] of tokens.entries()) {
      if (i < 2 || token.kind !== WORD) continue;
      const before = tokens[i - 1];
      const isInDefault = before.kind === EQUALS || (before.end === token.start && before.text !== ',');
      if (!isInDefault) parameters.push(this.#add(parameterKey(owner, token.text), token, 'parameter').name);
      else if (!['req', 'vararg'].includes(token.text)) this.#addSymbol(token);
    }
    this.macros.push(macro);
    this.#blocks.push({ owner, parameters, macro });
    return tokens.length;
  }

  #close(): void {
    const macro = this.#blocks.pop()?.macro;
    if (macro) macro.lastLine = this.#line;
  }

  #place(): string {
    return `${this.#file.uri}:${this.#line}`;
  }

  /** A kernel's entry names it twice. An argument has a `.name` too, but lies deeper than the `.symbol` of a kernel. */
  #readMetadata(text: string): void {
    for (const { 1: before, 2: key, 3: name, index } of text.matchAll(KERNEL_IN_METADATA)) {
      const isKernel = key === 'symbol' || text.includes(`.symbol: ${name}.kd`) || this.#hasSymbolBeside(index);
      if (isKernel) this.#addAt(index + before.length, name.replace(/\.kd$/, ''));
    }
  }

  #hasSymbolBeside(column: number): boolean {
    const { lines } = this.#file;
    return [-1, 1].some((step) => {
      for (let line = this.#line; this.#file.isMetadata(line); line += step) {
        const margin = lines[line].slice(0, column).replace(/#.*/, '');
        // A dash begins an entry: this one on the way up, and the next on the way down.
        if (step > 0 && line > this.#line && margin.includes('-')) break;
        if (lines[line].startsWith('.symbol:', column)) return true;
        if (/[^\s-]/.test(margin) || (step < 0 && margin.includes('-'))) break;
      }
      return false;
    });
  }

  /** A listing can be huge, and has only labels and branches to them. */
  #readListed(text: string): void {
    const title = LISTED_TITLE.exec(text) ?? /^()([^\s/].*):$/.exec(text);
    if (title && !text.startsWith('Disassembly of ')) {
      this.#addAt(title[1].length, title[2], 'label');
      if (!/^\.?L[\dA-Z]/.test(title[2])) this.routines.set(title[2], 'function');
      return;
    }
    const branch = /^([^\t]*\t\w+ (?:\S+, )?)(\.?L\w+)/.exec(text);
    if (branch) this.#addAt(branch[1].length, branch[2]);
  }
}

export const namesIn = /* @__PURE__ */ perFile((file): Names => new NameReader(file));
