import { InputError } from '../base/errors.ts';
import { MAX_TEXT_BYTES } from '../base/limits.ts';

export function checkTextSize(name: string, size: number): void {
  if (size > MAX_TEXT_BYTES)
    throw new InputError(`${name}: a text may have ${MAX_TEXT_BYTES >> 20} MB, and this has more`);
}
