// One file: its targets, the table of its kernels, and under that the one that is selected.
import { terminalSafe } from '../../../src/base/safe-text.ts';
import type { FunctionRow, Step } from '../../worker/files.ts';
import type { FileOrigin } from '../../worker/sources.ts';
import { matcherFor } from '../code.ts';
import {
  blankState,
  button,
  chooseFiles,
  errorState,
  notice,
  ProgressBar,
  searchBox,
  splitter,
  targetSelect,
} from '../controls.ts';
import { type Child, fill, h } from '../dom.ts';
import { type Job, Jobs } from '../engine.ts';
import { EXAMPLE, EXAMPLE_SOURCE } from '../examples.ts';
import { countOf, formatNumber, formatSize } from '../format.ts';
import { type Parameters, remember, type View } from '../route.ts';
import { Table } from '../table.ts';
import { offerTargets } from '../targets.ts';
import { COLUMNS } from './columns.ts';
import { FunctionPane } from './function-pane.ts';

/** Further problems of one file are only counted. */
const SHOWN_PROBLEMS = 2;

export class KernelsView implements View {
  readonly element: HTMLElement = h('section.view.kernels');
  readonly #jobs = new Jobs((message) => this.#showStart(message));
  readonly #progress = new ProgressBar();
  readonly #title = h('span.file-name');
  readonly #count = h('span.dim.count', { role: 'status' });
  readonly #problems = h('div.problems');
  readonly #targets = targetSelect(() => this.#jobs.start((job) => this.#list(job)));
  readonly #search = searchBox('Search kernels', () => this.#filter());
  readonly #pane = new FunctionPane();
  readonly #table = new Table(
    'Kernels',
    COLUMNS,
    (row) => this.#select(row),
    () => this.#pane.focus(),
  );
  readonly #upper = h('div.upper', this.#table.element);
  #rows: FunctionRow[] = [];
  #fileProblems: string[] = [];
  #isLoading = false;
  #name: string | undefined;
  /** What to select once it is there. */
  #wanted: Parameters = {};

  constructor() {
    this.#showStart();
    this.#search.input.addEventListener('keydown', ({ key }) => {
      if ((key !== 'Enter' && key !== 'ArrowDown') || this.#table.shown.length === 0) return;
      this.#select(this.#table.shown[0]);
      this.#table.list.element.focus();
    });
  }

  show(parameters: Parameters): void {
    if (!parameters.target) {
      remember('kernels', this.#wanted);
      return;
    }
    const isNew = parameters.target !== this.#wanted.target || parameters.kernel !== this.#wanted.kernel;
    this.#wanted = parameters;
    if (isNew && this.#targets.isConnected && !this.#isLoading) this.#jobs.start((job) => this.#listWanted(job));
  }

  /** A source file that the selected kernel was compiled from is shown beside it. Any other file is opened. */
  take(files: readonly File[]): void {
    const [binary] = files.filter((file) => !this.#pane.takeSource(file));
    // A kernel's name is worth waiting for only in another build of the same file.
    if (binary && this.#name !== undefined && binary.name !== this.#name)
      this.#wanted = { target: this.#wanted.target };
    if (binary) this.#jobs.start((job) => this.#open(job, binary));
  }

  openServed(url: string): void {
    fill(this.element);
    this.#jobs.start(async (job) => {
      const response = await fetch(url);
      if (!response.ok)
        throw new Error('This address is from another run of gfxisa view. Use the one that it printed last.');
      await this.#open(job, { ...(await response.json()), url });
    });
  }

  #openExample(): void {
    this.#wanted = { target: 'gfx942' };
    this.#pane.addSource(EXAMPLE_SOURCE);
    this.take([EXAMPLE]);
  }

  #showStart(problem?: string): void {
    const actions = h(
      'div.actions',
      button('Choose a file', () => chooseFiles((files) => this.take(files), true), 'primary'),
      button('Open the example', () => this.#openExample()),
    );
    const welcome: Child = [
      h(
        'p',
        'A code object, an offload bundle, assembly, or a HIP program or library. You get each kernel’s occupancy, code, register pressure and faults.',
      ),
      actions,
      h('p.hint', 'The file is read in this browser. Nothing leaves your machine.'),
    ];
    const state = problem
      ? errorState('This file cannot be opened', problem, actions)
      : blankState('open', 'Drop AMD GPU code here', welcome);
    this.#pane.show(undefined);
    fill(this.element, h('div.drop-zone', state));
  }

  async #open(job: Job, origin: FileOrigin): Promise<void> {
    this.#name = origin.name;
    const name = terminalSafe(origin.name);
    const targets = new Set<string>();
    this.#fileProblems = [];
    this.#search.input.value = '';
    document.title = `${name} · gfxisa`;
    fill(this.#title, h('b', { title: name }, name), h('span.dim', formatSize(origin.size)));
    fill(this.#targets);
    this.#startLoading();
    const { element: search } = this.#search;
    const bar = h('div.bar', this.#title, this.#targets, search, h('span.spacer'), this.#count, this.#progress.element);
    fill(this.element, bar, this.#problems, this.#upper, splitter(this.#upper), this.#pane.element);
    await job.stream('openFile', ['main', origin], (steps) => {
      for (const target of steps.flatMap(({ items }) => items)) targets.add(target);
      this.#advance(steps, this.#fileProblems);
    });
    offerTargets(this.#targets, targets);
    await this.#listWanted(job);
  }

  #startLoading(): void {
    this.#isLoading = true;
    this.#rows = [];
    this.#pane.show(undefined);
    this.#progress.set(0);
    fill(this.#problems);
    this.#filter();
  }

  #advance(steps: readonly Step<unknown>[], problems: string[]): void {
    this.#progress.set(steps.at(-1)?.done);
    for (const { problem } of steps) if (problem && !problems.includes(problem)) problems.push(problem);
    const more = problems.length - SHOWN_PROBLEMS;
    const messages = [...problems.slice(0, SHOWN_PROBLEMS), more > 0 && `And ${countOf(more, 'other problem')}.`];
    fill(
      this.#problems,
      messages.map((message) => message && notice('warning', message)),
    );
  }

  #listWanted(job: Job): Promise<void> {
    this.#targets.value = this.#wanted.target ?? '';
    if (this.#targets.selectedIndex < 0) this.#targets.selectedIndex = 0;
    return this.#list(job);
  }

  /** The kernel that was selected for another target is selected again. */
  async #list(job: Job): Promise<void> {
    const problems = [...this.#fileProblems];
    const { kernel } = this.#wanted;
    this.#startLoading();
    await job.stream('listFunctions', [this.#targets.value], (steps) => {
      const rows = steps.flatMap(({ items }) => items);
      this.#rows = this.#rows.concat(rows);
      this.#advance(steps, problems);
      this.#filter();
      const first = rows.find((row) => (kernel === undefined ? row.kernel : row.name === kernel));
      if (first && !this.#pane.row) this.#select(first);
    });
    if (this.#rows.length === 0 && problems.length > 0 && this.#targets.length === 1) throw new Error(problems[0]);
    this.#isLoading = false;
    this.#progress.set(undefined);
    this.#filter();
    if (!this.#pane.row && this.#table.shown.length > 0) this.#select(this.#table.shown[0]);
  }

  #filter(): void {
    const matches = matcherFor(this.#search.input.value);
    const all = this.#rows;
    const rows = all.filter(({ name, demangled }) => matches(demangled) || matches(name));
    const kernels = all.filter(({ kernel }) => kernel).length;
    const functions = kernels < all.length ? `, ${countOf(all.length - kernels, 'function')}` : '';
    const found = rows.length < all.length ? `${formatNumber(rows.length)} of ` : '';
    const blank = all.length > 0 ? 'No name holds all these words.' : 'There are no kernels for this target.';
    this.#table.setRows(rows, this.#isLoading ? 'Reading…' : blank);
    this.#upper.style.setProperty('--rows', String(this.#isLoading && all.length === 0 ? 99 : Math.max(all.length, 2)));
    this.#table.element.ariaBusy = this.#count.ariaBusy = String(this.#isLoading);
    fill(this.#count, `${found}${countOf(kernels, 'kernel')}${functions}${this.#isLoading ? '…' : ''}`);
  }

  #select(row: FunctionRow): void {
    this.#wanted = { target: this.#targets.value, kernel: row.name };
    remember('kernels', this.#wanted);
    this.#table.select(row);
    if (row !== this.#pane.row) this.#pane.show(row);
  }
}
