import { styleText } from 'node:util';
import { isTerminal, STDOUT } from '../node/stdio.ts';
import type { TextOptions } from '../reference/render-text.ts';
import { wantsColour } from './colour.ts';

/** Prose is hard to read in lines that are longer or much shorter than these. */
const [NARROWEST, WIDEST] = [40, 120];

/** How to lay out prose for standard output. */
export function terminalText(): TextOptions {
  if (!isTerminal(STDOUT)) return {};
  const width = Math.max(Math.min(process.stdout.columns || WIDEST, WIDEST), NARROWEST);
  return wantsColour() ? { width, emphasis: (text) => styleText('bold', text, { validateStream: false }) } : { width };
}
