// Missing waits, hazards and resource faults, in source or in an opened file.
import { checkAssembly, lineReader } from '../analysis/check/check-assembly.ts';
import { checkObject } from '../analysis/check/check-object.ts';
import type { Finding, WaitCover } from '../analysis/check/finding.ts';
import { utf8Bytes } from '../base/output.ts';
import { selectorFor } from '../object/select-names.ts';
import { type AssembleOptions, AssemblyError, tryAssemble } from './assemble.ts';
import { type Bytes, toBytes } from './bytes.ts';
import { type GpuCodeObject, type GpuFile, partsOfAll } from './file.ts';

export type { Finding, Place, Rule, Severity, WaitCover } from '../analysis/check/finding.ts';

/** Those of `assemble` apply to source. */
export interface CheckOptions extends Omit<AssembleOptions, 'format' | 'map'> {
  /** Only these kernels or functions: a name, part of one, or a name with `*`. */
  readonly kernel?: string | undefined;
}

/** Assembly source, a file from `open`, or one of its code objects. */
export type Checkable = string | GpuFile | GpuCodeObject;

/** The findings, in program order. Throws an `AssemblyError` for source that does not assemble. */
export function check(input: Checkable, options: CheckOptions = {}): Finding[] {
  return analyse(input, options, undefined);
}

/** Each wait that is the first to cover some memory operations, with those operations. */
export function waitCovers(input: Checkable, options: CheckOptions = {}): WaitCover[] {
  const covers: WaitCover[] = [];
  analyse(input, options, covers);
  return covers;
}

function analyse(input: Checkable, options: CheckOptions, covers: WaitCover[] | undefined): Finding[] {
  const { kernel, wave64, halves, name = '<input>' } = options;
  const shared = { select: kernel === undefined ? undefined : selectorFor(kernel), covers };
  if (typeof input !== 'string') {
    return partsOfAll(input).flatMap(({ entry, mode }) =>
      [...checkObject(entry.open(), { ...mode, ...shared, index: entry.index })].flat(),
    );
  }
  const files = new Map<string, string | Bytes | undefined>([[name, input]]);
  const include = (file: string, from: string): string | Bytes | undefined =>
    files.set(file, options.include?.(file, from)).get(file);
  const assembly = tryAssemble(input, { ...options, name, include, format: 'relocatable', map: true });
  if (assembly.failed) throw new AssemblyError(assembly.diagnostics);
  const lineOf = lineReader((file) => {
    const contents = files.get(file) ?? '';
    return typeof contents === 'string' ? utf8Bytes(contents) : toBytes(contents);
  });
  return checkAssembly(assembly, lineOf, { ...shared, wave64, halves });
}
