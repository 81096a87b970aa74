// The rows of a listing, with its arrows and its overview.
import { ARROW_LANES } from '../../../src/base/limits.ts';
import type { Arrow } from '../../worker/arrows.ts';
import { clickedRegister, highlight } from '../code.ts';
import { type Child, h, svg } from '../dom.ts';
import { formatAddress } from '../format.ts';
import { icon } from '../icons.ts';
import { VirtualList } from '../virtual-list.ts';
import type { CodeModel } from './code-model.ts';
import { Overview } from './overview.ts';
import { describeSource } from './source-files.ts';

const ROW_HEIGHT = 20;
const LANE_WIDTH = 7;
/** Between the innermost lane and the text, for the heads of arrows. */
const HEAD_ROOM = 14;

export interface CodeActions {
  select(index: number): void;
  showUses(register: string): void;
}

export class ListingView {
  readonly element: HTMLElement;
  readonly list: VirtualList;
  readonly #overview: Overview;
  readonly #actions: CodeActions;
  #model: CodeModel | undefined;
  #marginWidth = 0;
  /** The rows of the branches that were followed, to go back to. */
  #trail: number[] = [];

  constructor(actions: CodeActions) {
    this.#actions = actions;
    this.list = new VirtualList({
      label: 'Instructions',
      rowHeight: ROW_HEIGHT,
      render: (row) => this.#drawRow(this.#model as CodeModel, row),
      select: (row) => this.go(row),
      activate: (row) => this.#follow(row),
      decorate: (first, end) => {
        this.#overview.showWindow(this.list);
        return this.#model && this.#drawArrows(this.#model, first, end);
      },
    });
    this.#overview = new Overview((row) => this.list.centre(row));
    const head = h(
      'div.line.listing-head',
      { 'aria-hidden': true },
      ...[
        h('span.address', 'Address'),
        h('span.pressure', { title: 'Live vector and scalar registers' }, 'Live v / s'),
      ],
      ...[h('span.margin'), h('span.text', 'Instruction'), h('span.words', 'Words'), h('span.note')],
    );
    this.element = h('div.listing', h('div.listing-main', head, this.list.element), this.#overview.element);
    this.list.element.addEventListener('keydown', ({ key }) => {
      if (key === 'Backspace' && this.#trail.length > 0) this.go(this.#trail.pop() as number);
    });
    this.list.element.addEventListener('click', (event) => {
      const register = clickedRegister(event);
      if (register) actions.showUses(register);
      else if ((event.target as Element).matches('.label')) this.#follow(this.list.selected);
    });
  }

  show(model: CodeModel | undefined): void {
    this.#model = model;
    this.#trail = [];
    const lanes = model?.listing.arrows.reduce((most, { lane = ARROW_LANES - 1 }) => Math.max(most, lane + 1), 0) ?? 0;
    this.#marginWidth = HEAD_ROOM + LANE_WIDTH * lanes;
    const digits = model ? formatAddress(model.addressOf(model.instructions)).length : 0;
    this.element.style.setProperty('--margin', `${this.#marginWidth}px`);
    this.element.style.setProperty('--address', `${Math.max(8 * digits, 48) + 22}px`);
    this.element.style.setProperty('--height', `${ROW_HEIGHT * (model?.rows ?? 0)}px`);
    this.list.reset(model?.rows ?? 0);
    this.#overview.draw(model);
  }

  /** After the model has learnt more. */
  refresh(): void {
    this.element.classList.toggle('with-source', this.#model?.analysis?.source !== undefined);
    this.list.refresh();
    this.#overview.draw(this.#model);
  }

  go(row: number): void {
    this.list.reveal(row);
    this.#actions.select((this.#model as CodeModel).listing.indexes[row]);
  }

  #follow(row: number): void {
    const arrow = this.#model?.arrowFrom(row);
    if (!arrow) return;
    this.#trail.push(row);
    this.go(arrow.to);
  }

  #drawRow(model: CodeModel, row: number): HTMLElement {
    const { index, text, words } = model.line(row);
    if (words === undefined)
      return h(
        'div.line',
        h('span.address'),
        h('span.pressure.bare', drawPressure(model, index)),
        h('span.margin'),
        h('span.title', text),
      );
    const [finding] = model.findings.get(index) ?? [];
    return h(
      `div.line.${finding?.severity ?? ''}`,
      h('span.address', formatAddress(model.addressOf(index))),
      h('span.pressure', drawPressure(model, index)),
      h('span.margin'),
      h('span.text', highlight(text, model.markedIn(index))),
      !finding && h('span.words', words),
      finding
        ? h('span.note', { title: finding.message }, icon(finding.severity), finding.message)
        : h('span.note', drawSource(model, index)),
    );
  }

  #drawArrows({ listing }: CodeModel, first: number, end: number): Element {
    const right = this.#marginWidth - 3;
    // Far ends are cut off, since browsers draw very long lines badly.
    const yOf = (row: number): number => (Math.min(Math.max(row, first - 1), end) - first + 0.5) * ROW_HEIGHT + 0.5;
    const { selected } = this.list;
    const isActive = ({ from, to }: Arrow): boolean => from === selected || to === selected;
    const visible = listing.arrows.filter(({ from, to, lane }) =>
      lane === undefined && from !== selected
        ? (from >= first && from < end) || (to >= first && to < end)
        : Math.min(from, to) < end && Math.max(from, to) >= first,
    );
    const paths = visible.map((arrow) => {
      const { from, to, lane } = arrow;
      const x = this.#marginWidth - HEAD_ROOM - LANE_WIDTH * (lane ?? ARROW_LANES - 1) + 0.5;
      const [start, stop, turn] = [yOf(from), yOf(to), to > from ? 4 : -4];
      const middle =
        lane === undefined && from !== selected ? `v${turn}M${x} ${stop - 2 * turn}v${turn}` : `V${stop - turn}`;
      const d = `M${right} ${start}H${x + 4}q-4 0 -4 ${turn}${middle}q0 ${turn} 4 ${turn}H${right}m-4 -3.5l4 3.5l-4 3.5`;
      return svg(`path.${to <= from ? 'back' : ''}.${isActive(arrow) ? 'active' : ''}`, { d });
    });
    // The same arrow may be there many times, and the selected one lies on top.
    const ordered = paths.sort((a, b) => Number(a.matches('.active')) - Number(b.matches('.active')));
    return svg(
      'svg.arrows',
      { width: this.#marginWidth, height: (end - first) * ROW_HEIGHT, 'aria-hidden': true },
      ordered,
    );
  }
}

function drawPressure({ analysis }: CodeModel, index: number): Child {
  if (!analysis) return undefined;
  const { vectors, scalars, peak } = analysis.pressure;
  const bar = h(
    `span.live.${vectors[index] === peak && peak > 0 ? 'peak' : ''}`,
    { css: { '--share': vectors[index] / (peak || 1) } },
    vectors[index],
  );
  return [bar, h('span.live-scalars', scalars[index])];
}

/** A source line is shown where it changes. */
function drawSource({ analysis }: CodeModel, index: number): Child {
  if (!analysis?.source) return undefined;
  const { files, lines } = analysis.source;
  return (
    (lines[index] !== lines[index - 1] || files[index] !== files[index - 1]) && describeSource(analysis.source, index)
  );
}
