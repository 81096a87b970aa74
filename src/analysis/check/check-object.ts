// Checks each function of a code object, and gives its faults their places.

import { InputError } from '../../base/errors.ts';
import { hex } from '../../base/hex.ts';
import type { Machine, Mode } from '../../codec/machine.ts';
import { type Program, programsOf, type Routine, rawProgram } from '../../disasm/routines.ts';
import { LineTable } from '../../dwarf/line-table.ts';
import { ET_REL } from '../../elf/constants.ts';
import type { Section } from '../../elf/elf-file.ts';
import { Blocks } from '../../flow/blocks.ts';
import { DecodedCode } from '../../flow/decoded.ts';
import { machinesOf } from '../../flow/machines.ts';
import { formatTargetId, type TargetId } from '../../model/target-id.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { type CodeFunction, isKernel } from '../../object/functions.ts';
import type { Selector } from '../../object/select-names.ts';
import { faultsOf } from './check-code.ts';
import { type Fault, type Finding, type Place, RELATED, type Rule, type WaitCover } from './finding.ts';

type Origin = Omit<Place, 'instruction' | 'address'>;

/** Where code came from. */
export interface Origins {
  at(section: Section | undefined, address: number): Origin;
  /** Whether a comment silences a rule at an instruction. */
  silences?(section: Section | undefined, address: number, rule: Rule): boolean;
}

export interface ObjectOptions extends Mode {
  readonly select?: Selector | undefined;
  /** By default, the object's `.debug_line`. */
  readonly origins?: Origins | undefined;
  /** Its number in its file. */
  readonly index?: number | undefined;
  /** Gets each wait with the operations that it is for. */
  readonly covers?: WaitCover[] | undefined;
}

/** What the routines of an object share. */
interface Context extends Pick<ObjectOptions, 'index' | 'covers'> {
  readonly origins: Origins;
  readonly target: TargetId;
  isCode(program: Program, address: number): boolean;
}

/** The table is read at the first finding. Damaged debug data costs only the lines. */
function debugOrigins(object: CodeObject): Origins {
  let table: LineTable | null | undefined;
  return {
    at(section, address) {
      try {
        if (table === undefined) table = new LineTable(object);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        table = null;
      }
      const source = section && table?.at(section, address);
      return source ? { source: { file: source.file, line: source.line } } : {};
    },
  };
}

/** The findings of each function that `select` keeps, in program order. */
export function* checkObject(object: CodeObject, options: ObjectOptions = {}): Generator<Finding[]> {
  const { select, wave64, halves } = options;
  const context: Context = {
    ...options,
    origins: options.origins ?? debugOrigins(object),
    target: object.target as TargetId,
    isCode: ({ section: own }, address) =>
      (object.elf.type === ET_REL ? [own as Section] : object.codeSections).some(
        (section) => address >= section.address && address < section.address + section.size,
      ),
  };
  for (const program of programsOf(object, machinesOf(object, { wave64, halves }), select)) {
    const functions = object.functionsOf(program.section as Section);
    // Of the names at one address, a kernel's wins.
    const functionAt = new Map([...functions, ...functions.filter(isKernel)].map((each) => [each.address, each]));
    for (const routine of program.routines) {
      if (routine.machine)
        yield checkRoutine(program, routine, functionAt.get(program.address + routine.start), context);
    }
  }
}

export function checkBareCode(code: Uint8Array, machine: Machine, target: TargetId): Finding[] {
  const program = rawProgram(code, machine);
  const isCode = (_: Program, address: number): boolean => address >= 0 && address < code.length;
  return checkRoutine(program, program.routines[0], undefined, {
    origins: { at: () => ({}) },
    target,
    isCode,
  });
}

function checkRoutine(
  program: Program,
  routine: Routine,
  holder: CodeFunction | undefined,
  context: Context,
): Finding[] {
  const { origins, target } = context;
  const start = program.address + routine.start;
  const code = new DecodedCode(routine.machine as Machine, program.code.subarray(routine.start, routine.end));
  const isFunction = holder !== undefined;
  const kernel = holder && isKernel(holder) ? holder : undefined;
  const covers = context.covers && new Map<number, Set<number>>();
  const isCode = (offset: number): boolean => context.isCode(program, start + offset);
  const faults = faultsOf(new Blocks(code), { kernel, isFunction, xnack: target.xnack, isCode, covers });

  const placeOf = (index: number): Place => {
    const address = start + code.offsets[index];
    return { instruction: code.text(index), address, ...origins.at(program.section, address) };
  };
  for (const [wait, operations] of [...(covers ?? [])].sort(([a], [b]) => a - b)) {
    context.covers?.push({ ...placeOf(wait), covers: [...operations].sort((a, b) => a - b).map(placeOf) });
  }
  const name = faults.length > 0 && holder ? holder.name : null;
  const describe = ({ rule, severity, index, message, related: other, ...rest }: Fault): Finding => {
    const place = placeOf(index);
    const related = other === undefined ? undefined : placeOf(other);
    return {
      rule,
      severity,
      kernel: name,
      ...place,
      message: related ? message.replace(RELATED, () => mention(related, place)) : message,
      ...rest,
      ...(related && { related }),
      target: formatTargetId(target),
      ...(context.index !== undefined && { object: context.index }),
    };
  };
  return faults
    .filter(({ rule, index }) => !origins.silences?.(program.section, start + code.offsets[index], rule))
    .map(describe);
}

function mention({ instruction, address, file, line }: Place, from: Place): string {
  const where = line === undefined ? hex(address) : file === from.file ? `line ${line}` : `${file}:${line}`;
  return `'${instruction}' (${where})`;
}
