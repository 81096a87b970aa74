import type { Complaint } from '../../worker/editing.ts';
import { button } from '../controls.ts';
import { type Child, h } from '../dom.ts';
import { icon } from '../icons.ts';
import type { Editor } from './editor.ts';

/** The editor marks the rest too. */
const LISTED_COMPLAINTS = 50;

export function drawComplaints(editor: Editor, complaints: readonly Complaint[]): Child {
  return complaints.slice(0, LISTED_COMPLAINTS).map(({ from, severity, message, fixes = [] }) => {
    const on = { click: () => editor.moveTo(from, true) };
    const actions = h(
      'div.actions',
      fixes.map((fix) => button(fix.title, () => editor.apply(fix))),
    );
    return h(
      'div.complaint',
      icon(severity),
      h('button.link', { type: 'button', on }, `Line ${editor.lineAt(from)}`),
      h('div', message, actions),
    );
  });
}
