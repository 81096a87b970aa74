// The selected kernel or function: its listing or graph, and a panel beside that.
import type { FunctionPlace, FunctionRow } from '../../worker/files.ts';
import { functionName, highlight } from '../code.ts';
import { button, chooseFiles, errorState, notice, Switch, searchBox } from '../controls.ts';
import { fill, h } from '../dom.ts';
import { Jobs } from '../engine.ts';
import { formatNumber } from '../format.ts';
import { Inspector } from '../inspector.ts';
import { linkTo } from '../route.ts';
import { CodeModel } from './code-model.ts';
import { GraphView } from './graph.ts';
import { type CodeActions, ListingView } from './listing.ts';
import { OccupancySection } from './occupancy.ts';
import { showFindings, showUses } from './side-lists.ts';
import { addSourceFile, baseName, describeSource } from './source-files.ts';
import { drawSummary } from './summary.ts';

const PANELS = { summary: 'Summary', instruction: 'Instruction', register: 'Register', findings: 'Findings' };
type Panel = keyof typeof PANELS;

export class FunctionPane {
  readonly element: HTMLElement = h('div.function');
  row: FunctionRow | undefined;
  #model: CodeModel | undefined;
  /** The number of the selected instruction. */
  #index = -1;

  readonly #actions: CodeActions = {
    select: (index) => {
      this.#select(index);
      this.#showPanel('instruction');
    },
    showUses: (register) => this.#showUses(register),
  };
  readonly #listing = new ListingView(this.#actions);
  readonly #graph = new GraphView(this.#actions);
  readonly #inspector = new Inspector({
    showUses: this.#actions.showUses,
    actions: ({ machine, words }) => {
      const state = { target: machine.target, wave: machine.wave64 ? '64' : '32', words: words.join(' ') };
      return h('a.button', { href: linkTo('playground', state) }, 'Open in the playground');
    },
  });

  readonly #occupancy = new OccupancySection();
  readonly #title = h('h2.function-name');
  readonly #failure = h('div.failure');
  readonly #search = searchBox('Find in the code', () => this.#find(0));
  readonly #addSource = button(
    'Add source…',
    () => chooseFiles((files) => files.map((file) => this.addSource(file)), true),
    'quiet',
  );
  readonly #form = new Switch('Form of the code', { listing: 'Listing', graph: 'Graph' }, () => this.#showForm());
  readonly #tabs = new Switch<Panel>('Details', PANELS, (panel) => this.#showPanel(panel), 'tabs');
  readonly #panels: Readonly<Record<Panel, HTMLElement>> = {
    summary: h('div.panel.padded'),
    instruction: h('div.panel.padded', this.#inspector.element),
    register: h('div.panel'),
    findings: h('div.panel'),
  };

  readonly #report = (message: string): void => fill(this.#failure, errorState('This code cannot be shown', message));
  readonly #loading = new Jobs(this.#report);
  readonly #inspecting = new Jobs(this.#report);
  readonly #findingUses = new Jobs(this.#report);

  constructor() {
    const bar = h('div.bar', this.#title, h('span.spacer'), this.#addSource, this.#search.element, this.#form.element);
    const code = h('div.code-pane', bar, h('div.stack', this.#listing.element, this.#graph.element, this.#failure));
    fill(this.element, code, h('aside.side', this.#tabs.element, h('div.stack', Object.values(this.#panels))));
    this.#addSource.title = 'Choose the source files, to see their text beside the instructions';
    this.#search.input.addEventListener(
      'keydown',
      ({ key, shiftKey }) => key === 'Enter' && this.#find(shiftKey ? -1 : 1),
    );
    this.#search.input.addEventListener('keydown', ({ key }) => key === 'Escape' && this.focus());
    this.#listing.element.addEventListener('keydown', ({ key }) => key === 'Escape' && this.#showUses(undefined));
    this.#showPanel('summary');
  }

  focus(): void {
    this.element.querySelector<HTMLElement>('.stack > :not(.away) [tabindex]')?.focus();
  }

  show(row: FunctionRow | undefined): void {
    for (const jobs of [this.#loading, this.#inspecting, this.#findingUses]) jobs.cancel();
    this.row = row;
    this.#model = undefined;
    this.#index = -1;
    this.element.classList.toggle('away', !row);
    fill(this.#title, row && functionName(row.demangled));
    fill(this.#failure);
    this.#listing.show(undefined);
    this.#graph.clear();
    this.#occupancy.show(row);
    this.#inspector.show(undefined);
    if (this.#tabs.value !== 'findings') this.#showPanel('summary');
    showUses(this.#panels.register, undefined, undefined, () => {});
    this.#showAnalysis();
    if (!row) return;
    this.#loading.start(async (job) => {
      const model = new CodeModel(await job.ask('listFunction', this.#place));
      this.#model = model;
      this.#listing.show(model);
      this.#showForm();
      model.setAnalysis(await job.ask('analyseFunction', this.#place));
      this.#showAnalysis();
      this.#showForm();
    });
  }

  /** Takes a file if the code that is shown was compiled from one of that name. */
  takeSource(file: File): boolean {
    const isSource = this.#model?.analysis?.source?.paths.some((path) => baseName(path) === file.name) ?? false;
    if (isSource) this.addSource(file);
    return isSource;
  }

  addSource(file: File): void {
    addSourceFile(file).then(
      () => this.#listing.refresh(),
      (error: Error) => this.#report(error.message),
    );
  }

  get #place(): FunctionPlace {
    const { object, index } = this.row as FunctionRow;
    return { object, index };
  }

  #showAnalysis(): void {
    const model = this.#model;
    const findings = model?.analysis?.findings ?? [];
    const worst = findings.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
    const badge = findings.length > 0 && h(`span.badge.${worst}`, formatNumber(findings.length));
    fill(this.#tabs.buttons.get('findings') as HTMLElement, PANELS.findings, badge);
    fill(
      this.#panels.summary,
      this.row && [this.#occupancy.element, drawSummary(this.row, model, (index) => this.#select(index))],
    );
    showFindings(this.#panels.findings, model, (index) => this.#select(index));
    this.#addSource.hidden = !model?.analysis?.source;
    this.element.ariaBusy = String(!model?.analysis);
    this.#listing.refresh();
  }

  #showPanel(shown: Panel): void {
    this.#tabs.value = shown;
    for (const [name, panel] of Object.entries(this.#panels)) panel.classList.toggle('away', name !== shown);
  }

  #showForm(): void {
    const isGraph = this.#form.value === 'graph';
    this.#listing.element.classList.toggle('away', isGraph);
    this.#graph.element.classList.toggle('away', !isGraph);
    if (isGraph && this.#model) this.#graph.show(this.#place, this.#model, this.#index);
  }

  #select(index: number): void {
    const model = this.#model as CodeModel;
    const { list } = this.#listing;
    this.#index = index;
    // A label that is selected stays so.
    if (model.listing.indexes[list.selected] !== index) list.reveal(model.rowOf(index));
    this.#showForm();
    this.#inspecting.start(async (job) => {
      const inspection = await job.ask('inspectInFunction', this.#place, model.listing.offsets[index]);
      const source = model.analysis?.source && describeSource(model.analysis.source, index);
      const findings = model.findings
        .get(index)
        ?.map(({ severity, message, fix }) =>
          notice(severity, message, fix && h('pre.formula', h('span.dim', 'Insert before it:\n'), highlight(fix))),
        );
      this.#inspector.show(inspection, [findings, source && h('div.source-line.mono', source)]);
    });
  }

  #showUses(register: string | undefined): void {
    const model = this.#model;
    this.#findingUses.start(async (job) => {
      const found = register === undefined ? undefined : await job.ask('findUses', this.#place, register, this.#index);
      model?.setUses(found);
      showUses(this.#panels.register, model, found?.name, (index) => this.#select(index));
      if (register !== undefined) this.#showPanel('register');
      this.#listing.refresh();
      this.#showForm();
    });
  }

  /** `step` is 0 to stay on a row that matches, and else the direction. */
  #find(step: number): void {
    const { input } = this.#search;
    const model = this.#model;
    const from = model ? (Math.max(this.#listing.list.selected, 0) + step + model.rows) % model.rows : 0;
    const row = input.value ? model?.find(input.value, from, step < 0) : undefined;
    input.ariaInvalid = String(input.value !== '' && row === undefined);
    if (row !== undefined) this.#listing.go(row);
  }
}
