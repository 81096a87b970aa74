// Turns the playground's text, assembly or words, into instructions and complaints.
import { assembleProgram } from '../../src/asm/assemble-program.ts';
import type { Assembly } from '../../src/asm/types.ts';
import { utf8Bytes } from '../../src/base/output.ts';
import { SHF_EXECINSTR } from '../../src/elf/constants.ts';
import { readListing } from '../../src/spec/listing.ts';
import { decodeInstructions } from '../../src/syntax/instruction.ts';
import { MAX_PLAYGROUND_ROWS } from '../limits.ts';
import { type Inspection, inspectAt, type MachineChoice, machineOf } from './inspect.ts';

/** Positions count UTF-16 units from the start of the text. */
export interface Complaint {
  readonly from: number;
  readonly to: number;
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

export interface CodeRow {
  /** The number of its section, and its offset in that. */
  readonly section: number;
  readonly offset: number;
  readonly words: readonly string[];
  readonly text: string;
  readonly problem: string | null;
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

let latest: { readonly machine: MachineChoice; readonly sections: readonly Uint8Array[] } | undefined;

function decode(machine: MachineChoice, sections: readonly Uint8Array[]): Pick<Outcome, 'rows' | 'size' | 'machine'> {
  latest = { machine, sections };
  const rows: CodeRow[] = [];
  for (const [section, code] of sections.entries()) {
    for (const { offset, words, text, problem } of decodeInstructions(machineOf(machine), code)) {
      if (rows.length === MAX_PLAYGROUND_ROWS) break;
      rows.push({ section, offset, words, text, problem });
    }
  }
  return { rows, size: sections.reduce((sum, { length }) => sum + length, 0), machine };
}

export function decodeText(choice: MachineChoice, text: string): Outcome {
  const complaints: Complaint[] = [];
  let code: Uint8Array = new Uint8Array(0);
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

function complaintsIn({ diagnostics }: Assembly, text: string): Complaint[] {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return diagnostics.map((each) => {
    const { line, column, endColumn } = each.calls.at(-1) ?? each;
    const at = (place: number): number => Math.min((starts[line - 1] ?? text.length) + place - 1, text.length);
    return { from: at(column), to: at(endColumn), severity: each.severity, message: each.message };
  });
}

export function assembleText(choice: MachineChoice, text: string): Outcome {
  const { processor } = machineOf(choice);
  // Only an unusual wave size is forced, so that pasted kernels can bring their own.
  const mode = choice.wave64 && processor.defaultWaveSize === 32 ? { wave64: true } : {};
  const assembly = assembleProgram(
    { name: 'playground', bytes: utf8Bytes(text) },
    { fallbackTarget: { processor }, mode, map: true },
  );
  const { target, wave64, program, map, namedTarget } = assembly;
  const sections = program.sections.map(({ flags, bytes }) => (flags & SHF_EXECINSTR ? bytes : new Uint8Array(0)));
  const decoded = decode({ target: (target?.processor ?? processor).name, wave64 }, sections);
  const lines = new Map(map.map(({ section, offset, mainLine }) => [`${section} ${offset}`, mainLine]));
  for (const row of decoded.rows) row.line = lines.get(`${row.section} ${row.offset}`);
  return { ...decoded, complaints: complaintsIn(assembly, text), namesTarget: namedTarget !== undefined };
}

export function inspectInPlayground({ section, offset }: CodeRow): Inspection | undefined {
  return latest && inspectAt(machineOf(latest.machine), latest.sections[section], offset);
}
