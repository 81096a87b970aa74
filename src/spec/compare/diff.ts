// What changed from one specification to another, instruction by instruction.
import { architectureKey } from '../architectures.ts';
import type { SpecInstruction, SpecModel } from '../model.ts';
import { accessText, flagsText, signatureText } from './signature.ts';

export interface SpecChange {
  readonly kind: 'added' | 'removed' | 'renamed' | 'renumbered' | 'changed';
  /** Its name in the second specification, unless it was removed. */
  readonly name: string;
  /** Of a change: `encodings`, `operands`, `flags`, `group` or `description`. */
  readonly what?: string;
  /** Of `encodings`, each side has only those that the other lacks. */
  readonly before: string | null;
  readonly after: string | null;
}

const KINDS = ['added', 'removed', 'renamed', 'renumbered', 'changed'];
/** An encoding counts as keeping its numbering if at least this share of its instructions keep their opcodes. */
const STABLE_SHARE = 0.9;

/** Encodings get new names between generations without changing what they are: `ENC_DS` and `ENC_VDS`. */
const familyOf = (encoding = ''): string =>
  encoding
    .replace(/^ENC_V?(?=DS$|FLAT$|GLOBAL$|SCRATCH$)|^ENC_FLAT_|^ENC_/, '')
    .replace('GLBL', 'GLOBAL')
    .replace('DPP16', 'DPP');

const mainFamily = ({ mainEncoding }: SpecInstruction): string => familyOf(mainEncoding?.encoding.name);
const placeOf = ({ mainEncoding: form }: SpecInstruction): string =>
  form ? `${form.encoding.name} ${form.opcode}` : '';

/** The numbers of registers and the uses of the operands that the text shows. Fields are left out, as they go with the encoding. */
function shapeOf({ mainEncoding }: SpecInstruction, withFormats: boolean): string {
  const shown = mainEncoding?.operands.filter(({ implicit }) => !implicit) ?? [];
  return shown
    .map((operand) => accessText(operand) + Math.ceil(operand.bits / 32) + (withFormats ? operand.formatName : ''))
    .join();
}

/** Each instruction of `after` with the one that it was: by name, by alias, or by its place where numbers have stayed. */
function pairUp(before: SpecModel, after: SpecModel): Map<SpecInstruction, SpecInstruction> {
  const pairs = new Map<SpecInstruction, SpecInstruction>();
  const left = new Set(before.instructions);
  const pairBy = (keysOf: (instruction: SpecInstruction) => readonly string[]): void => {
    const byKey = new Map([...left].flatMap((old) => keysOf(old).map((key) => [key, old] as const)));
    for (const instruction of after.instructions.filter((one) => !pairs.has(one))) {
      const old = keysOf(instruction)
        .map((key) => byKey.get(key))
        .find((one) => one && left.has(one));
      if (old && left.delete(old)) pairs.set(instruction, old);
    }
  };
  pairBy(({ name }) => [name]);
  pairBy(({ name, aliases }) => [name, ...aliases]);
  const balance = new Map<string, number>();
  for (const [now, old] of pairs) {
    const kept = now.mainEncoding?.opcode === old.mainEncoding?.opcode;
    balance.set(mainFamily(now), (balance.get(mainFamily(now)) ?? 0) + Number(kept) - STABLE_SHARE);
  }
  pairBy((one) =>
    (balance.get(mainFamily(one)) ?? 0) > 0
      ? [`${mainFamily(one)} ${one.mainEncoding?.opcode} ${shapeOf(one, true)}`]
      : [],
  );
  return pairs;
}

function changesIn(old: SpecInstruction, now: SpecInstruction, isSameArchitecture: boolean): SpecChange[] {
  const changes: SpecChange[] = [];
  const note = (kind: SpecChange['kind'], textOf: (one: SpecInstruction) => string, what?: string): void => {
    const [before, after] = [textOf(old), textOf(now)];
    if (before !== after) changes.push({ kind, name: now.name, ...(what && { what }), before, after });
  };
  const opcodesOf = ({ encodings }: SpecInstruction): Map<string, number> =>
    new Map(encodings.map(({ encoding, opcode }) => [familyOf(encoding.name), opcode]));
  const [oldOpcodes, newOpcodes] = [opcodesOf(old), opcodesOf(now)];
  const moved = [...newOpcodes.keys()].find(
    (family) => oldOpcodes.has(family) && oldOpcodes.get(family) !== newOpcodes.get(family),
  );
  note('renamed', ({ name }) => name);
  if (old.mainEncoding?.opcode !== now.mainEncoding?.opcode) note('renumbered', placeOf);
  else if (moved) note('renumbered', (one) => `${moved} ${opcodesOf(one).get(moved)}`);
  const isOwn = (family: string): boolean => oldOpcodes.has(family) !== newOpcodes.has(family);
  note('changed', (one) => [...opcodesOf(one).keys()].filter(isOwn).sort().join(' '), 'encodings');
  // Two releases of one file are held to every detail. Two architectures word the same things differently.
  if (isSameArchitecture || shapeOf(old, false) !== shapeOf(now, false)) {
    const differs = old.encodings.findIndex(
      (form, i) =>
        now.encodings[i]?.encoding.name === form.encoding.name &&
        signatureText(form) !== signatureText(now.encodings[i]),
    );
    note(
      'changed',
      (one) => {
        const form = isSameArchitecture && differs >= 0 ? one.encodings[differs] : one.mainEncoding;
        return form ? signatureText(form) : '';
      },
      'operands',
    );
  }
  note('changed', ({ flags }) => flagsText(flags), 'flags');
  if (isSameArchitecture) {
    note('changed', ({ data }) => [data.group, ...data.subgroups].join(' '), 'group');
    note('changed', ({ description }) => description, 'description');
  }
  return changes;
}

export function diffSpecs(before: SpecModel, after: SpecModel): SpecChange[] {
  const pairs = pairUp(before, after);
  const kept = new Set(pairs.values());
  const isSameArchitecture = architectureKey(before.architecture.name) === architectureKey(after.architecture.name);
  const changes = after.instructions.flatMap((now): SpecChange[] => {
    const old = pairs.get(now);
    return old
      ? changesIn(old, now, isSameArchitecture)
      : [{ kind: 'added', name: now.name, before: null, after: placeOf(now) }];
  });
  for (const old of before.instructions) {
    if (!kept.has(old)) changes.push({ kind: 'removed', name: old.name, before: placeOf(old), after: null });
  }
  return changes.sort(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || (a.name < b.name ? -1 : Number(a.name > b.name)),
  );
}
