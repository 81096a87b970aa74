// Joins a signature with an encoding: the parts, fixed bits and traits of one form.
import type { Field, Pattern } from '../../src/model/bits.ts';
import { dataType } from '../../src/model/data-types.ts';
import type { PartSpec, Traits } from '../../src/model/specs.ts';
import { MODIFIER_KINDS, OPERAND_KINDS } from '../../src/operands/kinds.ts';
import type { Encoding } from './encodings.ts';
import { applicable, keyAndValue } from './statements.ts';

export interface Shape {
  readonly encoding: Encoding;
  readonly parts: readonly PartSpec[];
  readonly match: Pattern;
  readonly preset: readonly number[];
  readonly traits: Traits;
  /** Whether its mnemonic is printed without a suffix, whatever other encodings it has. */
  readonly bare: boolean;
}

interface Use {
  type?: string;
  readonly options: string[];
}

/** A signature, sorted by what each word does. */
class Request {
  readonly roles = new Map<string, Use>();
  readonly dropped = new Set<string>();
  /** Encodings that it has even though it does not meet their condition. */
  readonly forced = new Set<string>();
  readonly match: [string, string][] = [];
  readonly preset: [string, string][] = [];
  readonly traits: Record<string, string> = {};

  constructor(words: readonly string[]) {
    for (const word of words) {
      const [head, ...options] = word.split('/');
      const [key, value] = keyAndValue(head);
      if (word.startsWith('-')) this.drop(word.slice(1));
      else if (word.startsWith('+')) this.forced.add(word.slice(1));
      else if (key.endsWith(':')) this.preset.push([key.slice(0, -1), value]);
      else if (isField(key)) this.match.push([key, value]);
      else if (head.includes('=')) this.setTrait(key, value);
      else {
        const [role, type] = head.split(':');
        const use = this.roles.get(role) ?? { options: [] };
        this.roles.set(role, { type: type ?? use.type, options: [...use.options, ...options] });
      }
    }
  }

  private drop(name: string): void {
    this.dropped.add(name);
    this.roles.delete(name);
  }

  /** Lists grow, and an empty value removes. */
  private setTrait(key: string, value: string): void {
    const grows = ['reads', 'writes', 'rules'].includes(key) && key in this.traits;
    if (value === '') delete this.traits[key];
    else this.traits[key] = grows ? `${this.traits[key]},${value}` : value;
  }
}

/** Options that say whether a part is there at all, or what its type or kind is. */
const COMPILER_OPTIONS = ['always', 'shadow', 'type', 'kind'];

const isField = (word: string): boolean => /^[A-Z]/.test(word);
const bitsOf = (type: string | undefined): number => (type && type !== 'mask' ? dataType(type, false).bits : 0);

function partOf(encoding: Encoding, role: string, use: Use, tags: ReadonlySet<string>, sources: string): PartSpec {
  const { kind, words } = encoding.slots.get(role) ?? { kind: '', words: [] };
  if (!(kind in OPERAND_KINDS || kind in MODIFIER_KINDS)) throw new Error(`${encoding.name}: unknown kind ${kind}`);
  const settings = new Map<string, string>();
  const ownTags = new Set(bitsOf(use.type) === 16 ? [...tags, '16bit'] : tags);
  for (const word of applicable([...words, ...use.options], ownTags)) {
    if (word.startsWith('-')) settings.delete(word.slice(1));
    else settings.set(...keyAndValue(isField(word) ? `value=${word}` : word));
  }
  const fields: Record<string, Field> = {};
  const options: Record<string, string> = {};
  for (const [key, value] of settings) {
    const field = isField(value) ? encoding.field(value.replace('?', '')) : undefined;
    if (field) fields[key] = field;
    else if (isField(value) && !value.endsWith('?')) throw new Error(`${encoding.name} has no ${value} for ${role}`);
    else if (!isField(value) && !COMPILER_OPTIONS.includes(key)) options[key] = value.replace('$sources', sources);
  }
  const main = settings.get('value')?.split(/[.+]/)[0];
  const fieldName = main && (encoding.renamed.get(main) ?? main);
  return {
    kind: settings.get('kind') ?? kind,
    role,
    fieldName,
    type: use.type ?? settings.get('type'),
    fields,
    options,
  };
}

/** The shape of a signature in an encoding; undefined if the encoding cannot hold it. */
export function shapeOf(
  encoding: Encoding,
  signature: readonly string[],
  context: Iterable<string>,
  modifierRoles: ReadonlySet<string>,
): Shape | undefined {
  const tags = new Set([...context, ...encoding.tags]);
  const request = new Request(applicable([...encoding.common, ...signature], tags));
  const operands = [...request.roles].filter(([role]) => !modifierRoles.has(role));
  for (const [role, { type }] of request.roles) {
    tags.add(role);
    if (bitsOf(type) === 16) tags.add('has16bit');
    if (role === 'vdst' && type && dataType(type, false).float) tags.add('floatResult');
    if (bitsOf(type) > 32) tags.add('wide').add(role.startsWith('src') ? 'wideSource' : 'wide');
  }
  if (tags.has('wide') && !tags.has('vdst')) tags.add('wideCompare');
  const suits = applicable([encoding.attributes.get('for') ?? ''], tags).length > 0;
  const refused =
    [...encoding.tags].some((tag) => request.dropped.has(tag)) ||
    operands.some(([role]) => !encoding.slots.has(role)) ||
    !(suits || [...encoding.tags].some((tag) => request.forced.has(tag)));
  if (refused) return undefined;

  const sources = [0, 1, 2].filter((index) => request.roles.has(`src${index}`)).join(',');
  const parts = operands
    .filter(([role]) => encoding.slots.get(role)?.kind !== 'none')
    .map(([role, use]) => partOf(encoding, role, use, tags, sources));
  for (const [role, { kind, words }] of encoding.slots) {
    if (!(kind in MODIFIER_KINDS)) continue;
    const flags = request.dropped.has(role) ? [] : applicable(words, tags);
    const use = request.roles.get(role) ?? (flags.includes('always') ? { options: [] } : undefined);
    if (use || flags.includes('shadow'))
      parts.push(partOf(encoding, role, use ?? { options: ['refused'] }, tags, sources));
  }
  const { match, when, preset } = encoding.fixed;
  const { bare, ...traits } = request.traits;
  return {
    encoding,
    parts,
    match: encoding.pattern([...match, ...when, ...request.match]),
    preset: encoding.pattern([...preset, ...request.preset]).value,
    traits,
    bare: bare !== undefined,
  };
}

/** What stands for an encoding's unknown opcodes: the sources that can lengthen it, and nothing else. */
export function unknownShape(encoding: Encoding, context: readonly string[]): Shape {
  const tags = new Set([...context, ...encoding.tags]);
  const parts = [...encoding.slots].flatMap(([role, { kind }]) =>
    kind === 'source' && /^s?src/.test(role) ? partOf(encoding, role, { options: [] }, tags, '') : [],
  );
  const { unit } = new Request(applicable(encoding.common, tags)).traits;
  const match = encoding.pattern(encoding.fixed.match);
  return { encoding, parts, match, preset: match.value, traits: { unit }, bare: true };
}
