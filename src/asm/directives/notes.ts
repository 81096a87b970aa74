// The directives that name the target and the version, and those that write notes.
import { hexDigits } from '../../base/hex.ts';
import { utf8Bytes } from '../../base/output.ts';
import { SHF_ALLOC, SHT_NOTE } from '../../elf/constants.ts';
import { noteBytes } from '../../elf/notes.ts';
import { wordBytes } from '../../elf/write.ts';
import { endOfLine } from '../../lexer/characters.ts';
import { COMMA, END, NEWLINE } from '../../lexer/tokens.ts';
import { textOf } from '../../lexer/words.ts';
import { readTargetId, type TargetId } from '../../model/target-id.ts';
import * as notes from '../../object/note-types.ts';
import type { Assembler } from '../assembler.ts';
import { ByteBuffer } from '../byte-buffer.ts';
import { packMetadata } from '../metadata/pack-metadata.ts';
import { MetadataFault } from '../metadata/tree.ts';
import { Refusal } from '../place.ts';
import { versionOf } from '../predefined.ts';
import { readTriple } from '../target-state.ts';
import type { Text } from '../text.ts';
import type { Directives } from './index.ts';

function addNote(asm: Assembler, type: number, contents: Uint8Array): void {
  const section = asm.sectionFor({ name: '.note', type: SHT_NOTE, flags: asm.target.abi === 'hsa' ? SHF_ALLOC : 0 });
  section.alignment = Math.max(section.alignment, 4);
  section.append(noteBytes(type === notes.NT_AMDGPU_METADATA ? 'AMDGPU' : 'AMD', type, contents));
}

function readWords(asm: Assembler, count?: number): number[] {
  const words: number[] = [];
  do words.push(asm.range('the value', -(2 ** 31), 2 ** 32 - 1));
  while (count === undefined ? asm.line.skip(COMMA) : words.length < count && (asm.line.expect(COMMA) || asm.refuse()));
  return words;
}

function nameTarget(asm: Assembler, target: TargetId, token: number): void {
  const clash = asm.target.name(target);
  if (clash) asm.fail(clash, token);
}

function readTarget(asm: Assembler): string {
  const token = asm.line.at;
  const text = asm.string();
  const { abi, target, isOldStyle } =
    readTriple(text) ?? asm.fail('expected a known target, such as "amdgcn-amd-amdhsa--gfx942"', token);
  asm.target.namedAbi = abi;
  if (isOldStyle) asm.target.version = 3;
  nameTarget(asm, target, token);
  return text;
}

/** Takes the lines of a block of YAML. The assembler's comments hold there too, outside quotes. */
function takeYaml(asm: Assembler, closer: string): [string, Text] {
  const { body } = asm.takeBody({ openers: [], closers: [closer] });
  asm.line.at = 1;
  const text = textOf(body.bytes, body.start, body.end);
  if (!/;|\/\//.test(text)) return [text, body];
  return [text.replace(/("(?:\\.|[^"\n\\])*"|(?<=\s)'[^'\n]*')|(?:;|\/\/).*/g, (_, quoted = '') => quoted), body];
}

function metadata(closer: string, isHsa: boolean): (asm: Assembler) => void {
  return (asm) => {
    const [yaml, body] = takeYaml(asm, closer);
    if (!isHsa) asm.target.namedAbi ??= 'pal';
    try {
      addNote(asm, notes.NT_AMDGPU_METADATA, packMetadata(yaml, isHsa));
    } catch (error) {
      if (!(error instanceof MetadataFault)) throw error;
      let lineStart = body.start;
      for (let line = 0; line < error.line; line++) lineStart = body.bytes.indexOf(NEWLINE, lineStart) + 1;
      const start = lineStart + utf8Bytes(error.before).length;
      const place = asm.placeOfBytes(start, endOfLine(body.bytes, start, body.end));
      throw new Refusal(error.message, { ...place, lineStart, line: body.line + error.line });
    }
  };
}

function isaVersion(asm: Assembler): void {
  const token = asm.line.at;
  const isGiven = asm.line.kind() !== END;
  const version = isGiven ? readWords(asm, 3) : versionOf(asm.processor());
  const names = ['AMD', 'AMDGPU'].map((usual) => {
    if (isGiven) asm.expect(COMMA);
    return utf8Bytes(`${isGiven ? asm.string() : usual}\0`);
  });
  const target = readTargetId(`gfx${version[0]}${version[1]}${hexDigits(version[2])}`);
  if (target && !asm.options.target && !asm.target.named) nameTarget(asm, target, token);
  const contents = new ByteBuffer();
  for (const name of names) contents.appendInteger(name.length, 2);
  for (const part of [wordBytes(version), ...names]) contents.append(part);
  asm.target.version = 2;
  addNote(asm, notes.NT_AMD_HSA_ISA_VERSION, contents.contents());
}

export const NOTES: Directives = {
  '.amdgcn_target': (asm) => void readTarget(asm),
  '.amd_amdgpu_isa': (asm) => addNote(asm, notes.NT_AMD_HSA_ISA_NAME, utf8Bytes(readTarget(asm))),
  '.amdhsa_code_object_version'(asm) {
    asm.target.version = asm.range('the version', 2, 6);
  },
  '.hsa_code_object_version'(asm) {
    asm.target.version = 2;
    addNote(asm, notes.NT_AMD_HSA_CODE_OBJECT_VERSION, wordBytes(readWords(asm, 2)));
  },
  '.hsa_code_object_isa': isaVersion,
  '.amdgpu_metadata': metadata('.end_amdgpu_metadata', true),
  '.amdgpu_pal_metadata': metadata('.end_amdgpu_pal_metadata', false),
  '.amd_amdgpu_hsa_metadata'(asm) {
    addNote(asm, notes.NT_AMD_HSA_METADATA, utf8Bytes(takeYaml(asm, '.end_amd_amdgpu_hsa_metadata')[0]));
  },
  '.amd_amdgpu_pal_metadata'(asm) {
    const { palRegisters } = asm.target;
    const words = readWords(asm);
    if (words.length % 2) asm.fail('expected a value for the last register');
    asm.target.namedAbi ??= 'pal';
    if (palRegisters.size === 0) {
      asm.atEnd.push(() =>
        addNote(asm, notes.NT_AMD_PAL_METADATA, wordBytes([...palRegisters].sort(([a], [b]) => a - b).flat())),
      );
    }
    for (let i = 0; i < words.length; i += 2)
      palRegisters.set(words[i], (palRegisters.get(words[i]) ?? 0) | words[i + 1]);
  },
};
