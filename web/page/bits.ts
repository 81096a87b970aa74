// The bits of an instruction, field by field.
import { hex } from '../../src/base/hex.ts';
import type { FieldBox } from '../../src/syntax/field-boxes.ts';
import type { Inspection } from '../worker/inspect.ts';
import { type Child, h } from './dom.ts';

const COLOURS = 6;

/** The arrow keys move between bits, so that they are one stop for the tab key. */
function moveFocus(event: KeyboardEvent): void {
  const bits = [...(event.currentTarget as Element).querySelectorAll('button')];
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -32, ArrowDown: 32 }[event.key];
  if (!step) return;
  event.preventDefault();
  bits[bits.indexOf(event.target as HTMLButtonElement) + step]?.focus();
}

/** `original` holds the words before any bit was flipped. */
export function bitDiagram(
  { boxes, words, context, operands }: Inspection,
  original: readonly number[],
  flip: (bit: number) => void,
  caption: Child,
): HTMLElement {
  const all = boxes.flat();
  const cssOf = (box: FieldBox): Record<string, string | number> => ({
    '--field': box.name ? `var(--field-${all.findIndex(({ name }) => name === box.name) % COLOURS})` : 'var(--faint)',
    'grid-column': `span ${box.digits.length}`,
  });
  const isFlipped = (bit: number): boolean => (((context[bit >> 5] ^ original[bit >> 5]) >>> bit) & 1) === 1;

  const drawBox = (box: FieldBox): HTMLElement => {
    const bits = [...box.digits].map((digit, index) => {
      const bit = box.high - index;
      const label = `Flip bit ${bit}${box.name && `, in ${box.name}`}`;
      const attributes = { type: 'button', title: label, 'aria-label': label, tabindex: bit === 31 ? 0 : -1 };
      const classes = `${digit === '1' ? 'set' : ''}.${isFlipped(bit) ? 'flipped' : ''}`;
      return h(`button.bit.${classes}`, { ...attributes, 'data-bit': bit, on: { click: () => flip(bit) } }, digit);
    });
    const fits = box.name.length <= 1.7 * bits.length;
    return h('div.box', { css: cssOf(box) }, h('div.box-bits', bits), h('div.box-name', fits && box.name));
  };

  const describeBox = (box: FieldBox): HTMLElement => {
    const { name, high, low, digits } = box;
    const value = Number.parseInt(digits, 2);
    const isChanged = [...digits].some((_, index) => isFlipped(low + index));
    const texts = operands.filter(({ field }) => field === name).map(({ text }) => text);
    return h(
      `tr.${isChanged ? 'changed' : ''}`,
      { css: cssOf(box) },
      h('th', { scope: 'row' }, h('i.swatch'), name || (digits.length === 32 ? 'literal' : 'unused')),
      h('td.dim', high === low ? high : `${high}:${low}`),
      h('td.right', digits.length > 16 ? hex(value) : value),
      h('td.wide', [...new Set(texts)].join(' ')),
    );
  };

  const drawn = boxes.map((word, index) => [
    h('div.word-title', h('span', 32 * index + 31), h('b', words[index]), h('span', 32 * index)),
    h('div.word', word.map(drawBox)),
  ]);
  const listed = all.filter(({ name, digits }) => name || digits.includes('1'));
  return h(
    'div',
    h('div.bits', { on: { keydown: moveFocus } }, drawn),
    caption,
    h('table.grid.mono', listed.map(describeBox)),
  );
}
