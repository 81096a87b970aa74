// What colours a listing, in a terminal and in the explorer.

/** Each kind of token, tried in this order. */
const TOKENS = {
  comment: /(?:\/\/|;).*|\/\*.{0,200}?\*\//,
  title: /^\S.*:$/,
  mnemonic: /(?<=^[ \t]*|\d[sa]\t|:: )[a-z]\w+/,
  label: /\.L\w+/,
  directive: /(?<=^[ \t]*)\.\w+/,
  vector: /\b[va](?:\d+\b(?:\.[lh])?|\[[\d:]+\])/,
  scalar: /\b(?:(?:s|ttmp)(?:\d+\b|\[[\d:]+\])|(?:vcc|exec)(?:_lo|_hi)?\b|m0\b)/,
  number: /-?\b(?:0x[\da-fA-F]+|\d+(?:\.\d+)?)\b/,
} as const;

export type TokenKind = keyof typeof TOKENS;

/** Finds the tokens in any number of lines. `kindOfToken` says what each match is. */
export function tokenPattern(): RegExp {
  const groups = Object.entries(TOKENS).map(([kind, { source }]) => `(?<${kind}>${source})`);
  return new RegExp(groups.join('|'), 'gm');
}

export function kindOfToken(groups: RegExpMatchArray['groups']): TokenKind {
  return (Object.keys(TOKENS) as TokenKind[]).find((kind) => groups?.[kind] !== undefined) as TokenKind;
}
