// Source text to show beside a listing. A page cannot open the paths that debug data names, so the user gives the files.

import { MAX_SHOWN_TEXT_BYTES } from '../../../src/base/limits.ts';
import { terminalSafe } from '../../../src/base/safe-text.ts';
import type { SourceLines } from '../../worker/analysis.ts';
import { type Child, h } from '../dom.ts';

/** By the last part of their paths. */
const texts = new Map<string, readonly string[]>();

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export async function addSourceFile(file: File): Promise<void> {
  texts.set(file.name, (await file.slice(0, MAX_SHOWN_TEXT_BYTES).text()).split(/\r\n?|\n/));
}

/** Nothing for an instruction that comes from no line. */
export function describeSource({ paths, files, lines }: SourceLines, index: number): Child {
  const [path, line] = [paths[files[index]], lines[index]];
  if (!line) return undefined;
  const name = baseName(path);
  const text = texts.get(name)?.[line - 1]?.trim();
  const place = h('span.place', { title: terminalSafe(`${path}:${line}`) }, terminalSafe(`${name}:${line}`));
  return [place, text && terminalSafe(text.replaceAll('\t', ' '))];
}
