// A specification with its parts linked to each other. Links are made when they are first followed.
import {
  type DataFormat,
  type EncodingData,
  type FormData,
  type GroupData,
  type InstructionData,
  type InstructionFlags,
  type OperandData,
  type OperandTypeData,
  type PredefinedValue,
  resolved,
  type SpecArchitecture,
  type SpecCondition,
  type SpecData,
  type SpecDocument,
  type SpecField,
} from './data.ts';

/** Finds items by name in any case, and with the prefix that most of them have left out. */
function finder<T extends { readonly name: string }>(
  items: () => readonly T[],
  prefix = '',
): (name: string) => T | undefined {
  let byName: Map<string, T> | undefined;
  return (name) => {
    byName ??= new Map(items().map((item) => [item.name.toUpperCase(), item]));
    return byName.get(name) ?? byName.get(name.toUpperCase()) ?? byName.get(prefix + name.toUpperCase());
  };
}

export class SpecModel {
  readonly architecture: SpecArchitecture;
  readonly document: SpecDocument;
  readonly encodings: readonly SpecEncoding[];
  readonly instructions: readonly SpecInstruction[];
  readonly operandTypes: readonly OperandType[];
  readonly functionalGroups: readonly FunctionalGroup[];
  readonly functionalSubgroups: readonly FunctionalGroup[];
  readonly encoding: (name: string) => SpecEncoding | undefined = finder(() => this.encodings, 'ENC_');
  readonly operandType: (name: string) => OperandType | undefined = finder(() => this.operandTypes, 'OPR_');
  readonly dataFormat: (name: string) => DataFormat | undefined = finder(() => this.dataFormats, 'FMT_');
  readonly functionalGroup: (name: string) => FunctionalGroup | undefined = finder(() => this.functionalGroups);
  readonly functionalSubgroup: (name: string) => FunctionalGroup | undefined = finder(() => this.functionalSubgroups);
  readonly #data: SpecData;
  readonly #named = finder(() => this.instructions);
  #dataFormats: readonly DataFormat[] | undefined;

  constructor(data: SpecData) {
    this.#data = data;
    this.architecture = data.architecture;
    this.document = data.document;
    this.encodings = data.encodings.map((encoding) => new SpecEncoding(this, encoding));
    this.instructions = data.instructions.map((instruction) => new SpecInstruction(this, instruction));
    this.operandTypes = data.operandTypes.map((type) => new OperandType(this, type));
    this.functionalGroups = data.functionalGroups.map((group) => new FunctionalGroup(this, group));
    this.functionalSubgroups = data.functionalSubgroups.map((group) => new FunctionalGroup(this, group));
  }

  /** The same without links. */
  get data(): SpecData {
    return this.#data;
  }

  get dataFormats(): readonly DataFormat[] {
    this.#dataFormats ??= resolved(this.#data.dataFormats);
    return this.#dataFormats;
  }

  /** By name or alias, in any case. A suffix of LLVM's, such as `_e64`, may stay on. */
  instruction(name: string): SpecInstruction | undefined {
    const key = name.toUpperCase().replace(/(_E32|_E64|_DPP|_SDWA)+$/, '');
    return this.#named(name) ?? this.#named(key) ?? this.instructions.find(({ aliases }) => aliases.includes(key));
  }

  [Symbol.iterator](): IterableIterator<SpecInstruction> {
    return this.instructions.values();
  }

  toJSON(): object {
    const { instructions, encodings, dataFormats, operandTypes } = this;
    return { ...this.#data, instructions, encodings, dataFormats, operandTypes };
  }
}

export class SpecEncoding implements EncodingData {
  declare readonly name: string;
  declare readonly order: number;
  declare readonly bits: number;
  declare readonly description: string;
  declare readonly identifierMask: readonly number[];
  declare readonly identifiers: readonly (readonly number[])[];
  declare readonly conditions: readonly SpecCondition[];
  declare readonly fields: readonly SpecField[];
  readonly #spec: SpecModel;

  constructor(spec: SpecModel, data: EncodingData) {
    Object.assign(this, data);
    this.#spec = spec;
  }

  get instructions(): SpecInstruction[] {
    return this.#spec.instructions.filter(({ data }) => data.encodings.some(({ encoding }) => encoding === this.name));
  }

  field(name: string): SpecField | undefined {
    return this.fields.find((field) => field.name === name);
  }
}

export class SpecInstruction {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly flags: InstructionFlags;
  readonly #spec: SpecModel;
  readonly #data: InstructionData;
  #encodings: readonly InstructionEncoding[] | undefined;

  constructor(spec: SpecModel, data: InstructionData) {
    this.name = data.name;
    this.aliases = data.aliases;
    this.flags = data.flags;
    this.#spec = spec;
    this.#data = data;
  }

  get data(): InstructionData {
    return this.#data;
  }

  get description(): string {
    return this.#data.description;
  }

  get encodings(): readonly InstructionEncoding[] {
    this.#encodings ??= this.#data.encodings.map((form) => new InstructionEncoding(this.#spec, this, form));
    return this.#encodings;
  }

  /** The shortest and plainest of its encodings. */
  get mainEncoding(): InstructionEncoding | undefined {
    const rank = ({ encoding }: InstructionEncoding): number =>
      encoding.bits + Number(!encoding.name.startsWith('ENC_'));
    return this.encodings.toSorted((a, b) => rank(a) - rank(b))[0];
  }

  get group(): FunctionalGroup | undefined {
    return this.#spec.functionalGroup(this.#data.group ?? '');
  }

  get subgroups(): FunctionalGroup[] {
    return this.#data.subgroups.flatMap((name) => this.#spec.functionalSubgroup(name) ?? []);
  }

  toJSON(): object {
    return { ...this.#data, encodings: this.encodings };
  }
}

export interface SpecOperand extends Omit<OperandData, 'field' | 'type' | 'format'> {
  readonly fieldName: string | null;
  readonly typeName: string;
  readonly formatName: string;
  /** Each is undefined where the file names something that it does not define. */
  readonly field: SpecField | undefined;
  readonly type: OperandType | undefined;
  readonly format: DataFormat | undefined;
}

/** One instruction in one encoding. */
export class InstructionEncoding {
  readonly instruction: SpecInstruction;
  readonly encoding: SpecEncoding;
  readonly opcode: number;
  /** Undefined where the file names one that the encoding does not define. */
  readonly condition: SpecCondition | undefined;
  readonly #spec: SpecModel;
  readonly #data: FormData;
  #operands: readonly SpecOperand[] | undefined;

  constructor(spec: SpecModel, instruction: SpecInstruction, data: FormData) {
    this.instruction = instruction;
    this.encoding = spec.encoding(data.encoding) as SpecEncoding;
    this.opcode = data.opcode;
    const named = this.encoding.conditions.filter(({ name }) => name === data.condition);
    this.condition = named.find(({ id }) => id === data.conditionId) ?? named[0];
    this.#spec = spec;
    this.#data = data;
  }

  get data(): FormData {
    return this.#data;
  }

  get operands(): readonly SpecOperand[] {
    const spec = this.#spec;
    this.#operands ??= resolved(this.#data.operands).map((operand) => ({
      ...operand,
      fieldName: operand.field,
      typeName: operand.type,
      formatName: operand.format,
      field: this.encoding.field(operand.field ?? ''),
      type: spec.operandType(operand.type),
      get format(): DataFormat | undefined {
        return spec.dataFormat(operand.format);
      },
    }));
    return this.#operands;
  }

  toJSON(): object {
    return { ...this.#data, operands: resolved(this.#data.operands) };
  }
}

export class OperandType {
  readonly name: string;
  readonly description: string;
  readonly isPartitioned: boolean;
  /** The parts of a partitioned operand. */
  readonly fields: readonly SpecField[];
  readonly #spec: SpecModel;
  readonly #data: OperandTypeData;
  #values: readonly PredefinedValue[] | undefined;
  #names: Map<number, string> | undefined;

  constructor(spec: SpecModel, data: OperandTypeData) {
    this.name = data.name;
    this.description = data.description;
    this.isPartitioned = data.isPartitioned;
    this.fields = data.fields;
    this.#spec = spec;
    this.#data = data;
  }

  get predefinedValues(): readonly PredefinedValue[] {
    this.#values ??= resolved(this.#data.predefinedValues);
    return this.#values;
  }

  get subtypes(): OperandType[] {
    return this.#data.subtypes.flatMap((name) => this.#spec.operandType(name) ?? []);
  }

  /** The first name that the type has for a value. */
  nameOf(value: number): string | undefined {
    this.#names ??= new Map(this.predefinedValues.map(({ value, name }) => [value, name] as const).reverse());
    return this.#names.get(value);
  }

  toJSON(): object {
    return { ...this.#data, predefinedValues: this.predefinedValues };
  }
}

/** A functional group or subgroup. */
export class FunctionalGroup {
  readonly name: string;
  readonly description: string;
  readonly #spec: SpecModel;

  constructor(spec: SpecModel, data: GroupData) {
    this.name = data.name;
    this.description = data.description;
    this.#spec = spec;
  }

  get instructions(): SpecInstruction[] {
    return this.#spec.instructions.filter(({ group, subgroups }) => group === this || subgroups.includes(this));
  }

  /** The subgroups that its instructions are in. */
  get subgroups(): FunctionalGroup[] {
    return [...new Set(this.instructions.flatMap(({ subgroups }) => subgroups))].filter((other) => other !== this);
  }
}
