import { checkBareCode } from '../../../src/analysis/check/check-object.ts';
import { target } from '../../../src/api/target.ts';
import { machineFor } from '../../../src/codec/machine.ts';
import { parseMcpu } from '../../../src/model/target-id.ts';

/** Checks instructions that are joined by `;`, with an end after them. `at` counts instructions from 0. */
export function findings(mcpu: string, program: string, { wave64 = undefined as boolean | undefined } = {}) {
  const isa = target(mcpu, { wave64 });
  const words = isa.encode(`${program};s_endpgm`.replaceAll(';', '\n'));
  const offsets = isa.decode(words).map(({ offset }) => offset);
  const machine = machineFor(isa.processor, { wave64 });
  return checkBareCode(new Uint8Array(words.buffer, words.byteOffset, words.byteLength), machine, parseMcpu(mcpu)).map(
    (finding) => ({
      ...finding,
      at: offsets.indexOf(finding.address),
    }),
  );
}

/** `INDEX FIX` for each finding, with a `?` after a warning. */
export const fixes = (...args: Parameters<typeof findings>) =>
  findings(...args)
    .map(({ at, fix, rule, severity }) => `${at} ${fix ?? rule}${severity === 'warning' ? '?' : ''}`)
    .join('; ');
