// From the directives of an `.amdhsa_kernel` block to the fields of its descriptor.
import { alignUp } from '../../base/bytes.ts';
import type { Processor } from '../../model/processors.ts';
import { ACCUM_OFFSET_GRANULE, FIXED_SGPRS, SGPR_GRANULE } from '../../object/descriptor.ts';
import { type DescriptorField, descriptorFields, isGfx125, writeField } from '../../object/descriptor-fields.ts';
import type { Assembler } from '../assembler.ts';
import { extraSgprs } from '../functions.ts';
import { type Place, Refusal } from '../place.ts';
import { modeDefaults, type Settings } from './settings.ts';

export const PREFIX = '.amdhsa_';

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
  return blocksOf(isFixed ? FIXED_SGPRS : count + extra, SGPR_GRANULE);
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
  if (accumOffset === 0 || accumOffset % ACCUM_OFFSET_GRANULE)
    values.refuse('accum_offset', 'must be a multiple of 4 from 4 to 256');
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
    granulated_accum_offset: accumOffset / ACCUM_OFFSET_GRANULE - 1,
    user_sgpr_count: userSgprs(fields, values),
  };
}

export function fillDescriptor(asm: Assembler, settings: Settings, place: Place, bytes: Uint8Array): void {
  const processor = asm.processor();
  const fields = descriptorFields('kd', processor);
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
