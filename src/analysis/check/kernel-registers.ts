// A kernel's registers against its descriptor: those that it does not have, and those that hold nothing yet.
import type { Blocks } from '../../flow/blocks.ts';
import { endOf, FIRST_AGPR, FIRST_VGPR, registerName } from '../../flow/registers.ts';
import type { Kernel } from '../../object/functions.ts';
import { allocationOf } from '../kernels/allocation.ts';
import type { Fault } from './finding.ts';
import { findUnwritten } from './unwritten.ts';

const FILE_NAMES = ['SGPRs', 'VGPRs', 'AGPRs'];
const FILE_STARTS = [0, FIRST_VGPR, FIRST_AGPR];

/** For each register file: the register after the highest that is used, and the first instruction to use that. */
interface Extents {
  readonly ends: number[];
  readonly places: number[];
}

function extentsOf({ code, order, reachable, starts }: Blocks): Extents {
  const { ids } = code;
  const { uses, useStarts } = code.operations;
  const numbered = code.machine.table.target.settings.sgprs;
  const ends = FILE_STARTS.slice();
  const places = [-1, -1, -1];
  for (let rank = 0; rank < reachable; rank++) {
    for (let index = starts[order[rank]], stop = starts[order[rank] + 1]; index < stop; index++) {
      for (let at = useStarts[ids[index]], last = useStarts[ids[index] + 1]; at < last; at++) {
        const end = endOf(uses[at]);
        const file = end > FIRST_AGPR ? 2 : end > FIRST_VGPR ? 1 : 0;
        if (end <= ends[file] || (file === 0 && end > numbered)) continue;
        ends[file] = end;
        places[file] = index;
      }
    }
  }
  return { ends, places };
}

export function findRegisterFaults(blocks: Blocks, kernel: Kernel): Fault[] {
  const extents = extentsOf(blocks);
  const end = extents.places[2] < 0 ? extents.ends[1] + 1 : extents.ends[2];
  return [...findUndeclared(blocks, kernel, extents), ...findUnwritten(blocks, kernel, end)];
}

/** One finding for each register file, where its highest register is first used. */
function findUndeclared({ code }: Blocks, kernel: Kernel, { ends, places }: Extents): Fault[] {
  const { machine } = code;
  const { vgprs, sgprs, accumOffset, sharedVgprs } = allocationOf(kernel, machine.processor);
  // Without AGPRs, the VGPRs can go on into the part of a shared file that is meant for those.
  const plain = places[2] < 0 ? vgprs + (machine.wave64 ? sharedVgprs : 0) : (accumOffset ?? vgprs);
  const declared = [sgprs ?? FIRST_VGPR, plain, Math.max(vgprs - (accumOffset ?? 0), 0)];
  return places.flatMap((index, file): Fault | [] => {
    if (ends[file] - FILE_STARTS[file] <= declared[file]) return [];
    if (file === 1 && code.has('@allocatesVgprs')) return [];
    const message = `${registerName(machine, ends[file] - 1)} is beyond the ${declared[file]} ${FILE_NAMES[file]} that the kernel's descriptor allocates`;
    return { rule: 'registers', severity: 'error', index, message };
  });
}
