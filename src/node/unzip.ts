import { createRequire } from 'node:module';
import { InputError } from '../base/errors.ts';
import { hex } from '../base/hex.ts';
import { MAX_UNZIPPED_BYTES, MAX_XML_BYTES } from '../base/limits.ts';

/** A piece this large unpacks to at most 16 MB, so sizes are checked as they grow, whatever the archive claims. */
const PIECE_BYTES = 1 << 14;
const END_OF_DIRECTORY = 'PK\x05\x06';

/** The files of a zip archive whose paths are `wanted`. */
export function unzip(name: string, zip: Uint8Array, wanted: (path: string) => boolean): Map<string, Uint8Array> {
  // Loaded here, as most runs need no archive and its tables take milliseconds to build.
  const { Unzip, UnzipInflate } = createRequire(`${import.meta.dirname}/`)('fflate') as typeof import('fflate');
  const files = new Map<string, Uint8Array>();
  let total = 0;
  let at = 0;
  const fail = (problem: string): never => {
    throw new InputError(`${name}: near offset ${hex(at)}: ${problem}`);
  };
  const reader = new Unzip((file) => {
    if (!wanted(file.name)) return;
    const pieces: Uint8Array[] = [];
    let size = 0;
    const checkSize = (bytes: number): void => {
      if (bytes > MAX_XML_BYTES) fail(`${file.name} unpacks to more than ${MAX_XML_BYTES >> 20} MB`);
      if (total > MAX_UNZIPPED_BYTES) fail(`the archive unpacks to more than ${MAX_UNZIPPED_BYTES >> 20} MB`);
    };
    checkSize(file.originalSize ?? 0);
    file.ondata = (error, piece, isLast) => {
      if (error) throw error;
      size += piece.length;
      total += piece.length;
      checkSize(size);
      pieces.push(piece);
      if (isLast) files.set(file.name, Buffer.concat(pieces));
    };
    file.start();
  });
  reader.register(UnzipInflate);
  try {
    for (; at < zip.length; at += PIECE_BYTES)
      reader.push(zip.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= zip.length);
  } catch (error) {
    if (error instanceof InputError) throw error;
    fail(`the zip file is damaged: ${(error as Error).message}`);
  }
  at = zip.length;
  if (!Buffer.from(zip.subarray(-(1 << 17))).includes(END_OF_DIRECTORY)) fail('the zip file is cut short');
  return files;
}

/** Unpacks nothing. */
export function pathsInZip(name: string, zip: Uint8Array): string[] {
  const paths: string[] = [];
  unzip(name, zip, (path) => {
    paths.push(path);
    return false;
  });
  return paths;
}
