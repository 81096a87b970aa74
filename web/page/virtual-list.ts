import { fill, h } from './dom.ts';

export interface ListOptions {
  readonly label: string;
  readonly rowHeight: number;
  render(row: number): HTMLElement;
  /** The user has moved the selection. */
  select?(row: number): void;
  /** Enter, or a double click. */
  activate?(row: number): void;
  /** The rows from `first` up to `end` have been drawn. What it returns lies over them. */
  decorate?(first: number, end: number): Element | undefined;
}

/** Browsers cannot lay out much more. Beyond it, a pixel of the scroll bar stands for several of the list. */
const MAX_PIXELS = 15_000_000;
/** Rows beyond each edge, which are ready when the browser scrolls ahead of the script. */
const SPARE_ROWS = 16;

let lists = 0;

/** A list of any length, of which only the visible rows exist. */
export class VirtualList {
  readonly element: HTMLElement;
  count = 0;
  selected = -1;
  readonly #options: ListOptions;
  readonly #name = `list${++lists}`;
  readonly #rows = h('div.list-rows');
  readonly #overlay = h('div.list-overlay');
  readonly #window = h('div.list-window', this.#rows, this.#overlay);
  readonly #extent = h('div.list-extent', this.#window);
  /** The first of the rows that exist. */
  #first = 0;

  constructor(options: ListOptions) {
    this.#options = options;
    this.element = h(
      'div.list',
      {
        ...{ role: 'listbox', tabindex: 0, 'aria-label': options.label, css: { '--row': `${options.rowHeight}px` } },
        on: {
          scroll: () => this.#draw(),
          keydown: (event) => this.#press(event),
          click: (event) => this.#choose(this.#rowAt(event)),
          dblclick: (event) => this.#rowAt(event) >= 0 && options.activate?.(this.selected),
        },
      },
      this.#extent,
    );
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** The row at the top edge, with its fraction. */
  get top(): number {
    return (this.element.scrollTop * this.#scale) / this.#options.rowHeight;
  }

  get visibleRows(): number {
    return this.element.clientHeight / this.#options.rowHeight;
  }

  /** Draws all rows anew. */
  refresh(count: number = this.count): void {
    this.count = count;
    this.#extent.style.height = `${Math.min(count * this.#options.rowHeight, MAX_PIXELS)}px`;
    fill(this.#rows);
    this.#draw();
  }

  /** Starts again at the top. */
  reset(count: number, selected = -1): void {
    this.selected = selected;
    this.element.scrollTop = 0;
    this.refresh(count);
  }

  /** Selects a row and brings it into view: by the shortest way if it is near, else to the middle. */
  reveal(row: number): void {
    this.selected = row;
    const { top, visibleRows } = this;
    if (row < top - 2 || row > top + visibleRows + 1) this.centre(row);
    else if (row < top) this.#scrollTo(row);
    else if (row + 1 > top + visibleRows) this.#scrollTo(row + 1 - visibleRows);
    this.#draw();
  }

  centre(row: number): void {
    this.#scrollTo(Math.round(row - this.visibleRows / 2));
  }

  get #scale(): number {
    const [full, { clientHeight }] = [this.count * this.#options.rowHeight, this.element];
    return full > MAX_PIXELS ? (full - clientHeight) / (MAX_PIXELS - clientHeight) : 1;
  }

  #scrollTo(row: number): void {
    this.element.scrollTop = (row * this.#options.rowHeight) / this.#scale;
  }

  #rowAt({ target }: Event): number {
    const index = [...this.#rows.children].findIndex((row) => row.contains(target as Node));
    return index < 0 ? -1 : this.#first + index;
  }

  #choose(row: number): void {
    if (row < 0) return;
    this.reveal(row);
    this.#options.select?.(row);
  }

  #press(event: KeyboardEvent): void {
    if (event.key === 'Enter' && this.selected >= 0) this.#options.activate?.(this.selected);
    const page = Math.floor(this.visibleRows);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: this.count, Home: -this.count };
    const step = steps[event.key as keyof typeof steps];
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    this.#choose(Math.min(Math.max(this.selected + step, 0), this.count - 1));
  }

  #create(from: number, to: number): HTMLElement[] {
    return Array.from({ length: Math.max(to - from, 0) }, (_, index) => {
      const element = this.#options.render(from + index);
      const place = { ariaPosInSet: String(from + index + 1), ariaSetSize: String(this.count) };
      return Object.assign(element, place, { role: 'option', id: `${this.#name}-${from + index}` });
    });
  }

  #draw(): void {
    const { top, visibleRows, element } = this;
    const rows = this.#rows;
    const first = Math.min(Math.max(Math.floor(top) - SPARE_ROWS, 0), this.count);
    const end = Math.min(Math.ceil(top + visibleRows) + SPARE_ROWS, this.count);
    const offset = element.scrollTop - (top - first) * this.#options.rowHeight;
    // Rows that stay are left alone, and keep their layout and any selected text.
    for (const [index, row] of [...rows.children].entries()) {
      if (this.#first + index < first || this.#first + index >= end) row.remove();
    }
    const kept = rows.children.length;
    const keptFirst = kept > 0 ? Math.max(this.#first, first) : first;
    rows.prepend(...this.#create(first, keptFirst));
    rows.append(...this.#create(keptFirst + kept, end));
    this.#first = first;
    for (const [index, row] of [...rows.children].entries()) {
      const isSelected = String(first + index === this.selected);
      if (row.ariaSelected !== isSelected) row.ariaSelected = isSelected;
    }
    element.setAttribute('aria-activedescendant', rows.children[this.selected - first]?.id ?? '');
    this.#window.style.top = `${Math.round(offset)}px`;
    fill(this.#overlay, this.#options.decorate?.(first, end));
  }
}
