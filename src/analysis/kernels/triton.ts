import type { Kernel } from '../../object/functions.ts';
import { isMap } from '../../object/metadata.ts';
import { asCount } from './resources.ts';
import type { Launch } from './rows.ts';

/** The launch values in the JSON that Triton writes beside a kernel. Empty if it is about something else. */
export function tritonLaunch(document: unknown, kernel: Pick<Kernel, 'name' | 'waveSize'>): Launch {
  if (!isMap(document) || (document.name ?? kernel.name) !== kernel.name) return {};
  const waves = asCount(document.num_warps);
  return { dynamicLds: asCount(document.shared), workgroupSize: waves ? waves * kernel.waveSize : undefined };
}
