// Every form of a target: each opcode in each encoding that can hold its signature.
import { MODIFIER_KINDS } from '../../src/operands/kinds.ts';
import { type Encoding, encodingsOf } from './encodings.ts';
import type { Description } from './layers.ts';
import { type Shape, shapeOf, unknownShape } from './shapes.ts';
import type { Signatures } from './signatures.ts';

export interface FormDraft {
  /** The mnemonic, then its aliases. Empty for an encoding's unknown opcodes. */
  readonly spellings: readonly string[];
  readonly opcode: number;
  readonly shape: Shape;
}

/** In a list of opcodes, a name in capitals is AMD's, and no spelling for source. */
export const isAmdName = (name: string): boolean => /^[A-Z]/.test(name);

export const withoutE64 = (alias: string): string => alias.replace(/_e64$/, '');

export function modifierRolesOf(descriptions: readonly Description[]): Set<string> {
  const slots = descriptions.flatMap(encodingsOf).flatMap((encoding) => [...encoding.slots]);
  return new Set(slots.flatMap(([role, { kind }]) => (kind in MODIFIER_KINDS ? role : [])));
}

export class FormBuilder {
  private readonly description: Description;
  private readonly signatures: Signatures;
  private readonly modifierRoles: ReadonlySet<string>;
  private readonly layerTags: ReadonlySet<string>;
  private readonly shapes = new Map<string, Shape[]>();

  constructor(description: Description, signatures: Signatures, modifierRoles: ReadonlySet<string>) {
    this.description = description;
    this.signatures = signatures;
    this.modifierRoles = modifierRoles;
    this.layerTags = new Set(description.layers);
  }

  /** In the order in which the encoder tries them: by encoding, the shortest and plainest first. */
  build(): FormDraft[] {
    const rank = (encoding: Encoding): number => Number(encoding.attributes.get('rank') ?? 0);
    const encodings = encodingsOf(this.description).sort((a, b) => rank(a) - rank(b));
    const forms = encodings.flatMap((encoding) =>
      encoding.attributes.has('pairs') ? this.pairs(encoding) : this.singles(encoding),
    );
    const encoded = new Set(forms.map(({ spellings }) => spellings[0]));
    for (const [space] of encodings.flatMap((encoding) => encoding.opcodeSpaces())) {
      const lost = this.opcodes(space).find(([, [name]]) => !encoded.has(name));
      if (lost)
        throw new Error(`no encoding of ${this.description.layers.at(-1)} can hold the signature of ${lost[1][0]}`);
    }
    // An encoding that is two instructions joined has no unknown opcodes: anything else is just the first of the two.
    const unknown = encodings
      .filter(({ attributes }) => !attributes.has('manual'))
      .map((encoding) => unknownShape(encoding, this.description.layers));
    const distinct = unknown.filter((shape, i) => unknown.findIndex((one) => sameMatch(one, shape)) === i);
    forms.sort((a, b) => Number('late' in a.shape.traits) - Number('late' in b.shape.traits));
    return [...forms, ...distinct.map((shape) => ({ spellings: [''], opcode: 0, shape }))];
  }

  private opcodes(space: string): [number, string[]][] {
    const list = this.description.opcodes.get(space) ?? [];
    return Array.from(list, ([opcode, names]) => [opcode, names.filter((name) => !isAmdName(name))]);
  }

  private singles(encoding: Encoding): FormDraft[] {
    return encoding.opcodeSpaces().flatMap(([space, base]) =>
      this.opcodes(space).flatMap(([opcode, spellings]) =>
        this.signatures
          .find(spellings.map(withoutE64), this.layerTags)
          .flatMap((signature) => this.shapesOf(encoding, signature, space))
          .map((shape) => ({ spellings: spellingsIn(encoding, spellings), opcode: base + opcode, shape })),
      ),
    );
  }

  /** A dual-issue form joins two signatures. The roles of the second end in `Y`, and its opcode is fixed in `OPY`. */
  private pairs(encoding: Encoding): FormDraft[] {
    const [[space]] = encoding.opcodeSpaces();
    const signatureOf = (spellings: string[]): string[] => this.signatures.find(spellings, this.layerTags)[0];
    return this.opcodes(space).flatMap(([opcode, spellings]) =>
      this.opcodes(encoding.attributes.get('pairs') as string).flatMap(([second, [name, ...aliases]]) => {
        const renamed = signatureOf([name, ...aliases])
          .filter((word) => !word.startsWith('late='))
          .map((word) => word.replace(/^\w+(?=[:/])/, '$&Y'));
        const signature = [
          ...signatureOf(spellings),
          `second/text=${name}/aliases=${aliases}`,
          ...renamed,
          `OPY=${second}`,
        ];
        return this.shapesOf(encoding, signature, space).map((shape) => ({ spellings, opcode, shape }));
      }),
    );
  }

  /** One shape, or two where its 16-bit operands can be written as halves. */
  private shapesOf(encoding: Encoding, signature: readonly string[], space: string): Shape[] {
    const key = `${encoding.name} ${space} ${signature.join(' ')}`;
    if (!this.shapes.has(key)) {
      const spelt = (spelling: 'whole' | 'halves'): Shape | undefined =>
        shapeOf(encoding, signature, [...this.layerTags, `in${space}`, spelling], this.modifierRoles);
      const whole = spelt('whole');
      const halves = whole && spelt('halves');
      const mark = (shape: Shape, spelling: 'whole' | 'halves'): Shape => ({
        ...shape,
        traits: { ...shape.traits, spelling },
      });
      const twins = halves?.parts.some(({ options }) => 'halves' in options);
      this.shapes.set(
        key,
        whole && halves && twins ? [mark(halves, 'halves'), mark(whole, 'whole')] : whole ? [whole] : [],
      );
    }
    return this.shapes.get(key) as Shape[];
  }
}

/** An alias that ends in `_e64` stands for the long encoding alone. */
function spellingsIn({ attributes }: Encoding, spellings: readonly string[]): string[] {
  const long = attributes.get('suffix') === '_e64';
  return spellings.filter((name) => long || !name.endsWith('_e64')).map(withoutE64);
}

function sameMatch(a: Shape, b: Shape): boolean {
  return JSON.stringify(a.match) === JSON.stringify(b.match);
}
