// What can be written next in an instruction. The reference says what its parts might take, and the assembler's own
// parser then tries each of these on the line so far, so that nothing is offered that it would refuse there.

import { CompletionItemKind } from 'vscode-languageserver-types';
import { distinct } from '../base/group.ts';
import { type Machine, perMachine } from '../codec/machine.ts';
import type { PartMeaning } from '../describe/meaning.ts';
import { firstSentence } from '../describe/meaning.ts';
import { banksOf, parses, registerText, widthOf } from '../describe/probe.ts';
import { registerWords } from '../describe/register-words.ts';
import { VGPRS_IN_BANK } from '../operands/register-file.ts';
import { Source } from '../operands/source.ts';
import { descriptionOf, withoutSuffix } from '../reference/explain-instruction.ts';
import { formInfo, mnemonicOf, mnemonicsOf, type Row, rowsOf } from '../reference/rows.ts';

export interface Offer {
  readonly label: string;
  readonly kind: CompletionItemKind;
  /** Prose, in which backticks mark code. */
  readonly detail?: string | undefined;
  /** Whether it is one of the hundreds of registers that only a number tells apart. */
  readonly isNumbered?: true;
}

const WIDEST_VARYING = 4;

function mnemonicOffer(machine: Machine, label: string): Offer {
  const summary = descriptionOf(machine, withoutSuffix(label))?.summary;
  return { label, kind: CompletionItemKind.Keyword, detail: summary && firstSentence(summary) };
}

/** Those that run in the machine's wave size. */
export const mnemonicOffers = /* @__PURE__ */ perMachine((machine): Offer[] => {
  const { table } = machine;
  const runs = (index: number): boolean =>
    (table.shapeOfForm(index).traits.wave ?? '') !== (machine.wave64 ? '32' : '64');
  return mnemonicsOf(machine)
    .filter((name) => table.formsNamed(name).some(runs))
    .map((name) => mnemonicOffer(machine, name));
});

/** `v_add_f32_e64` and its like, for one who has written as far as `v_add_f32`. */
export function suffixOffers(machine: Machine, written: string): Offer[] {
  const { table } = machine;
  const stems = [written, written.replace(/_[a-z\d]*$/, ''), written.replace(/_e64_[a-z]*$/, '')];
  return distinct(stems).flatMap((stem) => {
    const suffixes = Array.from(
      table.formsNamed(stem),
      (index) => table.encoding(table.shapeOfForm(index).encoding).suffix,
    );
    const all = distinct(suffixes.filter(Boolean));
    return all.length > 1 ? all.map((suffix) => mnemonicOffer(machine, stem + suffix)) : [];
  });
}

export function rowsFor(machine: Machine, written: string): Row[] {
  const mnemonic = mnemonicOf(machine, withoutSuffix(written));
  return mnemonic ? rowsOf(machine, mnemonic) : [];
}

function wordOffers({ syntax, registers, values, summary, category }: PartMeaning): Offer[] {
  // A spelling gives the words that open its pieces: `vmcnt(`, `row_shl:`, `glc`, `off`.
  const spelt = syntax.flatMap((text) => text.match(/(?<![\w.[])(?![vsa]\[)[a-z][a-z\d_]*\b[:(]?/g) ?? []);
  const isSpelt = (name: string): boolean =>
    spelt.some((word) => word.replace(/[:(]$/, '') === name.replace(/:.*/, ''));
  const meaningOf = (word: string): string | undefined =>
    values.find(({ name }) => name.replace(/:.*/, '') === word.replace(/[:(]$/, ''))?.meaning;
  const kind = category === 'modifier' ? CompletionItemKind.Property : CompletionItemKind.Value;
  return [
    ...registers.map((label) => ({ label, kind: CompletionItemKind.Variable, detail: registerWords(label) })),
    ...spelt.map((label) => ({ label, kind, detail: meaningOf(label) || firstSentence(summary) })),
    ...values
      .filter(({ name }) => !isSpelt(name))
      .map(({ name, meaning }) => ({ label: name, kind: CompletionItemKind.EnumMember, detail: meaning })),
  ];
}

function numberedRegisters(source: Source, { syntax }: PartMeaning): Offer[] {
  const varies = syntax.some((text) => text.includes(':M]'));
  const widths = varies ? Array.from({ length: WIDEST_VARYING }, (_, i) => i + 1) : [widthOf(source)];
  const firsts = Array.from({ length: VGPRS_IN_BANK }, (_, first) => first);
  return banksOf(source)
    .flatMap((bank) => (bank === 's' ? [bank, 'ttmp'] : bank))
    .flatMap((bank) => widths.flatMap((width) => firsts.map((first) => registerText(source, bank, first, width))))
    .flatMap((text) => (text.endsWith('.l') ? [text, text.replace(/l$/, 'h')] : text))
    .filter((text) => parses(source, text))
    .map((label) => ({ label, kind: CompletionItemKind.Variable, isNumbered: true }));
}

/** What the parts of an instruction might take, in any of its forms. */
export interface PartOffers {
  /** By position. */
  readonly operands: readonly (readonly Offer[])[];
  readonly modifiers: readonly Offer[];
  readonly all: readonly Offer[];
}

function findPartOffers(rows: readonly Row[]): PartOffers {
  const operands: Offer[][] = [];
  const modifiers: Offer[] = [];
  for (const row of rows) {
    const { operandMeanings, modifierMeanings } = formInfo(row);
    modifiers.push(...modifierMeanings.flatMap(wordOffers));
    for (const [i, meaning] of operandMeanings.entries()) {
      const sources = distinct(row.operands[i].uses.map(({ part }) => part)).filter((part) => part instanceof Source);
      const numbered = sources.flatMap((source) => numberedRegisters(source, meaning));
      operands[i] = [...(operands[i] ?? []), ...wordOffers(meaning), ...numbered];
    }
  }
  return { operands, modifiers, all: distinct([...modifiers, ...operands.flat()], ({ label }) => label) };
}

const knownOffers = /* @__PURE__ */ perMachine(() => new Map<string, PartOffers>());

export function partOffers(machine: Machine, mnemonic: string): PartOffers {
  const offers = knownOffers(machine).get(mnemonic) ?? findPartOffers(rowsFor(machine, mnemonic));
  if (offers.all.length > 0) knownOffers(machine).set(mnemonic, offers);
  return offers;
}

/** The instructions that can follow `::`. */
export function partnerOffers(machine: Machine, first: string): Offer[] {
  const forms = Array.from(machine.table.formsNamed(first), (index) => machine.form(index));
  const names = forms.flatMap(
    ({ operands }) => operands.find(({ spec }) => spec.kind === 'second')?.spec.options.text ?? [],
  );
  return distinct(names).map((name) => mnemonicOffer(machine, name));
}
