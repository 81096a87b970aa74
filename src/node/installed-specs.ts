// The specifications that a user has installed: AMD's XML files themselves, one for each architecture.
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileNameSafe } from '../base/safe-text.ts';
import type { Processor } from '../model/processors.ts';
import { amdKeyOf, architectureKey, pickByArchitecture } from '../spec/architectures.ts';
import { COMPILED_VERSION } from '../spec/compiled.ts';
import { corrected } from '../spec/corrections.ts';
import type { SpecModel } from '../spec/model.ts';
import { cached } from './cached-text.ts';
import { saveFile } from './save-file.ts';
import { holdingSignals } from './signals.ts';
import { fileAt, readSpec, type SpecFile } from './spec-files.ts';
import { userFolder } from './user-folders.ts';

export interface InstalledSpec {
  readonly path: string;
  readonly spec: SpecModel;
}

export const specsFolder = (): string => join(userFolder('data'), 'specs');
const pathOf = (key: string): string => join(specsFolder(), `amdgpu_isa_${fileNameSafe(key)}.xml`);

export function installedPaths(): string[] {
  const folder = specsFolder();
  const names = statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder) : [];
  return names
    .filter((name) => name.endsWith('.xml'))
    .sort()
    .map((name) => join(folder, name));
}

/** The installed specification of an architecture, or of a processor's or product's architecture. */
export function installedSpec(architecture: string): SpecModel | undefined {
  const path = pickByArchitecture(installedPaths(), architecture, (one) => basename(one));
  return path === undefined ? undefined : readSpec(fileAt(path));
}

/** All files are read first, so that nothing is replaced unless all are sound. Each then takes its place in one step. */
export async function installSpecs(files: readonly SpecFile[]): Promise<InstalledSpec[]> {
  const all = files.map((file) => {
    const xml = file.read();
    return { xml, spec: readSpec({ name: file.name, read: () => xml }) };
  });
  mkdirSync(specsFolder(), { recursive: true });
  // Of two releases of one architecture, the later one stays.
  all.sort((a, b) => a.spec.document.releaseDate.localeCompare(b.spec.document.releaseDate));
  const byPath = new Map(all.map((one) => [pathOf(architectureKey(one.spec.architecture.name)), one]));
  await holdingSignals(async () => {
    for (const [path, { xml, spec }] of byPath) {
      await saveFile(path, xml);
      descriptionsAt(path, spec);
    }
  });
  return Array.from(byPath, ([path, { spec }]) => ({ path, spec })).sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Kept by the file's identity, as reading 12 MB to hash them would slow every `decode` down. */
function descriptionsAt(path: string, spec?: SpecModel): Map<string, string> {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (!stats) return new Map();
  const text = cached(`descriptions-${stats.ino}-${stats.size}-${stats.ctimeNs}.${COMPILED_VERSION}`, () => {
    const { instructions } = corrected((spec ?? readSpec(fileAt(path))).data);
    return JSON.stringify(instructions.map(({ name, description }) => [name, description]));
  });
  return new Map(JSON.parse(text));
}

const descriptions = new Map<string, Map<string, string>>();

/** AMD's description of an instruction, by AMD's name for it, if the XML of the processor's architecture is installed. */
export function amdDescription(processor: Processor, name: string): string | undefined {
  const key = amdKeyOf(processor);
  if (key === undefined) return undefined;
  if (!descriptions.has(key)) descriptions.set(key, descriptionsAt(pathOf(key)));
  return descriptions.get(key)?.get(name) || undefined;
}
