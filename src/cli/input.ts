import { SourceText } from '../asm/source-text.ts';
import { InputError, UsageError } from '../base/errors.ts';
import { Slice } from '../base/source.ts';
import { type FileSource, openFileSource, PipeContents } from '../node/file-source.ts';
import { checkTextSize } from './text-size.ts';

export function onlyFile(operands: readonly string[]): string {
  if (operands.length === 0) throw new UsageError('a file is needed, or - for standard input');
  if (operands.length > 1) throw new UsageError(`one file is taken, and '${operands[1]}' is a second`);
  return operands[0];
}

/** `-` is standard input. */
export async function openInput(path: string): Promise<FileSource> {
  if (path !== '-') return openFileSource(path);
  const contents = new PipeContents('<stdin>');
  for await (const piece of process.stdin) contents.add(piece);
  return contents.source();
}

export async function readInput(path: string): Promise<{ name: string; bytes: Uint8Array }> {
  const source = await openInput(path);
  const { buffer, byteOffset, length } = new Slice(source).read();
  source.close();
  return { name: source.name, bytes: new Uint8Array(buffer, byteOffset, length) };
}

/** How much of a file is looked at to tell text from anything else. */
export const SNIFFED_BYTES = 1024;

export async function readTextInput(path: string, adviceForBinary = ''): Promise<SourceText> {
  const { name, bytes } = await readInput(path);
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) {
    throw new InputError(`${name}: is not UTF-8 text; it is binary or UTF-16${adviceForBinary}`);
  }
  checkTextSize(name, bytes.length);
  return new SourceText(name, bytes);
}
