// What a function costs, and what a kernel takes.

import type { KernelDetails } from '../../../src/analysis/kernels/details.ts';
import type { InstructionMix } from '../../../src/analysis/kernels/mix.ts';
import type { KernelRow } from '../../../src/analysis/kernels/rows.ts';
import { hex } from '../../../src/base/hex.ts';
import { terminalSafe } from '../../../src/base/safe-text.ts';
import type { FunctionRow } from '../../worker/files.ts';
import { facts, notice, section } from '../controls.ts';
import { type Child, h } from '../dom.ts';
import { countOf, formatAddress, formatNumber } from '../format.ts';
import type { CodeModel } from './code-model.ts';

/** Of more loops or arguments than this, the rest are only counted. */
const MOST_ROWS = 100;

type Fact = readonly [string, Child] | false;

const aside = (text: string | false): Child => text && h('span.dim', ` · ${text}`);

function resourceFacts(kernel: KernelRow): Fact[] {
  const { vgprs, agprs, sgprs, lds, scratch, vgprSpills, sgprSpills, workgroupSize, maxWorkgroupSize } = kernel;
  const threads = `${workgroupSize ? '' : 'up to '}${countOf(workgroupSize ?? maxWorkgroupSize, 'thread')}`;
  return [
    ['VGPRs', [vgprs, aside(`${kernel.allocatedVgprs} allocated`)]],
    agprs > 0 && ['AGPRs', agprs],
    sgprs !== null && ['SGPRs', [sgprs, aside(kernel.allocatedSgprs !== null && `${kernel.allocatedSgprs} allocated`)]],
    ['LDS', countOf(lds, 'byte')],
    ['Scratch', [countOf(scratch, 'byte'), aside(kernel.dynamicStack && 'dynamic stack')]],
    vgprSpills + sgprSpills > 0 && ['Spills', `${countOf(vgprSpills, 'VGPR')}, ${countOf(sgprSpills, 'SGPR')}`],
    ['Workgroup', [threads, aside(`wave${kernel.wavefrontSize}`)]],
  ];
}

function shortTable<Item>(items: readonly Item[], cells: (item: Item) => Child): Child {
  const table = h(
    'table.grid',
    items.slice(0, MOST_ROWS).map((item) => h('tr', cells(item))),
  );
  return [table, items.length > MOST_ROWS && h('p.hint', `And ${formatNumber(items.length - MOST_ROWS)} more.`)];
}

function drawMix({ units, loops }: InstructionMix, linkTo: (address: number) => Child): Child {
  const most = Math.max(...Object.values(units));
  const bars = Object.entries(units).map(([unit, count]) => [
    h('span.dim', unit),
    h('span.share', { css: { '--share': count / most } }),
    h('span.right', formatNumber(count)),
  ]);
  const loopTable = shortTable(loops, ({ address, depth, units }) => [
    h('th', { css: { 'padding-left': `${Math.min(depth - 1, 6) * 10}px` } }, linkTo(address)),
    h(
      'td.wide.hint',
      Object.entries(units)
        .map(([unit, count]) => `${count}\u00a0${unit}`)
        .join(', '),
    ),
  ]);
  return [section('Instructions by unit', h('div.mix', bars)), loops.length > 0 && section('Loops', loopTable)];
}

function drawDetails({ arguments: all, descriptor }: KernelDetails): Child {
  const argumentTable = shortTable(all, ({ offset, size, kind, type, name }) => [
    h('td.dim.mono', hex(offset)),
    h('td.dim.right', countOf(size, 'byte')),
    h('td.wide.mono', terminalSafe([type ?? kind, name].filter(Boolean).join(' '))),
  ]);
  const fields = shortTable(Object.entries(descriptor), ([name, value]) => [
    h('td.wide.mono', name),
    h('td.right.mono', value),
  ]);
  return [
    all.length > 0 && h('details.section', h('summary', 'Arguments'), argumentTable),
    h('details.section', h('summary', 'Descriptor'), fields),
  ];
}

/** `go` selects an instruction. */
export function drawSummary(
  { name, demangled, codeSize, kernel }: FunctionRow,
  model: CodeModel | undefined,
  go: (index: number) => void,
): Child {
  const analysis = model?.analysis;
  const linkTo = (address: number): HTMLElement =>
    h(
      'button.link.mono.place-link',
      { type: 'button', on: { click: () => model && go(model.indexAt(address)) } },
      formatAddress(address),
    );
  const { peak = 0, peakIndex = 0 } = analysis?.pressure ?? {};
  const resources = facts([
    ...(kernel ? resourceFacts(kernel) : []),
    ['Code', [countOf(codeSize, 'byte'), model && aside(countOf(model.instructions, 'instruction'))]],
    model && peak > 0 && ['Peak', [countOf(peak, 'live vector register'), ' at ', linkTo(model.addressOf(peakIndex))]],
  ]);
  const names = [...new Set([demangled, name])].map((each) => h('p.full-name.mono', terminalSafe(each)));
  return [
    section('Resources', resources),
    analysis?.sourceProblem && notice('warning', `There are no source lines. ${analysis.sourceProblem}`),
    analysis && drawMix(analysis.mix, linkTo),
    section('Name', names),
    analysis?.details && drawDetails(analysis.details),
  ];
}
