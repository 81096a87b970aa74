import { target } from '../../src/api/target.ts';
import { machineFor } from '../../src/codec/machine.ts';
import { DecodedCode } from '../../src/flow/decoded.ts';

export const machineOf = (name: string) => machineFor(target(name).processor);

export function decoded(name: string, lines: string[]) {
  const words = Uint32Array.from(lines.flatMap((line) => [...target(name).encode(line)]));
  return new DecodedCode(machineOf(name), new Uint8Array(words.buffer));
}
