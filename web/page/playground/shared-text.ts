// A text in a URL. A short one stays readable, and a long one is compressed.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { MAX_SHARED_CHARACTERS, MAX_SHOWN_TEXT_BYTES } from '../../../src/base/limits.ts';
import type { Parameters } from '../route.ts';

const MAX_PLAIN_CHARACTERS = 200;

/** The text under `name`, or under `name.z`; undefined if it is too long for a link. */
export function packText(name: string, text: string): Parameters | undefined {
  if (text.length <= MAX_PLAIN_CHARACTERS) return { [name]: text };
  const packed = btoa(strFromU8(deflateSync(strToU8(text)), true));
  const safe = packed.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return safe.length <= MAX_SHARED_CHARACTERS && text.length < MAX_SHOWN_TEXT_BYTES / 3
    ? { [`${name}.z`]: safe }
    : undefined;
}

/** Throws if the link has been cut or damaged. */
export function unpackText(name: string, parameters: Parameters): string | undefined {
  const packed = parameters[`${name}.z`];
  if (packed === undefined) return parameters[name];
  const bytes = strToU8(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), true);
  const text = inflateSync(bytes, { out: new Uint8Array(MAX_SHOWN_TEXT_BYTES) });
  if (text.length === MAX_SHOWN_TEXT_BYTES) throw new RangeError('the text is too long');
  return strFromU8(text);
}
