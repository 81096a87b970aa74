// Turns the playground's text, assembly or words, into instructions and complaints.

import { MAX_PLAYGROUND_ROWS } from '../../src/base/limits.ts';
import { SHF_EXECINSTR } from '../../src/elf/constants.ts';
import { readListing } from '../../src/spec/listing.ts';
import { decodeInstructions } from '../../src/syntax/instruction.ts';
import { type Complaint, complaintsIn, viewOfText } from './editing.ts';
import { type Inspection, inspectAt, type MachineChoice, machineOf } from './inspect.ts';

export interface CodeRow {
  /** The number of its section, and its offset in that. */
  readonly section: number;
  readonly offset: number;
  readonly words: readonly string[];
  readonly text: string;
  readonly problem: string | null;
  /** The offset that it branches to. */
  readonly goal: number | null;
  /** The line of assembly that it comes from, from 1. */
  line?: number;
}

export interface Outcome {
  readonly rows: readonly CodeRow[];
  /** The bytes of code, also beyond the last row. */
  readonly size: number;
  readonly complaints: readonly Complaint[];
  /** The one that was asked for, unless the source has its own. */
  readonly machine: MachineChoice;
  readonly namesTarget: boolean;
}

const NO_CODE: Uint8Array = new Uint8Array(0);

let latest: { readonly machine: MachineChoice; readonly sections: readonly Uint8Array[] } | undefined;

function decode(machine: MachineChoice, sections: readonly Uint8Array[]): Pick<Outcome, 'rows' | 'size' | 'machine'> {
  latest = { machine, sections };
  const rows: CodeRow[] = [];
  for (const [section, code] of sections.entries()) {
    for (const { offset, words, text, problem, flow } of decodeInstructions(machineOf(machine), code)) {
      if (rows.length === MAX_PLAYGROUND_ROWS) break;
      rows.push({ section, offset, words, text, problem, goal: flow.target });
    }
  }
  return { rows, size: sections.reduce((sum, { length }) => sum + length, 0), machine };
}

export function decodeText(choice: MachineChoice, text: string): Outcome {
  const complaints: Complaint[] = [];
  let code = NO_CODE;
  try {
    code = readListing(text, [machineOf(choice)], (from, message) => {
      complaints.push({ from, to: from + text.slice(from).search(/(?!^)[\s,]|$/), severity: 'error', message });
      throw complaints;
    }).code;
  } catch (error) {
    if (error !== complaints) throw error;
  }
  if (code.length % 4 !== 0) {
    const end = text.trimEnd().length;
    const message = `instructions are whole words of 4 bytes, and these are ${code.length}`;
    complaints.push({ from: end - 1, to: end, severity: 'error', message });
  }
  return { ...decode(choice, [code]), complaints, namesTarget: false };
}

export function assembleText(choice: MachineChoice, text: string): Outcome {
  const view = viewOfText(choice, text);
  if (view.file.isListing) return decodeText(choice, text);
  const { assembly, choice: made } = view.project;
  const sections = assembly?.result.program.sections.map(({ flags, bytes }) =>
    flags & SHF_EXECINSTR ? bytes : NO_CODE,
  );
  const machine = assembly?.machine ?? machineOf(choice);
  const decoded = decode({ target: machine.processor.name, wave64: machine.wave64 }, sections ?? []);
  const lines = new Map(
    assembly?.result.map.map(({ section, offset, mainLine }) => [`${section} ${offset}`, mainLine]),
  );
  for (const row of decoded.rows) row.line = lines.get(`${row.section} ${row.offset}`);
  return { ...decoded, complaints: complaintsIn(view), namesTarget: made.named !== undefined };
}

export function inspectInPlayground({ section, offset }: CodeRow): Inspection | undefined {
  return latest && inspectAt(machineOf(latest.machine), latest.sections[section], offset);
}
