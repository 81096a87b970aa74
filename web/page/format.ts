import { hexDigits } from '../../src/base/hex.ts';

const NUMBERS = new Intl.NumberFormat('en');

export function formatNumber(value: number): string {
  return NUMBERS.format(value);
}

export function formatChange(change: number): string {
  return `${change < 0 ? '−' : '+'}${formatNumber(Math.abs(change))}`;
}

export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 3);
  return power === 0 ? `${bytes} B` : `${(bytes / 1000 ** power).toFixed(1)} ${' kMG'[power]}B`;
}

/** As in the labels of a listing. */
export function formatAddress(address: number): string {
  return hexDigits(address, 4);
}
