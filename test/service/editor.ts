import { readFileSync } from 'node:fs';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Workspace } from '../../src/service/workspace.ts';

export const MAIN = 'file:///work/main.s';
export const SAXPY = readFileSync('examples/saxpy.s', 'utf8');
export const EVERYWHERE = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };

/** Opens a text, in which `‸` marks the cursor. `disk` has the files of its folder. */
export function edit(marked, settings = { target: 'gfx942' }, disk = {}) {
  const workspace = new Workspace(settings, (uri) => {
    const text = disk[decodeURIComponent(uri).replace('file:///work/', '')];
    return text === undefined ? undefined : Buffer.from(text);
  });
  const text = marked.replace('‸', '');
  const document = TextDocument.create(MAIN, 'amdgpu', 1, text);
  workspace.set(MAIN, text);
  return {
    workspace,
    view: workspace.view(MAIN),
    position: document.positionAt(Math.max(0, marked.indexOf('‸'))),
    /** A range as its line, from 1, and its text. */
    show: ({ range }) => `${range.start.line + 1} ${document.getText(range)}`,
    apply: ({ changes }) => TextDocument.applyEdits(document, changes[MAIN]),
  };
}
