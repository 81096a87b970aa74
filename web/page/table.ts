import { type Child, fill, h } from './dom.ts';
import { VirtualList } from './virtual-list.ts';

export interface Column<Row> {
  readonly title: string;
  readonly hint?: string;
  /** A track of a CSS grid. */
  readonly width: string;
  /** `number` is aligned right, and sorts the largest first. `minor` goes when the window is narrow. */
  readonly classes?: string;
  key(row: Row): number | string;
  cell(row: Row): Child;
}

const ROW_HEIGHT = 26;

/** A table of any length that sorts by each column. */
export class Table<Row> {
  readonly element: HTMLElement;
  readonly list: VirtualList;
  /** In the order in which they are drawn. */
  shown: readonly Row[] = [];
  readonly #columns: readonly Column<Row>[];
  readonly #head = h('div.table-head.table-row');
  readonly #blank = h('div.table-blank');
  #rows: readonly Row[] = [];
  #selected: Row | undefined;
  #order: { readonly column: Column<Row>; readonly sign: number } | undefined;

  constructor(label: string, columns: readonly Column<Row>[], select: (row: Row) => void, activate: () => void) {
    this.#columns = columns;
    this.list = new VirtualList({
      label,
      rowHeight: ROW_HEIGHT,
      render: (index) =>
        h(
          'div.table-row',
          columns.map(({ classes = '', cell }) => h(`span.${classes}`, cell(this.shown[index]))),
        ),
      select: (index) => {
        this.#selected = this.shown[index];
        select(this.#selected);
      },
      activate,
    });
    const tracks = (some: readonly Column<Row>[]): string => some.map(({ width }) => width).join(' ');
    const major = columns.filter(({ classes }) => !classes?.includes('minor'));
    const css = { '--columns': tracks(columns), '--major-columns': tracks(major) };
    this.element = h('div.table', { css }, this.#head, this.list.element, this.#blank);
    fill(
      this.#head,
      columns.map((column) => this.#heading(column)),
    );
  }

  /** `blank` is what it says if there are no rows. */
  setRows(rows: readonly Row[], blank: Child): void {
    this.#rows = rows;
    fill(this.#blank, rows.length === 0 && blank);
    this.#arrange();
  }

  select(row: Row): void {
    this.#selected = row;
    this.list.reveal(this.shown.indexOf(row));
  }

  #heading(column: Column<Row>): HTMLElement {
    const { title, hint, classes = '' } = column;
    const click = (): void => this.#sortBy(column);
    return h(`button.${classes}`, { type: 'button', title: hint, on: { click } }, title);
  }

  /** One way, then the other, then back to the order of the file. */
  #sortBy(column: Column<Row>): void {
    const usual = column.classes?.includes('number') ? -1 : 1;
    if (this.#order?.column !== column) this.#order = { column, sign: usual };
    else this.#order = this.#order.sign === usual ? { column, sign: -usual } : undefined;
    for (const [index, heading] of [...this.#head.children].entries()) {
      const sign = this.#columns[index] === this.#order?.column ? this.#order.sign : 0;
      heading.setAttribute('data-order', ['descending', '', 'ascending'][sign + 1]);
    }
    this.list.element.scrollTop = 0;
    this.#arrange();
  }

  #arrange(): void {
    this.shown = this.#rows;
    if (this.#order) {
      const { column, sign } = this.#order;
      const keyed = this.#rows.map((row) => ({ row, key: column.key(row) }));
      this.shown = keyed.sort((a, b) => (a.key < b.key ? -sign : a.key > b.key ? sign : 0)).map(({ row }) => row);
    }
    this.list.selected = this.#selected === undefined ? -1 : this.shown.indexOf(this.#selected);
    this.list.refresh(this.shown.length);
  }
}
