// Our operands in AMD's terms. Operand types and data formats are made as operands first need them.
import type { Machine } from '../../codec/machine.ts';
import type { ImplicitUse } from '../../codec/usage.ts';
import { fieldWidth, newWords } from '../../model/bits.ts';
import { dataType } from '../../model/data-types.ts';
import { EarlyFormat } from '../../operands/buffer-format.ts';
import { Constants, isInlineConstant } from '../../operands/constants.ts';
import type { Operand } from '../../operands/part.ts';
import { AGPR, FIRST_CONSTANT, LITERAL, VGPR } from '../../operands/register-file.ts';
import { BranchOffset, NamedOperand, Vcc } from '../../operands/simple-operands.ts';
import { ImageData } from '../../operands/sized-source.ts';
import { Source } from '../../operands/source.ts';
import type { DataFormat, OperandData, OperandTypeData, PredefinedValue } from '../data.ts';
import { literalPatternOf, type Variant } from './encodings.ts';

/** Each type of register operand: what it holds, and the ranges of our codes with the value that stands for the first. */
const REGISTER_TYPES: Readonly<Record<string, readonly [string, ...(readonly [number, number, number])[]]>> = {
  OPR_VGPR: ['A vector register.', [VGPR, AGPR, 0]],
  OPR_VGPR_OR_ACCVGPR: ['A vector or accumulation register.', [VGPR, AGPR, 0], [AGPR, AGPR + 256, 512]],
  OPR_ACCVGPR: ['An accumulation register.', [AGPR, AGPR + 256, 512]],
  OPR_SRC_ACCVGPR: ['An accumulation register as a source.', [AGPR, AGPR + 256, 768]],
  OPR_SDST: ['A scalar register.', [0, FIRST_CONSTANT, 0]],
  OPR_SSRC: ['A scalar register or a constant.', [0, VGPR, 0]],
  OPR_SSRC_NOLIT: ['A scalar register or an inline constant.', [0, LITERAL, 0]],
  OPR_SRC: ['A register or a constant.', [0, AGPR, 0]],
  OPR_SRC_NOLIT: ['A register or an inline constant.', [0, LITERAL, 0], [VGPR, AGPR, VGPR]],
};

const IMPLICIT_TYPES: Readonly<Record<string, string>> = {
  exec: 'OPR_SDST_EXEC',
  m0: 'OPR_SDST_M0',
  scc: 'OPR_SSRC_SPECIAL_SCC',
};
/** The most that an image instruction returns without a status. */
const IMAGE_CHANNELS = 4;

function registerTypeOf(operand: Operand): string {
  const { options, fields } = operand.spec;
  const takes = options.takes ?? 'v';
  const bits = fieldWidth(operand.field);
  const isNumber = operand.has('vector') || !(operand instanceof Source);
  if (takes === 'a') return isNumber ? 'OPR_ACCVGPR' : 'OPR_SRC_ACCVGPR';
  if (isNumber) return fields.acc ? 'OPR_VGPR_OR_ACCVGPR' : 'OPR_VGPR';
  const kind = bits > 8 ? 'OPR_SRC' : 'OPR_SSRC';
  return bits < 8 || operand.has('written') ? 'OPR_SDST' : literalPatternOf(operand) ? kind : `${kind}_NOLIT`;
}

export class OperandCatalogue {
  readonly types = new Map<string, OperandTypeData>();
  readonly formats = new Map<string, DataFormat>();
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#registerType('OPR_SRC');
  }

  /** `field` is undefined for an operand that has no bits. Empty if AMD's schema has no place for it. */
  explicit(operand: Operand, field: string | undefined, { literals, literalField }: Variant): OperandData[] {
    const { spec } = operand;
    const isConstant = field === undefined && literalPatternOf(operand) !== undefined;
    if (field === undefined && !isConstant && !(operand instanceof Vcc)) return [];
    // These are other ways to write a modifier, or nothing.
    if (operand instanceof EarlyFormat || (operand.has('quiet') && !(operand instanceof Source))) return [];
    const constantBits = literalPatternOf(operand, 2) ? 64 : 32;
    const isWritten = operand.has('written');
    const getsResult = spec.fields.returns !== undefined;
    return [
      {
        field: isConstant || literals.includes(operand) ? literalField : (field ?? null),
        type: isConstant ? this.#numberType(`OPR_SIMM${constantBits}`, constantBits) : this.#typeOf(operand),
        format: this.#format(spec.type),
        bits: this.#bitsOf(operand),
        read: !isWritten || operand.has('kept'),
        written: isWritten || getsResult,
        implicit: false,
        inMicrocode: !(operand instanceof Vcc),
      },
    ];
  }

  implicit({ key, read, written, registers }: ImplicitUse): OperandData {
    const isMask = key === 'exec' || key === 'vcc';
    const bits = isMask ? 64 : key === 'scc' ? 1 : 32 * registers.length;
    const format = this.#format(isMask ? 'mask' : `b${bits}`);
    return { field: null, type: this.#fixedType(key), format, bits, read, written, implicit: true, inMicrocode: false };
  }

  #bitsOf(operand: Operand): number {
    const { type, options } = operand.spec;
    if (type === 'mask') return 64;
    if (operand instanceof ImageData) return 32 * Number(options.channels ?? IMAGE_CHANNELS);
    // A width that follows other fields is given at its largest, as AMD does.
    if (options.sizes) return 32 * Math.max(...options.sizes.split(',').map((size) => Number(size.split(':').at(-1))));
    if (operand instanceof Source) return operand.type.bits;
    if (type) return dataType(type, false).bits;
    return operand.registers ? 32 * (operand.registers(newWords())[0]?.count ?? 1) : fieldWidth(operand.field) || 32;
  }

  #typeOf(operand: Operand): string {
    const { kind, options } = operand.spec;
    if (operand instanceof Vcc) return this.#fixedType('vcc');
    if (operand.registers) return this.#registerType(registerTypeOf(operand));
    const bits = fieldWidth(operand.field);
    if (operand instanceof BranchOffset) return this.#numberType('OPR_LABEL', bits);
    if (!(operand instanceof NamedOperand))
      return this.#numberType(kind === 'immediate' ? `OPR_SIMM${bits}` : `OPR_${kind.toUpperCase()}`, bits);
    const list = this.#machine.table.names(options.names as string);
    return this.#type(`OPR_${options.names?.toUpperCase()}`, `One of a list of ${options.names}.`, () =>
      Object.entries(list).map(([value, [name]]) => ({ name, description: name, value: Number(value) })),
    );
  }

  #registerType(name: string): string {
    const [description, ...ranges] = REGISTER_TYPES[name];
    const constants = new Constants(dataType('f32', false), this.#machine.dialect);
    const { registers } = this.#machine.dialect;
    return this.#type(name, description, () =>
      ranges.flatMap(([first, end, value]) =>
        Array.from({ length: end - first }, (_, i) => {
          const code = first + i;
          const text =
            code === LITERAL
              ? 'src_literal'
              : isInlineConstant(code)
                ? constants.inlineText(code)
                : registers.name(code, 1);
          return text ? [{ name: text.replace(/^a(?=\d)/, 'acc'), description: text, value: value + i }] : [];
        }).flat(),
      ),
    );
  }

  #fixedType(register: string): string {
    const value = this.#machine.dialect.registers.codeOf(register) ?? 0;
    const name = IMPLICIT_TYPES[register] ?? `OPR_${register.toUpperCase()}`;
    return this.#type(name, `The ${register} register.`, () => [{ name: register, description: register, value }]);
  }

  #type(name: string, description: string, predefinedValues: () => PredefinedValue[]): string {
    if (!this.types.has(name))
      this.types.set(name, { name, description, isPartitioned: false, subtypes: [], fields: [], predefinedValues });
    return name;
  }

  #numberType(name: string, bits: number): string {
    const description = `A value of ${bits} bits.`;
    const fields = [{ name: 'VALUE', description, ranges: [{ offset: 0, bits }] }];
    this.types.set(name, { name, description, isPartitioned: true, subtypes: [], fields, predefinedValues: [] });
    return name;
  }

  #format(type: string | undefined): string {
    const { family, elementBits, elements, bits } = dataType(type ?? 'b32', true);
    const element = `${type === 'mask' ? 'M' : family.toUpperCase()}${elementBits}`;
    const name = type ? `FMT_NUM_${elements > 1 ? `PK${elements}_` : ''}${element}` : 'FMT_ANY';
    if (!this.formats.has(name)) {
      const kind = family.includes('f') ? 'float' : family === 'b' ? 'bits' : 'integer';
      const signedness = family === 'i' ? 'Signed' : family === 'u' ? 'Unsigned' : 'DoesNotApply';
      const components = Array.from({ length: elements }, (_, i) => [
        { name: 'Data', description: '', ranges: [{ offset: i * elementBits, bits: elementBits }], signedness },
      ]);
      const description = type === 'mask' ? 'A bit for each lane.' : type ? `Data of type ${type}.` : 'Any data.';
      this.formats.set(name, { name, description, dataType: kind, bits, componentCount: elements, components });
    }
    return name;
  }
}
