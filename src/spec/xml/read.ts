// AMD's schema, versions 1.0 to 1.2, to plain data. Elements that are not known here are passed over.

import { MAX_ENCODINGS, MAX_OPERAND_BITS } from '../../base/limits.ts';
import { MAX_WORDS } from '../../model/bits.ts';
import type { FieldReference } from '../conditions.ts';
import {
  type DataFormat,
  type EncodingData,
  FLAG_TAGS,
  type FormData,
  flagsFrom,
  type GroupData,
  type InstructionData,
  type OperandData,
  type OperandTypeData,
  type PredefinedValue,
  type SpecData,
  type SpecField,
  type SpecRange,
  trimmedWords,
} from '../data.ts';
import { readExpression } from './read-conditions.ts';
import { parseXml, type XmlElement } from './tree.ts';

const RADIX_PREFIXES: Readonly<Record<string, string>> = { 2: '0b', 8: '0o', 16: '0x' };

const isTrue = (text: string | undefined): boolean => text === 'true' || text?.toLowerCase() === 'true' || text === '1';

function digitsOf({ text, attributes }: XmlElement): string {
  return text.startsWith('0x') ? text : (RADIX_PREFIXES[attributes.Radix ?? ''] ?? '') + text;
}

function numberIn(element: XmlElement, least = 0, most = 2 ** 32 - 1): number {
  const value = element.text === '' ? Number.NaN : Number(digitsOf(element));
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return element.fail(`<${element.tag}> must be a number from ${least} to ${most}, not '${element.text.slice(0, 40)}'`);
}

function wordsIn(element: XmlElement): number[] {
  const digits = digitsOf(element);
  if (digits.length > 64 * MAX_WORDS || !/^(0b[01]+|0o[0-7]+|0x[\da-fA-F]+|\d+)$/.test(digits))
    element.fail(`<${element.tag}> is not the bits of an instruction`);
  const value = BigInt(digits);
  if (value < 2 ** 32) return value ? [Number(value)] : [];
  return trimmedWords(Array.from({ length: MAX_WORDS }, (_, i) => Number(BigInt.asUintN(32, value >> BigInt(32 * i)))));
}

function inOrder(elements: XmlElement[]): XmlElement[] {
  return elements.sort((a, b) => Number(a.attributes.Order ?? 0) - Number(b.attributes.Order ?? 0));
}

function valuesIn(element: XmlElement, list: string): PredefinedValue[] {
  return element.list(list, 'PredefinedValue').map((value) => ({
    name: value.one('Name').text,
    description: value.textOf('Description'),
    value: numberIn(value.one('Value'), -(2 ** 31)),
  }));
}

function readRange(range: XmlElement, end: number): SpecRange {
  const offset = numberIn(range.one('BitOffset'), 0, end - 1);
  const bits = numberIn(range.one('BitCount'), 0, end - offset);
  const padding = range.optional('Padding');
  if (!padding) return { offset, bits };
  return {
    offset,
    bits,
    padding: { bits: numberIn(padding.one('BitCount'), 0, 31), value: numberIn(padding.one('Value')) },
  };
}

function readFields(bitMap: XmlElement | undefined, end: number): SpecField[] {
  return (bitMap?.all('Field') ?? []).map((field) => {
    const { IsConditional, Signedness } = field.attributes;
    const predefinedValues = valuesIn(field, 'FieldPredefinedValues');
    return {
      name: field.one('FieldName').text,
      description: field.textOf('Description'),
      ranges: inOrder(field.one('BitLayout').all('Range')).map((range) => readRange(range, end)),
      ...(isTrue(IsConditional) && { isConditional: true }),
      ...(Signedness && { signedness: Signedness }),
      ...(predefinedValues.length > 0 && { predefinedValues }),
    };
  });
}

function readEncodings(list: XmlElement): EncodingData[] {
  const elements = list.all('Encoding');
  if (elements.length > MAX_ENCODINGS) list.fail(`there are more than ${MAX_ENCODINGS} encodings`);
  const names = elements.map((element) => element.one('EncodingName').text);
  const fields = elements.map((element) => readFields(element.one('MicrocodeFormat').one('BitMap'), 32 * MAX_WORDS));
  return elements.map((element, index) => {
    const bits = numberIn(element.one('BitCount'), 32, 32 * MAX_WORDS);
    if (bits % 32 !== 0) element.one('BitCount').fail('an encoding is whole words of 32 bits');
    const isDefined = ({ field, encoding }: FieldReference): boolean =>
      [index, names.indexOf(`ENC_${encoding}`)].some((owner) => fields[owner]?.some(({ name }) => name === field));
    return {
      name: names[index],
      order: Number(element.attributes.Order) || 0,
      bits,
      description: element.textOf('Description'),
      identifierMask: wordsIn(element.one('EncodingIdentifierMask')),
      identifiers: element.list('EncodingIdentifiers', 'EncodingIdentifier').map(wordsIn),
      conditions: element.list('EncodingConditions', 'EncodingCondition').map((condition) => ({
        name: condition.one('ConditionName').text,
        ...(condition.optional('ConditionId') && { id: numberIn(condition.one('ConditionId')) }),
        expression: readExpression(condition, isDefined),
      })),
      fields: fields[index],
    };
  });
}

function readOperand(operand: XmlElement): OperandData {
  const { attributes } = operand;
  return {
    field: operand.textOf('FieldName').toUpperCase() || null,
    type: operand.one('OperandType').text,
    format: operand.textOf('DataFormatName'),
    bits: numberIn(operand.one('OperandSize'), 0, MAX_OPERAND_BITS),
    read: isTrue(attributes.Input),
    written: isTrue(attributes.Output),
    implicit: isTrue(attributes.IsImplicit),
    inMicrocode: isTrue(attributes.IsBinaryMicrocodeRequired),
  };
}

/** Lists of operands are most of a file, so each is read as soon as it ends, and its elements are let go. */
const operandLists = new WeakMap<XmlElement, OperandData[]>();

function readEarly(element: XmlElement): void {
  // Before any fault that another schema would explain.
  if (element.tag === 'SchemaVersion' && !/^v?1\./.test(element.text))
    element.fail(`schema ${element.text} is not supported, only versions 1.x`);
  if (element.tag !== 'Operands') return;
  operandLists.set(element, inOrder(element.all('Operand')).map(readOperand));
  element.children = [];
}

function readForm(form: XmlElement, encodings: ReadonlySet<string>): FormData {
  const encoding = form.one('EncodingName');
  if (!encodings.has(encoding.text)) encoding.fail(`there is no encoding ${encoding.text}`);
  const condition = form.optional('EncodingCondition');
  const id = condition?.attributes.Id;
  return {
    encoding: encoding.text,
    condition: condition?.text ?? 'default',
    conditionId: id === undefined ? undefined : Number(id),
    opcode: numberIn(form.one('Opcode')),
    operands: operandLists.get(form.optional('Operands') ?? form) ?? [],
  };
}

function readInstruction(instruction: XmlElement, encodings: ReadonlySet<string>): InstructionData {
  const flags = instruction.optional('InstructionFlags');
  const group = instruction.optional('FunctionalGroup');
  const subgroups = group ? [...group.all('Subgroup'), ...group.list('FunctionalSubgroups', 'Subgroup')] : [];
  return {
    name: instruction.one('InstructionName').text,
    aliases: instruction.list('AliasedInstructionNames', 'InstructionName').map(({ text }) => text),
    description: instruction.textOf('Description'),
    flags: flagsFrom((flag) => isTrue(flags?.textOf(FLAG_TAGS[flag]))),
    group: group?.textOf('Name') || null,
    subgroups: subgroups.map(({ text }) => text).filter(Boolean),
    encodings: instruction.list('InstructionEncodings', 'InstructionEncoding').map((form) => readForm(form, encodings)),
  };
}

function readDataFormat(format: XmlElement): DataFormat {
  return {
    name: format.one('DataFormatName').text,
    description: format.textOf('Description'),
    dataType: format.textOf('DataType'),
    bits: numberIn(format.one('BitCount')),
    componentCount: numberIn(format.one('ComponentCount')),
    components: inOrder(format.list('DataAttributes', 'BitMap')).map((bitMap) => readFields(bitMap, MAX_OPERAND_BITS)),
  };
}

function readOperandType(type: XmlElement): OperandTypeData {
  return {
    name: type.one('OperandTypeName').text,
    description: type.textOf('Description'),
    isPartitioned: isTrue(type.attributes.IsPartitioned),
    subtypes: type.list('Subtypes', 'Subtype').map(({ text }) => text),
    fields: readFields(type.optional('MicrocodeFormat')?.optional('BitMap'), 32 * MAX_WORDS),
    predefinedValues: valuesIn(type, 'OperandPredefinedValues'),
  };
}

function readGroup(group: XmlElement): GroupData {
  return { name: group.one('Name').text, description: group.textOf('Description') };
}

/** Throws a `SourceError` for anything but a sound specification. */
export function readXml(xml: Uint8Array | string): SpecData {
  const root = parseXml(xml, 'Spec', readEarly);
  const document = root.one('Document');
  const schemaVersion = document.one('SchemaVersion').text;
  const isa = root.one('ISA');
  const architecture = isa.one('Architecture');
  const encodings = readEncodings(isa.one('Encodings'));
  const encodingNames = new Set(encodings.map(({ name }) => name));
  return {
    architecture: { name: architecture.one('ArchitectureName').text, id: numberIn(architecture.one('ArchitectureId')) },
    document: {
      copyright: document.textOf('Copyright'),
      sensitivity: document.textOf('Sensitivity'),
      license: document.textOf('License'),
      releaseDate: document.textOf('ReleaseDate'),
      schemaVersion,
    },
    instructions: isa
      .one('Instructions')
      .all('Instruction')
      .map((instruction) => readInstruction(instruction, encodingNames)),
    encodings,
    dataFormats: isa.list('DataFormats', 'DataFormat').map(readDataFormat),
    operandTypes: isa.list('OperandTypes', 'OperandType').map(readOperandType),
    functionalGroups: isa.list('FunctionalGroups', 'FunctionalGroup').map(readGroup),
    functionalSubgroups: isa.list('FunctionalSubgroups', 'FunctionalSubgroup').map(readGroup),
  };
}
