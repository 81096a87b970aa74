import { existsSync, readFileSync } from 'node:fs';
import type { Launch } from '../../analysis/kernels/rows.ts';
import { tritonLaunch } from '../../analysis/kernels/triton.ts';
import { readText } from '../../base/bytes.ts';
import { InputError, UsageError } from '../../base/errors.ts';
import { MAX_WORKGROUP_SIZE } from '../../model/occupancy.ts';
import type { Kernel } from '../../object/functions.ts';
import type { Options } from '../flags.ts';

export const LAUNCH_FLAGS = {
  'dynamic-lds': { value: 'BYTES', help: 'The LDS that the launch adds to each workgroup: 4096, 16K' },
  'workgroup-size': { value: 'THREADS', help: 'The size of the workgroups: 256, 16x16' },
} as const;

const TRITON_EXTENSION = /\.(hsaco|amdgcn)$/i;

/** The value of a flag that takes a whole number. */
export function readCount(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^(\d{1,15}|0x[\da-f]{1,12})$/i.test(text)) return Number(text);
  throw new UsageError(`--${flag} takes a whole number, not '${text}'`);
}

function readFlags({ 'dynamic-lds': bytes, 'workgroup-size': sides }: Options<typeof LAUNCH_FLAGS>): Launch {
  const kilobytes = /^(\d{1,9})k(i?b)?$/i.exec(bytes ?? '')?.[1];
  const workgroupSize = sides
    ?.split(/(?<!^0)[x,]/i)
    .reduce((threads, side) => threads * (readCount('workgroup-size', side.trim()) as number), 1);
  if (workgroupSize === 0 || (workgroupSize ?? 0) > MAX_WORKGROUP_SIZE) {
    throw new UsageError(`a workgroup has from 1 to ${MAX_WORKGROUP_SIZE} threads, not ${workgroupSize}`);
  }
  return { dynamicLds: kilobytes ? 1024 * Number(kilobytes) : readCount('dynamic-lds', bytes), workgroupSize };
}

function readTritonFile(codePath: string): unknown {
  const path = codePath.replace(TRITON_EXTENSION, '.json');
  if (path === codePath || !existsSync(path)) return undefined;
  const text = readText(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${path}: this file should hold the launch values, and is not valid JSON`);
  }
}

/** The launch values for the kernels of a file: those of the flags, or else of Triton's JSON beside it. */
export function launchesFor(path: string, options: Options<typeof LAUNCH_FLAGS>): (kernel: Kernel) => Launch {
  const given = readFlags(options);
  const document = readTritonFile(path);
  if (document === undefined) return () => given;
  return (kernel) => {
    const { dynamicLds, workgroupSize } = tritonLaunch(document, kernel);
    return { dynamicLds: given.dynamicLds ?? dynamicLds, workgroupSize: given.workgroupSize ?? workgroupSize };
  };
}
