import * as elf from '../../elf/constants.ts';
import { AT, COMMA, END, HASH, INTEGER, PERCENT, STRING } from '../../lexer/tokens.ts';
import type { Assembler } from '../assembler.ts';
import type { Section, SectionHeader } from '../section.ts';
import { SECTION_FLAGS, SECTION_TYPES } from '../section-words.ts';
import type { Directives } from './index.ts';

const FLAG_LETTERS = new RegExp(`^[${Object.keys(SECTION_FLAGS).join('')}]*$`);
const WORD_FLAGS = new Map([
  ['alloc', 'a'],
  ['write', 'w'],
  ['execinstr', 'x'],
]);

/** What a name implies. */
const STANDARD: readonly { names: RegExp; flags: string; type: string }[] = [
  { names: /^\.(text(\.|$)|init$|fini$)/, flags: 'ax', type: 'progbits' },
  { names: /^\.rodata(\.|1?$)/, flags: 'a', type: 'progbits' },
  { names: /^\.data(\.|1?$)/, flags: 'aw', type: 'progbits' },
  { names: /^\.bss(\.|$)/, flags: 'aw', type: 'nobits' },
  { names: /^\.init_array(\.|$)/, flags: 'aw', type: 'init_array' },
  { names: /^\.fini_array(\.|$)/, flags: 'aw', type: 'fini_array' },
  { names: /^\.note/, flags: '', type: 'note' },
];

function sectionFlags(letters: string): number {
  let flags = 0;
  for (let i = 0; i < letters.length; i++) flags |= SECTION_FLAGS[letters[i]];
  return flags >>> 0;
}

function standardHeader(name: string): SectionHeader {
  const standard = STANDARD.find(({ names }) => names.test(name));
  return {
    name,
    flags: sectionFlags(standard?.flags ?? ''),
    type: SECTION_TYPES.get(standard?.type ?? 'progbits') as number,
  };
}

export function standardSection(asm: Assembler, name: string): Section {
  return asm.sections.get(name) ?? asm.sectionFor(standardHeader(name));
}

function switchTo(asm: Assembler, section: Section): void {
  asm.previousSection = asm.section;
  asm.section = section;
}

function readSubsection(asm: Assembler): void {
  if (asm.line.kind() !== END && asm.integer() !== 0) asm.fail('subsections are not supported', asm.line.at - 1);
}

function readFlags(asm: Assembler): number {
  const { line } = asm;
  const token = line.at;
  let letters = '';
  if (line.kind() === HASH) {
    asm.list(() => {
      asm.expect(HASH);
      letters += WORD_FLAGS.get(asm.name().text) ?? '#';
    });
  } else {
    letters = asm.string();
  }
  if (/^(0x[\da-f]+|\d+)$/i.test(letters)) return Number(letters);
  if (FLAG_LETTERS.test(letters)) return sectionFlags(letters);
  return asm.fail(`the flags of a section are ${Object.keys(SECTION_FLAGS).join(', ')}`, token);
}

function readType(asm: Assembler): number {
  const { line } = asm;
  if (!line.skip(AT)) line.skip(PERCENT);
  if (line.kind() === INTEGER) return asm.range('the type', 0, 2 ** 32 - 1);
  return (
    SECTION_TYPES.get(asm.name().text) ??
    asm.fail(`the types of a section are ${[...SECTION_TYPES.keys()].join(', ')}`, line.at - 1)
  );
}

/** `name, "flags", @type, entry size, linked symbol, group, comdat, unique, number`, as far as the flags need. */
function readSection(asm: Assembler): Section {
  const { line } = asm;
  const first = line.at;
  if (line.kind() === END) asm.fail('expected the name of a section');
  const isQuoted = line.kind() === STRING;
  while (!isQuoted && line.kind() !== END && line.kind() !== COMMA) line.at++;
  const standard = standardHeader(isQuoted ? asm.string() : line.text(first, line.at));
  if (!line.skip(COMMA)) return asm.sectionFor(standard);

  const flags = (standard.flags | readFlags(asm)) >>> 0;
  const type = line.skip(COMMA) ? readType(asm) : standard.type;
  function after<Result>(flag: string, read: () => Result): Result | undefined {
    if (!(flags & SECTION_FLAGS[flag])) return undefined;
    asm.expect(COMMA);
    return read();
  }
  function skipWord(word: string): boolean {
    const found = line.kind() === COMMA && line.words[line.at + 1].text === word;
    if (found) line.at += 2;
    return found;
  }
  const entrySize = after('M', () => asm.range('the size of an entry', 1, 2 ** 32 - 1));
  const linkedTo = after('o', () => (line.skip(INTEGER) ? undefined : asm.symbols.of(asm.name())));
  const group = after('G', () => asm.symbols.of(asm.name()));
  const comdat = skipWord('comdat');
  const unique = skipWord('unique') && line.skip(COMMA) ? asm.range('the number', 0, 2 ** 32 - 2) : undefined;
  const section = asm.sectionFor({ name: standard.name, flags, type, entrySize, linkedTo, group, comdat, unique });
  if (section.header.flags !== flags) asm.fail(`${standard.name} had other flags before`, first);
  return section;
}

function standard(name: string): (asm: Assembler) => void {
  return (asm) => {
    switchTo(asm, standardSection(asm, name));
    readSubsection(asm);
  };
}

export const SECTIONS: Directives = {
  '.text': standard('.text'),
  '.data': standard('.data'),
  '.rodata': standard('.rodata'),
  '.bss': standard('.bss'),
  '.hsatext': standard('.text'),
  '.subsection': readSubsection,
  '.section': (asm) => switchTo(asm, readSection(asm)),
  '.pushsection'(asm) {
    const section = readSection(asm);
    asm.sectionStack.push([asm.section, asm.previousSection]);
    switchTo(asm, section);
  },
  '.popsection'(asm) {
    [asm.section, asm.previousSection] =
      asm.sectionStack.pop() ?? asm.fail('this follows no .pushsection', asm.directive);
  },
  '.previous': (asm) => switchTo(asm, asm.previousSection ?? asm.fail('there is no previous section', asm.directive)),
  '.ident'(asm) {
    const section = asm.sectionFor({
      name: '.comment',
      type: elf.SHT_PROGBITS,
      flags: sectionFlags('MS'),
      entrySize: 1,
    });
    if (section.size === 0) section.extend(1);
    section.append(asm.bytes());
    section.extend(1);
  },
};
