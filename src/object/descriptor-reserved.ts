import type { Processor } from '../model/processors.ts';
import { WAVE32_BIT } from './descriptor.ts';
import {
  type BitRange,
  type Condition,
  FLAGS,
  generations,
  hasUnifiedVgprs,
  isGfx125,
  RSRC1,
  RSRC2,
  RSRC3,
  readField,
} from './descriptor-fields.ts';

interface Reserved extends BitRange {
  readonly on: Condition;
  /** Scripts match these words, so they are the ones that `llvm-objdump` prints. */
  readonly complaint: string;
}

interface Detail {
  readonly on?: Condition;
  readonly field?: string;
  readonly since?: string;
}

/** Makes the rows of one register, whose complaints count bits from its `start`. */
function within(register: string, start: number): (first: number, last: number, detail?: Detail) => Reserved {
  return (first: number, last: number, { on = () => true, field, since }: Detail = {}): Reserved => {
    const place = register && `${register}${field ? `_${field}` : ''} `;
    const bits = first === last ? `bit (${first})` : `bits in range (${last}:${first})`;
    const complaint = `${place}reserved ${bits} set${since ? `, must be zero ${since}` : ''}`;
    return { bit: start + first, width: last - first + 1, on, complaint };
  };
}

const whole = within('', 0);
const rsrc1 = within('COMPUTE_PGM_RSRC1', RSRC1);
const rsrc2 = within('COMPUTE_PGM_RSRC2', RSRC2);
const rsrc3 = within('COMPUTE_PGM_RSRC3', RSRC3);

const beforeGfx10 = generations(6, 9);
const onGfx90a = { on: hasUnifiedVgprs, since: 'on gfx90a' };
const onGfx10 = { on: generations(10, 10), since: 'on gfx10' };
const fromGfx10 = { on: generations(10), since: 'on gfx10+' };

const RESERVED: readonly Reserved[] = [
  whole(96, 127),
  whole(192, RSRC3 - 1),
  {
    ...rsrc3(0, 31, { on: (processor) => beforeGfx10(processor) && !hasUnifiedVgprs(processor) }),
    complaint: 'COMPUTE_PGM_RSRC3 must be all zero before gfx9',
  },
  rsrc3(6, 15, onGfx90a),
  rsrc3(17, 31, onGfx90a),
  rsrc3(0, 3, { on: generations(12), since: 'on gfx12+' }),
  rsrc3(4, 11, onGfx10),
  rsrc3(12, 12, fromGfx10),
  rsrc3(13, 13, { on: generations(10, 11), since: 'on gfx10 or gfx11' }),
  rsrc3(14, 21, { ...fromGfx10, on: (processor) => fromGfx10.on(processor) && !isGfx125(processor) }),
  rsrc3(22, 30, fromGfx10),
  rsrc3(31, 31, onGfx10),
  rsrc1(6, 9, { ...fromGfx10, field: 'GRANULATED_WAVEFRONT_SGPR_COUNT' }),
  rsrc1(10, 11, { field: 'PRIORITY' }),
  rsrc1(20, 20, { field: 'PRIV' }),
  rsrc1(22, 22, { field: 'DEBUG_MODE' }),
  rsrc1(24, 24, { field: 'BULKY' }),
  rsrc1(25, 25, { field: 'CDBG_USER' }),
  rsrc1(26, 26, { on: generations(6, 8), since: 'pre-gfx9' }),
  rsrc1(27, 27, { on: (processor) => !isGfx125(processor) }),
  rsrc1(28, 28),
  rsrc1(29, 31, { on: beforeGfx10 }),
  rsrc2(13, 13, { field: 'ENABLE_EXCEPTION_ADDRESS_WATCH' }),
  rsrc2(14, 14, { field: 'ENABLE_EXCEPTION_MEMORY' }),
  rsrc2(15, 23, { field: 'GRANULATED_LDS_SIZE' }),
  rsrc2(31, 31),
  whole(FLAGS + 7, FLAGS + 9),
  whole(WAVE32_BIT, WAVE32_BIT, { on: generations(9, 9), since: 'on gfx9' }),
  whole(FLAGS + 12, FLAGS + 15),
  whole(480, 511),
];

/** What is wrong with the first bits that a `.kd` descriptor must leave clear and does not. */
export function reservedBitsComplaint(bytes: Uint8Array, processor: Processor): string | undefined {
  const broken = RESERVED.find((range) => range.on(processor) && readField(bytes, range) !== 0);
  return broken && `kernel descriptor ${broken.complaint}`;
}
