// The signatures in `isa/instructions`: which operands and modifiers each mnemonic has, on every target.
import { readdirSync } from 'node:fs';
import { applicable, ISA_FOLDER, keyAndValue, readStatements } from './statements.ts';

export interface NamePattern {
  readonly regex: RegExp;
  /** For each capture: what each choice stands for, where that is not the choice itself. */
  readonly values: readonly ReadonlyMap<string, string>[];
}

interface Signature {
  readonly patterns: readonly NamePattern[];
  readonly conditions: readonly string[];
  readonly text: string;
}

interface Match {
  readonly signature: Signature;
  readonly order: number;
  /** What each capture stands for. */
  readonly values: readonly string[];
}

export function namePattern(glob: string): NamePattern {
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
  private readonly matches = new Map<string, Match[]>();

  constructor() {
    const definitions = new Map<string, string>();
    const expand = (text: string, place: string): string =>
      text.replace(/\$([A-Z][A-Z\d_]*)/g, (_, name: string) => {
        if (!definitions.has(name)) throw new Error(`${place}: $${name} is not defined`);
        return definitions.get(name) as string;
      });
    const files = readdirSync(`${ISA_FOLDER}instructions`)
      .filter((file) => file.endsWith('.isa'))
      .sort();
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

  /** The alternatives, as lists of words, of the first signature that fits any name of an instruction. */
  find(spellings: readonly string[], tags: ReadonlySet<string>): string[][] {
    const holds = ({ signature }: Match): boolean => applicable([signature.conditions.join('')], tags).length > 0;
    const [match] = spellings
      .flatMap((name) => this.matching(name).find(holds) ?? [])
      .sort((a, b) => a.order - b.order);
    if (!match) throw new Error(`${spellings[0]} has no signature`);
    // A choice can stand for two values, `x;y`: `$1` is the first and `$1'` the second.
    const text = match.signature.text.replace(
      /\$(\d)('?)/g,
      (_, index: string, second: string) => match.values[Number(index) - 1].split(';').at(second ? -1 : 0) as string,
    );
    return text.split('|').map((alternative) => alternative.split(' ').filter(Boolean));
  }

  private matching(name: string): Match[] {
    if (!this.matches.has(name)) {
      const matches = this.all.flatMap((signature, order) => {
        const pattern = signature.patterns.find(({ regex }) => regex.test(name));
        const choices = pattern?.regex.exec(name)?.slice(1);
        return choices
          ? { signature, order, values: choices.map((choice, i) => pattern?.values[i].get(choice) ?? choice) }
          : [];
      });
      this.matches.set(name, matches);
    }
    return this.matches.get(name) as Match[];
  }
}
