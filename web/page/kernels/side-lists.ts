// The panels that list places in a function: its findings, and the uses of a register.
import { highlight } from '../code.ts';
import { blankState } from '../controls.ts';
import { type Child, fill, h } from '../dom.ts';
import { countOf, formatAddress } from '../format.ts';
import { icon } from '../icons.ts';
import { VirtualList } from '../virtual-list.ts';
import type { CodeModel } from './code-model.ts';

function placeList(
  label: string,
  rowHeight: number,
  rows: readonly { index: number }[],
  render: (row: number) => HTMLElement,
  go: (index: number) => void,
): HTMLElement {
  const list = new VirtualList({ label, rowHeight, render, select: (row) => go(rows[row].index) });
  list.refresh(rows.length);
  return list.element;
}

function instructionAt(model: CodeModel, index: number): Child {
  const { text } = model.line(model.rowOf(index));
  return [
    h('span.faint', formatAddress(model.addressOf(index))),
    h('span.clipped', highlight(text, model.markedIn(index))),
  ];
}

export function showUses(
  panel: HTMLElement,
  model: CodeModel | undefined,
  register: string | undefined,
  go: (index: number) => void,
): void {
  if (!model || register === undefined) {
    fill(
      panel,
      blankState(
        'pointer',
        'No register',
        h('p', 'Click one in the listing, or among an instruction’s operands, to see where it is read and written.'),
      ),
    );
    return;
  }
  const uses = [...model.uses.values()];
  const render = (row: number): HTMLElement => {
    const { index, reads, writes } = uses[row];
    const access = h(
      'span.access',
      h('b.reads', { title: reads && 'read' }, reads && 'R'),
      h('b.writes', { title: writes && 'written' }, writes && 'W'),
    );
    return h('div.place-row.mono', access, instructionAt(model, index));
  };
  const [reads, writes] = [uses.filter(({ reads }) => reads), uses.filter(({ writes }) => writes)];
  const counts = `${countOf(reads.length, 'read')}, ${countOf(writes.length, 'write')}`;
  fill(
    panel,
    h('div.panel-title', h('b.mono', register), h('span.dim', counts)),
    placeList('Uses', 24, uses, render, go),
  );
}

export function showFindings(panel: HTMLElement, model: CodeModel | undefined, go: (index: number) => void): void {
  const findings = model?.analysis?.findings;
  if (!model || !findings?.length) {
    fill(
      panel,
      findings &&
        blankState('fine', 'No findings', h('p', 'No missing wait, hazard or resource fault was found in this code.')),
    );
    return;
  }
  const render = (row: number): HTMLElement => {
    const { index, severity, rule, message } = findings[row];
    const head = h(
      'div.place-row.mono',
      icon(severity),
      instructionAt(model, index),
      h('span.spacer'),
      h('span.chip', rule),
    );
    return h('div.finding', head, h('p', { title: message }, message));
  };
  fill(panel, placeList('Findings', 92, findings, render, go));
}
