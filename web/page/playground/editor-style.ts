// How the editor looks. Its colours are the page's, which reach into its shadow root.
import { type Extension, RangeSetBuilder } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { kindOfToken, type TokenKind, tokenPattern } from '../../../src/syntax/highlight.ts';

const TOKENS = tokenPattern();

const TOKEN_STYLES: Readonly<Record<TokenKind, Record<string, string>>> = {
  comment: { color: 'var(--faint)' },
  title: { color: 'var(--label)' },
  mnemonic: { fontWeight: '600' },
  label: { color: 'var(--label)' },
  directive: { color: 'var(--accent)' },
  vector: { color: 'var(--vector)' },
  scalar: { color: 'var(--scalar)' },
  number: { color: 'var(--number)' },
};

export const colouring: Extension = EditorView.decorations.of(({ state, visibleRanges }) => {
  const builder = new RangeSetBuilder<Decoration>();
  for (const { from, to } of visibleRanges) {
    for (const { 0: token, index, groups } of state.sliceDoc(from, to).matchAll(TOKENS)) {
      builder.add(from + index, from + index + token.length, Decoration.mark({ class: kindOfToken(groups) }));
    }
  }
  return builder.finish();
});

const wavy = (colour: string): Record<string, string> => ({
  backgroundImage: 'none',
  textDecoration: `underline wavy ${colour}`,
  textUnderlineOffset: '3px',
  textDecorationSkipInk: 'none',
});

export const theme: Extension = EditorView.theme({
  ...Object.fromEntries(Object.entries(TOKEN_STYLES).map(([kind, style]) => [`.${kind}`, style])),
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: 'var(--mono)', lineHeight: '20px', scrollbarWidth: 'thin' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-gutters': { border: 'none', background: 'var(--page)', color: 'var(--faint)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '40px', paddingRight: '10px' },
  '.cm-activeLine': { background: 'var(--hover)' },
  '.cm-placeholder': { color: 'var(--faint)' },
  '.cm-lintRange-error': wavy('var(--error)'),
  '.cm-lintRange-warning': wavy('var(--warning)'),
  '.cm-tooltip': {
    maxWidth: '520px',
    border: '1px solid var(--strong-border)',
    borderRadius: '6px',
    background: 'var(--raised)',
    boxShadow: '0 4px 14px #0003',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    maxWidth: '420px',
    maxHeight: '220px',
    padding: '3px',
    font: 'var(--mono)',
    scrollbarWidth: 'thin',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 6px', borderRadius: '4px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--selected)', color: 'inherit' },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: '700', textDecoration: 'none' },
  '.cm-completionDetail': { marginLeft: '12px', color: 'var(--dim)', font: '12px var(--sans)' },
  '.cm-diagnostic': { padding: '6px 10px' },
});
