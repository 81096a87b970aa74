// The examples and links in the README and the manual.
import { readdirSync, readFileSync } from 'node:fs';
import { marked, type Token, type Tokens } from 'marked';

export const PAGES = [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export type Example =
  /** With `output`, that is compared; without, the command must succeed. */
  { kind: 'command'; text: string; output?: string } | { kind: 'script' | 'edit'; text: string };

/** An indented block has no language, and holds commands if it starts with one. */
const COMMAND = /^(gfxisa|printf|echo|node|npm|npx) /;

export function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(
    marked.lexer(readFileSync(page, 'utf8')),
    (token) => void (token.type === 'space' || tokens.push(token)),
  );
  return tokens;
}

export function examplesOf(page: string): Example[] {
  return tokensOf(page).flatMap((token, index, tokens): Example[] => {
    if (token.type !== 'code') return [];
    const { lang, text } = token as Tokens.Code;
    if (lang === 'ts' || lang === 'js') return [{ kind: 'script', text }];
    if (lang === 'diff') return [{ kind: 'edit', text }];
    if (lang === 'console' || text.startsWith('$ ')) {
      return text
        .split(/^\$ /m)
        .slice(1)
        .map((part) => {
          const [command, ...output] = part.trimEnd().split('\n');
          return { kind: 'command', text: command, ...(output.length > 0 && { output: output.join('\n') }) };
        });
    }
    if (lang !== 'sh' && (lang || !COMMAND.test(text))) return [];
    // A block of text right after the commands is what the last one prints.
    const next = tokens[index + 1] as Tokens.Code | undefined;
    const commands = text.split('\n').filter(Boolean);
    return commands.map((command, at) => ({
      kind: 'command',
      text: command,
      ...(next?.lang === 'text' && at === commands.length - 1 && { output: next.text }),
    }));
  });
}

/** A pattern for shown text, in which `…` stands for anything, and blanks for any run of them. */
export function shownPattern(shown: string): RegExp {
  const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+');
  return new RegExp(
    `^\\s*${shown
      .trim()
      .split(/\s*…\s*/)
      .map(literal)
      .join('[^]*')}\\s*$`,
  );
}
