import { parseRange } from '../lexer/expression.ts';
import type { Line } from '../lexer/line.ts';
import { CLOSE_SQUARE, COLON, COMMA, OPEN_SQUARE, WORD } from '../lexer/tokens.ts';
import type { Word } from '../lexer/words.ts';
import type { Names } from '../model/names.ts';

// Registers and constants share one range of codes: the hardware's 256 scalar codes, then VGPRs, then AGPRs.
export const FIRST_CONSTANT = 128;
export const LDS_DIRECT = 254;
/** Where there is no lds_direct, its code may stand for a literal of two words. */
export const WIDE_LITERAL = 254;
export const LITERAL = 255;
export const VGPR = 256;
export const AGPR = VGPR + 1024;
/** How many vector registers a field can name. A range may run on past them, and a mode may add to them. */
export const VGPRS_IN_BANK = 256;

/** The count of a register that can stand for any width, such as `null`. */
export const ANY_WIDTH = 0;
export const NO_HALF = -1;

/** Registers that are numbered. */
interface Bank {
  readonly prefix: string;
  readonly first: number;
  readonly size: number;
  /** Its index in `Line.nextFree`, or -1. */
  readonly counter: number;
}

/** What a word means as a register. A bank's prefix alone has no code, and needs an index after it. */
interface Meaning {
  readonly file: RegisterFile;
  readonly bank: Bank | undefined;
  readonly code: number;
  readonly count: number;
  readonly half: number;
  /** For a whole numbered register that exists: one more than its number. Otherwise 0. */
  readonly end: number;
}

const COMPUTED_FROM: Readonly<Record<string, readonly string[]>> = {
  src_scc: ['scc'],
  src_vccz: ['vcc'],
  src_execz: ['exec'],
};
/** Names of registers that only some processors have. On the others they are no symbols either. */
const RESERVED =
  /^(null|(flat_scratch|xnack_mask|tba|tma)(_lo|_hi)?|(src_)?((shared|private)_(base|limit)|pops_exiting_wave_id|lds_direct|vccz|execz|scc)|src_flat_scratch_base_(lo|hi)|pc)$/;

export function isReservedName(name: string): boolean {
  return RESERVED.test(name);
}

const halfOf = (suffix: string | undefined): number => (suffix === '.l' ? 0 : suffix === '.h' ? 1 : NO_HALF);

/** The registers of a target: their names, both ways. */
export class RegisterFile {
  /** What `parse` found. */
  code = 0;
  count = 0;
  half = NO_HALF;
  readonly vcc: number;
  /** The code of `null`, or -1 where there is none. */
  readonly nothing: number;
  private readonly banks: readonly Bank[];
  private readonly singles: Names;
  private readonly pairs: Names;
  private readonly values: Names;
  private readonly vectorAlignment: number;
  private readonly noRegister: Meaning = { file: this, bank: undefined, code: -1, count: 0, half: NO_HALF, end: 0 };
  private readonly singleNames = new Array<string | undefined>(AGPR + VGPRS_IN_BANK);

  constructor(settings: Readonly<Record<string, number>>, names: (list: string) => Names) {
    this.banks = [
      { prefix: 'v', first: VGPR, size: settings.vgprs, counter: 0 },
      { prefix: 's', first: 0, size: settings.sgprs, counter: 1 },
      { prefix: 'ttmp', first: settings.firstTtmp, size: settings.ttmps, counter: -1 },
      { prefix: 'a', first: AGPR, size: 256, counter: 2 },
      { prefix: 'acc', first: AGPR, size: 256, counter: 2 },
    ];
    this.singles = names('registers');
    this.pairs = names('pairs');
    this.values = names('values');
    this.vectorAlignment = settings.vectorAlignment;
    this.vcc = this.pairs.find('vcc') as number;
    this.nothing = this.values.find('null') ?? -1;
  }

  /** The name of `count` registers from `code` up; undefined if there is no such register. */
  name(code: number, count: number): string | undefined {
    const bank = this.bankOf(code);
    if (!bank) {
      return this.values.nameOf(code) ?? (count > 2 ? undefined : (count > 1 ? this.pairs : this.singles).nameOf(code));
    }
    const index = code - bank.first;
    return count > 1 ? `${bank.prefix}[${index}:${index + count - 1}]` : bank.prefix + index;
  }

  /** As `name` for one register, and always the same string. */
  singleName(code: number): string | undefined {
    this.singleNames[code] ??= this.name(code, 1);
    return this.singleNames[code];
  }

  /** The code of a register that has a name of its own. */
  codeOf(name: string): number | undefined {
    return this.singles.find(name) ?? this.pairs.find(name) ?? this.values.find(name);
  }

  /** For a code that is a computed value and no register: the registers that it is computed from. */
  sourceOf(code: number): readonly string[] | undefined {
    if (code === LDS_DIRECT) return ['m0'];
    const name = code < VGPR ? this.values.nameOf(code) : undefined;
    return name === undefined ? undefined : (COMPUTED_FROM[name] ?? []);
  }

  /** Whether a register begins at a token. */
  startsAt(line: Line, token: number): boolean {
    if (line.kinds[token] === OPEN_SQUARE) return true;
    return line.kinds[token] === WORD && this.begins(this.meaningOf(line.words[token]), line, token);
  }

  /** Reads a register, a range or a list of consecutive registers into `code`, `count` and `half`. */
  parse(line: Line): boolean {
    return line.kind() === OPEN_SQUARE ? this.parseList(line) : this.parseRange(line);
  }

  /** Takes the current token if it is known to be a register like `v7` or `s2` below its bound, and gives its code. Otherwise -1. */
  takeSingle(line: Line, vectorEnd: number, scalarEnd: number): number {
    const meaning = line.words[line.at].register as Meaning | undefined;
    if (meaning === undefined || meaning.end === 0 || meaning.file !== this) return -1;
    const { code, end } = meaning;
    if (code >= (code >= VGPR ? vectorEnd : scalarEnd)) return -1;
    const { counter } = meaning.bank as Bank;
    if (end > line.nextFree[counter]) line.nextFree[counter] = end;
    line.at++;
    return code;
  }

  /** What the first of so many registers must be a multiple of. */
  alignment(code: number, count: number): number {
    return count < 2 ? 1 : code >= VGPR ? this.vectorAlignment : count > 2 ? 4 : 2;
  }

  private parseRange(line: Line): boolean {
    const token = line.at;
    const meaning = this.meaningOf(line.words[token]);
    if (!this.begins(meaning, line, token)) return line.fail('expected a register');
    line.at++;
    const bank = meaning.bank;
    this.code = meaning.code;
    this.count = meaning.count;
    this.half = meaning.half;
    if (!bank) return true;
    if (meaning.code < 0) {
      line.at++;
      const first = parseRange(line, 'a register number', 0, 1023);
      const last = first >= 0 && line.skip(COLON) ? parseRange(line, 'the last register', first, 1023) : first;
      if (Number.isNaN(last) || !line.expect(CLOSE_SQUARE)) return false;
      this.code = (bank.first + first) | 0;
      this.count = (last - first + 1) | 0;
      this.half = halfOf(line.word());
      if (this.half !== NO_HALF) line.at++;
    }
    const end = this.code + this.count - bank.first;
    if (end > bank.size) return line.fail(`the last ${bank.prefix} register is ${bank.prefix}${bank.size - 1}`, token);
    if (this.code - bank.first >= VGPRS_IN_BANK) {
      return line.fail('a register above v255 is written by its low 8 bits, after s_set_vgpr_msb', token);
    }
    if (bank.counter >= 0 && end > line.nextFree[bank.counter]) line.nextFree[bank.counter] = end;
    return true;
  }

  private begins(meaning: Meaning, line: Line, token: number): boolean {
    return meaning !== this.noRegister && (meaning.code >= 0 || line.kinds[token + 1] === OPEN_SQUARE);
  }

  private parseList(line: Line): boolean {
    const start = line.at++;
    let first = 0;
    let count = 0;
    do {
      const token = line.at;
      if (!this.parseRange(line)) return false;
      if (this.count > 1) return line.fail('a list holds single registers', token);
      if (count === 0) first = this.code;
      else if (this.code !== first + count || this.bankOf(this.code) !== this.bankOf(first)) {
        return line.fail('the registers of a list must be consecutive', token);
      }
      count++;
    } while (line.skip(COMMA));
    this.code = first;
    this.count = count;
    return this.name(first, count) ? line.expect(CLOSE_SQUARE) : line.fail('these registers form no range', start);
  }

  private bankOf(code: number): Bank | undefined {
    for (let i = 0; i < this.banks.length; i++) {
      const bank = this.banks[i];
      if (code >= bank.first && code < bank.first + bank.size) return bank;
    }
    return undefined;
  }

  private meaningOf(word: Word): Meaning {
    if ((word.register as Meaning | undefined)?.file !== this) word.register = this.interpret(word.text);
    return word.register as Meaning;
  }

  private interpret(text: string): Meaning {
    const named = this.codeOf(text);
    if (named !== undefined) {
      const count = this.pairs.find(text) === named ? 2 : this.singles.find(text) === named ? 1 : ANY_WIDTH;
      return { file: this, bank: undefined, code: named, count, half: NO_HALF, end: 0 };
    }
    const [, prefix, index, suffix] = /^([a-z]+)(?:(\d{1,6})(\.[lh])?)?$/.exec(text) ?? [];
    const bank = this.banks.find((one) => one.prefix === prefix);
    if (!bank) return this.noRegister;
    const isPlain = !suffix && bank.counter >= 0 && Number(index) < Math.min(bank.size, VGPRS_IN_BANK);
    const code = index ? bank.first + Number(index) : -1;
    return { file: this, bank, code, count: 1, half: halfOf(suffix), end: isPlain ? Number(index) + 1 : 0 };
  }
}
