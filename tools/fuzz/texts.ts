// What the commands do with text.
import { formatDiagnostic, tryAssemble } from '../../src/api/assemble.ts';
import { check } from '../../src/api/check.ts';
import { diffSpecs, findErrata, IsaDecoder, Spec } from '../../src/api/spec.ts';
import { target } from '../../src/api/target.ts';
import { textOf } from '../../src/base/bytes.ts';
import { demangle } from '../../src/demangle/demangle.ts';
import { compile, readCompiled } from '../../src/spec/compiled.ts';
import { SpecModel } from '../../src/spec/model.ts';
import { attempt } from './attempt.ts';

const INCLUDED = '.macro included a, b=1\n.long \\a + \\b\n.endm\n';

/** Assembles and links. A source that names no target is read as gfx90a's. */
export function readSource(bytes: Uint8Array): void {
  const text = textOf(bytes);
  const options = {
    mcpu: text.includes('.amdgcn_target') ? undefined : 'gfx90a',
    include: (name: string) => (name === 'self' ? bytes : name.endsWith('.inc') ? INCLUDED : undefined),
  };
  const { diagnostics, failed } = tryAssemble(bytes, options);
  for (const diagnostic of diagnostics) formatDiagnostic(diagnostic);
  if (failed) return;
  tryAssemble(bytes, { ...options, format: 'raw' });
  check(text, options);
}

let listingDecoder: IsaDecoder | undefined;

export function readListing(bytes: Uint8Array): void {
  listingDecoder ??= new IsaDecoder(target('gfx900').spec);
  JSON.stringify(listingDecoder.decodeShaderDisassembly(textOf(bytes), { resolveBranches: true }).slice(0, 20));
}

export function readName(bytes: Uint8Array): void {
  demangle(textOf(bytes));
}

/** Reads a specification, passes it through the cache's format, and uses it. */
export async function readXml(bytes: Uint8Array): Promise<void> {
  const parsed = Spec.parse(bytes);
  const spec = new SpecModel(readCompiled(compile(parsed.data)));
  await attempt(() => JSON.stringify(spec));
  await attempt(() => diffSpecs(Spec.parse(Spec.stringify(spec)), parsed));
  await attempt(() => findErrata(spec));
  const decoder = new IsaDecoder(spec);
  for (const { name } of spec.instructions) await attempt(() => JSON.stringify(decoder.decodeInstruction(name)));
  const identifiers = spec.data.encodings.flatMap(({ identifiers }) =>
    identifiers.slice(0, 4).map(([word = 0]) => word),
  );
  const words = identifiers.flatMap((word) => [word, word | 0xff, word | 0xffff, 0]);
  JSON.stringify(decoder.decodeInstructionStream(Uint32Array.from([...words, 0, -1, 0, 0, 0])));
}
