// A bundle's compiled form. V8 notices only a source of another length, and runs damaged bytecode as it is, so a file
// holds what makes both certain: the name of the engine, the source, and the bytecode twice. Comparing copies takes a
// tenth of the time that Node needs to load a module with a checksum.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { Script } from 'node:vm';

export const ENGINE = `v8-${process.versions.v8}-${process.arch}`;

/** Small, as fresh memory costs more than reading into it. */
const COMPARED_BYTES = 1 << 16;

/** A CommonJS bundle as a script. V8 passes over bytecode that was made under other flags, and compiles the source. */
export function bundleScript(source: Buffer, filename: string, cachedData?: Uint8Array): Script {
  return new Script(`(function (module, require, __dirname) {${source}\n})`, { filename, cachedData });
}

/** Compiles all of a bundle's functions, which V8 would otherwise do as they are called. */
export function bytecodeFile(source: Buffer, filename: string): Uint8Array {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  const script = bundleScript(source, filename);
  // Bytecode is only accepted under the flags that were set when it was saved.
  setFlagsFromString('--lazy');
  const bytecode = script.createCachedData();
  return Buffer.concat([Buffer.from(ENGINE), source, bytecode, bytecode]);
}

/** Undefined unless the file is whole and was made from this source by this engine, and by `owner` if one is given. */
export function readBytecode(path: string, source: Buffer, owner?: number): Uint8Array | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const { size, uid } = fstatSync(descriptor);
    if (uid !== (owner ?? uid)) return undefined;
    if (!comesNext(descriptor, Buffer.from(ENGINE)) || !comesNext(descriptor, source)) return undefined;
    const bytecode = Buffer.allocUnsafeSlow((size - ENGINE.length - source.length) >> 1);
    readSync(descriptor, bytecode, 0, bytecode.length, null);
    return bytecode.length > 0 && comesNext(descriptor, bytecode) ? bytecode : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

let scratch: Buffer | undefined;

function comesNext(descriptor: number, expected: Buffer): boolean {
  scratch ??= Buffer.allocUnsafeSlow(COMPARED_BYTES);
  for (let at = 0; at < expected.length; at += COMPARED_BYTES) {
    const length = Math.min(COMPARED_BYTES, expected.length - at);
    const count = readSync(descriptor, scratch, 0, length, null);
    if (scratch.compare(expected, at, at + length, 0, count) !== 0) return false;
  }
  return true;
}
