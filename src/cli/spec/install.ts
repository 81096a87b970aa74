import { UsageError } from '../../base/errors.ts';
import { MAX_ZIP_BYTES } from '../../base/limits.ts';
import type { Output } from '../../base/output.ts';
import { download } from '../../node/download.ts';
import { type InstalledSpec, installedPaths, installSpecs, specsFolder } from '../../node/installed-specs.ts';
import { fileAt, readSpec, type SpecFile, specFilesAt, specFilesIn } from '../../node/spec-files.ts';
import { architectureKey } from '../../spec/architectures.ts';
import { defineCommand } from '../command.ts';
import { readInput } from '../input.ts';
import { JsonArray } from '../json.ts';
import { EXIT } from '../messages.ts';
import { withXmlFaults } from './sources.ts';
import { plain, table } from './table.ts';

const LATEST = 'https://gpuopen.com/download/machine-readable-isa/latest/';

async function filesOf(source: string): Promise<SpecFile[]> {
  if (/^https?:\/\//i.test(source)) return specFilesIn(source, await download(source, MAX_ZIP_BYTES));
  if (source !== '-') return specFilesAt(source);
  const { name, bytes } = await readInput(source);
  return specFilesIn(name, bytes);
}

function report(installed: readonly InstalledSpec[], json: boolean, output: Output): void {
  const records = installed.map(({ path, spec: { architecture, document, instructions } }) => ({
    name: architectureKey(architecture.name),
    architecture: architecture.name,
    releaseDate: document.releaseDate,
    schemaVersion: document.schemaVersion,
    instructions: instructions.length,
    path,
  }));
  if (json) new JsonArray(output).add(records).close();
  else if (records.length === 0) output.text("No specification is installed. 'gfxisa spec install' downloads AMD's.\n");
  else {
    const rows = records.map(({ path, ...shown }) => Object.values(shown));
    output.text(
      `${table([['name', 'architecture', 'released', 'schema', 'instructions'], ...rows])}\nin ${plain(specsFolder())}\n`,
    );
  }
}

export const install = defineCommand({
  name: 'spec install',
  usage: '[ZIP | XML | FOLDER | URL]... [options]',
  about: `Keeps specifications for every later command, each in place of an earlier one of its architecture. With no
argument it downloads AMD's latest, from $GFXISA_SPEC_URL or else ${LATEST}`,
  flags: { json: { help: 'Print an array of what was installed' } },
  examples: ['', 'amdgpu_isa_rdna4.xml'],

  async run({ json = false }, operands, output) {
    const files: SpecFile[] = [];
    for (const source of operands.length > 0 ? operands : [process.env.GFXISA_SPEC_URL || LATEST])
      files.push(...(await filesOf(source)));
    report(await withXmlFaults(() => installSpecs(files)), json, output);
    return EXIT.fine;
  },
});

export const list = defineCommand({
  name: 'spec list',
  usage: '[options]',
  about: 'Lists the installed specifications. To remove one, delete its file.',
  flags: { json: { help: 'Print an array' } },
  examples: ['', '--json'],

  async run({ json = false }, operands, output) {
    if (operands.length > 0) throw new UsageError(`to look into one, write 'gfxisa spec show ${operands[0]}'`);
    report(
      await withXmlFaults(() => installedPaths().map((path) => ({ path, spec: readSpec(fileAt(path)) }))),
      json,
      output,
    );
    return EXIT.fine;
  },
});
