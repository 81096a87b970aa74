// A built-in instruction set as a specification in AMD's schema.
import { groupsOf } from '../../base/group.ts';
import type { Form } from '../../codec/form.ts';
import { type Machine, perMachine } from '../../codec/machine.ts';
import { implicitUses } from '../../codec/usage.ts';
import { readField } from '../../model/bits.ts';
import { describeInstruction, hasDescriptions } from '../../model/descriptions.ts';
import { FORM_STRIDE } from '../../model/table.ts';
import type { Operand } from '../../operands/part.ts';
import { SecondMnemonic } from '../../operands/simple-operands.ts';
import { amdIdOf } from '../architectures.ts';
import type { FormData, InstructionData, SpecData } from '../data.ts';
import { SpecModel } from '../model.ts';
import { AmdEncoding } from './encodings.ts';
import { OperandCatalogue } from './operands.ts';

const GROUPS: Readonly<Record<string, string>> = {
  SALU: 'Scalar arithmetic and logic.',
  SMEM: 'Scalar memory access.',
  VALU: 'Vector arithmetic and logic.',
  VMEM: 'Vector memory access.',
  EXPORT: 'Exports to the graphics pipeline.',
  BRANCH: 'Branches.',
  WAVE_CONTROL: 'Control of the wave.',
};

/** Our units that AMD has as a subgroup, or under another name. */
const UNITS: Readonly<Record<string, readonly string[]>> = {
  MATRIX: ['VALU', 'MFMA'],
  LDS: ['VMEM', 'DATA_SHARE'],
  CONTROL: ['WAVE_CONTROL'],
};

/** A form, or one half of a dual-issue form. */
interface Half {
  readonly mnemonic: string;
  readonly form: Form;
  readonly opcode: number;
  readonly operands: readonly Operand[];
  readonly isSecond: boolean;
}

function halvesOf(form: Form): Half[] {
  const { mnemonic, operands, encoding, match } = form;
  const words = Int32Array.from(match.value);
  const whole = { mnemonic, form, opcode: readField(words, encoding.opcode), operands, isSecond: false };
  const split = operands.findIndex((operand) => operand instanceof SecondMnemonic);
  if (split < 0) return [whole];
  const second = {
    mnemonic: operands[split].spec.options.text as string,
    opcode: readField(words, encoding.fields.OPY),
  };
  return [
    { ...whole, operands: operands.slice(0, split) },
    { ...whole, ...second, operands: operands.slice(split + 1), isSecond: true },
  ];
}

/** Of the variants that AMD has as one form, the one with whole registers and the most register operands stands for all. */
function merit({ form, operands }: Half): number {
  const registers = operands.filter((operand) => operand.registers).length;
  return (
    2 * registers +
    Number(form.traits.spelling !== 'halves') +
    Number(operands.some(({ spec }) => spec.fieldName === 'SOFFSET')) / 2
  );
}

function instructionOf({ table }: Machine, { mnemonic, form }: Half, encodings: FormData[]): InstructionData {
  const name = table.amdName(mnemonic);
  const { flow = 'next', unit = '' } = form.traits;
  const [group, ...subgroups] = UNITS[unit] ?? [unit];
  const isBranch = flow !== 'next' && flow !== 'end';
  return {
    name,
    aliases: [mnemonic, ...table.aliasesOf(mnemonic)]
      .map((alias) => alias.toUpperCase())
      .filter((alias) => alias !== name),
    // In a browser, the descriptions may be loaded later.
    get description(): string {
      return (hasDescriptions() && describeInstruction(table.name, mnemonic)?.summary) || '';
    },
    flags: {
      isBranch,
      isConditionalBranch: flow === 'conditional',
      isIndirectBranch: isBranch && !form.branch,
      isProgramTerminator: flow === 'end',
      isImmediatelyExecuted: false,
    },
    group: group || null,
    subgroups,
    encodings,
  };
}

function dataOf(machine: Machine): SpecData {
  const { processor, table } = machine;
  const id = amdIdOf(processor);
  const forms = Array.from({ length: table.forms.length / FORM_STRIDE }, (_, index) => machine.form(index)).filter(
    ({ mnemonic }) => mnemonic,
  );
  const encodings = groupsOf(forms, ({ encoding }) => encoding.amdName).map((members) => new AmdEncoding(members, id));
  for (const encoding of encodings) encoding.relateTo(encodings);
  const catalogue = new OperandCatalogue(machine);

  const formsOf = ({ form, opcode, operands }: Half): FormData[] => {
    const amd = encodings.find(({ name }) => name === form.encoding.amdName) as AmdEncoding;
    const implied = implicitUses(machine, form, form.template())
      .filter(
        ({ key }) =>
          operands === form.operands ||
          !form.operands.some(({ spec }) => spec.options.owns === key) ||
          operands.some(({ spec }) => spec.options.owns === key),
      )
      .map((use) => catalogue.implicit(use));
    return amd.variantsOf(form, operands).map((variant) => {
      const { encoding, condition } = variant;
      const named = operands.flatMap((operand) => catalogue.explicit(operand, amd.fieldOf(operand), variant));
      return { encoding, condition, opcode, operands: [...named, ...implied] };
    });
  };
  const instructions = groupsOf(forms.flatMap(halvesOf), ({ mnemonic }) => table.amdName(mnemonic)).map((halves) => {
    const places = groupsOf(halves, ({ form, opcode, isSecond }) => `${form.encoding.amdName} ${opcode} ${isSecond}`);
    const best = places.map((variants) => variants.reduce((a, b) => (merit(b) > merit(a) ? b : a)));
    const shortestFirst = best.sort((a, b) => a.form.encoding.size - b.form.encoding.size);
    return instructionOf(machine, halves[0], shortestFirst.flatMap(formsOf));
  });
  return {
    architecture: { name: `AMD ${processor.name}`, id },
    document: {
      copyright: 'Written by gfxisa from its own description. This is not a file of AMD.',
      sensitivity: 'Public.',
      license: 'MIT',
      releaseDate: 'N/A',
      schemaVersion: '1.0.0',
    },
    instructions,
    // AMD's decoder starts from the first encoding that has an opcode, which must be the shortest.
    encodings: encodings
      .flatMap((encoding) => encoding.data())
      .sort((a, b) => a.bits - b.bits)
      .map((encoding, order) => ({ ...encoding, order })),
    dataFormats: [...catalogue.formats.values()],
    operandTypes: [...catalogue.types.values()],
    functionalGroups: Object.entries(GROUPS).map(([name, description]) => ({ name, description })),
    functionalSubgroups: Object.values(UNITS).flatMap(([, name]) => (name ? [{ name, description: '' }] : [])),
    waveSize: machine.wave64 ? 64 : 32,
  };
}

export const specOf: (machine: Machine) => SpecModel = /* @__PURE__ */ perMachine(
  (machine) => new SpecModel(dataOf(machine)),
);
