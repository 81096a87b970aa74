// Links relocatable objects, and compares all that is loaded with what ld.lld gives.
//   tsx tools/ci/link.ts OBJECT…

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { sameBytes } from '../../src/base/bytes.ts';
import { HEADER_SIZE } from '../../src/elf/constants.ts';
import { link } from '../../src/link/link.ts';
import { elfOf } from './elf-of.ts';
import { readProgram } from './read-program.ts';

/** From the program headers to the end of the last segment. */
function loadedBytes(bytes: Uint8Array): Uint8Array {
  return bytes.subarray(
    HEADER_SIZE,
    Math.max(...elfOf(bytes).segments.map(({ offset, fileSize }) => offset + fileSize)),
  );
}

const paths = process.argv.slice(2);
const differing = paths.filter((path) => {
  const expected = execFileSync('ld.lld-22', ['-shared', path, '-o', '-'], { maxBuffer: 2 ** 30 });
  return !sameBytes(loadedBytes(link(readProgram(elfOf(readFileSync(path))))), loadedBytes(expected));
});
for (const path of differing) console.log(`${path}: differs`);
console.log(`${paths.length - differing.length} of ${paths.length} objects link as with ld.lld`);
process.exitCode = differing.length > 0 || paths.length === 0 ? 1 : 0;
