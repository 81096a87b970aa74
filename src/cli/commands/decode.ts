import { SourceText } from '../../asm/source-text.ts';
import { InputError, UsageError } from '../../base/errors.ts';
import type { Output } from '../../base/output.ts';
import type { Machine } from '../../codec/machine.ts';
import { amdDescription } from '../../node/installed-specs.ts';
import type { InstructionInfo } from '../../spec/decoder/info.ts';
import { IsaDecoder } from '../../spec/decoder/isa-decoder.ts';
import { specOf } from '../../spec/from-table/spec-of.ts';
import { type Listing, type Place, placeInListing, readListing } from '../../spec/listing.ts';
import { decodeInstructions, type Instruction } from '../../syntax/instruction.ts';
import { defineCommand } from '../command.ts';
import { drawHeading, drawMeaning, type Placed, type Shown } from '../diagram.ts';
import type { Options } from '../flags.ts';
import { readInput, readTextInput } from '../input.ts';
import { JsonArray } from '../json.ts';
import { KeptMeanings } from '../kept-meanings.ts';
import { DescribedError, EXIT, type ExitStatus, reportFailure } from '../messages.ts';
import { RecordWriter } from '../record-json.ts';
import { translateAmdFlags } from '../spec/amd-flags.ts';
import { findSpec, withXmlFaults } from '../spec/sources.ts';
import { readMode, requiredMachine, TARGET_FLAGS } from '../target-flags.ts';

const FLAGS = {
  ...TARGET_FLAGS,
  spec: {
    short: 'x',
    value: 'XML',
    help: "Decode with one of AMD's XML files, an installed one, or a zip or folder with --mcpu",
  },
  file: { short: 'f', value: 'FILE', help: 'Read the words or the listing from a file; - is standard input' },
  raw: { help: 'The file is bare machine code' },
  words: { short: 'd', value: 'WORDS', help: 'The words, as an option' },
  name: { short: 'i', value: 'NAME', help: 'Show the instruction with this name or alias' },
  branches: { short: 'b', help: 'Give the label, address and index of the target of each direct branch' },
  json: { help: 'Print an array of instructions' },
} as const;

type DecodeOptions = Options<typeof FLAGS>;

const command = defineCommand({
  name: 'decode',
  usage: 'WORD... | --file FILE | --name NAME [options]',
  about: `Shows the bit fields, operands and meaning of each instruction. It takes 32-bit words in hex, bytes in hex, or a
listing from llvm-objdump, llvm-mc, RGA, RGD, Mesa, AMDVLK, umr, CLRX or rocgdb. It also takes isa_spec_cli's flags.`,
  flags: FLAGS,
  examples: [
    'D2000000 04011002 --mcpu gfx942',
    '0x00,0x00,0xb0,0xbf --mcpu rdna3 --json',
    '--file listing.txt --mcpu gfx1030 --wave64 --branches',
    'BE804814 --spec amdgpu_isa_rdna3.xml',
  ],

  async run(given, operands, output) {
    const file = given.file ?? (operands.join(' ') === '-' ? operands.pop() : undefined);
    const words = given.words === undefined ? operands : [given.words, ...operands];
    const options = { ...given, file };
    if ([file, words[0], given.name].filter((input) => input !== undefined).length !== 1) {
      throw new UsageError('give either words or --file or --name');
    }
    if (options.raw && file === undefined) throw new UsageError('--raw goes with --file');
    await withXmlFaults(() => decode(options, words, output));
    return EXIT.fine;
  },
});

export async function run(args: readonly string[]): Promise<ExitStatus> {
  try {
    return await command(translateAmdFlags(args));
  } catch (error) {
    return reportFailure(error, 'gfxisa decode');
  }
}

async function decode(options: DecodeOptions, words: readonly string[], output: Output): Promise<void> {
  const { spec, name, mcpu, branches, json } = options;
  if (spec !== undefined) {
    const decoder = new IsaDecoder(await findSpec(spec, mcpu), readMode(options));
    if (name !== undefined) return writeRecords(output, [decoder.decodeInstruction(name)], json);
    const listing = await readCode(options, words, decoder.machines());
    return writeRecords(output, decoder.decodeListing(listing, { resolveBranches: branches }), json);
  }
  const machine = requiredMachine(options);
  if (name === undefined) return writeBuiltIn(output, machine, await readCode(options, words, [machine]), options);
  const record: InstructionInfo = new IsaDecoder(specOf(machine)).decodeInstruction(name);
  return writeRecords(output, [withAmdDescription(machine, record.toJSON() as unknown as Placed)], json);
}

function writeRecords(output: Output, records: Iterable<Placed>, json = false): void {
  if (json) new JsonArray(output).add(records).close();
  else for (const record of records) output.text(drawHeading(record, record) + drawMeaning(record));
}

function writeBuiltIn(output: Output, machine: Machine, listing: Listing, options: DecodeOptions): void {
  const { branches = false, json } = options;
  const isPlaced = branches || listing.addresses.size > 0 || listing.labels.size > 0;
  const places = isPlaced ? placeInListing(decodeInstructions(machine, listing.code), listing, branches) : [];
  const meaningOf = (record: Instruction): Shown => withAmdDescription(machine, record.meaning());
  const array = json && new JsonArray(output);
  const records = array && new RecordWriter(array, meaningOf);
  const drawings = new KeptMeanings();
  let index = 0;
  for (const record of decodeInstructions(machine, listing.code)) {
    const place: Place | undefined = places[index++];
    if (records) {
      records.add(record, place);
    } else {
      output.text(drawHeading(record, place ?? {}));
      drawings.write(output, record, () => output.text(drawMeaning({ ...meaningOf(record), ...place })));
    }
  }
  if (array) array.close();
}

/** With AMD's description in place of ours where its XML is installed. */
function withAmdDescription<Record extends Shown>({ processor }: Machine, record: Record): Record {
  const described = <T extends Pick<Shown, 'name' | 'description'>>(half: T): T => ({
    ...half,
    description: amdDescription(processor, half.name ?? '') ?? half.description,
  });
  return { ...described(record), pair: record.pair && described(record.pair) };
}

async function readCode(
  { file, raw }: DecodeOptions,
  words: readonly string[],
  machines: Iterable<Machine>,
): Promise<Listing> {
  if (file === undefined) return parse(new SourceText('<arguments>', Buffer.from(words.join(' '))), machines);
  if (!raw) return parse(await readTextInput(file, '. For bare machine code, add --raw'), machines);
  const { name, bytes } = await readInput(file);
  return wholeWords(name, { code: bytes, addresses: new Map(), labels: new Map() });
}

function parse(source: SourceText, machines: Iterable<Machine>): Listing {
  const text = Buffer.from(source.bytes).toString();
  const listing = readListing(text, machines, (offset, message) => {
    throw new DescribedError(source.describe(Buffer.byteLength(text.slice(0, offset)), 'error', message));
  });
  return wholeWords(source.name, listing);
}

function wholeWords(name: string, listing: Listing): Listing {
  const { length } = listing.code;
  if (length === 0) throw new InputError(`${name}: there are no words to decode`);
  if (length % 4 !== 0)
    throw new InputError(`${name}: instructions are whole words of 4 bytes, and the input has ${length}`);
  return listing;
}
