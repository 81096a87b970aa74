import { styleText } from 'node:util';
import type { Sink } from '../base/output.ts';
import { descriptorSink, isTerminal, STDOUT } from '../node/stdio.ts';

type Style = Parameters<typeof styleText>[0];

/** Each kind of token, tried in this order. */
const TOKENS: readonly (readonly [RegExp, Style])[] = [
  [/(?:\/\/|;).*/, 'gray'],
  [/^\S.*:$/, ['bold', 'yellow']],
  [/(?<=^\t|:: )[a-z]\w+/, 'bold'],
  [/\.L[\da-f]+/, 'yellow'],
  [/\b[va](?:\d+(?:\.[lh])?|\[[\d:]+\])/, 'green'],
  [/\b(?:(?:s|ttmp)(?:\d+|\[[\d:]+\])|(?:vcc|exec)(?:_lo|_hi)?\b|m0\b)/, 'cyan'],
  [/-?\b(?:0x[\da-f]+|\d+(?:\.\d+)?)\b/, 'magenta'],
];

export function wantsColour(): boolean {
  return !process.env.NO_COLOR && process.env.TERM !== 'dumb' && isTerminal(STDOUT);
}

/** Colours the lines of a listing on their way to standard output. A terminal is far slower than this. */
export function colouringSink(): Sink {
  const pattern = new RegExp(TOKENS.map(([token]) => `(${token.source})`).join('|'), 'gm');
  const paint = (token: string, ...groups: unknown[]): string =>
    styleText(TOKENS[groups.findIndex((group) => group !== undefined)][1], token, { validateStream: false });
  const decoder = new TextDecoder();
  const sink = descriptorSink(STDOUT);
  let unfinishedLine = '';
  return (bytes) => {
    const text = unfinishedLine + decoder.decode(bytes, { stream: true });
    const end = text.lastIndexOf('\n') + 1;
    unfinishedLine = text.slice(end);
    sink(Buffer.from(text.slice(0, end).replace(pattern, paint)));
  };
}
