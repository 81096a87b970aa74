// The small parts that all views are made of.
import { PROCESSORS } from '../../src/model/processors.ts';
import { type Child, fill, h } from './dom.ts';
import { type IconName, icon } from './icons.ts';

export function button(label: Child, click: () => unknown, kind: '' | 'primary' | 'quiet' = ''): HTMLButtonElement {
  return h(`button.button.${kind}`, { type: 'button', on: { click } }, label);
}

export function iconButton(name: IconName, label: string, click: () => unknown): HTMLButtonElement {
  return h(
    'button.button.quiet.square',
    { type: 'button', title: label, 'aria-label': label, on: { click } },
    icon(name),
  );
}

/** What stands where there is nothing to show. */
export function blankState(name: IconName, title: string, ...content: Child[]): HTMLElement {
  return h(
    `div.blank.blank-${name}`,
    { role: name === 'error' ? 'alert' : undefined },
    icon(name),
    h('h2', title),
    content,
  );
}

export function errorState(title: string, message: string, ...content: Child[]): HTMLElement {
  return blankState('error', title, h('p.message', message), content);
}

export function notice(severity: 'error' | 'warning', ...content: Child[]): HTMLElement {
  return h(`div.notice.${severity}`, icon(severity), h('div', content));
}

export function section(title: string, ...content: Child[]): HTMLElement {
  return h('section.section', h('h3', title), content);
}

/** Rows of a name and its value. */
export function facts(rows: readonly (readonly [name: Child, value: Child] | false | undefined)[]): HTMLElement {
  return h(
    'dl.facts',
    rows.map((row) => row && [h('dt', row[0]), h('dd', row[1])]),
  );
}

/** `/` moves the focus to the first of these that is visible. */
export function searchBox(
  label: string,
  change: (text: string) => void,
): { element: HTMLElement; input: HTMLInputElement } {
  const attributes = { type: 'search', placeholder: label, 'aria-label': label, spellcheck: 'false' };
  const input: HTMLInputElement = h('input', { ...attributes, on: { input: () => change(input.value) } });
  return { element: h('label.search', icon('search'), input), input };
}

/** A few buttons, of which one is pressed. */
export class Switch<Value extends string> {
  readonly element: HTMLElement;
  readonly buttons = new Map<Value, HTMLButtonElement>();
  #value: Value;

  constructor(label: string, titles: Readonly<Record<Value, string>>, change: (value: Value) => void, kind = 'switch') {
    for (const value of Object.keys(titles) as Value[]) {
      const click = (): void => {
        this.value = value;
        change(value);
      };
      this.buttons.set(value, h('button', { type: 'button', on: { click } }, titles[value]));
    }
    this.element = h(`div.${kind}`, { role: 'group', 'aria-label': label }, [...this.buttons.values()]);
    this.#value = this.value = Object.keys(titles)[0] as Value;
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    this.#value = value;
    for (const [each, element] of this.buttons) element.ariaPressed = String(each === value);
  }
}

export function targetSelect(change: (target: string) => void): HTMLSelectElement {
  const select: HTMLSelectElement = h('select', { 'aria-label': 'Target', on: { change: () => change(select.value) } });
  return select;
}

export const DEFAULT_TARGET = 'gfx942';

/** Every target whose instructions are known, by architecture. */
export function processorSelect(change: (target: string) => void): HTMLSelectElement {
  const select = targetSelect(change);
  const known = PROCESSORS.filter(({ isa }) => isa);
  const groups = [...new Set(known.map(({ architecture }) => architecture.title))].map((label) => {
    const members = known.filter(({ architecture }) => architecture.title === label);
    const options = members.map(({ name, products }) => new Option([name, ...products.slice(0, 1)].join(' · '), name));
    return h('optgroup', { label }, options);
  });
  fill(select, groups);
  select.value = DEFAULT_TARGET;
  return select;
}

/** A thin line along the top of its parent. */
export class ProgressBar {
  readonly element: HTMLProgressElement = h('progress', { hidden: true, 'aria-label': 'Progress' });

  /** From 0 to 1; undefined when the work has ended. */
  set(done: number | undefined): void {
    this.element.hidden = done === undefined;
    this.element.value = done ?? 0;
  }
}

export function chooseFiles(take: (files: readonly File[]) => void, multiple = false): void {
  // It is in the document, since a browser may collect one that is not while its dialog is open.
  document.querySelector('input[type=file]')?.remove();
  const input = document.body.appendChild(h('input', { type: 'file', multiple, hidden: true }));
  input.addEventListener('change', () => input.files?.length && take([...input.files]));
  input.click();
}

/** The handle between two panes, which sets the height of the upper one. */
export function splitter(upper: HTMLElement): HTMLElement {
  const resize = (height: number): void => upper.style.setProperty('height', `${height}px`);
  const handle: HTMLElement = h('div.splitter', {
    ...{ role: 'separator', tabindex: 0, 'aria-orientation': 'horizontal', 'aria-label': 'Height of the table' },
    on: {
      pointerdown: ({ pointerId }) => handle.setPointerCapture(pointerId),
      pointermove: ({ pointerId, clientY }) =>
        handle.hasPointerCapture(pointerId) && resize(clientY - upper.getBoundingClientRect().top),
      keydown: ({ key }) => resize(upper.offsetHeight + (key === 'ArrowDown' ? 28 : key === 'ArrowUp' ? -28 : 0)),
    },
  });
  return handle;
}
