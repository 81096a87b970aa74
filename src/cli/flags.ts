import { parseArgs } from 'node:util';
import { UsageError } from '../base/errors.ts';
import { nearest } from '../base/nearest.ts';

export interface Flag {
  readonly help: string;
  readonly short?: string;
  /** What --help calls its value. A flag without one is a switch. */
  readonly value?: string;
  /** What completion offers for the value. Where the flag repeats, a value may list several, with commas. */
  readonly choices?: readonly string[];
  /** Whether it may be given many times. Otherwise the last one counts. */
  readonly repeats?: boolean;
}

export type Flags = Readonly<Record<string, Flag>>;

export type Options<Table extends Flags> = {
  readonly [Name in keyof Table]?: Table[Name] extends { repeats: true }
    ? string[]
    : Table[Name] extends { value: string }
      ? string
      : true;
};

export function parseFlags<Table extends Flags>(
  flags: Table,
  args: readonly string[],
): { options: Options<Table>; operands: string[] } {
  const described = Object.entries(flags).map(([name, { value, short }]) => [
    name,
    { type: value ? 'string' : 'boolean', ...(short && { short }) },
  ]);
  const spelt = args.map((arg) => (isLongFlagWithOneDash(flags, arg) ? `-${arg}` : arg));
  const { tokens } = parseArgs({ args: spelt, options: Object.fromEntries(described), strict: false, tokens: true });

  const options: Record<string, string[] | string | true> = {};
  const operands: string[] = [];
  for (const token of tokens) {
    if (token.kind === 'positional') operands.push(args[token.index]);
    if (token.kind !== 'option') continue;
    const { name, value } = token;
    const typed = spelt[token.index] === args[token.index] ? token.rawName : token.rawName.slice(1);
    if (!Object.hasOwn(flags, name)) {
      const suggestion = name.length > 2 && nearest(name, Object.keys(flags));
      throw new UsageError(`${typed} is not supported${suggestion ? `; did you mean --${suggestion}?` : ''}`);
    }
    const flag = flags[name];
    if (!flag.value) {
      if (value !== undefined) throw new UsageError(`${typed} takes no value`);
      options[name] = true;
    } else if (value === undefined || (!token.inlineValue && value.startsWith('--'))) {
      throw new UsageError(`${typed} needs a value: ${typed} ${flag.value}`);
    } else {
      const given = token.inlineValue ? value : args[token.index + 1];
      options[name] = flag.repeats ? [...((options[name] ?? []) as string[]), given] : given;
    }
  }
  return { options: options as Options<Table>, operands };
}

/** LLVM's tools take `-mcpu` for `--mcpu`, beside groups of letters such as `-dr`. */
function isLongFlagWithOneDash(flags: Flags, arg: string): boolean {
  const name = /^-([a-z][\w-]*)(=|$)/.exec(arg)?.[1];
  if (!name) return false;
  if (Object.hasOwn(flags, name)) return true;
  return name.length > 1 && (name.includes('-') || !Object.values(flags).some(({ short }) => short === name[0]));
}

/** The values of a flag that takes lists, such as `--mattr=a,b --mattr=c`. */
export function splitLists(values: readonly string[] = []): string[] {
  return values.flatMap((list) => list.split(',')).filter((item) => item !== '');
}

export function describeFlags(flags: Flags): string[][] {
  return Object.entries(flags).map(([name, { short, value, help }]) => {
    const spellings = [short && `-${short}`, name !== short && `--${name}`].filter(Boolean).join(', ');
    return [value ? `${spellings} ${value}` : spellings, help];
  });
}
