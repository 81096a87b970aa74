import { UsageError } from '../../base/errors.ts';
import { STDOUT, writeText } from '../../node/stdio.ts';
import { formatColumns } from '../columns.ts';
import { EXIT, type ExitStatus, reportFailure } from '../messages.ts';
import { diff, errata } from '../spec/compare.ts';
import { exportSpec } from '../spec/export.ts';
import { install, list } from '../spec/install.ts';
import { show } from '../spec/show.ts';

export const ACTIONS: Readonly<Record<string, readonly [typeof show, string]>> = {
  install: [install, "Keep AMD's XML files for later commands; with no argument, download them"],
  list: [list, 'List the installed specifications'],
  show: [show, 'Print instructions, encodings, operand types, data formats and groups'],
  export: [exportSpec, "Write our description of a target in AMD's schema"],
  diff: [diff, 'Compare two architectures or two releases'],
  errata: [errata, "List where AMD's XML and our description disagree"],
};

function help(): string {
  const rows = Object.entries(ACTIONS).map(([name, [, about]]) => [name, about]);
  return `Usage: gfxisa spec ACTION [options]

Works with AMD's machine-readable specifications, and with our own descriptions in their shape.

Actions:
${formatColumns(rows, '  ')}
Examples:
  gfxisa spec show gfx942 v_fma_f32
  gfxisa spec diff gfx942 gfx950
  gfxisa spec export gfx803 -o gfx803.xml
  gfxisa spec install --help
`;
}

export async function run([action, ...args]: readonly string[]): Promise<ExitStatus> {
  if (Object.hasOwn(ACTIONS, action)) return ACTIONS[action][0](args);
  if (action === '--help' || action === '-h') {
    writeText(STDOUT, help());
    return EXIT.fine;
  }
  const problem = action === undefined ? 'an action is needed' : `'${action}' is not supported`;
  return reportFailure(new UsageError(`${problem}; the actions are ${Object.keys(ACTIONS).join(', ')}`), 'gfxisa spec');
}
