// The names that LLVM's syntax pages give to encodings, operands and modifiers.
import type { Form } from '../codec/form.ts';
import type { Machine } from '../codec/machine.ts';
import { type ModifierEntry, modifierKey, numberRange } from '../describe/modifier-entries.ts';
import { plainRole } from '../describe/operand-meanings.ts';
import { TYPE_PATTERN } from '../describe/operand-words.ts';
import { inputModifiersOf, parses } from '../describe/probe.ts';
import { typeName } from '../describe/source-meaning.ts';
import { fieldWidth } from '../model/bits.ts';
import type { Operand } from '../operands/part.ts';
import { Source } from '../operands/source.ts';

const FAMILIES: Readonly<Record<string, string>> = {
  VOP2B: 'VOP2',
  VOP3B: 'VOP3',
  MFMA: 'VOP3P',
  WMMA: 'VOP3P',
  GLOBAL: 'FLAT',
  SCRATCH: 'FLAT',
};

/** The section that a form is listed in. Variants such as DPP stay with the encoding that they extend. */
export function familyOf({ encoding }: Form): string {
  const [stem] = encoding.name.split('_');
  return FAMILIES[stem] ?? stem;
}

/** The mnemonic, with the suffix that it needs to ask for this form. */
export function spellingOf({ table }: Machine, { mnemonic, encoding: { suffix } }: Form): string {
  const isShort = (index: number): boolean => table.encoding(table.shapeOfForm(index).encoding).suffix === '_e32';
  const isPlain = suffix === '_e32' || (suffix === '_e64' && !table.formsNamed(mnemonic).some(isShort));
  return isPlain ? mnemonic : mnemonic + suffix;
}

/** Roles that the notation calls by another name. */
export const ROLE_NAMES: Readonly<Record<string, string>> = {
  scalar: 'sdst',
  carry: 'sdst',
  mask: 'ssrc2',
  target: 'tgt',
  message: 'msg',
  k: 'simm32',
  start: 'ioffset',
  added: 'soffset',
  depctr: 'waitcnt_depctr',
};

/** `siblings` are the operands of the same instruction, or of the same half of a pair. */
export function operandName(operand: Operand, siblings: readonly Operand[]): string {
  const role = plainRole(operand);
  if (operand.spec.kind === 'vcc') return 'vcc';
  if (role === 'vdata' && siblings.some(({ spec }) => spec.role === 'vdata1')) return 'vdata0';
  if (role === 'sdata' && operand.spec.fieldName === 'SDST') return 'ssrc';
  if (!(operand instanceof Source) || !/^s?src\d$/.test(role)) return ROLE_NAMES[role] ?? role;
  const sources = siblings.filter((one) => /^s?src\d$/.test(plainRole(one)));
  const number = sources.length === 1 ? '' : role.at(-1);
  if (role.startsWith('ss') || !/[va]/.test(operand.takes)) return `ssrc${number}`;
  return `${/[si]/.test(operand.takes) && parses(operand, '0') ? '' : 'v'}src${number}`;
}

const ADDRESSES = ['vaddr', 'saddr', 'sbase', 'soffset', 'srsrc', 'ssamp', 'added'];

/** An operand's type, where the types at the end of the mnemonic do not imply it. */
function typeTag(operand: Source, mnemonic: string, unit: string | undefined): string | undefined {
  const type = typeName(operand);
  if (!type || type === 'mask' || ADDRESSES.includes(operand.spec.role)) return undefined;
  const words = mnemonic.split('_');
  const types = words.slice(words.findLastIndex((word) => !TYPE_PATTERN.test(word)) + 1);
  const implied = operand.has('written') ? types.at(-Math.min(types.length, 2)) : types.at(-1);
  if (unit === 'MATRIX') return type;
  // A value of 24 bits is held in a register of 32.
  if (type === implied?.replace('24', '32') || (words[1] === 'pk' && type === `${implied}x2`)) return undefined;
  // Memory instructions spell the size of plain data in words of their own.
  return unit !== 'VALU' && unit !== 'SALU' && !/\dx/.test(type) ? undefined : type;
}

export function operandTags(operand: Operand, mnemonic: string, form: Form): string[] {
  if (!(operand instanceof Source)) return operand.has('quiet') ? ['opt'] : [];
  const type = typeTag(operand, mnemonic, form.traits.unit);
  return [
    operand.has('quiet') && 'opt',
    operand.spec.fields.returns && 'dst',
    inputModifiersOf(operand).length > 0 && 'm',
    type,
  ].filter((tag) => typeof tag === 'string');
}

function offsetName({ modifier, field }: ModifierEntry, form: Form): string {
  if (form.traits.unit === 'LDS') return 'offset';
  const [least, most] = numberRange(modifier);
  if (least < 0) return `offset${fieldWidth(field)}s`;
  return `offset${Math.round(Math.log2(most + 1))}${form.traits.unit === 'SMEM' ? 'u' : ''}`;
}

export function modifierName(entry: ModifierEntry, form: Form): string {
  const { name, modifier } = entry;
  if (name === 'offset') return offsetName(entry, form);
  if (name === 'dpp8') return 'dpp8_sel';
  if (name === 'format') return modifier.has('unified') ? 'ufmt' : 'fmt';
  if (name === 'dpp_ctrl') {
    if (modifier.has('only')) return 'dpp64_ctrl';
    if (modifier.spec.fields.inactive) return 'dpp16_ctrl';
    return modifier.startsWith('row_newbcast') ? 'dpp32_ctrl' : name;
  }
  const key = modifierKey(entry, form);
  return key === 'lane_op_sel' ? 'dpp_op_sel' : key.startsWith('m_') ? key : name;
}
