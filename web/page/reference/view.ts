// A searchable index of a target's instructions and terms, and beside it the one that is selected.
import { processorNamed } from '../../../src/model/processors.ts';
import type { Article, IndexEntry } from '../../worker/reference.ts';
import { blankState, DEFAULT_TARGET, errorState, processorSelect, Switch, searchBox } from '../controls.ts';
import { fill, h } from '../dom.ts';
import { Jobs } from '../engine.ts';
import { formatNumber } from '../format.ts';
import { drawBlock, prose } from '../prose.ts';
import { linkTo, type Parameters, remember, type View } from '../route.ts';
import { VirtualList } from '../virtual-list.ts';

const SUGGESTIONS = ['v_fma_f32', 'population count', 'op_sel', 'vmcnt', 'v_add_f32 v0, -v1, v2 row_shr:1'];

export class ReferenceView implements View {
  readonly element: HTMLElement = h('section.view.reference');
  readonly #target = processorSelect(() => this.#find(this.#name));
  readonly #search = searchBox('Search by name or meaning, or paste a line', () => this.#find());
  readonly #count = h('span.dim', { role: 'status' });
  readonly #article = h('article', { tabindex: 0 });
  readonly #list = new VirtualList({
    label: 'Instructions and terms',
    rowHeight: 46,
    render: (row) => {
      const { name, summary } = this.#entries[row];
      return h('div.entry', h('div.mono.clipped', name), h('div.hint.clipped', prose(summary)));
    },
    select: (row) => this.#read(this.#entries[row].name),
    activate: () => this.#article.focus(),
  });
  readonly #report = (message: string): void => fill(this.#article, errorState('This cannot be explained', message));
  readonly #finding = new Jobs(this.#report);
  readonly #reading = new Jobs(this.#report);
  #entries: readonly IndexEntry[] = [];
  #name: string | undefined;

  constructor() {
    const bar = h('div.bar', this.#search.element, this.#target, h('span.spacer'), this.#count);
    fill(this.element, bar, h('div.index-and-article', h('div.code-pane', this.#list.element), this.#article));
    this.#search.input.addEventListener('keydown', ({ key }) => {
      if (key === 'ArrowDown' || key === 'Enter') this.#list.element.focus();
    });
    this.#find();
  }

  show(parameters: Parameters): void {
    if (Object.keys(parameters).length === 0) return;
    const { target = '', search = '', name } = parameters;
    this.#target.value = processorNamed(target)?.name ?? DEFAULT_TARGET;
    this.#search.input.value = search;
    this.#find(name);
  }

  /** Without `name`, the best match of a search is shown. */
  #find(name?: string): void {
    const query = this.#search.input.value;
    this.#finding.start(async (job) => {
      this.#entries = await job.ask('searchReference', this.#target.value, query);
      const { length } = this.#entries;
      const shown = name ?? (query.trim() ? this.#entries[0]?.name : undefined);
      this.#list.reset(length);
      this.#list.reveal(this.#entries.findIndex((entry) => entry.name === shown));
      fill(this.#count, `${formatNumber(length)} ${length === 1 ? 'entry' : 'entries'}`);
      this.#read(shown);
    });
  }

  #read(name: string | undefined, matrix?: string): void {
    const target = this.#target.value;
    this.#name = name;
    this.#reading.start(async (job) => {
      const article = name === undefined ? undefined : await job.ask('readArticle', target, name, matrix);
      fill(this.#article, article ? this.#drawArticle(article, matrix) : this.#drawBlank());
      if (!matrix) this.#article.scrollTop = 0;
      else this.#article.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
    });
    remember('reference', { target, search: this.#search.input.value || undefined, name });
  }

  #drawArticle({ blocks, example, matrices }: Article, matrix = ''): HTMLElement {
    const [title, ...rest] = blocks.map(drawBlock);
    const link =
      example && h('a.button', { href: linkTo('playground', { target: this.#target.value, asm: example }) }, 'Try it');
    if (matrices.length > 0) {
      const titles = Object.fromEntries(matrices.map((name) => [name, name]));
      const choice = new Switch('Matrix', titles, (chosen) => this.#read(this.#name, chosen));
      choice.value = matrix;
      // Under the heading of the matrices, which is the last.
      const place = blocks.findLastIndex(({ kind }) => kind === 'heading') || rest.length;
      rest.splice(place, 0, h('div.actions', h('span.dim', 'Show each element of'), choice.element));
    }
    return h('div.document', h('div.document-title', title, link), rest);
  }

  #drawBlank(): HTMLElement {
    const target = this.#target.value;
    const links = SUGGESTIONS.map((search) =>
      h('a.button.mono', { href: linkTo('reference', { target, search }) }, search),
    );
    const title = this.#entries.length > 0 ? `The instructions of ${target}` : `Nothing on ${target} matches`;
    const advice =
      'Search for an instruction, modifier, register or counter, for what you want done, or for a whole line.';
    return blankState('book', title, h('p', advice), h('div.actions', links));
  }
}
