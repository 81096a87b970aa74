// Named classes of instructions, which `isa/rules` defines and speaks in. docs/check.md explains the notation.
import definitions from '../../isa/rules/classes.json' with { type: 'json' };
import { readField, type Words } from '../model/bits.ts';
import type { Processor } from '../model/processors.ts';
import type { RegisterRange } from '../operands/part.ts';
import { SecondMnemonic } from '../operands/simple-operands.ts';
import type { Form } from './form.ts';
import type { Machine } from './machine.ts';

/** Whether a form is in a class: always, never, or only with some words. */
export type Membership = boolean | ((words: Words) => boolean);

type Test = (machine: Machine, form: Form) => Membership;

const globs = new Map<string, (text: string) => boolean>();
const tests = new Map<string, Test>();

/** `*` stands for anything, and `{a,b}` for either. */
export function fitsGlob(glob: string, text: string): boolean {
  let fits = globs.get(glob);
  if (!fits) {
    fits = globTest(glob);
    globs.set(glob, fits);
  }
  return fits(text);
}

/** Compiling a pattern costs more than all its uses in a short run, so the letters before any wildcard go first. */
function globTest(glob: string): (text: string) => boolean {
  const [head] = glob.split(/[*{]/, 1);
  if (head === glob) return (text) => text === glob;
  if (glob === `${head}*`) return (text) => text.startsWith(head);
  let pattern: RegExp | undefined;
  return (text) => {
    if (!text.startsWith(head)) return false;
    pattern ??= patternOf(glob);
    return pattern.test(text);
  };
}

function patternOf(glob: string): RegExp {
  const source = glob
    .replace(/[.[\]()]/g, '\\$&')
    .replace(/\{(.*?)\}/g, (_, choices: string) => `(?:${choices.replaceAll(',', '|')})`);
  return new RegExp(`^${source.replaceAll('*', '.*')}$`);
}

/** `targets` lists processors and architectures. One with `!` in front is taken out again. */
export function appliesTo(targets: string, { name, architecture }: Processor): boolean {
  let applies = false;
  for (const target of targets.split(' ')) {
    const glob = target.replace('!', '');
    if (fitsGlob(glob, name) || fitsGlob(glob, architecture.name)) applies = glob === target;
  }
  return applies;
}

/** A selector is alternatives joined by ` | `, each of terms that must all hold. */
export function membership(selector: string, machine: Machine, form: Form): Membership {
  return testOf(selector)(machine, form);
}

export function isIn(selector: string, machine: Machine, form: Form, words: Words): boolean {
  return holds(membership(selector, machine, form), words);
}

export function holds(member: Membership, words: Words): boolean {
  return typeof member === 'boolean' ? member : member(words);
}

function testOf(selector: string): Test {
  let test = tests.get(selector);
  if (!test) {
    const alternatives = selector.split(' | ').map((terms) => joined(terms.split(' ').map(termTest), false));
    const known = new WeakMap<Form, Membership>();
    const whole = joined(alternatives, true);
    test = (machine, form) => {
      let member = known.get(form);
      if (member === undefined) {
        member = whole(machine, form);
        known.set(form, member);
      }
      return member;
    };
    tests.set(selector, test);
  }
  return test;
}

/** `decisive` is the answer of one test that settles the whole: true for "any", false for "all". */
function joined(parts: readonly Test[], decisive: boolean): Test {
  if (parts.length === 1) return parts[0];
  return (machine, form) => {
    const open: ((words: Words) => boolean)[] = [];
    for (const part of parts) {
      const member = part(machine, form);
      if (member === decisive) return decisive;
      if (typeof member === 'function') open.push(member);
    }
    if (open.length === 0) return !decisive;
    return (words) => open.some((member) => member(words) === decisive) === decisive;
  };
}

function termTest(term: string): Test {
  if (term.startsWith('!')) {
    const test = termTest(term.slice(1));
    return (machine, form) => {
      const member = test(machine, form);
      return typeof member === 'boolean' ? !member : (words) => !member(words);
    };
  }
  if (term.startsWith('@')) {
    const selector = (definitions as Record<string, string | string[]>)[term.slice(1)];
    if (selector === undefined) throw new Error(`isa/rules has no class ${term}`);
    return testOf([selector].flat().join(' | '));
  }
  const [key, value] = term.split('=');
  if (value === undefined) return (machine, form) => namesOf(machine, form).some((name) => fitsGlob(term, name));
  if (!Object.hasOwn(PROPERTIES, key)) throw new Error(`isa/rules uses the unknown property ${key}`);
  return (machine, form) => PROPERTIES[key](value, form, machine);
}

const names = new WeakMap<Form, readonly string[]>();

function namesOf({ table }: Machine, form: Form): readonly string[] {
  let known = names.get(form);
  if (!known) {
    const second = form.operands.find((operand) => operand instanceof SecondMnemonic)?.spec.options.text;
    known = [form.mnemonic, ...table.aliasesOf(form.mnemonic), ...(second ? [second] : [])];
    names.set(form, known);
  }
  return known;
}

/** A test of the text of an operand or modifier: `gds` for any text, or `dst_sel:*WORD*` for some. */
function printedTest(value: string, form: Form): Membership {
  const [role] = value.split(':');
  const glob = value.slice(role.length + 1);
  const parts = [...form.modifiers, ...form.operands].filter(({ spec }) => fitsGlob(role, spec.role));
  if (parts.length === 0) return false;
  return (words) =>
    parts.some((part) => {
      const text = part.print(words) ?? '';
      return text !== '' && (glob === '' || fitsGlob(glob, text));
    });
}

const PROPERTIES: Readonly<Record<string, (value: string, form: Form, machine: Machine) => Membership>> = {
  unit: (value, { traits }) => fitsGlob(value, traits.unit ?? ''),
  flow: (value, { traits }) => fitsGlob(value, traits.flow ?? 'next'),
  encoding: (value, { encoding }) => fitsGlob(value, encoding.name),
  on: (value, _, { processor }) => appliesTo(value, processor),
  role: (value, { operands }) => operands.some(({ spec }) => fitsGlob(value, spec.role)),
  with: printedTest,
  /** One bit of a field of the encoding is set: `OP_SEL.3`. */
  bit: (value, { encoding }) => {
    const [name, bit] = value.split('.');
    const field = encoding.fields[name];
    return field !== undefined && ((words) => ((readField(words, field) >> Number(bit)) & 1) !== 0);
  },
  /** An operand of this role is wider than two registers. */
  wide: (value, { operands }) => {
    const operand = operands.find(({ spec }) => spec.role === value);
    return operand !== undefined && ((words) => (operand.registers?.(words)[0]?.count ?? 0) > 2);
  },
  /** A destination of this role shares a register with a source. */
  reuses: (value, { operands }) => {
    const result = operands.find((operand) => operand.has('written') && fitsGlob(value, operand.spec.role));
    if (!result) return false;
    return (words) => {
      const [written] = result.registers?.(words) ?? [];
      const overlaps = ({ code, count }: RegisterRange): boolean =>
        code < written.code + written.count && written.code < code + count;
      return (
        written !== undefined && operands.some((each) => each !== result && each.registers?.(words).some(overlaps))
      );
    };
  },
  /** An operand of this role is a destination, or gets the result of an atomic operation. */
  result: (value, { operands }) => {
    const named = operands.filter(({ spec }) => fitsGlob(value, spec.role));
    if (named.some((operand) => operand.has('written'))) return true;
    const asked = named.find(({ spec }) => spec.fields.returns);
    return asked !== undefined && ((words) => asked.returns(words));
  },
};
