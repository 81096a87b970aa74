import { hexDigits } from '../base/hex.ts';
import type { Processor } from '../model/processors.ts';
import { ACCUM_OFFSET_GRANULE, DESCRIPTOR_SUFFIX, SGPR_GRANULE, setsWave32 } from './descriptor.ts';
import { type DescriptorField, descriptorFields, isGfx125, readField, setsUpScratch } from './descriptor-fields.ts';
import { reservedBitsComplaint } from './descriptor-reserved.ts';

/** What the text of a descriptor depends on besides its bytes. */
export interface DescriptorContext {
  readonly processor: Processor;
  /** The code object version. */
  readonly version: number | undefined;
}

/**
 * What `llvm-objdump` prints under the label of the descriptor `symbolName`: an `.amdhsa_kernel` block or, where
 * reserved bits are set, a comment and the 64 `bytes`. (There LLVM prints the first 64 bytes of the section instead.)
 */
export function descriptorText(symbolName: string, bytes: Uint8Array, context: DescriptorContext): string {
  const { processor } = context;
  const complaint = reservedBitsComplaint(bytes, processor);
  if (complaint) return undecodedText(symbolName, complaint, bytes);
  const lines = descriptorFields('kd', processor).flatMap((field) => linesOf(field, bytes, context));
  const kernel = symbolName.slice(0, -DESCRIPTOR_SUFFIX.length);
  return `.amdhsa_kernel ${kernel}\n${lines.map((line) => `\t${line}\n`).join('')}.end_amdhsa_kernel\n`;
}

function linesOf(field: DescriptorField, bytes: Uint8Array, { processor, version }: DescriptorContext): string[] {
  const value = readField(bytes, field);
  const directive = (name: string, operand: number): string => `.amdhsa_${name} ${operand}`;
  const asDirective = [directive(field.name, value)];
  const asComment = [`; ${field.name.toUpperCase()} ${value}`];
  // LLVM goes by the descriptor's flag even on a processor that has only wave32.
  const isWave32 = processor.waveSizes.includes(32) && setsWave32(bytes);

  switch (field.name) {
    case 'granulated_accum_offset':
      return [directive('accum_offset', (value + 1) * ACCUM_OFFSET_GRANULE)];
    case 'granulated_vgpr_count':
      return [directive('next_free_vgpr', (value + 1) * processor.limits.vgprEncodingGranule * (isWave32 ? 2 : 1))];
    case 'granulated_sgpr_count':
      // The count includes the reserved registers, and cannot say which they were.
      return [
        directive('reserve_vcc', 0),
        ...(setsUpScratch(processor) ? [directive('reserve_flat_scratch', 0)] : []),
        directive('reserve_xnack_mask', Number(isGfx125(processor))),
        directive('next_free_sgpr', (value + 1) * SGPR_GRANULE),
      ];
    case 'kernel_code_entry_byte_offset':
    case 'user_sgpr_count':
      return [];
    case 'shared_vgpr_count':
      return isWave32 ? asComment : asDirective;
    case 'uses_dynamic_stack':
      return version === undefined || version >= 5 ? asDirective : [];
    case 'user_sgpr_kernarg_preload_length':
    case 'user_sgpr_kernarg_preload_offset':
      return value === 0 ? [] : asDirective;
    default:
      return field.source === 'directive' ? asDirective : asComment;
  }
}

/** What llvm-objdump prints for a descriptor that it cannot read. */
export function undecodedText(symbolName: string, complaint: string, bytes: Uint8Array): string {
  const data = Array.from(bytes, (byte) => `\t.byte\t 0x${hexDigits(byte).toUpperCase()}\n`).join('');
  return `; error decoding ${symbolName}: ${complaint}\n; decoding failed region as bytes\n${data}`;
}
