import type { ExitStatus } from './messages.ts';

/** What a file in `commands/` exports. */
export interface CommandBundle {
  run(args: readonly string[]): Promise<ExitStatus>;
  /** Where its first word names an action: what runs each, and what it does. */
  readonly ACTIONS?: Readonly<Record<string, readonly [CommandBundle['run'], string]>>;
}

/** What each file in `commands/` does. */
export const COMMANDS: Readonly<Record<string, string>> = {
  disasm: 'List the code in a code object, bundle or host binary',
  decode: 'Show the fields and operands of instruction words',
  asm: 'Assemble a program to a code object',
  extract: 'Write out the code objects in a file',
  pack: 'Put rebuilt code objects back into a bundle or host binary',
  kernels: 'Show the resources and occupancy of each kernel',
  check: 'Find missing waits, hazards and resource faults',
  diff: 'Compare two builds, kernel by kernel',
  explain: 'Explain an instruction, operand, modifier, register or line',
  syntax: 'Print the syntax reference of a target',
  spec: "Install, show, export and compare AMD's XML specifications",
  targets: 'List the targets, with products and limits',
  lsp: 'Run the language server',
  view: 'Open the explorer in a browser',
  mc: 'Stand in for llvm-mc',
  objdump: 'Stand in for llvm-objdump',
  completion: 'Print a script that makes a shell complete commands, flags and targets',
};
