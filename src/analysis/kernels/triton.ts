import { InputError } from '../../base/errors.ts';
import type { Kernel } from '../../object/functions.ts';
import { isMap, type MetadataMap } from '../../object/metadata.ts';
import { asCount } from './declared.ts';
import type { Launch } from './rows.ts';

function countIn(document: MetadataMap, key: string): number | undefined {
  const value = document[key] ?? undefined;
  const count = asCount(value);
  if (count === value) return count;
  throw new InputError(`"${key}" in Triton's JSON must be a whole number, not ${JSON.stringify(value).slice(0, 40)}`);
}

/** The launch values in the JSON that Triton writes beside a kernel. Empty if it is about something else. */
export function tritonLaunch(document: unknown, kernel: Pick<Kernel, 'name' | 'waveSize'>): Launch {
  if (!isMap(document) || (document.name ?? kernel.name) !== kernel.name) return {};
  const waves = countIn(document, 'num_warps');
  return { dynamicLds: countIn(document, 'shared'), workgroupSize: waves ? waves * kernel.waveSize : undefined };
}
