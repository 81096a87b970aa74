import { svg } from './dom.ts';

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  open: 'M8 10V2.5M5 5l3-3 3 3M2.5 10v2.5a1 1 0 0 0 1 1h9a1 1 0 0 0 1-1V10',
  theme: 'M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5 5 0 0 0 7 7z',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.5 10.5l3 3',
  link: 'M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1',
  error: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M6 6l4 4M10 6l-4 4',
  warning: 'M8 2.5l6 10.5H2zM8 6.5v3M8 11.2v.1',
  fine: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M5.5 8.2l1.8 1.8 3.2-3.8',
  pointer: 'M4 2.5l8.5 5-3.8 1.2-1.7 4z',
  code: 'M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5',
  book: 'M8 4C6.5 3 4 3 2 3v9.5c2 0 4.5 0 6 1 1.5-1 4-1 6-1V3c-2 0-4.5 0-6 1v9.5',
  diff: 'M8 2.5v7M4.5 6h7M4.5 13h7',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
} as const;

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  return svg(`svg.icon.icon-${name}`, { viewBox: '0 0 16 16', 'aria-hidden': true }, svg('path', { d: PATHS[name] }));
}
