// How the rules speak of an instruction's registers: `reads vector src{0,1}`.
import { fitsGlob } from '../../codec/classes.ts';
import type { Form } from '../../codec/form.ts';
import { type Machine, perMachine } from '../../codec/machine.ts';
import {
  DESTINATION,
  endOf,
  FIRST_AGPR,
  FIRST_VGPR,
  firstOf,
  HALVES,
  IMPLICIT,
  operandOf,
  READ,
  REGISTER_COUNT,
  registerName,
  registerNamed,
  SCC,
  WRITTEN,
} from '../../flow/registers.ts';

const FILES = { sgpr: 1, vcc: 2, exec: 4, m0: 8, scc: 16, vgpr: 32, agpr: 64, scalar: 15, vector: 96, any: 127 };

/** A use has one of the first flags and none of the second. */
const ACCESSES = {
  reads: [READ, 0],
  sources: [READ, DESTINATION | IMPLICIT],
  writes: [WRITTEN, 0],
  uses: [READ | WRITTEN, 0],
};

/** The bit that stands for implicit registers among those of the operands. */
const IMPLICIT_BIT = 1 << 29;

const filesOf = perMachine((machine) => {
  const files = new Uint8Array(REGISTER_COUNT).fill(FILES.sgpr, 0, SCC).fill(FILES.vgpr, FIRST_VGPR);
  for (const name of ['vcc_lo', 'vcc_hi', 'exec_lo', 'exec_hi', 'm0', 'scc']) {
    files[registerNamed(machine, name)] = FILES[name.split('_')[0] as keyof typeof FILES];
  }
  return files.fill(FILES.agpr, FIRST_AGPR);
});

interface Meaning {
  readonly wanted: number;
  readonly refused: number;
  readonly fileBits: number;
  readonly role: string | undefined;
}

const meanings = new Map<string, Meaning>();

function parse(text: string): Meaning {
  const [access, files, role] = text.split(' ');
  const [wanted, refused] = ACCESSES[access as keyof typeof ACCESSES];
  const fileBits = files.split(',').reduce((bits, name) => bits | FILES[name as keyof typeof FILES], 0);
  const meaning = { wanted, refused, fileBits, role };
  meanings.set(text, meaning);
  return meaning;
}

/** Picks some of the uses of one form. */
export class UseFilter {
  /** False if no operand has the role. */
  readonly possible: boolean;
  private readonly wanted: number;
  private readonly refused: number;
  private readonly fileBits: number;
  private readonly operandBits: number;
  private readonly files: Uint8Array;

  constructor(text: string, machine: Machine, { operands }: Form) {
    const { wanted, refused, fileBits, role } = meanings.get(text) ?? parse(text);
    this.wanted = wanted;
    this.refused = refused;
    this.fileBits = fileBits;
    this.operandBits =
      role === undefined
        ? -1
        : operands.reduce((bits, { spec }, index) => (fitsGlob(role, spec.role) ? bits | (1 << index) : bits), 0);
    this.files = filesOf(machine);
    this.possible = this.operandBits !== 0;
  }

  takes(use: number): boolean {
    return (
      (use & this.wanted) !== 0 &&
      (use & this.refused) === 0 &&
      // The half that a write leaves alone is not read.
      (this.wanted !== READ || (use & DESTINATION) === 0 || (use & HALVES) === 0) &&
      (this.files[firstOf(use)] & this.fileBits) !== 0 &&
      (this.operandBits & (use & IMPLICIT ? IMPLICIT_BIT : 1 << operandOf(use))) !== 0
    );
  }
}

/** The name of the registers that two uses share. */
export function sharedName(machine: Machine, a: number, b: number): string {
  const first = Math.max(firstOf(a), firstOf(b));
  return registerName(machine, first, Math.min(endOf(a), endOf(b)) - first);
}
