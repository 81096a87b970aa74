// `.amdhsa_kernel`. Its values may depend on later lines, so the descriptor is filled in at the end.
import { alignUp } from '../../base/bytes.ts';
import { nearest } from '../../base/nearest.ts';
import { utf8Bytes } from '../../base/output.ts';
import { R_AMDGPU_REL64, STT_OBJECT, STV_DEFAULT, STV_PROTECTED } from '../../elf/constants.ts';
import { type Expression, Operation } from '../../lexer/expression.ts';
import { MINUS } from '../../lexer/tokens.ts';
import type { Processor } from '../../model/processors.ts';
import { DESCRIPTOR_SIZE, DESCRIPTOR_SUFFIX, ENTRY_OFFSET } from '../../object/descriptor.ts';
import {
  type DescriptorField,
  descriptorFields,
  descriptorInputs,
  isGfx125,
  writeField,
} from '../../object/descriptor-fields.ts';
import type { Assembler } from '../assembler.ts';
import { extraSgprs } from '../functions.ts';
import { type Place, Refusal } from '../place.ts';
import { Reference } from '../symbol.ts';
import type { Directives } from './index.ts';
import { fresh } from './symbols.ts';

const PREFIX = '.amdhsa_';
const SGPR_ENCODING_GRANULE = 8;
/** Processors with this many SGPRs have a fault that makes every kernel claim them all. */
const FIXED_SGPRS = 96;

/** The directives of one block, by name without the prefix. */
export type Settings = Map<string, { readonly expression: Expression; readonly place: Place }>;

const layouts = new WeakMap<Processor, { fields: DescriptorField[]; names: Map<string, string> }>();

function layoutOf(processor: Processor): { fields: DescriptorField[]; names: Map<string, string> } {
  let layout = layouts.get(processor);
  if (!layout) {
    const fields = descriptorFields('kd', processor);
    const names = [
      ...fields.flatMap(({ name, source }) => (source === 'directive' ? name : [])),
      ...descriptorInputs(processor),
    ];
    layout = { fields, names: new Map(names.map((name) => [PREFIX + name, name])) };
    layouts.set(processor, layout);
  }
  return layout;
}

/** What may stand in an `.amdhsa_kernel` block. */
export function kernelDirectives(processor: Processor): string[] {
  return [...layoutOf(processor).names.keys()];
}

/** Calls `read` for each line of a block, and goes on after one that is wrong. */
export function readLines(asm: Assembler, closer: string, read: () => void): void {
  const opening = asm.place(asm.directive);
  const { line } = asm;
  while (asm.next()) {
    if (line.word() === closer) {
      line.at++;
      return;
    }
    if (line.count > 0) asm.attempt(read);
  }
  throw new Refusal(`this has no ${closer}`, opening);
}

export function refuseName(asm: Assembler, what: string, names: Iterable<string>): never {
  const name = asm.line.text(0, 1);
  const guess = nearest(name, names);
  return asm.fail(`${name} is not ${what} on ${asm.processor().name}${guess ? `; did you mean ${guess}?` : ''}`);
}

/** The defaults that the mode and the features decide. */
export function modeDefaults(asm: Assembler): Record<string, number> {
  const { cumode, tgsplit } = asm.options.features ?? {};
  return {
    wavefront_size32: Number(!asm.machine().wave64),
    workgroup_processor_mode: Number(!cumode),
    tg_split: Number(tgsplit ?? false),
  };
}

/** The values of one descriptor, once all symbols are defined. */
class Values {
  private readonly asm: Assembler;
  private readonly settings: Settings;
  private readonly place: Place;
  private readonly defaults: Record<string, number>;

  constructor(asm: Assembler, settings: Settings, place: Place) {
    this.asm = asm;
    this.settings = settings;
    this.place = place;
    const { processor, xnack } = asm.targetId();
    const mask = Number(processor.xnack && xnack !== false);
    this.defaults = { ...modeDefaults(asm), reserve_vcc: 1, reserve_flat_scratch: 1, reserve_xnack_mask: mask };
    if (this.of('reserve_xnack_mask') !== mask && xnack !== undefined) {
      this.refuse('reserve_xnack_mask', `must be ${mask}, to agree with the target`);
    }
  }

  of(name: string, otherwise = 0, max = 2 ** 32 - 1): number {
    const setting = this.settings.get(name);
    if (!setting) return this.defaults[name] ?? otherwise;
    const value = Number(this.asm.numberOf(setting.expression, setting.place));
    return value >= 0 && value <= max ? value : this.refuse(name, `must be from 0 to ${max}, and is ${value}`);
  }

  has(name: string): boolean {
    return this.settings.has(name);
  }

  required(name: string, max: number): number {
    return this.has(name) ? this.of(name, 0, max) : this.refuse(name, 'is missing');
  }

  refuse(name: string, problem: string): never {
    throw new Refusal(`${PREFIX}${name} ${problem}`, this.settings.get(name)?.place ?? this.place);
  }
}

const blocksOf = (count: number, granule: number): number => Math.ceil(Math.max(count, 1) / granule) - 1;

function sgprBlocks(processor: Processor, values: Values): number {
  const { architecture, limits } = processor;
  values.required('next_free_sgpr', 2 ** 32 - 1);
  if (architecture.generation >= 10) return 0;
  const [vcc, flatScratch, xnack] = ['vcc', 'flat_scratch', 'xnack_mask'].map(
    (name) => values.of(`reserve_${name}`, 0, 1) !== 0,
  );
  const extra = extraSgprs(processor, vcc, flatScratch, xnack);
  const isFixed = limits.sgprs === FIXED_SGPRS;
  const count = values.required('next_free_sgpr', limits.sgprs - (isFixed || architecture.generation < 8 ? extra : 0));
  return blocksOf(isFixed ? FIXED_SGPRS : count + extra, SGPR_ENCODING_GRANULE);
}

function userSgprs(fields: readonly DescriptorField[], values: Values): number {
  const implied = fields.reduce((sum, { name, sgprs }) => sum + (sgprs ? sgprs * values.of(name) : 0), 0);
  const count = values.of('user_sgpr_count', implied);
  return count >= implied
    ? count
    : values.refuse('user_sgpr_count', `is less than the ${implied} user SGPRs that are enabled`);
}

/** The fields that follow from several directives. */
function derive(processor: Processor, fields: readonly DescriptorField[], values: Values): Record<string, number> {
  const { limits, waveSizes } = processor;
  const isWave32 = waveSizes.includes(32) && values.of('wavefront_size32') !== 0;
  const granule = limits.vgprEncodingGranule * (isWave32 ? 2 : 1);
  const vgprs = values.required('next_free_vgpr', 64 * granule);
  const accumOffset = limits.unifiedVgprs ? values.required('accum_offset', 256) : 4;
  if (accumOffset === 0 || accumOffset % 4) values.refuse('accum_offset', 'must be a multiple of 4 from 4 to 256');
  if (accumOffset > alignUp(Math.max(vgprs, 1), 4))
    values.refuse('accum_offset', `lies past the ${vgprs} VGPRs of the kernel`);
  const shared = values.of('shared_vgpr_count');
  if (shared && isWave32 && values.has('wavefront_size32')) values.refuse('shared_vgpr_count', 'must be 0 in wave32');
  if (2 * shared + blocksOf(vgprs, granule) > 63) values.refuse('shared_vgpr_count', 'is too large for so many VGPRs');
  const [preloaded, kernargs] = [values.of('user_sgpr_kernarg_preload_length'), values.of('kernarg_size')];
  if (preloaded && !limits.unifiedVgprs && !isGfx125(processor)) {
    values.refuse('user_sgpr_kernarg_preload_length', `must be 0, as ${processor.name} preloads no arguments`);
  }
  if (preloaded && kernargs && 4 * (preloaded + values.of('user_sgpr_kernarg_preload_offset')) > kernargs) {
    values.refuse('user_sgpr_kernarg_preload_length', `reaches past the ${kernargs} bytes of arguments`);
  }
  return {
    granulated_vgpr_count: blocksOf(vgprs, granule),
    granulated_sgpr_count: sgprBlocks(processor, values),
    granulated_accum_offset: accumOffset / 4 - 1,
    user_sgpr_count: userSgprs(fields, values),
  };
}

function fillDescriptor(asm: Assembler, settings: Settings, place: Place, bytes: Uint8Array): void {
  const processor = asm.processor();
  const { fields } = layoutOf(processor);
  const values = new Values(asm, settings, place);
  if (processor.waveSizes.length > 1) asm.target.waveSizes.add(values.of('wavefront_size32') ? 32 : 64);
  let derived: Record<string, number> = {};
  asm.attempt(() => {
    derived = derive(processor, fields, values);
  });
  for (const field of fields) {
    const { name, width, initial } = field;
    const max = -1 >>> (32 - width);
    try {
      const value = derived[name] ?? values.of(name, initial, max);
      if (value > max) values.refuse(name, `must be at most ${max}, and is ${value}`);
      if (value !== 0) writeField(bytes, field, value);
    } catch (error) {
      asm.recover(error);
    }
  }
}

function kernel(asm: Assembler): void {
  const { line, symbols, section } = asm;
  const { names } = layoutOf(asm.processor());
  const token = line.at;
  const place = asm.place(token);
  const offset = section.size;
  asm.attempt(() => {
    const code = symbols.of(asm.name());
    const descriptor = symbols.label(fresh(asm, line.wordOf(utf8Bytes(code.name + DESCRIPTOR_SUFFIX)), token));
    descriptor.binding = code.binding;
    descriptor.visibility = code.visibility;
    descriptor.type = STT_OBJECT;
    descriptor.size = { expression: DESCRIPTOR_SIZE, place };
    // Otherwise the loader could put another kernel in its place, and the distance would not be known.
    if (code.visibility === STV_DEFAULT) code.visibility = STV_PROTECTED;
    const expression = new Operation(MINUS, new Reference(code, R_AMDGPU_REL64), new Reference(descriptor));
    asm.patches.push({ kind: 'data', section, offset: offset + ENTRY_OFFSET, size: 8, expression, place });
    asm.expectEnd();
  });
  section.extend(DESCRIPTOR_SIZE);

  const settings: Settings = new Map();
  readLines(asm, '.end_amdhsa_kernel', () => {
    const name = names.get(line.word()) ?? refuseName(asm, 'a directive of .amdhsa_kernel', names.keys());
    if (settings.has(name)) asm.fail(`${line.word()} is given twice`);
    line.at++;
    settings.set(name, { expression: asm.expression(), place: asm.place(1, line.count - 1) });
    asm.expectEnd();
  });
  asm.atEnd.push(() => fillDescriptor(asm, settings, place, section.bytes.subarray(offset)));
}

export const KERNEL: Directives = { '.amdhsa_kernel': kernel };
