// Turns the playground's text, assembly or words, into instructions and complaints.
import { toBytes } from '../../src/api/bytes.ts';
import { encodeLines } from '../../src/asm/encode-lines.ts';
import { SourceText } from '../../src/asm/source-text.ts';
import { utf8Bytes } from '../../src/base/output.ts';
import type { Machine } from '../../src/codec/machine.ts';
import { readPastedCode } from '../../src/disasm/pasted-words.ts';
import { decodeInstructions } from '../../src/syntax/instruction.ts';
import { type Inspection, inspectAt, type MachineChoice, machineOf } from './inspect.ts';

/** Positions count UTF-16 units from the start of the text. */
export interface Complaint {
  readonly from: number;
  readonly to: number;
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

export interface CodeRow {
  readonly offset: number;
  readonly words: readonly string[];
  readonly text: string;
  readonly problem: string | null;
  /** The line of assembly that it comes from, from 1. */
  readonly line?: number;
}

export interface Outcome {
  readonly rows: readonly CodeRow[];
  readonly complaints: readonly Complaint[];
}

let latest: { readonly machine: Machine; readonly code: Uint8Array } | undefined;

function rowsOf(machine: Machine, code: Uint8Array): CodeRow[] {
  latest = { machine, code };
  return Array.from(decodeInstructions(machine, code), ({ offset, words, text, problem }) => ({
    offset,
    words,
    text,
    problem,
  }));
}

export function decodeText(choice: MachineChoice, text: string): Outcome {
  const complaints: Complaint[] = [];
  let code: Uint8Array = new Uint8Array(0);
  try {
    code = readPastedCode(text, (from, message) => {
      complaints.push({ from, to: from + text.slice(from).search(/(?!^)[\s,]|$/), severity: 'error', message });
      throw complaints;
    });
  } catch (error) {
    if (error !== complaints) throw error;
  }
  if (code.length % 4 !== 0) {
    const [end, message] = [
      text.trimEnd().length,
      `instructions are whole words of 4 bytes, and these are ${code.length}`,
    ];
    complaints.push({ from: end - 1, to: end, severity: 'error', message });
  }
  return { rows: rowsOf(machineOf(choice), code), complaints };
}

export function assembleText(choice: MachineChoice, text: string): Outcome {
  const machine = machineOf(choice);
  const complaints: Complaint[] = [];
  const all: number[] = [];
  encodeLines(machine, new SourceText('<input>', utf8Bytes(text)), {
    instruction: (words, count) => all.push(...words.subarray(0, count)),
    error: (from, message) => complaints.push({ from, to: from + 1, severity: 'error', message }),
  });
  return { rows: rowsOf(machine, toBytes(Uint32Array.from(all))), complaints };
}

export function inspectInPlayground(offset: number): Inspection | undefined {
  return latest && inspectAt(latest.machine, latest.code, offset);
}
