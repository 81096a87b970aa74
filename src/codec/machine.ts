import { UsageError } from '../base/errors.ts';
import type { Processor } from '../model/processors.ts';
import { FORM_STRIDE, type Table } from '../model/table.ts';
import { tableOf } from '../model/tables.ts';
import { Dialect } from '../operands/dialect.ts';
import { MODIFIER_KINDS, OPERAND_KINDS } from '../operands/kinds.ts';
import { Modifier, Operand, type Part } from '../operands/part.ts';
import { Form } from './form.ts';
import { Matcher } from './matcher.ts';

export interface Mode {
  /** The processor's default if not given. */
  wave64?: boolean | undefined;
  /**
   * Whether 16-bit operands are written as halves of registers. If not given, both spellings are read; the
   * processor's usual one is printed, and a half wherever a high half is meant.
   */
  halves?: 'always' | 'never' | undefined;
}

/** A processor in one mode. Its forms and their parts come to life as code first needs them. */
export class Machine {
  readonly processor: Processor;
  readonly table: Table;
  readonly wave64: boolean;
  readonly halves: Mode['halves'];
  readonly dialect: Dialect;
  readonly matcher: Matcher;
  private readonly forms = new Map<number, Form>();
  private readonly parts = new Map<number, Part>();

  constructor(processor: Processor, wave64: boolean, halves: Mode['halves']) {
    this.processor = processor;
    this.table = tableOf(processor);
    this.wave64 = wave64;
    this.halves = halves;
    this.dialect = new Dialect(this.table, wave64);
    this.matcher = new Matcher(this);
  }

  form(index: number): Form {
    let form = this.forms.get(index);
    if (!form) {
      const { table } = this;
      const at = index * FORM_STRIDE;
      const shape = table.shapeOfForm(index);
      const parts = shape.parts.map((part) => this.part(part));
      form = new Form(
        table.string(table.forms[at]),
        table.forms[at + 2],
        table.encoding(shape.encoding),
        shape,
        parts.filter((part) => part instanceof Operand),
        parts.filter((part) => part instanceof Modifier),
      );
      this.forms.set(index, form);
    }
    return form;
  }

  private part(index: number): Part {
    let part = this.parts.get(index);
    if (!part) {
      const spec = this.table.part(index);
      part = new (OPERAND_KINDS[spec.kind] ?? MODIFIER_KINDS[spec.kind])(spec, this.dialect);
      this.parts.set(index, part);
    }
    return part;
  }
}

const machines = new Map<string, Machine>();

export function machineFor(processor: Processor, mode: Mode = {}): Machine {
  const wave64 = mode.wave64 ?? processor.defaultWaveSize === 64;
  if (!processor.waveSizes.includes(wave64 ? 64 : 32))
    throw new UsageError(`${processor.name} does not run in wave${wave64 ? 64 : 32}`);
  const key = `${processor.name} ${wave64} ${mode.halves}`;
  let machine = machines.get(key);
  if (!machine) {
    machine = new Machine(processor, wave64, mode.halves);
    machines.set(key, machine);
  }
  return machine;
}

/** Makes one object for each machine, on first use. */
export function perMachine<T>(create: (machine: Machine) => T): (machine: Machine) => T {
  const made = new WeakMap<Machine, T>();
  return (machine) => {
    return made.get(machine) ?? (made.set(machine, create(machine)).get(machine) as T);
  };
}
