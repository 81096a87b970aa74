import { SaxesParser } from 'saxes';
import { SourceError } from '../../base/errors.ts';
import { MAX_XML_BYTES, MAX_XML_DEPTH, MAX_XML_ELEMENTS } from '../../base/limits.ts';

const NO_CHILDREN: XmlElement[] = [];

export class XmlElement {
  readonly tag: string;
  readonly attributes: Readonly<Partial<Record<string, string>>>;
  children: XmlElement[] = NO_CHILDREN;
  text = '';
  /** Where its start tag ends. */
  readonly #line: number;
  readonly #column: number;

  constructor(tag: string, attributes: Record<string, string>, line: number, column: number) {
    this.tag = tag;
    this.attributes = attributes;
    this.#line = line;
    this.#column = column;
  }

  fail(message: string): never {
    throw new SourceError(message, this.#line, this.#column);
  }

  optional(tag: string): XmlElement | undefined {
    for (const child of this.children) if (child.tag === tag) return child;
    return undefined;
  }

  one(tag: string): XmlElement {
    return this.optional(tag) ?? this.fail(`<${this.tag}> has no <${tag}>`);
  }

  all(tag: string): XmlElement[] {
    return this.children.filter((child) => child.tag === tag);
  }

  /** The items of a list that may be left out. */
  list(list: string, item: string): XmlElement[] {
    return this.optional(list)?.all(item) ?? [];
  }

  /** The text of a child that may be left out. */
  textOf(tag: string): string {
    return this.optional(tag)?.text ?? '';
  }
}

function decode(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** Reads XML whose elements hold either text or other elements. `closed` sees each when it is whole. Throws a `SourceError`. */
export function parseXml(xml: Uint8Array | string, rootTag: string, closed: (element: XmlElement) => void): XmlElement {
  const parser = new SaxesParser();
  const fail = (message: string): never => {
    throw new SourceError(message, parser.line, Math.max(1, parser.column));
  };
  if (xml.length > MAX_XML_BYTES) fail(`a specification may have ${MAX_XML_BYTES >> 20} MB, and this has more`);
  const text = typeof xml === 'string' ? xml : decode(xml);
  if (!/^\s*</.test(text)) fail(text.startsWith('PK') ? 'this is a zip file, not XML' : 'this is not XML');

  const top = new XmlElement('', {}, 1, 1);
  const parents: XmlElement[] = [];
  let open = top;
  let count = 0;
  const addText = (piece: string): void => {
    if (open.children === NO_CHILDREN) open.text += piece;
  };
  parser.on('error', ({ message }) => fail(`malformed XML: ${message.replace(/^\d+:\d+: |\.$/g, '')}`));
  parser.on('doctype', () => fail('a specification has no DOCTYPE, and entities are not expanded'));
  parser.on('opentag', ({ name, attributes }) => {
    if (open === top && name !== rootTag) fail(`this is not one of AMD's specifications: it begins with <${name}>`);
    if (parents.push(open) > MAX_XML_DEPTH) fail(`elements nest more than ${MAX_XML_DEPTH} deep`);
    if (++count > MAX_XML_ELEMENTS) fail(`there are more than ${MAX_XML_ELEMENTS} elements`);
    const element = new XmlElement(name, attributes, parser.line, parser.column);
    if (open.children === NO_CHILDREN) open.children = [element];
    else open.children.push(element);
    open.text = '';
    open = element;
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    open.text = open.text.trim();
    closed(open);
    open = parents.pop() as XmlElement;
  });
  parser.write(text).close();
  return top.children[0];
}
