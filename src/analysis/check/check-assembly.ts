// Checks an assembled program, with its findings at lines of source.

import { type InstructionAt, mappedInstructions } from '../../asm/mapped-instructions.ts';
import type { Assembly, Position } from '../../asm/types.ts';
import { memorySource, Slice } from '../../base/source.ts';
import { CodeObject } from '../../object/code-object.ts';
import { checkObject, type ObjectOptions, type Origins } from './check-object.ts';
import { type Finding, RULES, type Rule } from './finding.ts';

/** The text of a line of the main file or an included one. */
export type LineReader = (file: string, line: number) => string | undefined;

/** Splits each file on first use. */
export function lineReader(bytesOf: (file: string) => Uint8Array | undefined): LineReader {
  const files = new Map<string, string[]>();
  return (file, line) => {
    if (!files.has(file)) files.set(file, new TextDecoder().decode(bytesOf(file)).split(/\r\n?|\n/));
    return files.get(file)?.[line - 1];
  };
}

const SILENCER = /(?:;|\/\/|\/\*|#).*?\bgfxisa-ignore\b(.*)/i;
const COMMENT_LINE = /^\s*(?:;|\/\/|\/\*|#)/;

/** Without the name of a rule after it, the comment silences every rule. */
function silencesIn(text: string | undefined, rule: Rule): boolean {
  const rest = SILENCER.exec(text ?? '')?.[1];
  if (rest === undefined) return false;
  const words = [...(rest.toLowerCase().match(/[\w-]+/g) ?? []), ''];
  const named = words.slice(
    0,
    words.findIndex((word) => !RULES.includes(word as Rule)),
  );
  return named.length === 0 || named.includes(rule);
}

function originsOf(assembly: Assembly, object: CodeObject, lineOf: LineReader): Origins {
  let instructionAt: InstructionAt | undefined;
  const mapped: InstructionAt = (section, address) => {
    instructionAt ??= mappedInstructions(assembly, object.elf);
    return instructionAt(section, address);
  };
  const silencedAt = ({ file, line }: Position, rule: Rule): boolean => {
    const above = lineOf(file, line - 1);
    return silencesIn(lineOf(file, line), rule) || (COMMENT_LINE.test(above ?? '') && silencesIn(above, rule));
  };
  return {
    at(section, address) {
      const place = mapped(section, address);
      if (!place) return {};
      const { file, line, column, call, mainLine, loc } = place;
      return {
        file,
        line,
        column,
        mainLine,
        ...(call && { call }),
        ...(loc && { source: { file: loc.file, line: loc.line } }),
      };
    },
    silences(section, address, rule) {
      const place = mapped(section, address);
      return place !== undefined && [place, place.call].some((each) => each && silencedAt(each, rule));
    },
  };
}

/** `assembly` must have been made with `map`, as a code object. One that failed has no findings. */
export function checkAssembly(
  assembly: Assembly,
  lineOf: LineReader,
  options: Pick<ObjectOptions, 'select' | 'covers' | 'halves' | 'wave64'> = {},
): Finding[] {
  if (!assembly.bytes || !assembly.target) return [];
  const object = new CodeObject(new Slice(memorySource(assembly.bytes, '<assembled>')), assembly.target);
  const wave64 = options.wave64 ?? (object.kernels.length > 0 ? undefined : assembly.wave64);
  const origins = originsOf(assembly, object, lineOf);
  // A repeated block has its fault many times at one line.
  const seen = new Set<string>();
  return [...checkObject(object, { ...options, wave64, origins })].flat().filter((finding) => {
    const { file, line = -finding.address, mainLine, rule, severity, hazard, related, fix } = finding;
    const key = JSON.stringify([file, line, mainLine, rule, severity, hazard, related?.line, fix ?? finding.message]);
    return !seen.has(key) && seen.add(key);
  });
}
