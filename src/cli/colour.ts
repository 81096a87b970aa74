import { styleText } from 'node:util';
import type { Sink } from '../base/output.ts';
import { descriptorSink, isTerminal, STDOUT } from '../node/stdio.ts';
import { kindOfToken, type TokenKind, tokenPattern } from '../syntax/highlight.ts';

type Style = Parameters<typeof styleText>[0];

const STYLES: Readonly<Record<TokenKind, Style>> = {
  comment: 'gray',
  title: ['bold', 'yellow'],
  mnemonic: 'bold',
  label: 'yellow',
  directive: 'blue',
  vector: 'green',
  scalar: 'cyan',
  number: 'magenta',
};

export function wantsColour(): boolean {
  return !process.env.NO_COLOR && process.env.TERM !== 'dumb' && isTerminal(STDOUT);
}

/** Colours the lines of a listing on their way to standard output. A terminal is far slower than this. */
export function colouringSink(): Sink {
  const pattern = tokenPattern();
  const paint = (token: string, ...rest: RegExpMatchArray['groups'][]): string =>
    styleText(STYLES[kindOfToken(rest.at(-1))], token, { validateStream: false });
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
