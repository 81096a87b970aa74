// The strip beside a listing: register pressure over the whole function, with findings and uses marked.
import { fill, h, svg } from '../dom.ts';
import type { VirtualList } from '../virtual-list.ts';
import type { CodeModel } from './code-model.ts';

/** The strip is drawn in this many slices, whatever its height and the function's length. */
const SLICES = 400;

export class Overview {
  readonly element: HTMLElement;
  readonly #picture = svg('svg', { viewBox: `0 0 100 ${SLICES}`, preserveAspectRatio: 'none' });
  readonly #window = h('div.overview-window');
  #rows = 0;

  constructor(centre: (row: number) => void) {
    const point = ({ clientY, buttons, pointerId }: PointerEvent): void => {
      if (buttons !== 1) return;
      strip.setPointerCapture(pointerId);
      const { top, height } = strip.getBoundingClientRect();
      centre(((clientY - top) / height) * this.#rows);
    };
    const title = 'Live vector registers, from the first instruction to the last';
    const on = { pointerdown: point, pointermove: point };
    const strip: HTMLElement = h('div.overview-strip', { title, on }, this.#picture, this.#window);
    this.element = h('div.overview', { 'aria-hidden': true }, h('div.listing-head', 'Pressure'), strip);
  }

  showWindow({ top, visibleRows, count }: VirtualList): void {
    this.#window.hidden = visibleRows >= count;
    this.#window.style.top = `${(100 * top) / count}%`;
    this.#window.style.height = `${(100 * visibleRows) / count}%`;
  }

  draw(model: CodeModel | undefined): void {
    this.#rows = model?.rows ?? 0;
    fill(this.#picture);
    if (!model?.analysis) return;
    const { rows, listing, analysis } = model;
    const { vectors, peak } = analysis.pressure;
    let outline = 'M0 0';
    for (let slice = 0; slice < SLICES; slice++) {
      let most = 0;
      const first = Math.floor((slice * rows) / SLICES);
      const end = Math.max(Math.floor(((slice + 1) * rows) / SLICES), first + 1);
      for (let row = first; row < end; row++) most = Math.max(most, vectors[listing.indexes[row]] ?? 0);
      outline += `H${(78 * most) / (peak || 1)}v1`;
    }
    const marks = (kind: string, indexes: Iterable<number>): SVGElement => {
      const slices = new Set(Array.from(indexes, (index) => Math.floor(((model.rowOf(index) + 0.5) * SLICES) / rows)));
      return svg(`path.${kind}`, { d: [...slices].map((slice) => `M82 ${slice - 1}h18v2.5h-18z`).join('') });
    };
    const findings = (['warning', 'error'] as const).map((kind) =>
      marks(
        kind,
        analysis.findings.filter(({ severity }) => severity === kind).map(({ index }) => index),
      ),
    );
    fill(this.#picture, svg('path.area', { d: `${outline}H0z` }), marks('use', model.uses.keys()), findings);
  }
}
