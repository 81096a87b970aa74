import { fstatSync } from 'node:fs';
import { isTerminal, STDERR, STDOUT, writeText } from '../node/stdio.ts';

const QUIET_MILLISECONDS = 500;
const REDRAW_MILLISECONDS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** One line that shows where a long run is. It stays away from a terminal that results or a pager may be using. */
export class Progress {
  #due = Date.now() + QUIET_MILLISECONDS;
  #isShown = false;

  show(text: string): void {
    if (Date.now() < this.#due) return;
    this.#due = Date.now() + REDRAW_MILLISECONDS;
    this.#isShown ||= isTerminal(STDERR) && !isTerminal(STDOUT) && !fstatSync(STDOUT).isFIFO();
    if (this.#isShown) writeText(STDERR, `${CLEAR_LINE}${text}`);
  }

  clear(): void {
    if (this.#isShown) writeText(STDERR, CLEAR_LINE);
  }
}
