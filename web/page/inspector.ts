// What one instruction means, and what it would mean with other bits.
import type { OperandInfo } from '../../src/syntax/records.ts';
import type { Inspection, Meaning } from '../worker/inspect.ts';
import { bitDiagram } from './bits.ts';
import { highlight, highlightOperand } from './code.ts';
import { blankState, button, errorState, facts, notice, section } from './controls.ts';
import { type Child, fill, h } from './dom.ts';
import { Jobs } from './engine.ts';
import { prose } from './prose.ts';
import { linkTo } from './route.ts';

const REGISTER_TYPES = ['vgpr', 'agpr', 'sgpr', 'special'];

export interface InspectorOptions {
  /** Makes each register a button. */
  showUses?(register: string): void;
  /** The bits that are flipped have changed. */
  flipped?(bits: readonly number[]): void;
  /** What can be done with the instruction as it is shown. */
  actions(shown: Inspection, isFlipped: boolean): Child;
}

export class Inspector {
  readonly element: HTMLElement = h('div.inspector');
  readonly #options: InspectorOptions;
  readonly #jobs = new Jobs((message) => fill(this.element, errorState('This cannot be decoded', message)));
  #original: Inspection | undefined;
  #remarks: Child;
  #flipped: readonly number[] = [];

  constructor(options: InspectorOptions) {
    this.#options = options;
    this.show(undefined);
  }

  /** `remarks` stand under the instruction's text. */
  show(inspection: Inspection | undefined, remarks?: Child, flipped: readonly number[] = []): void {
    this.#jobs.cancel();
    this.#original = inspection;
    this.#remarks = remarks;
    if (inspection) this.#flip(inspection, flipped);
    else
      fill(
        this.element,
        blankState('pointer', 'No instruction', h('p', 'Select one to see its meaning and its bits.')),
      );
  }

  #flip(original: Inspection, bits: readonly number[]): void {
    this.#flipped = bits;
    const words = [...original.context];
    for (const bit of bits) words[bit >> 5] ^= 1 << bit;
    this.#jobs.start(async (job) => {
      this.#draw(original, (bits.length > 0 && (await job.ask('inspectWords', original.machine, words))) || original);
    });
  }

  #setFlipped(bits: readonly number[]): void {
    this.#flip(this.#original as Inspection, bits);
    this.#options.flipped?.(bits);
  }

  #draw(original: Inspection, shown: Inspection): void {
    const { text, encoding, group, words, problem, meanings, machine } = shown;
    const isFlipped = shown !== original;
    const toggle = (bit: number): void => {
      const others = this.#flipped.filter((each) => each !== bit);
      this.#setFlipped(others.length < this.#flipped.length ? others : [...others, bit]);
    };
    const focused = this.element.querySelector<HTMLElement>('.bit:focus')?.dataset.bit;
    // The bits come before all whose height changes with them, so that they stay under the pointer.
    fill(
      this.element,
      h('div.inspected.mono', highlight(original.text)),
      h(
        'div.chips',
        [...new Set([encoding?.replace(/^ENC_/, ''), group]), `${4 * words.length} bytes`].map(
          (chip) => chip && h('span.chip', chip),
        ),
      ),
      this.#remarks,
      original.problem && notice('error', original.problem),
      original.meanings.map((meaning) => drawMeaning(meaning, machine.target)),
      section(
        'Bits',
        bitDiagram(shown, original.context, toggle, [
          !isFlipped && h('p.hint', 'Click a bit to flip it.'),
          isFlipped &&
            h(
              'div.flip-result',
              { role: 'status' },
              h('div.mono', h('span.dim', '→ '), highlight(text)),
              problem && notice('error', problem),
              meanings[0]?.mnemonic !== original.meanings[0]?.mnemonic && h('p', prose(meanings[0]?.description ?? '')),
              h(
                'div.actions',
                this.#options.actions(shown, true),
                button('Undo', () => this.#setFlipped([])),
              ),
            ),
        ]),
      ),
      drawParts(shown),
      this.#drawEffects(shown),
      !isFlipped && h('div.actions', this.#options.actions(shown, false)),
    );
    this.element.querySelector<HTMLElement>(`[data-bit="${focused}"]`)?.focus();
  }

  #drawEffects({ operands, explanation }: Inspection): Child {
    const { showUses } = this.#options;
    const drawRegister = ({ text, implicit }: OperandInfo): HTMLElement => {
      // Without its modifiers, as in `-|v1|`.
      const register = /[a-z]\w*(?:\[\d+:\d+\])?(?![\w(])/.exec(text)?.[0] ?? text;
      const content = [h('span.mono', highlightOperand(register)), implicit && h('span.hint', ' (implicit)')];
      const on = { click: () => showUses?.(register) };
      return showUses ? h('button.link', { type: 'button', title: 'Show its uses', on }, content) : h('span', content);
    };
    const all = operands.filter(({ type }) => REGISTER_TYPES.includes(type));
    const registers = (access: 'read' | 'written'): HTMLElement[] =>
      [...new Map(all.filter((each) => each[access]).map((each) => [each.text, each])).values()].map(drawRegister);
    const rows = Object.entries({
      Reads: registers('read'),
      Writes: registers('written'),
      'Wait with': explanation?.counters.map(({ wait }) => h('span.mono', highlight(wait))) ?? [],
    }).filter(([, items]) => items.length > 0);
    return rows.length > 0 && section('Effects', facts(rows.map(([name, items]) => [name, h('div.items', items)])));
  }
}

function drawParts({ explanation }: Inspection): Child {
  const parts = explanation?.parts.filter(({ category }) => category !== 'mnemonic') ?? [];
  const drawn = parts.map(({ text, name, range, explanation }) =>
    h(
      'div.part',
      h('div', h('span.mono', highlightOperand(text)), h('span.faint', range ? name : 'by default')),
      h('p.dim', prose(explanation)),
    ),
  );
  return parts.length > 0 && section('Operands and modifiers', drawn);
}

function drawMeaning({ mnemonic, description, formula }: Meaning, target: string): HTMLElement {
  const link = h('a', { href: linkTo('reference', { target, name: mnemonic }) }, 'Reference');
  return h('div.meaning', h('p', prose(description ?? ''), ' ', link), formula && h('pre.formula', formula));
}
