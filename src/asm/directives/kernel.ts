// `.amdhsa_kernel`. Its values may depend on later lines, so the descriptor is filled in at the end.
import { utf8Bytes } from '../../base/output.ts';
import { R_AMDGPU_REL64, STT_OBJECT, STV_DEFAULT, STV_PROTECTED } from '../../elf/constants.ts';
import { Operation } from '../../lexer/expression.ts';
import { MINUS } from '../../lexer/tokens.ts';
import type { Processor } from '../../model/processors.ts';
import { DESCRIPTOR_SIZE, DESCRIPTOR_SUFFIX, ENTRY_OFFSET } from '../../object/descriptor.ts';
import { descriptorFields, descriptorInputs } from '../../object/descriptor-fields.ts';
import type { Assembler } from '../assembler.ts';
import { Reference } from '../symbol.ts';
import { fillDescriptor, PREFIX } from './descriptor.ts';
import type { Directives } from './index.ts';
import { readLines, refuseName, type Settings } from './settings.ts';
import { symbolToDefine } from './symbols.ts';

const knownNames = new WeakMap<Processor, ReadonlyMap<string, string>>();

/** From each directive to its name without the prefix. */
function namesOn(processor: Processor): ReadonlyMap<string, string> {
  let names = knownNames.get(processor);
  if (!names) {
    const ofFields = descriptorFields('kd', processor).flatMap(({ name, source }) =>
      source === 'directive' ? name : [],
    );
    names = new Map([...ofFields, ...descriptorInputs(processor)].map((name) => [PREFIX + name, name]));
    knownNames.set(processor, names);
  }
  return names;
}

/** What may stand in an `.amdhsa_kernel` block. */
export function kernelDirectives(processor: Processor): string[] {
  return [...namesOn(processor).keys()];
}

function kernel(asm: Assembler): void {
  const { line, symbols, section } = asm;
  const names = namesOn(asm.processor());
  const token = line.at;
  const place = asm.place(token);
  const offset = section.size;
  asm.attempt(() => {
    const code = symbols.of(asm.name());
    const descriptor = symbols.label(symbolToDefine(asm, line.wordOf(utf8Bytes(code.name + DESCRIPTOR_SUFFIX)), token));
    descriptor.binding = code.binding;
    descriptor.visibility = code.visibility;
    descriptor.type = STT_OBJECT;
    descriptor.size = { expression: DESCRIPTOR_SIZE, place };
    // Otherwise the loader could put another kernel in its place, and the distance would not be known.
    if (code.visibility === STV_DEFAULT) code.visibility = STV_PROTECTED;
    const expression = new Operation(MINUS, new Reference(code, R_AMDGPU_REL64), new Reference(descriptor));
    asm.patches.push({ kind: 'data', section, offset: offset + ENTRY_OFFSET, size: 8, expression, place });
    asm.expectEnd();
  });
  section.extend(DESCRIPTOR_SIZE);

  const settings: Settings = new Map();
  readLines(asm, '.end_amdhsa_kernel', () => {
    const name = names.get(line.word()) ?? refuseName(asm, 'a directive of .amdhsa_kernel', names.keys());
    if (settings.has(name)) asm.fail(`${line.word()} is given twice`);
    line.at++;
    settings.set(name, { expression: asm.expression(), place: asm.place(1, line.count - 1) });
    asm.expectEnd();
  });
  asm.atEnd.push(() => fillDescriptor(asm, settings, place, section.bytes.subarray(offset)));
}

export const KERNEL: Directives = { '.amdhsa_kernel': kernel };
