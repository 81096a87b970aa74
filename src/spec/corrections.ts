// Makes the corrections of the list of known errors, in a file that has them.
import { LITERAL } from '../operands/register-file.ts';
import { type Expression, testsIn } from './conditions.ts';
import { type EncodingData, type FormData, type PredefinedValue, resolved, type SpecData } from './data.ts';
import { fits, type KnownError, knownErrorsOf } from './known-errors.ts';

const PAIR_SOURCES = ['SRCX0', 'SRCY0'];

function withNames(data: SpecData, names: NonNullable<KnownError['rename']>): SpecData {
  const instructions = data.instructions.map((instruction) => {
    const name = Object.hasOwn(names, instruction.name) ? names[instruction.name] : undefined;
    if (!name || data.instructions.some((other) => other.name === name)) return instruction;
    return {
      ...instruction,
      name,
      aliases: [instruction.name, ...instruction.aliases.filter((alias) => alias !== name)],
    };
  });
  return { ...data, instructions };
}

function withBank(data: SpecData, { prefix, first, count }: NonNullable<KnownError['bank']>): SpecData {
  const moved = (values: readonly PredefinedValue[]): readonly PredefinedValue[] => {
    // A type that has the bank at all has its first register.
    if (!values.some(({ name }) => name.toLowerCase() === `${prefix}0`)) return values;
    const bank = Array.from({ length: count }, (_, i) => ({ name: prefix + i, description: '', value: first + i }));
    return [...bank, ...values.filter(({ value }) => value < first || value >= first + count)];
  };
  return {
    ...data,
    operandTypes: data.operandTypes.map((type) => ({
      ...type,
      predefinedValues: () => moved(resolved(type.predefinedValues)),
    })),
  };
}

function withEncodings(data: SpecData, change: (encoding: EncodingData) => Partial<EncodingData> | false): SpecData {
  return { ...data, encodings: data.encodings.map((encoding) => ({ ...encoding, ...change(encoding) })) };
}

/** Gives each half of a dual-issue instruction conditions on its own first source, where the second half has none. */
function withPairLiterals(data: SpecData): SpecData {
  const pairs = data.encodings.filter(({ fields }) => fields.some(({ name }) => name === PAIR_SOURCES[1]));
  const [short, long] = ['VOPDXY', 'VOPDXY_INST_LITERAL'].map((name) => pairs.find((pair) => pair.name === name));
  const tests = long?.conditions.flatMap(({ expression }) => testsIn(expression)) ?? [];
  if (!short || !long || tests.some(({ reference }) => reference.field === PAIR_SOURCES[1])) return data;

  const test = (field: string, operator: string): Expression => ({
    operator,
    operands: [{ field, encoding: 'VOPD' }, LITERAL],
  });
  const conditions = PAIR_SOURCES.flatMap((field) => [
    { name: `no_lit_${field}`, expression: test(field, '!=') },
    { name: `has_lit_${field}`, expression: test(field, '==') },
  ]);
  const isPaired = ({ encoding }: FormData): boolean => encoding === short.name || encoding === long.name;
  const formsFor = (form: FormData): FormData[] => {
    if (!isPaired(form)) return [form];
    // A form that has the literal in place of its source is made anew from the one that has the source.
    const source = resolved(form.operands).find(({ field }) => PAIR_SOURCES.includes(field ?? ''))?.field;
    if (!source) return [];
    return [
      { ...form, condition: `no_lit_${source}` },
      { ...form, condition: `has_lit_${source}`, encoding: long.name },
    ];
  };
  return {
    ...withEncodings(
      data,
      (encoding) =>
        (encoding === short || encoding === long) && {
          conditions: encoding === long ? conditions : conditions.filter(({ name }) => name.startsWith('no_')),
        },
    ),
    instructions: data.instructions.map((one) =>
      one.encodings.some(isPaired) ? { ...one, encodings: one.encodings.flatMap(formsFor) } : one,
    ),
  };
}

function correctOne(given: SpecData, { rename, identifier, ranges, bank, pairLiterals }: KnownError): SpecData {
  let data = given;
  if (rename) data = withNames(data, rename);
  if (bank) data = withBank(data, bank);
  if (pairLiterals) data = withPairLiterals(data);
  if (identifier) {
    const [mask, right] = [Number(identifier.mask), Number(identifier.right)];
    const isSound = ([first]: readonly number[]): boolean =>
      !identifier.wrong.some((wrong) => Number(wrong) === (first & mask) >>> 0);
    data = withEncodings(data, ({ name, identifiers }) => {
      if (!fits(name, identifier.encodings)) return false;
      return identifiers.some(isSound)
        ? { identifiers: identifiers.filter(isSound) }
        : { identifiers: [[right]], identifierMask: [mask] };
    });
  }
  if (ranges) {
    const { encodings, field, wrong, right } = ranges;
    data = withEncodings(
      data,
      ({ name, fields }) =>
        fits(name, encodings) && {
          fields: fields.map((one) =>
            one.name === field && one.ranges.reduce((sum, { bits }) => sum + bits, 0) === wrong
              ? { ...one, ranges: right }
              : one,
          ),
        },
    );
  }
  return data;
}

export function corrected(data: SpecData): SpecData {
  return knownErrorsOf(data.architecture.name).reduce(correctOne, data);
}
