// Our encodings in AMD's terms, where a literal makes an encoding of its own and conditions tell relatives apart.
import { hexDigits } from '../../base/hex.ts';
import type { Form } from '../../codec/form.ts';
import { type Field, fieldWidth, type Pattern, patternOf, readField, sliceField } from '../../model/bits.ts';
import type { Operand } from '../../operands/part.ts';
import { Source } from '../../operands/source.ts';
import { type Expression, joined } from '../conditions.ts';
import { type EncodingData, type SpecCondition, type SpecField, trimmedWords } from '../data.ts';

/** The suffix of an encoding with a literal of so many words, the literal's field, and the start of its conditions' names. */
const LITERALS = [
  { suffix: '', field: '', condition: '' },
  { suffix: '_INST_LITERAL', field: 'SIMM32', condition: 'has_lit' },
  { suffix: '_INST_LITERAL64', field: 'LITERAL64', condition: 'has_lit64' },
] as const;
/** The fields that tell apart instructions of two parts, whose opcodes are alike. */
const PREFIX_FIELDS = /^X2/;
const IDENTIFYING = /^(X2.*|ENCODING|OPX?|SEG)$/;
/** AMD's decoder knows each condition by its name, which changed with RDNA. */
const FIRST_RDNA_ID = 5;

/** A field and a value. */
type Setting = readonly [string, number];

/** One way to encode a form, and the operands that are then the literal. */
export interface Variant {
  readonly encoding: string;
  readonly condition: string;
  readonly literals: readonly Operand[];
  readonly literalField: string;
}

/** The bits that make an operand a literal of one or two words, if it may be one. */
export function literalPatternOf(operand: Operand, words = 1): Pattern | undefined {
  if (operand instanceof Source && !operand.takes.includes('l')) return undefined;
  return words === 1 ? operand.literalWhen?.() : operand.wideLiteralWhen?.();
}

function subsetsOf<T>(items: readonly T[]): T[][] {
  return Array.from({ length: 1 << items.length }, (_, bits) => items.filter((_, i) => bits & (1 << i)));
}

/** All our forms that AMD would put in one encoding. */
export class AmdEncoding {
  readonly name: string;
  readonly forms: readonly Form[];
  readonly fields: Readonly<Record<string, Field>>;
  /** How many low bits of a field's value are implied. */
  readonly #padding = new Map<string, number>();
  readonly #mask: readonly number[];
  readonly #identifiers: ReadonlySet<string>;
  /** By a source's field: the settings that ask for a literal of one word, and for one of two. */
  readonly #literals = new Map<string, Setting[][]>();
  /** The encodings that share opcodes with it, and the fields that it fixes to stand apart from them. */
  #relatives: readonly AmdEncoding[] = [];
  #selectors: Setting[][] = [];
  readonly #used = new Map<string, { conditions: Map<string, Expression>; forms: Form[]; words: number }>();
  readonly #architectureId: number;

  constructor(forms: readonly Form[], architectureId: number) {
    this.name = forms[0].encoding.amdName;
    this.forms = forms;
    this.#architectureId = architectureId;
    this.fields = Object.assign({}, ...new Set(forms.map(({ encoding }) => encoding.fields)));
    const identifying = Object.keys(this.fields).filter((name) => IDENTIFYING.test(name));
    const mask = patternOf(
      identifying.map((name) => [name === 'OP' ? this.fields.OP.slice(0, 2) : this.fields[name], 0]),
    ).mask;
    this.#mask = mask.map((bits, i) => forms.reduce((common, { match }) => common & match.mask[i], bits));
    this.#identifiers = new Set(forms.map((form) => String(this.#identifierOf(form))));
    for (const operand of new Set(forms.flatMap(({ operands }) => operands))) {
      const { options, fields } = operand.spec;
      const name = this.fieldOf(operand) ?? '';
      const implied = Number(options.shift ?? 0);
      if (implied > 0 && fields.value) this.#padding.set(name, implied);
      const settings = [1, 2]
        .map((words) => this.#literalSettings(operand, words) ?? [])
        .filter(({ length }) => length > 0);
      if (settings.length > (this.#literals.get(name)?.length ?? 0)) this.#literals.set(name, settings);
    }
  }

  /** The field that an operand starts in. */
  fieldOf({ spec, field }: Operand): string | undefined {
    if (spec.fieldName && spec.fieldName in this.fields) return spec.fieldName;
    return field.length > 0 ? Object.keys(this.fields).find((name) => this.fields[name][0] === field[0]) : undefined;
  }

  relateTo(all: readonly AmdEncoding[]): void {
    const shares = (other: AmdEncoding): boolean =>
      other !== this &&
      String(other.#mask) === String(this.#mask) &&
      [...other.#identifiers].some((one) => this.#identifiers.has(one));
    this.#relatives = all.filter(shares);
    if (this.#relatives.length === 0) return;
    const each = this.forms.map(({ match }) => this.#settingsIn(match).filter(([name]) => !IDENTIFYING.test(name)));
    const always = (name: string): boolean => each.every((settings) => settings.some(([other]) => other === name));
    const selectors = each
      .map((settings) => settings.filter(([name]) => always(name)))
      .filter(({ length }) => length > 0);
    this.#selectors = [...new Map(selectors.map((settings) => [String(settings), settings])).values()];
  }

  /** `operands` are those of the form, or of one half of a pair. Notes the variants for `data`. */
  variantsOf(form: Form, operands: readonly Operand[]): Variant[] {
    const lengthOf = (operand: Operand, words: number): number | undefined =>
      this.#literalSettings(operand, words)?.length;
    const forced = [2, 1].find((words) => operands.some((operand) => lengthOf(operand, words) === 0)) ?? 0;
    const fieldsOf = (some: readonly Operand[]): string[] =>
      some.map((operand) => this.fieldOf(operand) as string).sort();
    // Each half of a pair has conditions on its own source.
    const sources =
      'OPY' in this.fields
        ? fieldsOf(operands.filter((operand) => lengthOf(operand, 1)))
        : [...this.#literals.keys()].sort();
    const cases = [1, 2].flatMap((kind) =>
      subsetsOf(operands.filter((operand) => lengthOf(operand, kind)))
        .slice(kind - 1)
        .map((literals) => ({ kind, literals })),
    );
    return cases.map(({ kind, literals }) => {
      const chosen = fieldsOf(literals);
      const words = Math.max(forced, chosen.length > 0 ? kind : 0);
      const encoding = words > 0 ? this.name.replace(/^ENC_/, '') + LITERALS[words].suffix : this.name;
      const prefix = this.#settingsIn(form.match).filter(([name]) => PREFIX_FIELDS.test(name));
      const condition =
        prefix.length > 0
          ? `has_prefix_${prefix.map(([, value]) => hexDigits(value)).join('_')}`
          : this.#conditionName(chosen, sources, kind);
      const used = this.#used.get(encoding) ?? { conditions: new Map(), forms: [] as Form[], words };
      used.forms.push(form);
      if (!used.conditions.has(condition)) {
        used.conditions.set(
          condition,
          prefix.length > 0 ? this.#test(prefix, true) : this.#expression(chosen, sources, kind),
        );
      }
      this.#used.set(encoding, used);
      return { encoding, condition, literals, literalField: LITERALS[words].field };
    });
  }

  /** The encoding itself, and the one with a literal if any form has that. */
  data(): Omit<EncodingData, 'order'>[] {
    return [...this.#used].map(([name, { conditions, forms, words }]) => {
      const bits = 8 * this.forms[0].encoding.size + 32 * words;
      const identifiers = new Map(forms.map((form) => this.#identifierOf(form)).map((words) => [String(words), words]));
      return {
        name,
        bits,
        description: `The ${this.name.replace(/^ENC_/, '')} encoding${words ? `, followed by a ${32 * words}-bit literal` : ''}.`,
        identifierMask: trimmedWords(this.#mask),
        identifiers: [...identifiers.values()],
        conditions: Array.from(conditions, ([name, expression]): SpecCondition => ({ name, expression })),
        fields: this.#fieldsWith(words),
      };
    });
  }

  #identifierOf({ match }: Form): number[] {
    return trimmedWords(this.#mask.map((bits, i) => match.value[i] & bits));
  }

  /** The whole fields that a pattern fixes. */
  #settingsIn({ mask, value }: Pattern): Setting[] {
    const [fixed, words] = [Int32Array.from(mask, (bits) => ~bits), Int32Array.from(value)];
    return Object.entries(this.fields).flatMap(([name, field]) =>
      readField(fixed, field) === 0 ? [[name, readField(words, field)] as const] : [],
    );
  }

  /** Empty for an operand that always is the literal, and undefined for one that never is. */
  #literalSettings(operand: Operand, words: number): Setting[] | undefined {
    const pattern = literalPatternOf(operand, words);
    return pattern && this.#settingsIn(pattern);
  }

  #conditionName(chosen: readonly string[], sources: readonly string[], words: number): string {
    const { condition } = LITERALS[words];
    const half = 'OPY' in this.fields && sources[0]?.includes('Y') ? '_y' : '';
    if (chosen.length === 0) {
      const kind = /DPP|SDWA|NSA\d/.exec(this.name)?.[0].toLowerCase();
      if (kind?.startsWith('nsa'))
        return this.#relatives.length + this.#selectors.length > 2 ? `has_nsa_${kind[3]}` : 'has_nsa';
      return kind && this.#architectureId < FIRST_RDNA_ID ? `has_${kind}` : `default${half}`;
    }
    if (sources.length === 1 && !sources[0].startsWith('SS')) return condition + half;
    return chosen.map((field) => `${condition}_${sources.indexOf(field)}`).join('_');
  }

  #test(settings: readonly Setting[], holds: boolean): Expression {
    const encoding = this.name.replace(/^ENC_/, '');
    return joined(
      holds ? '&&' : '||',
      settings.map(([field, value]) => ({ operator: holds ? '==' : '!=', operands: [{ field, encoding }, value] })),
    );
  }

  #expression(chosen: readonly string[], sources: readonly string[], words: number): Expression {
    const escapes = this.#relatives
      .flatMap((other) => other.#selectors)
      .filter((settings) => settings.every(([name]) => name in this.fields));
    const own =
      this.#selectors.length > 0
        ? [
            joined(
              '||',
              this.#selectors.map((settings) => this.#test(settings, true)),
            ),
          ]
        : [...new Map(escapes.map((settings) => [String(settings), this.#test(settings, false)])).values()];
    // The longest literal that any source asks for decides.
    const literals = sources.flatMap((field) => {
      const kinds = this.#literals.get(field) as Setting[][];
      return chosen.includes(field)
        ? this.#test(kinds[words - 1], true)
        : kinds.slice(words - 1).map((settings) => this.#test(settings, false));
    });
    return joined('&&', [...own, ...literals]);
  }

  /** `words` is the length of the literal. */
  #fieldsWith(words: number): SpecField[] {
    const end = 8 * this.forms[0].encoding.size;
    const { OP: opcode, ...fields } = Object.fromEntries(
      Object.entries(this.fields).filter(([, field]) => field[0] < end),
    );
    if (opcode) fields.OP = opcode.slice(0, 2);
    if (opcode?.length > 2) fields.OPM = sliceField(opcode, opcode[1], fieldWidth(opcode));
    if (words > 0) fields[LITERALS[words].field] = [end, 32 * words];
    // AMD's decoder refuses a flat instruction unless a field's name has OFFSET in it.
    if (this.name === 'ENC_FLAT' && !fields.OFFSET) fields.RESERVED_OFFSET = [0, 13];
    // It also takes the first field whose name contains the one that it wants, so shorter names come first.
    return Object.entries(fields)
      .sort(([a], [b]) => a.length - b.length)
      .map(([name, field]) => {
        const implied = this.#padding.get(name) ?? Number(name === 'VDSTY' && fieldWidth(field) === 7);
        const ranges = field.flatMap((offset, i) =>
          i % 2
            ? []
            : { offset, bits: field[i + 1], ...(i === 0 && implied > 0 && { padding: { bits: implied, value: 0 } }) },
        );
        return { name, description: `The ${name} field.`, ranges };
      });
  }
}
