// What a user may name where a specification is wanted.
import { existsSync } from 'node:fs';
import { SourceText } from '../../asm/source-text.ts';
import { UsageError } from '../../base/errors.ts';
import { machineFor } from '../../codec/machine.ts';
import { parseMcpu } from '../../model/target-id.ts';
import { installedSpec } from '../../node/installed-specs.ts';
import { loadSpec, readSpec, SpecFileError } from '../../node/spec-files.ts';
import { architectureKey, keysMeantBy, processorsOf } from '../../spec/architectures.ts';
import { specOf } from '../../spec/from-table/spec-of.ts';
import type { SpecModel } from '../../spec/model.ts';
import { readInput } from '../input.ts';
import { DescribedError } from '../messages.ts';

export function isPath(name: string): boolean {
  return name === '-' || /[\\/]|\.(xml|zip)$/i.test(name) || existsSync(name);
}

export function builtInSpec(name: string): SpecModel {
  return specOf(machineFor(processorsOf(name)[0] ?? parseMcpu(name).processor));
}

/** Only where the name is that of the file's own architecture: `gfx1100` means our description, and `rdna3` AMD's. */
export function installedAs(name: string): SpecModel | undefined {
  const spec = keysMeantBy(name)[1] === architectureKey(name) ? undefined : installedSpec(name);
  return spec && architectureKey(spec.architecture.name) === architectureKey(name) ? spec : undefined;
}

/** `architecture` chooses in a zip archive or a folder. */
async function specAt(path: string, architecture: string | undefined): Promise<SpecModel> {
  if (path !== '-') return loadSpec(path, { architecture });
  const { name, bytes } = await readInput(path);
  return readSpec({ name, read: () => bytes });
}

/** A path, an installed architecture or a built-in target. */
export async function findSpec(name: string, architecture: string | undefined): Promise<SpecModel> {
  return isPath(name) ? specAt(name, architecture) : (installedAs(name) ?? builtInSpec(name));
}

/** A path or an installed architecture. */
export async function findXmlSpec(name: string, architecture: string | undefined): Promise<SpecModel> {
  const spec = isPath(name) ? await specAt(name, architecture) : installedSpec(name);
  if (!spec)
    throw new UsageError(`${name} is no file and no installed specification; 'gfxisa spec install' gets AMD's`);
  return spec;
}

/** Shows a fault in an XML file as one in any source: with its line and a caret. */
export async function withXmlFaults<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof SpecFileError)) throw error;
    const source = new SourceText(error.file.name, error.file.read());
    let start = 0;
    for (let line = 1; line < error.line; line++) start = source.endOfLine(start) + 1;
    throw new DescribedError(
      source.describe(Math.min(start + error.column - 1, source.endOfLine(start)), 'error', error.reason),
    );
  }
}
