// A kernel's occupancy, and what it would be for another launch.
import type { KernelRow, Launch } from '../../../src/analysis/kernels/rows.ts';
import type { FunctionRow } from '../../worker/files.ts';
import { notice, section } from '../controls.ts';
import { fill, h } from '../dom.ts';
import { Jobs } from '../engine.ts';
import { countOf } from '../format.ts';
import { LIMITERS, occupancyMeter } from './columns.ts';

function verdictOn({ occupancy, limitedBy, toGainWave, mismatched }: KernelRow): string {
  if (limitedBy === 'hardware') return 'Every wave slot is taken.';
  if (limitedBy === 'workgroupSize') return 'Limited by the size of its workgroups.';
  const { vgprs, sgprs, lds } = toGainWave ?? {};
  const allocated = (name: 'vgprs' | 'sgprs'): string => (mismatched.includes(name) ? 'allocated ' : '');
  const savings = [
    lds && `${countOf(lds, 'byte')} of LDS`,
    vgprs && countOf(vgprs, `${allocated('vgprs')}VGPR`),
    sgprs && countOf(sgprs, `${allocated('sgprs')}SGPR`),
  ].filter(Boolean);
  const limit = `${occupancy === 0 ? 'No workgroup fits. ' : ''}Limited by ${LIMITERS[limitedBy]}.`;
  return savings.length > 0 ? `${limit} Saving ${savings.join(' and ')} gains a wave.` : limit;
}

export class OccupancySection {
  readonly element: HTMLElement;
  readonly #result = h('div.section', { role: 'status' });
  readonly #inputs: Readonly<Record<keyof Launch, HTMLInputElement>> = {
    workgroupSize: h('input', { type: 'number', min: 1 }),
    dynamicLds: h('input', { type: 'number', min: 0, max: 2 ** 31, placeholder: 'none' }),
  };
  readonly #jobs = new Jobs((message) => fill(this.#result, notice('error', message)));
  #row: FunctionRow | undefined;

  constructor() {
    const { workgroupSize, dynamicLds } = this.#inputs;
    const fields = [h('label', 'Workgroup size', workgroupSize), h('label', 'Dynamic LDS', dynamicLds)];
    this.element = section(
      'Occupancy',
      this.#result,
      h('div.launch', { on: { input: () => this.#relaunch() } }, fields),
    );
  }

  show(row: FunctionRow | undefined): void {
    const { workgroupSize, dynamicLds } = this.#inputs;
    this.#jobs.cancel();
    this.#row = row;
    this.element.hidden = !row?.kernel;
    if (!row?.kernel) return;
    workgroupSize.value = dynamicLds.value = '';
    workgroupSize.max = String(row.kernel.maxWorkgroupSize);
    workgroupSize.placeholder = String(row.kernel.workgroupSize ?? 'best');
    this.#draw(row.kernel);
  }

  #relaunch(): void {
    const inputs = Object.entries(this.#inputs);
    const { object, index } = this.#row as FunctionRow;
    this.#jobs.start(async (job) => {
      for (const [, { validationMessage }] of inputs) if (validationMessage) throw new Error(validationMessage);
      const given = inputs.filter(([, { value }]) => value !== '').map(([name, { value }]) => [name, Number(value)]);
      this.#draw(await job.ask('relaunch', { object, index }, Object.fromEntries(given)));
    });
  }

  #draw(kernel: KernelRow): void {
    const figure = h(
      'div.big-figure',
      h('b', kernel.occupancy),
      h('span.dim', `of ${kernel.maxOccupancy} waves for each SIMD`),
    );
    fill(this.#result, figure, occupancyMeter(kernel), h('p', verdictOn(kernel)));
  }
}
