// The control-flow graph.
import { MAX_BLOCK_LINES } from '../../../src/base/limits.ts';
import type { FunctionPlace } from '../../worker/files.ts';
import type { BlockSize, FlowGraph, GraphBlock, GraphEdge } from '../../worker/graph.ts';
import { clickedRegister, highlight } from '../code.ts';
import { errorState, iconButton } from '../controls.ts';
import { fill, h, svg } from '../dom.ts';
import { Jobs } from '../engine.ts';
import { countOf, formatAddress } from '../format.ts';
import type { CodeModel } from './code-model.ts';
import type { CodeActions } from './listing.ts';

const SIZE: BlockSize = { width: 340, line: 17, frame: 34 };
const ZOOM_STEP = 1.3;

export class GraphView {
  readonly element: HTMLElement;
  readonly #actions: CodeActions;
  readonly #canvas = h('div.graph-canvas');
  readonly #scroller = h('div.graph-scroller', { tabindex: 0, role: 'group', 'aria-label': 'Control-flow graph' });
  readonly #caption = h('span');
  readonly #jobs = new Jobs((message) => fill(this.#scroller, errorState('The graph cannot be drawn', message)));
  #drawn: { readonly model: CodeModel; readonly graph: FlowGraph } | undefined;
  #selected = -1;
  #zoom = 1;

  constructor(actions: CodeActions) {
    this.#actions = actions;
    const legend = (['next', 'taken', 'back'] as const).map((kind, index) =>
      h(`span.legend.${kind}`, ['falls through', 'branches', 'loops back'][index]),
    );
    const zoom = [
      iconButton('minus', 'Zoom out', () => this.#zoomBy(1 / ZOOM_STEP)),
      iconButton('plus', 'Zoom in', () => this.#zoomBy(ZOOM_STEP)),
    ];
    this.element = h('div.graph', this.#scroller, h('div.graph-foot', this.#caption, h('span.spacer'), legend, zoom));
    this.#scroller.addEventListener('pointermove', ({ buttons, movementX, movementY, pointerType }) => {
      if (buttons === 1 && pointerType === 'mouse') this.#scroller.scrollBy(-movementX, -movementY);
    });
    this.#scroller.addEventListener('wheel', (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoomBy(ZOOM_STEP ** (-event.deltaY / 100));
    });
  }

  clear(): void {
    this.#jobs.cancel();
    this.#drawn = undefined;
    fill(this.#scroller);
    fill(this.#caption);
  }

  /** Brings the block of an instruction into view, and lays the graph out anew if it does not hold that block. */
  show(place: FunctionPlace, model: CodeModel, index: number): void {
    this.#selected = index;
    this.#jobs.start(async (job) => {
      const block = this.#drawn?.graph.blocks.find(({ start, end }) => Math.max(index, 0) >= start && index < end);
      const isNew = !block || block.isCut;
      if (isNew) {
        fill(this.#caption, 'Laying out…');
        this.#drawn = { model, graph: await job.ask('layOutGraph', place, index, SIZE) };
      }
      this.#draw();
      const element = this.#canvas.querySelector('.selected') ?? this.#canvas.querySelector('.block');
      element?.scrollIntoView(isNew ? { block: 'center', inline: 'center' } : { block: 'nearest', inline: 'nearest' });
    });
  }

  #zoomBy(factor: number): void {
    const scroller = this.#scroller;
    const zoom = Math.min(Math.max(this.#zoom * factor, 0.1), 1.7);
    const keepCentre = (offset: number, size: number): number => ((offset + size / 2) * zoom) / this.#zoom - size / 2;
    const [left, top] = [
      keepCentre(scroller.scrollLeft, scroller.clientWidth),
      keepCentre(scroller.scrollTop, scroller.clientHeight),
    ];
    this.#zoom = zoom;
    this.#canvas.style.zoom = String(zoom);
    scroller.scrollTo(left, top);
  }

  #draw(): void {
    if (!this.#drawn) return;
    const { model, graph } = this.#drawn;
    const { width, height, blocks, edges, total } = graph;
    Object.assign(this.#canvas.style, { width: `${width}px`, height: `${height}px` });
    const lines = svg('svg', { width, height, 'aria-hidden': true }, edges.map(drawEdge));
    fill(
      this.#canvas,
      lines,
      blocks.map((block) => this.#drawBlock(model, block)),
    );
    if (!this.#canvas.isConnected) fill(this.#scroller, this.#canvas);
    const part = `${blocks.length} of ${countOf(total, 'block')}; click a dashed one to go on from it`;
    fill(this.#caption, blocks.length < total ? part : countOf(total, 'block'));
  }

  #drawBlock(model: CodeModel, { x, y, width, height, start, end, loopDepth, isCut }: GraphBlock): HTMLElement {
    const line = (index: number): HTMLElement => {
      const click = (event: Event): void => {
        const register = clickedRegister(event);
        const arrow = (event.target as Element).matches('.label') && model.arrowFrom(model.rowOf(index));
        this.#actions.select(arrow ? model.listing.indexes[arrow.to] : index);
        if (register) this.#actions.showUses(register);
      };
      const { text } = model.line(model.rowOf(index));
      const classes = `${index === this.#selected ? 'selected' : ''}.${model.findings.get(index)?.[0].severity ?? ''}`;
      return h(`div.block-line.${classes}`, { title: text, on: { click } }, highlight(text, model.markedIn(index)));
    };
    const lines = (from: number, count: number): HTMLElement[] =>
      Array.from({ length: count }, (_, at) => line(from + at));
    const [count, tail] = [end - start, 4];
    const head = MAX_BLOCK_LINES - tail - 1;
    // The first lines give way to those around the selected one.
    const isHidden = this.#selected >= start + head && this.#selected < end - tail;
    const body =
      count <= MAX_BLOCK_LINES
        ? lines(start, count)
        : [
            lines(isHidden ? this.#selected - head + 1 : start, head),
            h('div.block-line.dim', `⋯ ${count - head - tail} more`),
            lines(end - tail, tail),
          ];
    const before = model.line(Math.max(model.rowOf(start) - 1, 0));
    const title = before.words === undefined ? before.text.slice(0, -1) : formatAddress(model.addressOf(start));
    const css = {
      left: `${x - width / 2}px`,
      top: `${y - height / 2}px`,
      width: `${width}px`,
      height: `${height}px`,
      '--line': `${SIZE.line}px`,
    };
    return h(
      `div.block.${isCut ? 'cut' : ''}.${loopDepth > 0 ? 'in-loop' : ''}`,
      { css },
      h(
        'div.block-title',
        h('b', title),
        h(
          'span',
          [loopDepth > 0 && `loop depth ${loopDepth}`, countOf(count, 'instruction')].filter(Boolean).join(' · '),
        ),
      ),
      body,
    );
  }
}

/** A smooth line past the points of the layout, with a head at its end. */
function drawEdge({ kind, points }: GraphEdge): SVGElement {
  const [first, before, last] = [points[0], points[points.length - 2], points[points.length - 1]];
  const curves = points
    .slice(1, -1)
    .map(({ x, y }, at) => `Q${x} ${y} ${(x + points[at + 2].x) / 2} ${(y + points[at + 2].y) / 2}`);
  const angle = (Math.atan2(last.y - before.y, last.x - before.x) * 180) / Math.PI;
  return svg(
    `g.edge.${kind}`,
    svg('path.course', { d: `M${first.x} ${first.y}${curves.join('')}L${last.x} ${last.y}` }),
    svg('path.head', { d: 'M0 0l-8 -4v8z', transform: `translate(${last.x} ${last.y}) rotate(${angle})` }),
  );
}
