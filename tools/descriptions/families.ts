// The files in `isa/descriptions`: families of instructions, and the lists of terms that are their parameters.
import { readdirSync } from 'node:fs';
import { namePattern } from '../isa/signatures.ts';
import { applicable, ISA_FOLDER, readStatements, type Statement } from '../isa/statements.ts';

interface Line {
  /** `@9+@!gfx90a` */
  readonly conditions: string;
  readonly text: string;
}

interface Term extends Line {
  readonly keys: readonly string[];
}

interface Pattern {
  readonly place: string;
  readonly glob: string;
  /** What every match starts with, which is quicker to test than the regex. */
  readonly prefix: string;
  readonly regex: RegExp;
  /** For each capture, the name of its list of terms: `T`, then `T'` for the second use of that list. */
  readonly captures: readonly string[];
  readonly conditions: string;
  readonly lines: readonly Line[];
}

export interface Wording {
  readonly summary: string;
  readonly formula: string;
}

function splitConditions(words: readonly string[]): [conditions: string, rest: string[]] {
  return [words.filter((word) => word[0] === '@').join(''), words.filter((word) => word[0] !== '@')];
}

/** The lines of a statement, where a backslash joins a line to the next. */
function linesOf({ body }: Statement): string[][] {
  const text = body.map((words) => words.join(' ')).join('\n');
  return text
    ? text
        .replaceAll('\\\n', '')
        .split('\n')
        .map((line) => line.split(' '))
    : [];
}

function termOf(words: readonly string[], place: string): Term {
  const equals = words.indexOf('=');
  if (equals < 0) throw new Error(`${place}: the term "${words.join(' ')}" lacks its "="`);
  const [conditions, keys] = splitConditions(words.slice(0, equals));
  const text = words.slice(equals + 1).join(' ');
  return { conditions, text, keys: keys.length > 0 ? keys.map((key) => (key === '-' ? '' : key)) : [''] };
}

export class Families {
  private readonly terms = new Map<string, Term[]>();
  private readonly patterns: Pattern[] = [];
  private readonly matches = new Map<string, Pattern[]>();
  private readonly used = new Set<Pattern>();
  /** For each mnemonic, its wordings so far and the conditions that each relied on. */
  private readonly written = new Map<string, { wording?: Wording; relied: [string, boolean][] }[]>();
  private readonly verdicts = new Map<ReadonlySet<string>, Map<string, boolean>>();

  constructor() {
    const files = readdirSync(`${ISA_FOLDER}descriptions`)
      .filter((file) => file.endsWith('.isa'))
      .sort();
    const statements = files.flatMap((file) => readStatements(`descriptions/${file}`));
    for (const statement of statements) if (statement.head[0] === 'terms') this.addTerms(statement);
    for (const statement of statements) if (statement.head[0] !== 'terms') this.addFamily(statement);
  }

  /** The words of the first family that fits. Targets on which they are the same get the same object. */
  describe(mnemonic: string, tags: ReadonlySet<string>): Wording | undefined {
    const earlier = this.written.get(mnemonic) ?? [];
    const same = earlier.find(({ relied }) => relied.every(([text, verdict]) => this.holds(text, tags) === verdict));
    if (same) return same.wording;
    const relied: [string, boolean][] = [];
    const holds = ({ conditions }: { conditions: string }): boolean => {
      if (conditions) relied.push([conditions, this.holds(conditions, tags)]);
      return this.holds(conditions, tags);
    };
    const pattern = this.matching(mnemonic).find(holds);
    const wording = pattern && this.write(pattern, mnemonic, holds);
    this.written.set(mnemonic, [...earlier, { wording, relied }]);
    return wording;
  }

  /** The patterns that have described nothing. */
  unused(): string[] {
    return this.patterns.filter((pattern) => !this.used.has(pattern)).map(({ place, glob }) => `${place}: ${glob}`);
  }

  private addTerms(statement: Statement): void {
    const { place, head } = statement;
    const [, name, ...rest] = head;
    if (this.terms.has(name)) throw new Error(`${place}: $${name} is defined twice`);
    const rows = rest.length > 0 ? [[...rest, ...statement.body.flat()]] : linesOf(statement);
    this.terms.set(
      name,
      rows.map((words) => termOf(words, place)),
    );
  }

  private addFamily(statement: Statement): void {
    const { place } = statement;
    const [conditions, globs] = splitConditions(statement.head);
    const lines = linesOf(statement).map((words): Line => {
      const [own, rest] = splitConditions(words);
      return { conditions: own, text: rest.join(' ') };
    });
    for (const glob of globs) {
      const captures: string[] = [];
      const plain = glob.replace(/\$([A-Z]+)|\{.*?\}|\*/g, (whole, name: string | undefined) => {
        captures.push(name === undefined ? '' : captures.includes(name) ? `${name}'` : name);
        return name === undefined ? whole : `{${this.termsNamed(name, place).flatMap(({ keys }) => keys)}}`;
      });
      const [prefix] = plain.split(/[{*]/, 1);
      this.patterns.push({ place, glob, prefix, regex: namePattern(plain).regex, captures, conditions, lines });
    }
  }

  private termsNamed(name: string, place: string): Term[] {
    const terms = this.terms.get(name);
    if (!terms) throw new Error(`${place}: $${name} is not defined`);
    return terms;
  }

  private holds(conditions: string, tags: ReadonlySet<string>): boolean {
    const verdicts = this.verdicts.get(tags) ?? new Map<string, boolean>();
    this.verdicts.set(tags, verdicts);
    if (!verdicts.has(conditions)) verdicts.set(conditions, applicable([conditions], tags).length > 0);
    return verdicts.get(conditions) as boolean;
  }

  private matching(mnemonic: string): Pattern[] {
    const matches =
      this.matches.get(mnemonic) ??
      this.patterns.filter(({ prefix, regex }) => mnemonic.startsWith(prefix) && regex.test(mnemonic));
    this.matches.set(mnemonic, matches);
    return matches;
  }

  private write(pattern: Pattern, mnemonic: string, holds: (line: Line) => boolean): Wording {
    const { place, regex, captures, lines } = pattern;
    this.used.add(pattern);
    const values = (regex.exec(mnemonic) as RegExpExecArray).slice(1);
    const expand = (text: string): string =>
      text.replace(/\$(?:(\d)|([A-Z]+)('?)(?:\.(\d))?)/g, (whole, index, name, second, column = '1') => {
        const key = values[index ? index - 1 : captures.indexOf(name + second)] ?? '';
        if (index || column === '0') return key;
        const term = this.termsNamed(name, place).find((row) => row.keys.includes(key) && holds(row));
        if (!term) throw new Error(`${place}: ${whole} has no term for ${mnemonic}`);
        return expand(term.text.split('::')[column - 1]?.trim() ?? '');
      });
    const texts = lines.filter(holds).map(({ text }) => text);
    const prose = expand(texts.filter((text) => text[0] !== '=').join(' '));
    const steps = texts.filter((text) => text[0] === '=').map((text) => expand(text.slice(1)).trim());
    // A term that is empty leaves a space behind.
    const tidy = (text: string): string => text.replace(/ +(?=[ .,;)])/g, '').trim();
    return { summary: tidy(prose), formula: tidy(steps.filter(Boolean).join('; ')) };
  }
}
