import type { ByteSource } from '../base/source.ts';
import { CODE_FLAGS } from './code-flags.ts';
import type { Options } from './flags.ts';
import { openInput } from './input.ts';

export { CODE_FLAGS };

export interface CodeInput {
  /** A code object, bundle or host binary, under the name of the file. */
  readonly source: ByteSource;
}

/** Opens a file of GPU code, and assembles it first if it is source. `-` is standard input. */
export async function openCode(path: string, _options: Options<typeof CODE_FLAGS>): Promise<CodeInput> {
  return { source: await openInput(path) };
}
