import { UsageError } from '../base/errors.ts';
import { type Block, FORMATS, type Format } from './document.ts';
import { renderHtml } from './render-html.ts';
import { renderMarkdown, renderRst } from './render-markup.ts';
import { renderText, type TextOptions } from './render-text.ts';

export function parseFormat(name: string): Format {
  const format = FORMATS.find((one) => one === name.toLowerCase().replace(/^md$/, 'markdown'));
  if (!format) throw new UsageError(`there is no format '${name}'; there are ${FORMATS.join(', ')}`);
  return format;
}

export function render(blocks: readonly Block[], format: Format, options?: TextOptions): string {
  return { text: renderText, markdown: renderMarkdown, rst: renderRst, html: renderHtml }[parseFormat(format)](
    blocks,
    options,
  );
}
