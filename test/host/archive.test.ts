import { expect, test } from 'vitest';
import { readArchive } from '../../src/host/archive.ts';
import { join, sliceOf } from '../support/binary.ts';
import { buildArchive } from '../support/container-builders.ts';

const members = { 'a.o': join('odd'), 'a-name-of-more-than-16.o': join('even'), 'another-long-name.o': join('x') };
const read = (bytes: Uint8Array) => [...readArchive(sliceOf(bytes))].map((part) => [part.name, part.bytes.read()]);

test.each(['gnu', 'bsd'] as const)('a %s archive gives its members without its index', (format) => {
  expect(read(buildArchive(format, members))).toEqual(Object.entries(members));
});

test.each([
  [buildArchive('gnu', members).subarray(0, -2), /archive member at offset .* cut or damaged/],
  [join('!<arch>\n', ' '.repeat(60)), /archive member header at offset 0x8/],
  [join('!<thin>\n'), /thin archive/],
])('fault %# is named', (bytes, message) => {
  expect(() => read(bytes)).toThrow(message);
});
