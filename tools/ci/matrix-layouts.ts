// Holds the matrix layouts against AMD's amd_matrix_instruction_calculator, element by element. Needs Python with tabulate.
// Usage: tsx tools/ci/matrix-layouts.ts FOLDER_OF_THE_CALCULATOR

import { execFileSync } from 'node:child_process';
import { explain } from '../../src/api/reference.ts';
import type { MatrixElement } from '../../src/describe/matrix-layout.ts';
import type { InstructionExplanation, LineExplanation } from '../../src/reference/records.ts';
import { useBuiltData } from '../built-data.ts';

const PROCESSORS = { cdna1: 'gfx908', cdna2: 'gfx90a', cdna3: 'gfx942', rdna3: 'gfx1100', rdna4: 'gfx1200' };

/** Prints a line of JSON for each instruction, wave size and setting: where each element of each matrix is. */
const ASK = `
import json, sys
sys.path.insert(0, sys.argv[1])
import matrix_calculator as amd
for arch, instructions in amd.dict_insts.items():
  kind = {'rdna3': amd.InstCalcGfx11, 'rdna4': amd.InstCalcGfx12}.get(arch, amd.InstCalcGfx9)
  for name, info in instructions.items():
    for wave in (32, 64) if arch.startswith('rdna') else (64,):
      calc = kind(name, info, wave)
      settings = [('', 0, 0, 0, 0)]
      if info['blgp'] and info['in_type'] != 'fp64': settings.append((f"blgp:{info['opcode'] % 7 + 1}", 0, 0, info['opcode'] % 7 + 1, 0))
      if info['cbsz_abid'] and not info['sparse'] and info['blocks'] > 1: settings.append(('cbsz:1 abid:1', 1, 1, 0, 0))
      if info['sparse'] and calc.get_num_compression_sets() > 1: settings.append(('abid:1', 0, 1, 0, 0) if arch == 'cdna3' else ('index_key:1', 0, 0, 0, 1))
      if info['cd_opsel']: settings.append(('op_sel:[0,0,1]', 0, 0, 0, 4))
      m, n, k, step = info['m'], info['n'], info['k'], 4 if info['sparse'] else 1
      for text, cbsz, abid, blgp, opsel in settings:
        def places(matrix, rows, columns, step):
          at = lambda r, c: {'a': (r, 0, c), 'k': (r, 0, c), 'b': (0, c, r)}.get(matrix, (r, c, 0))
          return [calc._get_reg_lanes(matrix, *at(r, c), b, cbsz, abid, blgp if matrix == 'b' else 0, opsel)[1:]
            for b in range(info['blocks']) for r in range(rows) for c in range(0, columns, step)]
        third = places('k', m, k, 4) if info['sparse'] else places('c', m, n, 1)
        print(json.dumps([arch, name, wave, text, [places('a', m, k, step), places('b', k, n, 1), third, places('d', m, n, 1)]]))
`;

type Answer = [keyof typeof PROCESSORS, string, number, string, [string, number[]][][]];

function amdPlace({ register, bit, bits, lanes }: MatrixElement): [string, readonly number[]] {
  if (bits === 64) return [`v[${register + 1}:${register}]`, lanes];
  return [bits === 32 ? `v${register}` : `v${register}.[${bit + bits - 1}:${bit}]`, lanes];
}

useBuiltData();
const lines = execFileSync('python3', ['-B', '-c', ASK, process.argv[2]], { encoding: 'utf8', maxBuffer: 2 ** 28 })
  .trim()
  .split('\n');
let [elements, faults] = [0, 0];
for (const line of lines) {
  const [architecture, name, wave, modifiers, places] = JSON.parse(line) as Answer;
  const options = { mcpu: PROCESSORS[architecture], wave64: wave === 64 };
  const { example } = (explain(name, options) as InstructionExplanation).variants[0].forms[0];
  const { matrix: layout } = explain(`${example?.text} ${modifiers}`, options) as LineExplanation;
  for (const [i, theirs] of places.entries()) {
    const ours = layout?.matrices[i].elements.map(amdPlace) ?? [];
    elements += theirs.length;
    if (JSON.stringify(ours) === JSON.stringify(theirs)) continue;
    const at = theirs.findIndex((place, j) => JSON.stringify(place) !== JSON.stringify(ours[j]));
    console.log(
      `${options.mcpu} wave${wave} ${name} ${modifiers}: element ${at} of ${'ABCD'[i]} is in ${ours[at]}, and AMD says ${theirs[at]}`,
    );
    faults++;
  }
}
console.log(`${lines.length} layouts, ${elements} elements, ${faults} matrices differ`);
process.exitCode = faults ? 1 : 0;
