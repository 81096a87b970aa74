// A specification as text that loads quickly: one line of JSON for the outline, then one for each bulky part.
import { type Deferred, type FormData, type InstructionData, resolved, type SpecData } from './data.ts';

/** Raise it with every change to `SpecData`, to the XML reader or to this format. */
export const COMPILED_VERSION = 1;

/** A form's encoding and condition, as the number of that pair; its opcode; and the line of its operands. */
const FORM_STRIDE = 3;

type Place = Pick<FormData, 'encoding' | 'condition' | 'conditionId'>;

interface Outline extends Omit<SpecData, 'instructions' | 'dataFormats' | 'operandTypes'> {
  readonly instructions: readonly (Omit<InstructionData, 'encodings' | 'flags'> & {
    flags: number;
    encodings: number[];
  })[];
  readonly dataFormats: number;
  readonly operandTypes: readonly (Omit<SpecData['operandTypes'][number], 'predefinedValues'> & {
    predefinedValues: number;
  })[];
}

export function compile(data: SpecData): string {
  const lines = new Map<string, number>();
  const lineOf = (part: unknown): number => {
    const line = JSON.stringify(part);
    if (!lines.has(line)) lines.set(line, lines.size + 1);
    return lines.get(line) as number;
  };
  const outline: Outline = {
    ...data,
    instructions: data.instructions.map((instruction) => ({
      ...instruction,
      flags: lineOf(instruction.flags),
      encodings: instruction.encodings.flatMap(({ opcode, operands, ...place }) => [
        lineOf(place),
        opcode,
        lineOf(resolved(operands)),
      ]),
    })),
    dataFormats: lineOf(resolved(data.dataFormats)),
    operandTypes: data.operandTypes.map((type) => ({
      ...type,
      predefinedValues: lineOf(resolved(type.predefinedValues)),
    })),
  };
  return [JSON.stringify(outline), ...lines.keys()].join('\n');
}

export function readCompiled(text: string): SpecData {
  const lines = text.split('\n');
  const parts: unknown[] = new Array(lines.length);
  const part = <T>(line: number): T => {
    parts[line] ??= JSON.parse(lines[line]);
    return parts[line] as T;
  };
  const readers: unknown[] = new Array(lines.length);
  const deferred = <T extends readonly unknown[]>(line: number): Deferred<T> => {
    readers[line] ??= () => part(line);
    return readers[line] as Deferred<T>;
  };
  const formsOf = (numbers: readonly number[]): FormData[] => {
    const forms: FormData[] = [];
    for (let at = 0; at < numbers.length; at += FORM_STRIDE) {
      const { encoding, condition, conditionId } = part<Place>(numbers[at]);
      forms.push({ encoding, condition, conditionId, opcode: numbers[at + 1], operands: deferred(numbers[at + 2]) });
    }
    return forms;
  };
  const outline = part<Outline>(0);
  return {
    ...outline,
    instructions: outline.instructions.map(({ name, aliases, description, flags, group, subgroups, encodings }) => {
      return { name, aliases, description, flags: part(flags), group, subgroups, encodings: formsOf(encodings) };
    }),
    dataFormats: deferred(outline.dataFormats),
    operandTypes: outline.operandTypes.map((type) => ({ ...type, predefinedValues: deferred(type.predefinedValues) })),
  };
}
