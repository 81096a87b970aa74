// Builds elements. A string only ever becomes a text node or an attribute's value, so no name from a file is markup.

export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Listeners = { [Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type]) => unknown };

export interface Properties {
  readonly on?: Listeners;
  /** Set through the object model, which the content security policy allows. */
  readonly css?: Readonly<Record<string, string | number>>;
  readonly [attribute: string]: string | number | boolean | object | undefined;
}

type TagOf<Selector extends string> = Selector extends `${infer Tag}.${string}` ? Tag : Selector;
type ElementFor<Tag> = Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement;

export function fill(element: ParentNode, ...children: Child[]): void {
  const flat = (children as unknown[]).flat(Number.POSITIVE_INFINITY).filter((child) => child || child === 0);
  element.replaceChildren(...(flat as (Node | string)[]));
}

function build<Made extends HTMLElement | SVGElement>(
  create: (tag: string) => Element,
  selector: string,
  [first, ...rest]: (Properties | Child)[],
): Made {
  const [tag, ...classes] = selector.split('.');
  const element = create(tag) as Made;
  element.classList.add(...classes.filter(Boolean));
  const hasProperties = first?.constructor === Object;
  const { on = {}, css = {}, ...attributes } = (hasProperties ? first : {}) as Properties;
  for (const [type, listener] of Object.entries(on)) element.addEventListener(type, listener as EventListener);
  for (const [name, value] of Object.entries(css)) element.style.setProperty(name, String(value));
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && (value !== false || name.startsWith('aria-'))) element.setAttribute(name, String(value));
  }
  fill(element, !hasProperties && (first as Child), rest as Child[]);
  return element;
}

/** `h('span.note.dim', { title }, 'text')`. */
export function h<Selector extends string>(
  selector: Selector,
  ...content: [(Properties | Child)?, ...Child[]]
): ElementFor<TagOf<Selector>> {
  return build((tag) => document.createElement(tag), selector, content);
}

export function svg(selector: string, ...content: [(Properties | Child)?, ...Child[]]): SVGElement {
  return build((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag), selector, content);
}
