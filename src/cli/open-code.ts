import { assembleProgram, formatDiagnostic } from '../asm/assemble-program.ts';
import type { Assembly } from '../asm/types.ts';
import { hasText } from '../base/bytes.ts';
import { InputError } from '../base/errors.ts';
import { type ByteSource, memorySource, Slice } from '../base/source.ts';
import type { Mode } from '../codec/machine.ts';
import { CodeObject } from '../object/code-object.ts';
import { isContainer } from '../object/containers.ts';
import { kindOf } from '../object/entry.ts';
import { programOptions } from './assembly.ts';
import type { CODE_FLAGS } from './code-flags.ts';
import type { Options } from './flags.ts';
import { openInput, SNIFFED_BYTES } from './input.ts';
import { DescribedError } from './messages.ts';
import { readMode } from './target-flags.ts';
import { checkTextSize } from './text-size.ts';

export interface CodeInput {
  /** A code object, bundle or host binary, under the name of the file. Source has become a relocatable object. */
  readonly source: ByteSource;
  /** How to read its code. */
  readonly mode: Mode;
  /** For source: what the assembler made of it, with the line of each instruction, and the file's own bytes. */
  readonly assembly?: Assembly;
  readonly text?: Uint8Array;
}

/** Opens a file of GPU code, and assembles it first if it is source. `-` is standard input. */
export async function openCode(path: string, options: Options<typeof CODE_FLAGS>): Promise<CodeInput> {
  const mode = readMode(options);
  const file = new Slice(await openInput(path));
  const { name } = file;
  const head = file.peek(0, SNIFFED_BYTES);
  if (hasText(head, '\xff\xfe') || hasText(head, '\xfe\xff'))
    throw new InputError(`${name}: is UTF-16; save it as UTF-8`);
  const isSource = head.length > 0 && !head.includes(0) && !isContainer(head) && kindOf(head) === 'unknown';
  if (!isSource) return { source: file.source, mode };

  checkTextSize(name, file.size);
  const text = file.read();
  const assembly = assembleProgram({ name, bytes: text }, { ...programOptions(options), map: true });
  // Its warnings are about an output that nobody asked for.
  if (!assembly.bytes) throw new DescribedError(assembly.diagnostics.map(formatDiagnostic).join(''));
  const source = memorySource(assembly.bytes, name);
  const hasKernels = new CodeObject(new Slice(source)).kernels.length > 0;
  return { source, mode: hasKernels ? mode : { ...mode, wave64: assembly.wave64 }, assembly, text };
}
