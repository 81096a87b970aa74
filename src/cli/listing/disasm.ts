// What the plain `disasm` and the one with all its views share.
import { InputError } from '../../base/errors.ts';
import type { Output, Sink } from '../../base/output.ts';
import { terminalSafe } from '../../base/safe-text.ts';
import type { Mode } from '../../codec/machine.ts';
import { type Annotator, writeListing } from '../../disasm/listing.ts';
import { type Program, programsOf } from '../../disasm/routines.ts';
import { machinesOf } from '../../flow/machines.ts';
import type { CodeObject } from '../../object/code-object.ts';
import type { Entry } from '../../object/entry.ts';
import type { Selector } from '../../object/select-names.ts';
import { CODE_FLAGS } from '../code-flags.ts';
import { colouringSink, wantsColour } from '../colour.ts';
import { forEachCodeObject } from '../entries.ts';
import type { Options } from '../flags.ts';
import type { CodeInput } from '../open-code.ts';

const FLAGS = {
  ...CODE_FLAGS,
  kernel: { value: 'PATTERN', help: 'Only these kernels or functions: a name, part of one, or a name with *' },
  live: { help: 'Show the registers in use on each line, and mark the peak' },
  lines: { help: 'Show the source lines that the code came from' },
  cfg: { help: 'Print the blocks and branches as a graph for Graphviz' },
  raw: { help: 'The file is bare machine code; needs --mcpu' },
  source: { help: 'Print source that asm turns back into the same bytes' },
  json: { help: 'Print an array of instructions; with --cfg, of functions' },
} as const;

export type DisasmOptions = Options<typeof FLAGS>;

export const DISASM = {
  name: 'disasm',
  usage: 'FILE [options]',
  about: `Lists the GPU code in a code object, offload bundle, host binary or static library, with a label at every
branch target. Without --mcpu it lists the code for all targets in the file. --live, --lines and --cfg also take source.`,
  flags: FLAGS,
  examples: [
    'kernel.hsaco',
    'librocsparse.so --mcpu gfx908 --kernel csrmv',
    'kernel.hsaco --live --lines',
    'kernel.s --cfg | dot -Tsvg -o kernel.svg',
    'shader.bin --raw --mcpu gfx1100 --wave64 --json',
  ],
  sink: ({ json, source, cfg }: DisasmOptions): Sink | undefined =>
    !json && !source && !cfg && wantsColour() ? colouringSink() : undefined,
};

/** The chosen code of one object. */
export interface Listed {
  readonly entry: Entry;
  readonly object: CodeObject;
  readonly programs: readonly Program[];
  readonly title: string;
  readonly isFirst: boolean;
}

export function programsIn(object: CodeObject, mode: Mode, select?: Selector): Program[] {
  return [...programsOf(object, machinesOf(object, mode), select)];
}

export async function forEachListed(
  { source, mode }: CodeInput,
  options: DisasmOptions,
  chosenIn: (object: CodeObject, mode: Mode) => Program[],
  visit: (listed: Listed) => void | Promise<void>,
): Promise<void> {
  let isFirst = true;
  await forEachCodeObject(source, { mcpu: options.mcpu, decodes: true }, async (entry) => {
    const object = entry.open();
    const programs = chosenIn(object, mode);
    if (programs.length === 0 && options.kernel !== undefined) return;
    const { index, targetName, origin } = entry;
    const title = `${terminalSafe(source.name)}: code object ${index}${origin.member ? ` in ${origin.member}` : ''}, ${targetName}`;
    await visit({ entry, object, programs, title, isFirst });
    isFirst = false;
  });
  if (isFirst) throw new InputError(`${source.name}: no kernel or function matches '${options.kernel}'`);
}

export function writeListed(output: Output, listed: Listed, annotatorFor?: (program: Program) => Annotator): void {
  output.text(`${listed.isFirst ? '' : '\n'}// ${listed.title}\n`);
  for (const program of listed.programs) writeListing(output, program, annotatorFor?.(program));
}
