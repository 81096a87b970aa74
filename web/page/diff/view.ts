// Two files, the table of the kernels that differ, and under that the one that is selected.
import type { Comparison, DiffRow } from '../../worker/diff.ts';
import { functionName, matcherFor } from '../code.ts';
import { blankState, button, errorState, searchBox, splitter } from '../controls.ts';
import { type Child, fill, h } from '../dom.ts';
import { Jobs } from '../engine.ts';
import { EXAMPLE, OTHER_EXAMPLE } from '../examples.ts';
import { formatChange, formatNumber } from '../format.ts';
import type { View } from '../route.ts';
import { type Column, Table } from '../table.ts';
import { ChangesPane } from './changes.ts';
import { Side } from './side.ts';

/** `goodSign` is that of a change for the better. */
function figure(title: string, name: string, classes = '', goodSign = -1): Column<DiffRow> {
  const key = ({ resources }: DiffRow): number => (resources[name]?.after ?? 0) - (resources[name]?.before ?? 0);
  const cell = (row: DiffRow): Child =>
    key(row) !== 0 && h(`span.${key(row) * goodSign > 0 ? 'better' : 'worse'}`, formatChange(key(row)));
  return { title, width: '92px', classes: `number.${classes}`, key, cell };
}

const COLUMNS: readonly Column<DiffRow>[] = [
  {
    title: 'Status',
    width: '84px',
    key: ({ status }) => status,
    cell: ({ status }) => h(`span.chip.${status}`, status),
  },
  {
    title: 'Kernel',
    width: 'minmax(120px, 1fr)',
    key: ({ demangled }) => demangled,
    cell: ({ demangled }) => functionName(demangled),
  },
  figure('VGPRs', 'vgprs'),
  figure('SGPRs', 'sgprs', 'minor'),
  figure('LDS', 'lds', 'minor'),
  figure('Scratch', 'scratch', 'minor'),
  figure('Occupancy', 'occupancy', '', 1),
  figure('Code', 'codeSize', 'minor'),
  {
    title: 'Instructions',
    width: '140px',
    classes: 'number.minor',
    key: ({ added, removed }) => added + removed,
    cell: ({ added, removed }) => added + removed > 0 && `${formatNumber(removed)} out, ${formatNumber(added)} in`,
  },
];

export class DiffView implements View {
  readonly element: HTMLElement = h('section.view.diff');
  readonly #before = new Side('before', {
    opened: () => this.#matchTargets(),
    retargeted: () => this.#matchTargets(true),
  });
  readonly #after = new Side('after', { opened: () => this.#matchTargets(), retargeted: () => this.#compare() });
  readonly #exact = h('input', { type: 'checkbox', on: { change: () => this.#compare() } });
  readonly #search = searchBox('Search kernels', () => this.#filter());
  readonly #count = h('span.dim', { role: 'status' });
  readonly #pane = new ChangesPane();
  readonly #table = new Table(
    'Changed kernels',
    COLUMNS,
    (row) => this.#select(row),
    () => this.#pane.list.element.focus(),
  );
  readonly #upper = h('div.upper', this.#table.element);
  readonly #body = h('div.view.rest');
  readonly #jobs = new Jobs((message) => fill(this.#body, errorState('These files cannot be compared', message)));
  #rows: readonly DiffRow[] = [];

  constructor() {
    const [before, after] = [this.#before, this.#after];
    const exact = h('label.check', this.#exact, 'Count renamed registers');
    const bar = h(
      'div.bar',
      before.element,
      h('span.faint', '→'),
      after.element,
      this.#search.element,
      exact,
      h('span.spacer'),
      this.#count,
    );
    fill(this.element, bar, before.problems, after.problems, this.#body);
    this.#compare();
  }

  show(): void {}

  /** Of two files, the older is the earlier. One file fills the side that is free, or else the later one. */
  take(files: readonly File[]): void {
    const [first, second] = files.slice(0, 2).sort((a, b) => a.lastModified - b.lastModified);
    (second || !this.#before.file ? this.#before : this.#after).open(first);
    if (second) this.#after.open(second);
  }

  get #comparison(): Comparison {
    return { before: this.#before.targets.value, after: this.#after.targets.value, exact: this.#exact.checked };
  }

  /** Picks one target for both sides where it can, and with `keepsEarlier` only that of the earlier. */
  #matchTargets(keepsEarlier = false): void {
    const [before, after] = [this.#before, this.#after];
    const wanted = [before.targets.value, ...(keepsEarlier ? [] : before.targetNames)];
    const shared = wanted.find((target) => after.targetNames.includes(target));
    if (shared !== undefined) before.targets.value = after.targets.value = shared;
    this.#compare();
  }

  #compare(): void {
    this.#jobs.cancel();
    this.#rows = [];
    this.#pane.show(undefined);
    fill(this.#count);
    if (!this.#before.isReady || !this.#after.isReady) {
      this.#showStart();
      return;
    }
    this.#filter();
    fill(this.#body, this.#upper, splitter(this.#upper), this.#pane.element);
    const counts = { changed: 0, added: 0, removed: 0, same: 0 };
    const summary = (): string =>
      Object.entries(counts)
        .flatMap(([status, count]) => (count > 0 ? `${formatNumber(count)} ${status}` : []))
        .join(' · ');
    this.#jobs.start(async (job) => {
      await job.stream('compareFiles', [this.#comparison], (rows) => {
        for (const { status } of rows) counts[status]++;
        this.#rows = this.#rows.concat(rows.filter(({ status }) => status !== 'same'));
        this.#filter();
        fill(this.#count, `${summary()}…`);
        if (!this.#pane.isShowing && this.#rows.length > 0) this.#select(this.#rows[0]);
      });
      fill(this.#count, summary());
      const scope = `Addresses${this.#exact.checked ? '' : ' and renamed registers'} do not count.`;
      if (this.#rows.length === 0) fill(this.#body, blankState('fine', 'No kernel differs', h('p', scope)));
    });
  }

  #showStart(): void {
    const compareExamples = (): void => {
      this.#before.open(EXAMPLE);
      this.#after.open(OTHER_EXAMPLE);
    };
    const about =
      'Kernels are matched by name. You get what changed in their resources and instructions, without the noise of addresses and renamed registers.';
    const title = this.#before.isReady || this.#after.isReady ? 'Now the other build' : 'Drop two builds here';
    fill(
      this.#body,
      h(
        'div.drop-zone',
        blankState('diff', title, h('p', about), h('div.actions', button('Compare the examples', compareExamples))),
      ),
    );
  }

  #filter(): void {
    const matches = matcherFor(this.#search.input.value);
    const rows = this.#rows.filter(({ name, demangled }) => matches(demangled) || matches(name));
    this.#table.setRows(rows, this.#rows.length > 0 ? 'No name holds all these words.' : 'Comparing…');
    this.#upper.style.setProperty('--rows', String(Math.max(this.#rows.length, 2)));
  }

  #select(row: DiffRow): void {
    this.#table.select(row);
    this.#pane.show([this.#comparison, row]);
  }
}
