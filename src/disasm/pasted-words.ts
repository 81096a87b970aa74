import { readListing } from '../spec/listing.ts';
import type { Fail } from '../spec/pasted-words.ts';

export function readPastedCode(text: string, fail: Fail): Uint8Array {
  return readListing(text, [], fail).code;
}
