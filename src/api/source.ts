import { UsageError } from '../base/errors.ts';
import { Output } from '../base/output.ts';
import { memorySource, Slice } from '../base/source.ts';
import type { Mode } from '../codec/machine.ts';
import { writeRawSource, writeSource } from '../disasm/source/source.ts';
import { parseMcpu } from '../model/target-id.ts';
import { CodeObject } from '../object/code-object.ts';
import { type Bytes, toBytes } from './bytes.ts';

export interface SourceOptions extends Mode {
  /** The target of bare code, or of an object that names none. */
  readonly mcpu?: string;
  /** The bytes are bare machine code. */
  readonly raw?: boolean;
}

/** One code object, or bare code, as source that assembles to the same bytes. In a browser, its table must be loaded. */
export function disassembleToSource(input: Bytes, { mcpu, raw, ...mode }: SourceOptions = {}): string {
  const bytes = toBytes(input);
  const target = mcpu === undefined ? undefined : parseMcpu(mcpu);
  const decoder = new TextDecoder();
  let text = '';
  const output = new Output((chunk) => {
    text += decoder.decode(chunk, { stream: true });
  });
  if (!raw) writeSource(output, new CodeObject(new Slice(memorySource(bytes)), target), mode);
  else if (target) writeRawSource(output, bytes, target.processor, mode);
  else throw new UsageError('bare machine code names no target; give one as mcpu');
  output.flush();
  return text;
}
