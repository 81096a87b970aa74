// The signatures in `isa/instructions`: which operands and modifiers each mnemonic has, on every target.
import { readdirSync } from 'node:fs';
import { applicable, ISA_FOLDER, keyAndValue, readStatements } from './statements.ts';

interface NamePattern {
  readonly regex: RegExp;
  /** For each capture: what each choice stands for, where that is not the choice itself. */
  readonly values: readonly ReadonlyMap<string, string>[];
}

interface Signature {
  readonly patterns: readonly NamePattern[];
  readonly conditions: readonly string[];
  readonly text: string;
}

function namePattern(glob: string): NamePattern {
  const values: Map<string, string>[] = [];
  const source = glob.replace(/\{(.*?)\}|\*/g, (_, inside: string | undefined) => {
    const choices = inside?.split(',').map(keyAndValue) ?? [];
    values.push(new Map(choices.filter(([, value]) => value)));
    return inside === undefined ? '(.*)' : `(${choices.map(([choice]) => choice).join('|')})`;
  });
  return { regex: new RegExp(`^${source}$`), values };
}

export class Signatures {
  private readonly all: Signature[] = [];
  private readonly matches = new Map<string, Signature[]>();

  constructor() {
    const definitions = new Map<string, string>();
    const expand = (text: string, place: string): string =>
      text.replace(/\$([A-Z][A-Z\d_]*)/g, (_, name: string) => {
        if (!definitions.has(name)) throw new Error(`${place}: $${name} is not defined`);
        return definitions.get(name) as string;
      });
    const files = readdirSync(`${ISA_FOLDER}instructions`).sort();
    for (const { place, head, body } of files.flatMap((file) => readStatements(`instructions/${file}`))) {
      const [left, right = ''] = expand([...head, ...body.flat(), ''].join(' '), place).split(' = ');
      const words = left.trim().split(' ');
      if (words[0] === 'define') definitions.set(words[1], right.trim());
      else {
        const conditions = words.filter((word) => word.startsWith('@'));
        this.all.push({
          patterns: words.filter((word) => !conditions.includes(word)).map(namePattern),
          conditions,
          text: right,
        });
      }
    }
  }

  /** The alternatives, as lists of words, of the first signature that fits a name; failing that, an older name. */
  find(spellings: readonly string[], tags: ReadonlySet<string>): string[][] {
    for (const name of spellings) {
      const signature = this.matching(name).find(
        ({ conditions }) => applicable([conditions.join('')], tags).length > 0,
      );
      const pattern = signature?.patterns.find(({ regex }) => regex.test(name));
      if (!signature || !pattern) continue;
      const captures = pattern.regex.exec(name) as RegExpExecArray;
      // A choice can stand for two values, `x;y`: `$1` is the first and `$1'` the second.
      const text = signature.text.replace(/\$(\d)('?)/g, (_, index: string, second: string) => {
        const choice = captures[Number(index)];
        return (pattern.values[Number(index) - 1].get(choice) ?? choice).split(';').at(second ? -1 : 0) as string;
      });
      return text.split('|').map((alternative) => alternative.split(' ').filter(Boolean));
    }
    throw new Error(`${spellings[0]} has no signature`);
  }

  private matching(name: string): Signature[] {
    if (!this.matches.has(name)) {
      this.matches.set(
        name,
        this.all.filter(({ patterns }) => patterns.some(({ regex }) => regex.test(name))),
      );
    }
    return this.matches.get(name) as Signature[];
  }
}
