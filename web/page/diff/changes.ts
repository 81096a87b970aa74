// How one kernel has changed: its instructions side by side, and its figures.
import type { Changes } from '../../../src/analysis/diff/figures.ts';
import { terminalSafe } from '../../../src/base/safe-text.ts';
import type { Comparison, DiffRow } from '../../worker/diff.ts';
import { functionName, highlight } from '../code.ts';
import { blankState, errorState, Switch, section } from '../controls.ts';
import { type Child, fill, h } from '../dom.ts';
import { Jobs } from '../engine.ts';
import { formatAddress, formatChange, formatNumber } from '../format.ts';
import { VirtualList } from '../virtual-list.ts';
import { type PairedLine, pairLines } from './paired-lines.ts';

const CONTEXT = { near: 3, all: Number.POSITIVE_INFINITY };

const FIGURES: Readonly<Record<string, string>> = {
  vgprs: 'VGPRs',
  agprs: 'AGPRs',
  sgprs: 'SGPRs',
  allocatedVgprs: 'Allocated VGPRs',
  allocatedSgprs: 'Allocated SGPRs',
  lds: 'LDS',
  scratch: 'Scratch',
  vgprSpills: 'VGPR spills',
  sgprSpills: 'SGPR spills',
  wavefrontSize: 'Wave size',
  workgroupSize: 'Workgroup size',
  maxWorkgroupSize: 'Largest workgroup',
  occupancy: 'Occupancy',
  codeSize: 'Code bytes',
};

const WITHOUT_LINES: Readonly<Record<DiffRow['status'], string>> = {
  added: 'Only the later file has it',
  removed: 'Only the earlier file has it',
  changed: 'Its instructions are the same',
  same: 'Its instructions are the same',
};

function drawChanges(title: string, changes: Changes): Child {
  const rows = Object.entries(changes).map(([name, { before, after }]) =>
    h(
      'tr',
      h('th.wide', { scope: 'row' }, FIGURES[name] ?? name),
      h('td.right.dim', formatNumber(before)),
      h('td.faint', '→'),
      h('td.right', formatNumber(after)),
      h('td.right', h('b', formatChange(after - before))),
    ),
  );
  return rows.length > 0 && section(title, h('table.grid', rows));
}

function drawData(symbols: readonly string[]): Child {
  const names = symbols.map((symbol) => h('p.full-name.mono', terminalSafe(symbol)));
  return names.length > 0 && section('Data with other contents', names);
}

function drawLine({ before, after, isChanged }: PairedLine): HTMLElement {
  if (!before && !after) return h('div.gap', '⋯');
  const half = (side: PairedLine['before'], change: string, sign: string): HTMLElement =>
    h(
      `div.line.${!side ? 'absent' : isChanged ? change : ''}`,
      { title: side?.text },
      side && [
        h('span.address', formatAddress(side.address)),
        h('span.sign', isChanged && sign),
        h('span.text', highlight(terminalSafe(side.text))),
      ],
    );
  return h('div.halves', half(before, 'removed', '−'), half(after, 'added', '+'));
}

export class ChangesPane {
  readonly element: HTMLElement;
  readonly list = new VirtualList({
    label: 'Changed instructions',
    rowHeight: 20,
    render: (row) => drawLine(this.#lines[row]),
  });
  readonly #title = h('h2.function-name');
  readonly #context = new Switch('Context', { near: 'Changes', all: 'Whole code' }, () => this.#load());
  readonly #blank = h('div.failure');
  readonly #figures = h('aside.side.padded');
  readonly #jobs = new Jobs((message) => fill(this.#blank, errorState('These cannot be compared', message)));
  #lines: readonly PairedLine[] = [];
  #shown: readonly [Comparison, DiffRow] | undefined;

  constructor() {
    const code = h(
      'div.code-pane',
      h('div.bar', this.#title, this.#context.element),
      h('div.stack', this.list.element, this.#blank),
    );
    this.element = h('div.beside.changes', code, this.#figures);
  }

  get isShowing(): boolean {
    return this.#shown !== undefined;
  }

  show(shown: readonly [Comparison, DiffRow] | undefined): void {
    const row = shown?.[1];
    this.#shown = shown;
    this.element.classList.toggle('away', !row);
    fill(this.#title, row && functionName(row.demangled));
    const name = row && section('Name', h('p.full-name.mono', terminalSafe(row.demangled)));
    fill(
      this.#figures,
      row && [
        drawChanges('Resources', row.resources),
        drawChanges('Instructions by unit', row.mix),
        drawData(row.data),
      ],
      name,
    );
    this.#load();
  }

  #load(): void {
    this.list.reset(0);
    fill(this.#blank);
    this.#jobs.start(async (job) => {
      if (!this.#shown) return;
      const [comparison, row] = this.#shown;
      const context = CONTEXT[this.#context.value];
      this.#lines =
        row.added + row.removed > 0 ? pairLines(await job.ask('compareFunction', comparison, row, context)) : [];
      this.list.reset(this.#lines.length);
      fill(this.#blank, this.#lines.length === 0 && blankState('diff', WITHOUT_LINES[row.status]));
    });
  }
}
