// Source that assembles to the same code, data and metadata as an object, and stays right when it is edited.

import type { Output } from '../../base/output.ts';
import { type Machine, type Mode, machineFor } from '../../codec/machine.ts';
import { SHF_ALLOC, SHF_EXECINSTR, SHN_ABS, SHT_NOTE, SHT_PROGBITS, STB_LOCAL } from '../../elf/constants.ts';
import { readGroups } from '../../elf/groups.ts';
import { processorOf } from '../../flow/machines.ts';
import type { Processor } from '../../model/processors.ts';
import type { CodeObject } from '../../object/code-object.ts';
import { DESCRIPTOR_SIZE } from '../../object/descriptor.ts';
import { addCounters, pin, pinMacro, type Resolver } from './counters.ts';
import { addDistances } from './distances.ts';
import type { Machines } from './instructions.ts';
import { addNotes } from './notes.ts';
import { addAlignments } from './padding.ts';
import { Plan } from './plan.ts';
import { LoadedAddresses, Relocations } from './relocations.ts';
import { type Scan, scanCode } from './scan.ts';
import { hasUsualTables, sectionLines } from './sections.ts';
import { type Place, RANK, Sheet } from './sheet.ts';
import { comment, nameText } from './spelling.ts';
import { bindingLine, fileLines, unplacedLines } from './symbols.ts';
import { writeSheet } from './write-sheet.ts';

const TRIPLES = { hsa: 'amdgcn-amd-amdhsa', pal: 'amdgcn-amd-amdpal', mesa: 'amdgcn-amd-mesa3d', none: 'amdgcn--' };

/** What reading the code of some sections has found. */
interface Reading {
  readonly machines: Machines;
  readonly scans: ReadonlyMap<Sheet, Scan>;
  /** The uses of the program counter that could not be made symbolic. */
  readonly unknown: readonly Place[];
  readonly unknownIn: ReadonlyMap<Sheet, readonly number[]>;
}

/** Writes bare machine code as source, for `asm --raw`. */
export function writeRawSource(output: Output, code: Uint8Array, processor: Processor, mode: Mode): void {
  const section = {
    index: 0,
    name: '.text',
    type: SHT_PROGBITS,
    flags: SHF_ALLOC | SHF_EXECINSTR,
    address: 0,
    offset: 0,
    size: code.length,
    link: 0,
    info: 0,
    alignment: 1,
    entrySize: 0,
  };
  const sheet = new Sheet(section, code, '.L_');
  sheet.code = [{ start: 0, end: code.length & ~3 }];
  const resolver: Resolver = {
    resolve: (_, { counter, distance }) => ({ place: { sheet, offset: counter + distance } }),
  };
  const { machines, unknown, unknownIn } = readCode([sheet], processor, mode, resolver);
  output.text(comment(`To rebuild: gfxisa asm FILE --raw --mcpu ${processor.name}${flagsFor(machines)} -o OUT`));
  if (unknown.length > 0) {
    output.text(pinMacro(unknown));
    pin(sheet, unknownIn.get(sheet) ?? []);
  }
  writeSheet(output, sheet, machines);
}

export function writeSource(output: Output, object: CodeObject, mode: Mode): void {
  const processor = processorOf(object);
  const plan = new Plan(object, processor);
  const sheets = [...plan.sheets.values()];
  const resolver = plan.linked ? new LoadedAddresses(plan) : new Relocations(plan);
  addDistances(plan);
  const forced = processor.waveSizes.length > 1 ? mode.wave64 : undefined;
  const wave64 = forced ?? (object.waveSize ?? processor.defaultWaveSize) === 64;
  const { machines, scans, unknown, unknownIn } = readCode(sheets, processor, { ...mode, wave64 }, resolver);

  // The notes lie in front of the data and the code, so their size can change the distance between those two.
  const loaded = sheets.filter(({ section }) => section.flags & SHF_ALLOC && section.type !== SHT_NOTE);
  const dataSize = loaded.reduce((sum, { section, code }) => sum + (code.length > 0 ? 0 : section.size), 0);
  const pinsNotes = unknown.length > 0 && plan.linked && dataSize > object.kernels.length * DESCRIPTOR_SIZE;
  const losesSlots = resolver instanceof LoadedAddresses && resolver.losesSlots;
  if (unknown.length > 0 && (losesSlots || (pinsNotes && !hasUsualTables(object)))) {
    const [{ sheet, offset }] = unknown;
    const problem =
      'what is done with the program counter cannot be followed, and a rebuilt object would be laid out differently';
    throw object.elf.contents(sheet.section).fault('instruction', offset, problem);
  }
  for (const [sheet, scan] of scans) {
    const isNote = sheet.section.type === SHT_NOTE;
    if (isNote && !pinsNotes && sheet.patches.size === 0) addNotes(sheet, object);
    else if (unknown.length === 0 || !(sheet.section.flags & SHF_ALLOC)) addAlignments(sheet, scan);
    else pin(sheet, unknownIn.get(sheet) ?? []);
  }
  if (object.waveSize === undefined && forced === undefined) remarkOnWaveSizes(plan, wave64);

  output.text(headLines(plan, machines, resolver instanceof LoadedAddresses ? resolver.slotNames : []));
  if (unknown.length > 0) output.text(pinMacro(unknown));
  const groups = new Map(
    readGroups(object.elf).flatMap(({ signature, comdat, members }) => {
      const symbol = object.symbols[signature];
      const name = plan.symbols.get(symbol)?.text ?? nameText(symbol?.name || (symbol?.section?.name ?? ''));
      return members.map((member) => [member, `,${name}${comdat ? ',comdat' : ''}`]);
    }),
  );
  const seen = new Set<string>();
  for (const sheet of sheets) {
    const { section } = sheet;
    const group = groups.get(section.index);
    output.text(sectionLines(section, { group, repeated: seen.has(`${section.name}${group}`), linked: plan.linked }));
    seen.add(`${section.name}${group}`);
    writeSheet(output, sheet, machines);
  }
  const absolute = [...plan.symbols.values()].filter(({ origin }) => origin.sectionIndex === SHN_ABS);
  if (absolute.length > 0) output.text(`\n${absolute.map(unplacedLines).join('')}`);
}

/** Names the targets of all branches and addresses. Code is written as LLVM spells it, with halves only where needed. */
function readCode(sheets: readonly Sheet[], processor: Processor, mode: Mode, resolver: Resolver): Reading {
  const assembling = machineFor(processor, mode);
  const { printsHalves } = assembling.table.target.settings;
  const spelled = (halves: Mode['halves']): Machine =>
    processor.architecture.generation < 11 ? assembling : machineFor(processor, { ...mode, halves });
  const usual = spelled(mode.halves ?? (printsHalves ? 'always' : 'never'));
  const scans = new Map(sheets.map((sheet) => [sheet, scanCode(sheet, usual)]));
  const needsHalves = mode.halves === undefined && [...scans.values()].some((scan) => scan.needsHalves);
  const unknownIn = new Map(
    [...scans].map(([sheet, { counters }]) => [sheet, addCounters(sheet, counters, assembling, resolver)]),
  );
  const unknown = [...unknownIn].flatMap(([sheet, offsets]) => offsets.map((offset) => ({ sheet, offset })));
  return { machines: { printing: needsHalves ? spelled('always') : usual, assembling }, scans, unknown, unknownIn };
}

function flagsFor({ printing, assembling }: Machines, hasBothSizes = false): string {
  const wave =
    printing.wave64 && printing.processor.defaultWaveSize !== 64
      ? ' --wave64'
      : hasBothSizes
        ? ' --mattr=+wavefrontsize32'
        : '';
  const isUsual =
    printing.halves === undefined ||
    (printing.halves === 'always') === Boolean(printing.table.target.settings.printsHalves);
  return (
    wave + (isUsual && !assembling.halves ? '' : ` --mattr=${printing.halves === 'always' ? '+' : '-'}real-true16`)
  );
}

function headLines(plan: Plan, machines: Machines, slotNames: readonly string[]): string {
  const { object, leftOut, linked } = plan;
  const symbols = [...plan.symbols.values()];
  const byText = new Map(symbols.map((symbol) => [symbol.text, symbol]));
  // The slots of the GOT follow the order in which their symbols are first named.
  const inSlots = slotNames.flatMap((name) => byText.get(name) ?? []).filter(({ binding }) => binding !== STB_LOCAL);
  const declared = new Set([
    ...inSlots,
    ...symbols.filter(({ place, origin }) => !place && origin.sectionIndex !== SHN_ABS),
  ]);
  return [
    comment(
      `To rebuild: gfxisa asm FILE${linked ? '' : ' -c'}${flagsFor(machines, object.waveSize === undefined)} -o OUT`,
    ),
    leftOut.length > 0 ? comment(`Left out: ${leftOut.map(({ name }) => name).join(', ')}`) : '',
    object.version === undefined ? '' : `\t.amdhsa_code_object_version ${object.version}\n`,
    `\t.amdgcn_target "${TRIPLES[object.abi]}--${object.targetName}"\n`,
    fileLines(object),
    ...[...declared].map((symbol) => (symbol.place ? bindingLine(symbol) : unplacedLines(symbol))),
  ].join('');
}

/** Source has one wave size. The words are the same in either, but masks are written with another width. */
function remarkOnWaveSizes({ object, sheets }: Plan, wave64: boolean): void {
  for (const { section, address, waveSize } of object.kernels) {
    if ((waveSize === 64) === wave64) continue;
    const remark = comment(
      `This kernel runs in wave${waveSize}. Like all of this file, its masks are written as in wave${wave64 ? 64 : 32}.`,
    );
    sheets.get(section)?.insert(address - section.address, RANK.guard, `\t${remark}`);
  }
}
