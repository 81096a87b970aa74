import type { KernelRow } from './rows.ts';

export interface Budget {
  readonly minOccupancy?: number;
  readonly maxVgprs?: number;
  readonly noScratch?: boolean;
}

/** A phrase for each way in which a kernel breaks the budget. */
export function breachesOf(row: KernelRow, { minOccupancy = 0, maxVgprs = Infinity, noScratch }: Budget): string[] {
  const breaches: string[] = [];
  if (row.occupancy < minOccupancy) breaches.push(`occupancy ${row.occupancy} is below ${minOccupancy}`);
  if (row.vgprs > maxVgprs) breaches.push(`${row.vgprs} VGPRs are more than ${maxVgprs}`);
  if (noScratch && row.scratch > 0) breaches.push(`it uses ${row.scratch} bytes of scratch`);
  else if (noScratch && row.dynamicStack) breaches.push('it has a dynamic stack');
  return breaches;
}
