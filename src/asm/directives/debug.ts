import { isAbsolute } from '../../dwarf/line-header.ts';
import { INTEGER, STRING } from '../../lexer/tokens.ts';
import type { Assembler } from '../assembler.ts';
import type { Position } from '../types.ts';
import type { Directives } from './index.ts';

export class DebugState {
  readonly files = new Map<number, string>();
  loc: Position | undefined;
  /** Whether the source describes lines or frames. Its other debug sections refer to those, and are left out too. */
  isIncomplete = false;
}

function passOver(asm: Assembler): void {
  asm.skipRest();
  if (asm.debug.isIncomplete || asm.options.format === 'text') return;
  asm.debug.isIncomplete = true;
  asm.report(
    asm.place(asm.directive),
    'warning',
    '.loc and .cfi_* produce no debug sections; the output has no debug information',
  );
}

const FRAME_DIRECTIVES =
  'sections startproc endproc def_cfa def_cfa_offset def_cfa_register adjust_cfa_offset llvm_def_aspace_cfa offset val_offset rel_offset register restore undefined same_value remember_state restore_state return_column signal_frame escape personality lsda label llvm_register_pair llvm_vector_registers llvm_vector_offset llvm_vector_register_mask';

export const DEBUG: Directives = {
  ...Object.fromEntries(FRAME_DIRECTIVES.split(' ').map((name) => [`.cfi_${name}`, passOver])),
  '.line': (asm) => asm.skipRest(),
  '.file'(asm) {
    const { line, debug } = asm;
    if (line.skip(STRING)) return;
    const number = asm.range('the number of the file', 0, 2 ** 32 - 1);
    const first = asm.string();
    const name = line.kind() === STRING ? asm.string() : undefined;
    debug.files.set(number, name === undefined ? first : isAbsolute(name) || !first ? name : `${first}/${name}`);
    asm.skipRest();
  },
  '.loc'(asm) {
    const { line, debug } = asm;
    const next = (): number => (line.kind() === INTEGER ? Number(line.numbers[line.at++]) : 0);
    const token = line.at;
    const file = debug.files.get(next()) ?? asm.fail('no .file has this number', token);
    debug.loc = { file, line: next(), column: next() };
    passOver(asm);
  },
};
