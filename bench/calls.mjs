// Uses the library as a user's script would: node calls.mjs CALL FILE [ARGUMENT…]
import { readFileSync } from 'node:fs';
import * as gfxisa from 'gfxisa';
import { openFile, pack } from 'gfxisa/node';

const objectIn = async (path) => (await openFile(path)).codeObjects[0];

async function forEachKernel(path, work) {
  for (const kernel of (await objectIn(path)).kernels) await work(kernel);
}

const CALLS = {
  async records(path, ...fields) {
    let total = 0;
    for (const instruction of (await objectIn(path)).instructions()) {
      for (const field of fields) total += instruction[field]?.length ?? 0;
    }
    if (total === 0) throw new Error(`no ${fields.join(' or ')} in ${path}`);
  },
  decode: (path, mcpu) => gfxisa.target(mcpu).decode(readFileSync(path)),
  encode: (path, mcpu) => gfxisa.target(mcpu).encode(readFileSync(path, 'utf8')),
  IsaDecoder(path, mcpu) {
    const words = new Uint32Array(new Uint8Array(readFileSync(path)).buffer);
    for (const info of new gfxisa.IsaDecoder(gfxisa.target(mcpu).spec).decodeInstructionStream(words)) info.operands;
  },
  assemble: (path) => gfxisa.assemble(readFileSync(path, 'utf8')),
  disassembleToSource: (path) => gfxisa.disassembleToSource(readFileSync(path)),
  pack: (path, object) => pack(readFileSync(path), [{ bytes: readFileSync(object) }]),
  check: async (path) => gfxisa.check(await objectIn(path)),
  diff: async (old, now) => gfxisa.diff(await openFile(old), await openFile(now)),
  resources: (path) => forEachKernel(path, (kernel) => kernel.resources()),
  details: (path) => forEachKernel(path, (kernel) => kernel.details()),
  pressure: (path) => forEachKernel(path, (kernel) => kernel.pressure()),
  flow: (path) => forEachKernel(path, (kernel) => kernel.flow()),
};

const [call, ...args] = process.argv.slice(2);
await CALLS[call](...args);
