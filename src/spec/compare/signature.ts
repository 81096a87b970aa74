import type { InstructionFlags } from '../data.ts';
import type { InstructionEncoding, SpecOperand } from '../model.ts';

export function accessText({ read, written }: Pick<SpecOperand, 'read' | 'written'>): string {
  return (read ? 'r' : '') + (written ? 'w' : '');
}

/** `VDST:w32:F32, SRC0:r32:F32, [SDST_EXEC:r64]`. */
export function signatureText({ operands }: InstructionEncoding): string {
  const texts = operands.map((operand) => {
    const { fieldName, typeName, formatName, bits, implicit } = operand;
    const text = `${fieldName ?? typeName.replace(/^OPR_/, '')}:${accessText(operand)}${bits}`;
    return implicit ? `[${text}]` : `${text}:${formatName.replace(/^FMT_(NUM_)?/, '')}`;
  });
  return texts.join(', ');
}

/** The names of those that are set. */
export function flagsText(flags: InstructionFlags): string {
  return Object.entries(flags)
    .flatMap(([flag, isSet]) => (isSet ? flag : []))
    .join(' ');
}
