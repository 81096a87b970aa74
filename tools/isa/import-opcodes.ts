// Drafts `isa/opcodes/` by asking llvm-mc about every opcode of every encoding, and adds the names in AMD's XML.
// Usage: tsx tools/isa/import-opcodes.ts FOLDER_WITH_AMD_XML [INSTRUCTION_SET…]
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fieldWidth, writeField } from '../../src/model/bits.ts';
import { PROCESSORS, type Processor } from '../../src/model/processors.ts';
import { amdKeyOf } from '../../src/spec/architectures.ts';
import { corrected } from '../../src/spec/corrections.ts';
import { readXml } from '../../src/spec/xml/read.ts';
import { llvmAssemble, llvmDisassemble } from '../llvm/oracle.ts';
import { TABLE_NAMES } from './compile.ts';
import { type Encoding, encodingsOf } from './encodings.ts';
import { withoutE64 } from './forms.ts';
import { type Lists, layersOf, opcodeStatements, readDescription, updateList } from './layers.ts';
import { ISA_FOLDER } from './statements.ts';

/** LLVM refuses words whose unused fields are set or whose required ones are not, so each opcode gets several tries. */
const FILLINGS = [
  'SRC0=256 DMASK=1; SRC0=0; SRC1=256; SRC0=256 SRC1=256; SRC1=256 SRC2=256; SRC0=256 SRC1=256 SRC2=256 OP_SEL_HI_2=0',
  'SRC0=256 SRC1=256 SRC2=256; SSRC0=128; GDS=1; LDS=1; RETURN=1; IMM=1; SADDR=124; SADDR=125; SADDR=124 RETURN=1',
  'DMASK=3; DMASK=15 R128=1; DMASK=15 R128=1 UNRM=1; DMASK=1 DIM=6',
].flatMap((line) => line.split('; '));

interface Found {
  readonly space: string;
  readonly opcode: number;
  readonly names: string[];
  /** Operands that it assembles with. */
  readonly operands: string;
  readonly amdEncoding: string;
}

const mnemonicOf = (text: string): string => text.split(' ')[0].replace(/(_e32|_e64)?(_dpp|_sdwa)?$/, '');

function probe(encoding: Encoding, space: string, field: string, flags: string[]): Found[] {
  const fillings = FILLINGS.map((text) => text.split(' ').map((word) => word.split('=') as [string, string]));
  const usable = fillings.map((filling) => filling.filter(([name]) => encoding.field(name)));
  const distinct = [...new Map(usable.map((filling) => [String(filling), filling])).values()];
  const opcodes = Array.from({ length: 2 ** fieldWidth(encoding.field(field) ?? []) }, (_, opcode) => opcode);
  const probes = opcodes.flatMap((opcode) =>
    distinct.map((filling) => {
      const own: [string, string][] = encoding.field(field) ? [[field, String(opcode)]] : [];
      return {
        opcode,
        words: encoding.pattern([...encoding.fixed.preset, ...filling, ...encoding.fixed.match, ...own]).value,
      };
    }),
  );
  const found = new Map<number, Found>();
  const texts = llvmDisassemble(
    flags,
    probes.map(({ words }) => words.slice(0, Number(encoding.attributes.get('size')) / 4 + 1)),
  );
  for (const [i, { opcode }] of probes.entries()) {
    const text = field === 'OPY' ? texts[i]?.split(' :: ')[1] : texts[i];
    if (!text || (found.has(opcode) && (!/invalid/i.test(found.get(opcode)?.operands ?? '') || /invalid/i.test(text))))
      continue;
    const amdEncoding = encoding.attributes.get('amd') ?? `ENC_${encoding.name}`;
    found.set(opcode, { space, opcode, names: [mnemonicOf(text)], operands: text.replace(/^\S+/, ''), amdEncoding });
  }
  return [...found.values()];
}

/** An opcode whose bits complete the longer prefix of another encoding belongs to that one. */
function reachesLongerPrefix(encoding: Encoding, opcode: number, encodings: readonly Encoding[]): boolean {
  const prefixWidth = (one: Encoding): number => fieldWidth(one.field('ENCODING') ?? []);
  const words = Int32Array.from(encoding.pattern(encoding.fixed.match).value);
  writeField(words, encoding.field('OP') ?? [], opcode);
  return encodings.some((other) => {
    const { mask, value } = other.pattern(other.fixed.match);
    return prefixWidth(other) > prefixWidth(encoding) && (words[0] & mask[0]) === value[0];
  });
}

function probeTarget(table: string, flags: string[]): Found[] {
  const encodings = encodingsOf(readDescription(table));
  const homes = new Map<string, Encoding>();
  for (const encoding of encodings) {
    const [[space, base]] = encoding.opcodeSpaces();
    if (base === 0 && !homes.has(space) && !encoding.attributes.has('manual')) homes.set(space, encoding);
  }
  const found = [...homes].flatMap(([space, encoding]) => {
    const second = encoding.attributes.get('pairs');
    const own = ({ opcode }: Found): boolean => !reachesLongerPrefix(encoding, opcode, encodings);
    return [
      ...probe(encoding, space, 'OP', flags).filter(own),
      ...(second ? probe(encoding, second, 'OPY', flags) : []),
    ];
  });
  // The long encoding of a short instruction has no entry of its own.
  const short = new Set(found.flatMap(({ space, names }) => (space === 'VOP3' ? [] : names)));
  return found.filter(({ space, names }) => space !== 'VOP3' || !short.has(names[0]));
}

/** Adds each candidate that LLVM assembles as an instruction of another name. */
function addAliases(found: Found[], candidates: ReadonlySet<string>, flags: string[]): void {
  const known = new Set(found.map(({ names }) => names[0]));
  const unknown = [...candidates].filter((name) => !known.has(name)).sort();
  const answers = llvmAssemble(flags, unknown);
  const aliases = unknown.filter((_, i) => !/not supported on this GPU|invalid instruction/.test(answers[i].text));
  const operands = [...new Set(found.map((one) => one.operands))];
  const trials = aliases.flatMap((alias) => operands.map((text) => ({ alias, line: alias + text })));
  const lines = trials.map(({ line }) => line);
  const taken = llvmAssemble(flags, lines).flatMap(({ hex }, i) =>
    hex && /^[\da-f]+$/.test(hex) ? { hex, alias: trials[i].alias } : [],
  );
  // The words tell which instruction it is: LLVM prints some aliases back as they were written.
  const words = taken.map(({ hex }) => new Int32Array(Uint8Array.from(Buffer.from(hex, 'hex')).buffer));
  for (const [i, text] of llvmDisassemble(flags, words).entries()) {
    const meant = found.filter(({ names }) => names[0] === mnemonicOf(text ?? ''));
    for (const { names } of meant) if (!names.includes(taken[i].alias)) names.push(taken[i].alias);
  }
}

interface AmdInstruction {
  readonly names: string[];
  readonly places: Set<string>;
}

/** With the names that the list of known errors corrects. */
function readAmdXml(folder: string, processor: Processor): AmdInstruction[] {
  const path = join(folder, `amdgpu_isa_${amdKeyOf(processor)}.xml`);
  const instructions = existsSync(path) ? corrected(readXml(readFileSync(path))).instructions : [];
  return instructions.map(({ name, aliases, encodings }) => ({
    names: [name, ...aliases],
    places: new Set(encodings.map(({ encoding, opcode }) => `${encoding} ${opcode}`)),
  }));
}

function addAmdNames(found: Found[], instructions: readonly AmdInstruction[]): void {
  const amdNames = new Set(instructions.map(({ names }) => names[0]));
  for (const { names, amdEncoding, opcode } of found) {
    if (amdNames.has(names[0].toUpperCase())) continue;
    const name = instructions.find(({ places }) => places.has(`${amdEncoding} ${opcode}`))?.names[0];
    if (name) names.push(name);
  }
}

function changes(lists: Lists, parent: Lists): string {
  let text = '';
  for (const space of new Set([...lists.keys(), ...parent.keys()])) {
    const [now, before] = [lists, parent].map(
      (all) => new Map(Array.from(all.get(space) ?? [], ([opcode, names]) => [opcode, names.join('|')])),
    );
    const changed = [...new Set([...now.keys(), ...before.keys()])].filter(
      (opcode) => now.get(opcode) !== before.get(opcode),
    );
    if (changed.length === 0) continue;
    const anew = changed.length >= now.size && before.size > 0;
    text += `\nopcodes ${space}${anew ? ' anew' : ''}`;
    let column = Number.POSITIVE_INFINITY;
    for (const opcode of (anew ? [...now.keys()] : changed).sort((a, b) => a - b)) {
      const entry = `${opcode}=${now.get(opcode) ?? ''}`;
      const wraps = column + entry.length >= 120;
      text += wraps ? `\n  ${entry}` : ` ${entry}`;
      column = (wraps ? 2 : column + 1) + entry.length;
    }
    text += '\n';
  }
  return text;
}

/** The opcodes of a layer as its files have them now. */
function savedLists(layer: string): Lists {
  const lists: Lists = new Map();
  for (const statement of layersOf(layer).flatMap(opcodeStatements)) updateList(lists, statement);
  return lists;
}

const [xmlFolder, ...chosen] = process.argv.slice(2);
const listsOf = new Map<string | undefined, Lists>(TABLE_NAMES.map((table) => [table, savedLists(table)]));
// LLVM cannot disassemble what came before GFX8, so those files stay as they are.
const probed = chosen.length ? chosen : TABLE_NAMES.filter((table) => layersOf(table).includes('gfx8'));
const targets = probed.map((table) => {
  const sharing = PROCESSORS.filter(({ isa }) => isa === table);
  const processor = sharing.find(({ name }) => name === table) ?? sharing[0];
  // Some instructions exist only in the syntax with halves of registers.
  const flags = [
    `-mcpu=${processor.name}`,
    ...(processor.architecture.generation >= 11 ? ['-mattr=+real-true16'] : []),
  ];
  return { table, flags, found: probeTarget(table, flags), amd: readAmdXml(xmlFolder, processor) };
});
const everyName = [
  ...targets.flatMap(({ found, amd }) => [...found, ...amd].flatMap(({ names }) => names)),
  ...[...listsOf.values()].flatMap((lists) => [...lists.values()].flatMap((list) => [...list.values()].flat())),
].map((name) => withoutE64(name.toLowerCase()));
// Older spellings of matrix instructions have no block count, and no underscores among the types.
const variants = (name: string): string[] => [
  name,
  name.replace(/(x\d+)_(?:\d+b_)?([a-z]+\d+)(?:_([a-z]+8))?$/, '$1$2$3'),
  name.replace(/_flt$/, '_num_flt'),
];
const candidates = new Set(everyName.flatMap(variants));
for (const { table, flags, found, amd } of targets) {
  addAliases(found, candidates, flags);
  addAmdNames(found, amd);
  const lists: Lists = new Map();
  for (const { space, opcode, names } of found) lists.set(space, (lists.get(space) ?? new Map()).set(opcode, names));
  listsOf.set(table, lists);
}
for (const { table } of targets) {
  const parent = layersOf(table).at(-2);
  const text = changes(listsOf.get(table) as Lists, listsOf.get(parent) ?? new Map());
  const path = `${ISA_FOLDER}opcodes/${table}.isa`;
  if (text)
    writeFileSync(path, `# The opcodes of ${table}${parent ? `, as changes to those of ${parent}` : ''}.\n${text}`);
  else rmSync(path, { force: true });
}
