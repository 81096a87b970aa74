// Holds AMD's XML files against isa/, and fails on a difference that isa/errata.json does not explain. With a folder of
// vectors (CONFIGURATION.tsv or .tsv.gz), it also asks each file for the length, name and registers of every `pair` row.
// Usage: tsx tools/ci/amd-xml.ts ZIP_OR_FOLDER [VECTORS]; after a build.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { IsaDecoder } from '../../src/api/spec.ts';
import { target } from '../../src/api/target.ts';
import { processorNamed } from '../../src/model/processors.ts';
import { loadSpecs } from '../../src/node/spec-files.ts';
import { amdKeyOf, architectureKey } from '../../src/spec/architectures.ts';
import { findErrata } from '../../src/spec/compare/errata.ts';
import { KNOWN_ERRORS } from '../../src/spec/known-errors.ts';
import type { SpecModel } from '../../src/spec/model.ts';
import { useBuiltData } from '../built-data.ts';

const [specsPath, vectorFolder] = process.argv.slice(2);
const SHOWN_FAULTS = 40;
/** So that a length that is too great shows. */
const PADDING = '00'.repeat(16);
const faults: string[] = [];

/** LLVM gives these no address on RDNA 1, which has no such mode, and one to the same load without `lds`. */
const DOUBTFUL = /^scratch_load_\w+ off, off .*lds/;

/** The numbered registers in a list of operands. The modifier `a16` is none. */
const registersIn = (text: string): string =>
  String(text.match(/\b(?!(?<=\s.*[^,] )a16)(?:[vsa]|ttmp)(?:\d+\b|\[\d+:\d+\])/g)?.sort());

useBuiltData();

/** Returns how many rows it tried. */
function checkVectors(spec: SpecModel): number {
  let count = 0;
  for (const file of readdirSync(vectorFolder)) {
    const processor = processorNamed(file.replace(/(-w64)?\.tsv.*/, ''));
    if (!processor || amdKeyOf(processor) !== architectureKey(spec.architecture.name)) continue;
    const bytes = readFileSync(join(vectorFolder, file));
    const builtIn = target(processor.name);
    const decoder = new IsaDecoder(spec, file.includes('-w64') ? { wave64: true } : {});
    for (const [, hex, text] of String(file.endsWith('.gz') ? gunzipSync(bytes) : bytes).matchAll(
      /^pair\t(\w+)\t(.*)/gm,
    )) {
      const code = Buffer.from(hex + PADDING, 'hex');
      const { size, name, operands, pair } = decoder.decodeInstruction(code);
      const wanted = builtIn.instructions(code).next().value.name;
      if (2 * size !== hex.length || name !== wanted)
        faults.push(`${file}: ${hex} is ${text}, not ${name} of ${size} bytes`);
      const shown = [...operands, ...(pair?.operands ?? [])].filter(({ implicit }) => !implicit);
      const read = `${name} ${shown.map((operand) => operand.text).join(', ')}`;
      if (registersIn(read) !== registersIn(text) && !DOUBTFUL.test(text))
        faults.push(`${file}: ${hex} is ${text}, not ${read}`);
      count++;
    }
  }
  return count;
}

const used = new Set<string | null>();
for (const spec of loadSpecs(specsPath)) {
  const { name } = spec.architecture;
  const errata = findErrata(spec);
  for (const { kind, subject, theirs, ours, example, known } of errata) {
    used.add(known);
    if (known === null)
      faults.push(`${name}: ${kind} ${subject}: the file has ${theirs}, we have ${ours} (${example.join(' ')})`);
  }
  console.log(`${name}: ${errata.length} differences${vectorFolder ? `, ${checkVectors(spec)} vectors` : ''}`);
}
for (const { id, explains } of KNOWN_ERRORS) if (explains && !used.has(id)) faults.push(`${id} explains no difference`);

for (const fault of faults.slice(0, SHOWN_FAULTS)) console.error(fault);
console.log(`${faults.length} faults`);
process.exitCode = faults.length > 0 ? 1 : 0;
