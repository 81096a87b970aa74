import { UsageError } from '../base/errors.ts';
import type { Output } from '../base/output.ts';
import type { ExitStatus } from './messages.ts';

export async function disassembleToSource(_path: string, _options: object, _output: Output): Promise<ExitStatus> {
  throw new UsageError('--source is not supported');
}
