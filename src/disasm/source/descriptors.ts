// Kernel descriptors: as an `.amdhsa_kernel` block where one gives the same bytes, and otherwise as commented words.

import { extraSgprs } from '../../asm/functions.ts';
import { viewOf } from '../../base/source.ts';
import type { Processor } from '../../model/processors.ts';
import {
  ACCUM_OFFSET_GRANULE,
  type Descriptor,
  ENTRY_OFFSET,
  FIXED_SGPRS,
  SGPR_GRANULE,
} from '../../object/descriptor.ts';
import {
  decodeDescriptor,
  descriptorFields,
  hasUnifiedVgprs,
  isGfx125,
  readField,
  writeField,
} from '../../object/descriptor-fields.ts';
import { wordLiteral } from './data.ts';
import { comment } from './spelling.ts';

/** The kernels of an object have few descriptors that differ in more than their entry offsets. */
export class BlockWriter {
  readonly #processor: Processor;
  readonly #known = new Map<string, { lines: string } | string>();

  constructor(processor: Processor) {
    this.#processor = processor;
  }

  /** The lines inside a block that gives these bytes, or why there is none. */
  linesFor(bytes: Uint8Array): { lines: string } | string {
    const key = Uint8Array.from(bytes)
      .fill(0, ENTRY_OFFSET, ENTRY_OFFSET + 8)
      .join();
    let known = this.#known.get(key);
    if (known === undefined) {
      const directives = descriptorDirectives(bytes, this.#processor);
      known =
        typeof directives === 'string' ? directives : { lines: directives.map((line) => `\t\t${line}\n`).join('') };
      this.#known.set(key, known);
    }
    return known;
  }
}

function descriptorDirectives(bytes: Uint8Array, processor: Processor): string[] | string {
  const fields = descriptorFields('kd', processor).filter(({ source }) => source !== 'none');
  const rest = Uint8Array.from(bytes);
  for (const field of fields) writeField(rest, field, 0);
  const stray = rest.findIndex((byte) => byte !== 0);
  if (stray >= 0) return `no directive sets bit ${8 * stray + 31 - Math.clz32(rest[stray] & -rest[stray])}`;

  const values = decodeDescriptor({ format: 'kd', bytes }, processor);
  const vgprs =
    (values.granulated_vgpr_count + 1) * processor.limits.vgprEncodingGranule * (values.wavefront_size32 ? 2 : 1);
  const sgprs = sgprsFor(values.granulated_sgpr_count, processor);
  const accumOffset = (values.granulated_accum_offset + 1) * ACCUM_OFFSET_GRANULE;
  // With preloaded arguments, an assembler counts at least the user SGPRs.
  const countable =
    sgprs !== undefined && (values.user_sgpr_kernarg_preload_length === 0 || values.user_sgpr_count <= sgprs);
  const problem = !countable
    ? 'no directive gives its count of SGPRs'
    : conflictIn(values, vgprs, accumOffset, processor);
  if (problem) return problem;

  return [
    `next_free_vgpr ${vgprs}`,
    `next_free_sgpr ${sgprs}`,
    ...(hasUnifiedVgprs(processor) ? [`accum_offset ${accumOffset}`] : []),
    ...fields
      .filter(
        ({ source, name }) =>
          source === 'directive' &&
          (values[name] !== 0 || !/^(exception|user_sgpr_kernarg_preload|shared_vgpr|uses_dynamic)/.test(name)),
      )
      .map(({ name }) => `${name} ${values[name]}`),
  ].map((line) => `.amdhsa_${line}`);
}

/** The most SGPRs that give this many blocks, once the assembler has added those that it reserves by default. */
function sgprsFor(blocks: number, processor: Processor): number | undefined {
  const {
    architecture: { generation },
    limits,
  } = processor;
  if (generation >= 10) return blocks === 0 ? limits.sgprs : undefined;
  if (limits.sgprs === FIXED_SGPRS && (blocks + 1) * SGPR_GRANULE !== FIXED_SGPRS) return undefined;
  const reserved = extraSgprs(processor, true, true, true);
  const count = Math.min(
    (blocks + 1) * SGPR_GRANULE - reserved,
    generation >= 8 ? limits.sgprs : limits.sgprs - reserved,
  );
  return count + reserved > blocks * SGPR_GRANULE ? count : undefined;
}

/** The settings that an assembler refuses together. */
function conflictIn(
  values: Record<string, number>,
  vgprs: number,
  accumOffset: number,
  processor: Processor,
): string | undefined {
  const {
    user_sgpr_kernarg_preload_length: preloaded,
    user_sgpr_kernarg_preload_offset: skipped,
    shared_vgpr_count: shared,
  } = values;
  const implied = descriptorFields('kd', processor).reduce((sum, { name, sgprs = 0 }) => sum + sgprs * values[name], 0);
  const preloads = hasUnifiedVgprs(processor) || isGfx125(processor);
  if (implied > values.user_sgpr_count) return 'it enables more user SGPRs than it counts';
  if (accumOffset > vgprs) return 'its AGPRs begin after its last register';
  if (shared > 0 && (values.wavefront_size32 || 2 * shared + values.granulated_vgpr_count > 63))
    return 'it cannot have these shared VGPRs';
  if (!processor.waveSizes.includes(values.wavefront_size32 ? 32 : 64))
    return `${processor.name} does not have its wave size`;
  const tooMany = preloaded > 0 && values.kernarg_size > 0 && 4 * (preloaded + skipped) > values.kernarg_size;
  if (preloads ? tooMany || preloaded > (isGfx125(processor) ? 32 : 16) || skipped > 1023 : preloaded + skipped > 0)
    return 'it cannot preload these arguments';
  return undefined;
}

/** One word a line, each with the fields in it that are not zero. `entry` stands for the entry offset. */
export function descriptorWords(
  { format, bytes }: Pick<Descriptor, 'format' | 'bytes'>,
  processor: Processor,
  entry?: string,
): string {
  const view = viewOf(bytes);
  const fields = descriptorFields(format, processor);
  let text = '';
  for (let at = 0; at < bytes.length; at += 4) {
    if (entry !== undefined && at === ENTRY_OFFSET) {
      text += `\t.quad ${entry} ${comment('kernel_code_entry_byte_offset')}`;
      at += 4;
      continue;
    }
    const settings = fields
      .filter((field) => field.bit >> 5 === at / 4 && readField(bytes, field) !== 0)
      .map((field) => `${field.name}=${readField(bytes, field)}`);
    text += `\t.long ${wordLiteral(view.getInt32(at, true))}${settings.length > 0 ? ` ${comment(settings.join(' '))}` : '\n'}`;
  }
  return text;
}
