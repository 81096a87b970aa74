// What a kernel costs.
import type { KernelRow } from '../../../src/analysis/kernels/rows.ts';
import { terminalSafe } from '../../../src/base/safe-text.ts';
import type { FunctionRow } from '../../worker/files.ts';
import { facts, notice, section } from '../controls.ts';
import { type Child, h } from '../dom.ts';
import { countOf, formatNumber } from '../format.ts';
import type { CodeModel } from './code-model.ts';
import { LIMITERS, occupancyMeter } from './columns.ts';

const ASSUMPTIONS = { dynamicLds: 'no dynamic LDS', workgroupSize: 'the best workgroup size' } as const;

function drawOccupancy(kernel: KernelRow): HTMLElement {
  const { occupancy, maxOccupancy, limitedBy, toGainWave, assumed } = kernel;
  const { vgprs, sgprs, lds } = toGainWave ?? {};
  const savings = [
    vgprs && countOf(vgprs, 'VGPR'),
    sgprs && countOf(sgprs, 'SGPR'),
    lds && `${countOf(lds, 'byte')} of LDS`,
  ];
  const limit = limitedBy === 'workgroupSize' ? 'the size of its workgroups' : LIMITERS[limitedBy];
  return section(
    'Occupancy',
    h('div.big-figure', h('b', occupancy), h('span.dim', `of ${maxOccupancy} waves for each SIMD`)),
    occupancyMeter(kernel),
    h(
      'p',
      limitedBy === 'hardware' ? 'Every wave slot is taken.' : `Limited by ${limit}.`,
      toGainWave && ` Saving ${savings.filter(Boolean).join(' and ')} gains a wave.`,
    ),
    assumed.length > 0 && h('p.hint', `Assumes ${assumed.map((name) => ASSUMPTIONS[name]).join(' and ')}.`),
  );
}

function drawResources(kernel: KernelRow, peak: number | undefined): HTMLElement {
  const { vgprs, agprs, sgprs, allocatedVgprs, lds, scratch, dynamicStack, vgprSpills, sgprSpills, workgroupSize } =
    kernel;
  const aside = (...texts: (string | false)[]): Child =>
    h(
      'span.dim',
      texts.map((text) => text && ` · ${text}`),
    );
  return section(
    'Resources',
    facts([
      ['VGPRs', [vgprs, aside(`${allocatedVgprs} allocated`, peak !== undefined && `at most ${peak} live`)]],
      agprs > 0 && ['AGPRs', agprs],
      sgprs !== null && ['SGPRs', sgprs],
      ['LDS', countOf(lds, 'byte')],
      ['Scratch', [countOf(scratch, 'byte'), aside(dynamicStack && 'dynamic stack')]],
      vgprSpills + sgprSpills > 0 && ['Spills', `${countOf(vgprSpills, 'VGPR')}, ${countOf(sgprSpills, 'SGPR')}`],
      [
        'Workgroup',
        [
          workgroupSize ?? `up to ${formatNumber(kernel.maxWorkgroupSize)}`,
          ' threads',
          aside(`wave${kernel.wavefrontSize}`),
        ],
      ],
    ]),
  );
}

function drawMix(mix: Readonly<Record<string, number>>): HTMLElement {
  const counts = Object.entries(mix).sort((a, b) => b[1] - a[1]);
  const rows = counts.map(([unit, count]) => [
    h('span.dim', unit),
    h('span.share', { css: { '--share': count / counts[0][1] } }),
    h('span.right', formatNumber(count)),
  ]);
  return section('Instructions by unit', h('div.mix', rows));
}

export function drawSummary({ name, demangled, codeSize, kernel }: FunctionRow, model: CodeModel | undefined): Child {
  const analysis = model?.analysis;
  return [
    kernel && [drawOccupancy(kernel), drawResources(kernel, analysis?.pressure.peak)],
    analysis?.sourceProblem && notice('warning', `There are no source lines. ${analysis.sourceProblem}`),
    analysis && drawMix(analysis.mix),
    section(
      kernel ? 'Kernel' : 'Function',
      facts([
        ['Name', h('span.mono', terminalSafe(demangled))],
        name !== demangled && ['Symbol', h('span.mono', terminalSafe(name))],
        [
          'Code',
          [countOf(codeSize, 'byte'), model && h('span.dim', ` · ${countOf(model.instructions, 'instruction')}`)],
        ],
      ]),
    ),
  ];
}
