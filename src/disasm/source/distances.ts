// Distances from data to code for which there is no relocation.

import { viewOf } from '../../base/source.ts';
import { SHF_ALLOC, SHT_PROGBITS } from '../../elf/constants.ts';
import type { Plan } from './plan.ts';
import type { Sheet } from './sheet.ts';

/** In an entry of `.eh_frame`: the link to its common part, the distance to its code, and the size of that code. */
const [FRAME_LINK, FRAME_START, FRAME_SIZE] = [4, 8, 12];

export function addDistances(plan: Plan): void {
  const functions = new Set(plan.object.functions.map(({ address }) => address));
  for (const sheet of plan.sheets.values()) {
    const { name, flags, type } = sheet.section;
    if (!(flags & SHF_ALLOC) || sheet.code.length > 0) continue;
    if (name === '.eh_frame') addFrames(plan, sheet);
    else if (plan.linked && type === SHT_PROGBITS) addDistancesToFunctions(plan, sheet, functions);
  }
}

/** 64 bits that lead exactly from their own place to a function are no accident. */
function addDistancesToFunctions(plan: Plan, sheet: Sheet, functions: ReadonlySet<number>): void {
  const view = viewOf(sheet.bytes);
  for (let offset = 0, last = view.byteLength - 8; offset <= last; offset += 8) {
    const low = view.getInt32(offset, true);
    if (view.getInt32(offset + 4, true) !== low >> 31) continue;
    const target = sheet.section.address + offset + low;
    const place = functions.has(target) && plan.placeOf(target);
    if (!place || sheet.patches.has(offset) || plan.isDescribed(sheet, offset)) continue;
    const name = place.sheet.nameAt(place.offset);
    sheet.patches.set(offset, { size: 8, expression: () => `${name}-.` });
  }
}

function addFrames(plan: Plan, sheet: Sheet): void {
  const view = viewOf(sheet.bytes);
  for (let at = 0; at + FRAME_SIZE + 4 <= view.byteLength; at += 4 + view.getUint32(at, true)) {
    const place = plan.placeAtDistance(sheet, at + FRAME_START, view.getInt32(at + FRAME_START, true));
    if (view.getUint32(at + FRAME_LINK, true) === 0 || !place?.sheet.code.length) continue;
    const start = place.sheet.nameAt(place.offset);
    const end = place.sheet.labelBehind('end', place.offset + view.getUint32(at + FRAME_SIZE, true));
    sheet.patches.set(at + FRAME_START, { size: 4, expression: () => `${start}-.` });
    sheet.patches.set(at + FRAME_SIZE, { size: 4, expression: () => `${end}-${start}` });
  }
}
