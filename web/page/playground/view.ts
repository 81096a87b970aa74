// Assembly or words on the left, the code that they make in the middle, and one instruction of it on the right.

import { MAX_PLAYGROUND_ROWS } from '../../../src/base/limits.ts';
import { MAX_WORDS } from '../../../src/model/bits.ts';
import { type Processor, processorNamed } from '../../../src/model/processors.ts';
import type { MachineChoice } from '../../worker/inspect.ts';
import type { CodeRow, Outcome } from '../../worker/playground.ts';
import { highlight } from '../code.ts';
import { button, DEFAULT_TARGET, notice, processorSelect, Switch } from '../controls.ts';
import { fill, h } from '../dom.ts';
import { Jobs } from '../engine.ts';
import { countOf, formatAddress } from '../format.ts';
import { icon } from '../icons.ts';
import { Inspector } from '../inspector.ts';
import { type Parameters, remember, type View } from '../route.ts';
import { VirtualList } from '../virtual-list.ts';
import { drawComplaints } from './complaints.ts';
import { completion, Editor } from './editor.ts';
import { colouring } from './editor-style.ts';
import { SAMPLE_ASSEMBLY, SAMPLE_WORDS } from './samples.ts';
import { packText, unpackText } from './shared-text.ts';

type Input = 'asm' | 'words';

/** Browsers refuse to change the URL at the pace of typing. */
const REMEMBER_MILLISECONDS = 350;
const COPIED_MILLISECONDS = 1500;
/** The rare instruction with more words pushes its own text aside, and not that of all rows. */
const ALIGNED_WORDS = 3;

export class PlaygroundView implements View {
  readonly element: HTMLElement = h('section.view.playground');
  readonly #input = new Switch<Input>('Input', { asm: 'Assembly', words: 'Words' }, () => this.#run());
  readonly #target = processorSelect(() => {
    this.#wave.value = this.#processor.defaultWaveSize === 64 ? '64' : '32';
    this.#run();
  });
  readonly #wave = new Switch('Wave size', { 32: 'wave32', 64: 'wave64' } as Record<'32' | '64', string>, () =>
    this.#run(),
  );
  readonly #editors: Readonly<Record<Input, Editor>> = {
    asm: new Editor({
      ...{ label: 'Type assembly', text: SAMPLE_ASSEMBLY, extensions: [colouring, completion(() => this.#machine)] },
      changed: () => this.#run(),
      moved: () => this.#followCursor(),
    }),
    words: new Editor({ label: 'Paste words, bytes or a listing', text: SAMPLE_WORDS, changed: () => this.#run() }),
  };
  readonly #list = new VirtualList({
    label: 'Instructions',
    rowHeight: 20,
    render: (row) => drawRow(this.#rows[row]),
    select: (row) => {
      this.#select(row);
      const { line } = this.#rows[row];
      if (line !== undefined) this.#editor.moveTo(this.#editor.startOf(line), false);
    },
  });
  readonly #inspector = new Inspector({
    flipped: (bits) => {
      this.#flipped = bits;
      this.#rememberSoon();
    },
    actions: ({ text }, isFlipped) => isFlipped && button('Copy the text', () => navigator.clipboard.writeText(text)),
  });
  readonly #status = h('span.dim', { role: 'status' });
  readonly #share = button([icon('link'), 'Copy the link'], () => this.#copyLink());
  readonly #problem = h('div.problems');
  readonly #complaints = h('div.complaints');

  readonly #report = (message: string): void => fill(this.#problem, notice('error', message));
  readonly #running = new Jobs(this.#report);
  readonly #inspecting = new Jobs(this.#report);
  #rows: readonly CodeRow[] = [];
  #flipped: readonly number[] = [];
  #timer: number | undefined;

  constructor() {
    const { asm, words } = this.#editors;
    const head = h(
      'div.line.listing-head',
      h('span.address', 'Offset'),
      h('span.words', 'Words'),
      h('span.text', 'Instruction'),
    );
    const panes = h(
      'div.panes',
      h('div.code-pane', h('div.stack', asm.element, words.element), this.#complaints),
      h('div.code-pane.made', head, this.#list.element),
    );
    fill(
      this.element,
      h('div.bar', this.#input.element, this.#target, this.#wave.element, h('span.spacer'), this.#status, this.#share),
      this.#problem,
      h('div.beside', panes, h('aside.side.padded', this.#inspector.element)),
    );
    this.#wave.value = '64';
    this.#run();
  }

  show(parameters: Parameters): void {
    if (Object.keys(parameters).length === 0) {
      this.#rememberSoon();
      return;
    }
    const { target = DEFAULT_TARGET, wave, at = '0', flip = '' } = parameters;
    const problems: string[] = [];
    const known = processorNamed(target);
    if (!known?.isa) problems.push(`The link’s target, ${target}, is not known.`);
    this.#target.value = known?.isa ? known.name : DEFAULT_TARGET;
    this.#wave.value = String(
      this.#processor.waveSizes.find((size) => size === Number(wave)) ?? this.#processor.defaultWaveSize,
    ) as '32' | '64';
    for (const input of ['asm', 'words'] as const) {
      try {
        const text = unpackText(input, parameters);
        if (text === undefined) continue;
        this.#input.value = input;
        this.#editor.text = text;
      } catch {
        problems.push('The link’s text cannot be read. It may have been cut short.');
      }
    }
    const flipped = flip.split('.').filter((bit) => /^\d+$/.test(bit) && Number(bit) < 32 * MAX_WORDS);
    this.#run({ row: Math.max(Number.parseInt(at, 10) || 0, 0), flipped: [...new Set(flipped.map(Number))] });
    fill(
      this.#problem,
      problems.map((problem) => notice('error', problem)),
    );
  }

  get #processor(): Processor {
    return processorNamed(this.#target.value) as Processor;
  }

  get #machine(): MachineChoice {
    return { target: this.#target.value, wave64: this.#wave.value === '64' };
  }

  get #editor(): Editor {
    return this.#editors[this.#input.value];
  }

  /** `wanted` is what a link has selected. */
  #run(wanted?: { row: number; flipped: readonly number[] }): void {
    const editor = this.#editor;
    for (const each of Object.values(this.#editors)) each.element.classList.toggle('away', each !== editor);
    fill(this.#problem);
    this.#inspecting.cancel();
    this.#running.start(async (job) => {
      this.#draw(
        await job.ask(this.#input.value === 'asm' ? 'assembleText' : 'decodeText', this.#machine, editor.text),
      );
      const atCursor = wanted ? -1 : this.#rowAtCursor();
      const row = wanted?.row ?? (atCursor >= 0 ? atCursor : Math.max(this.#list.selected, 0));
      this.#select(Math.min(row, this.#rows.length - 1), wanted?.flipped);
    });
  }

  #draw({ rows, size, complaints, machine, namesTarget }: Outcome): void {
    this.#target.value = machine.target;
    this.#target.disabled = namesTarget;
    this.#target.title = namesTarget ? 'The source names its target' : '';
    this.#wave.value = machine.wave64 ? '64' : '32';
    this.#wave.element.hidden = this.#processor.waveSizes.length === 1;
    this.#rows = rows;
    const mostWords = rows.reduce((most, { words }) => Math.max(most, words.length), 0);
    this.element.style.setProperty('--words', String(Math.min(Math.max(mostWords, 2), ALIGNED_WORDS)));
    this.#list.refresh(rows.length);
    this.#editor.mark(complaints);
    fill(this.#complaints, drawComplaints(this.#editor, complaints));
    const problems = complaints.length + rows.filter(({ problem }) => problem).length;
    const counts = [
      `${rows.length === MAX_PLAYGROUND_ROWS ? 'the first ' : ''}${countOf(rows.length, 'instruction')}`,
      countOf(size, 'byte'),
      problems > 0 && countOf(problems, 'problem'),
    ];
    fill(this.#status, counts.filter(Boolean).join(' · '));
  }

  /** One line can make many instructions, and then the one that is selected stays so. */
  #rowAtCursor(): number {
    const { line } = this.#editor;
    const { selected } = this.#list;
    return this.#rows[selected]?.line === line ? selected : this.#rows.findIndex((row) => row.line === line);
  }

  #followCursor(): void {
    const row = this.#rowAtCursor();
    if (row >= 0 && row !== this.#list.selected) this.#select(row);
  }

  #select(row: number, flipped: readonly number[] = []): void {
    this.#flipped = flipped;
    this.#list.reveal(row);
    this.#rememberSoon();
    this.#inspecting.start(async (job) => {
      const inspection = row < 0 ? undefined : await job.ask('inspectInPlayground', this.#rows[row]);
      this.#inspector.show(inspection, undefined, flipped);
    });
  }

  #rememberSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#remember(), REMEMBER_MILLISECONDS);
  }

  /** Returns whether the text fits in the URL. */
  #remember(): boolean {
    const text = packText(this.#input.value, this.#editor.text);
    remember('playground', {
      target: this.#target.value,
      wave: this.#wave.element.hidden ? undefined : this.#wave.value,
      at: this.#list.selected > 0 ? String(this.#list.selected) : undefined,
      flip: this.#flipped.join('.') || undefined,
      ...text,
    });
    return text !== undefined;
  }

  async #copyLink(): Promise<void> {
    if (!this.#remember()) {
      this.#report('This text is too long for a link.');
      return;
    }
    try {
      // Without the query, which holds the key to the file that is served.
      await navigator.clipboard.writeText(Object.assign(new URL(location.href), { search: '' }).href);
    } catch {
      this.#report('This browser does not let the page copy. The link is in the address bar.');
      return;
    }
    fill(this.#share, icon('fine'), 'Copied');
    setTimeout(() => fill(this.#share, icon('link'), 'Copy the link'), COPIED_MILLISECONDS);
  }
}

function drawRow({ offset, words, text, problem, goal }: CodeRow): HTMLElement {
  return h(
    `div.line.${problem ? 'error' : ''}`,
    { title: problem ?? text },
    h('span.address', formatAddress(offset)),
    h('span.words', words.join(' ')),
    h('span.text', highlight(text), goal !== null && goal >= 0 && h('span.faint', `  → ${formatAddress(goal)}`)),
  );
}
