import { UsageError } from '../../base/errors.ts';
import { installedPaths } from '../../node/installed-specs.ts';
import { loadSpecs } from '../../node/spec-files.ts';
import { architectureKey, processorsOf } from '../../spec/architectures.ts';
import { diffSpecs } from '../../spec/compare/diff.ts';
import { type Erratum, findErrata } from '../../spec/compare/errata.ts';
import { KNOWN_ERRORS } from '../../spec/known-errors.ts';
import type { SpecModel } from '../../spec/model.ts';
import { defineCommand } from '../command.ts';
import { JsonArray } from '../json.ts';
import { EXIT, warn } from '../messages.ts';
import { builtInSpec, findSpec, findXmlSpec, installedAs, isPath, withXmlFaults } from './sources.ts';
import { plain, table } from './table.ts';

const MCPU = { mcpu: { value: 'TARGET', help: 'Which specification of a zip or a folder' } } as const;

async function specsToCompare(names: readonly string[], mcpu: string | undefined): Promise<SpecModel[]> {
  // AMD's file and our description word many things differently, so two names get the same kind.
  if (names.some(isPath) || names.every(installedAs)) return Promise.all(names.map((name) => findSpec(name, mcpu)));
  return names.map((name) => (processorsOf(name).length === 0 && installedAs(name)) || builtInSpec(name));
}

export const diff = defineCommand({
  name: 'spec diff',
  usage: 'A B [options]',
  about: `Lists the instructions that were added, removed, renamed, renumbered or changed from A to B. Each is an XML file, a
zip or folder with --mcpu, an installed architecture or a built-in target.`,
  flags: { ...MCPU, json: { help: 'Print an array of changes' } },
  examples: ['gfx942 gfx950', 'rdna3 rdna4 --json', 'old.zip new.zip --mcpu cdna3'],

  async run({ mcpu, json }, names, output) {
    if (names.length !== 2) throw new UsageError('two specifications are needed');
    const [before, after] = await withXmlFaults(() => specsToCompare(names, mcpu));
    const changes = diffSpecs(before, after);
    if (json) new JsonArray(output).add(changes).close();
    else {
      const kinds = [...new Set(changes.map(({ kind }) => kind))];
      const counts = kinds.map(
        (kind) => `${new Set(changes.filter((one) => one.kind === kind).map(({ name }) => name)).size} ${kind}`,
      );
      const rows = changes.map(({ kind, name, what, before, after }) => [
        kind,
        name,
        `${what ? `${what}: ` : ''}${[before, after].flatMap((side) => (side === null ? [] : side || 'none')).join(' -> ')}`,
      ]);
      const title = plain(
        `${before.architecture.name} to ${after.architecture.name}: ${counts.join(', ') || 'no changes'}`,
      );
      output.text(`${table(rows)}${rows.length > 0 ? '\n' : ''}${title}\n`);
    }
    return EXIT.fine;
  },
});

function describeErrata(spec: SpecModel, errata: readonly Erratum[]): string {
  const unexplained = errata.filter(({ known }) => known === null).length;
  const sections = [...new Set(errata.map(({ known }) => known))].map((id) => {
    const about =
      KNOWN_ERRORS.find((known) => known.id === id)?.about ?? 'The list of known errors does not have these.';
    const rows = errata
      .filter(({ known }) => known === id)
      .map(({ kind, subject, theirs, ours, example, text }) => [kind, subject, theirs, ours, example.join(' '), text]);
    return `\n${id ?? 'unexplained'}: ${about}\n${table([['kind', 'where', 'the file', 'ours', 'example', ''], ...rows], '  ')}`;
  });
  return `${plain(spec.architecture.name)}: ${errata.length} differences, ${unexplained} unexplained\n${sections.join('')}`;
}

export const errata = defineCommand({
  name: 'spec errata',
  usage: '[SPEC...] [options]',
  about: `Lists each place where AMD's XML and our description disagree, with an example. SPEC is an XML file, a zip, a
folder or an installed architecture; without one, all that are installed are compared.`,
  flags: {
    ...MCPU,
    unexplained: { help: 'Only what the list of known errors does not explain; exit with 1 if there is any' },
    json: { help: 'Print an array of differences' },
  },
  examples: ['', 'rdna3', 'amdgpu_isa_cdna4.xml --unexplained'],

  async run({ mcpu, unexplained, json }, operands, output) {
    const names = operands.length > 0 ? operands : mcpu ? [mcpu] : installedPaths();
    if (names.length === 0) throw new UsageError("this needs AMD's XML: give a file, or run 'gfxisa spec install'");
    const specs: SpecModel[] = [];
    for (const name of names) {
      specs.push(
        ...(await withXmlFaults(async () =>
          isPath(name) && name !== '-' && !mcpu ? loadSpecs(name) : [await findXmlSpec(name, mcpu)],
        )),
      );
    }
    const array = new JsonArray(output);
    let count = 0;
    for (const [index, spec] of specs.entries()) {
      const { name } = spec.architecture;
      if (specs.length > 1 && processorsOf(name).length === 0) {
        warn(`there is no built-in description of ${name} to compare with`);
        continue;
      }
      const found = findErrata(spec).filter(({ known }) => !unexplained || known === null);
      count += found.length;
      if (json) array.add(found.map((erratum) => ({ architecture: architectureKey(name), ...erratum })));
      else output.text((index > 0 ? '\n' : '') + describeErrata(spec, found));
    }
    if (json) array.close();
    return unexplained && count > 0 ? EXIT.badInput : EXIT.fine;
  },
});
