// Which processor a file is for: what it says, what the settings say, or else which ones would fit.

import { readTriple } from '../asm/target-state.ts';
import { distinct } from '../base/group.ts';
import { MAX_FITTED_LINES } from '../base/limits.ts';
import { countUpTo } from '../base/search.ts';
import { type Machine, machineFor } from '../codec/machine.ts';
import type { Scope } from '../lexer/expression.ts';
import { formatTargetId } from '../model/target-id.ts';
import { likeliest, type Speaker, speakersFor } from '../reference/audience.ts';
import { withoutSuffix } from '../reference/explain-instruction.ts';
import { encoded, parseLine } from '../reference/parsed-line.ts';
import { mnemonicOf } from '../reference/rows.ts';
import { perFile, type SourceFile } from './source-file.ts';
import { isOperation, type Span, type Statement } from './statement.ts';

/** A target that a file names, as `--mcpu` takes it. */
export interface NamedTarget extends Span {
  readonly name: string;
  readonly line: number;
}

/** `; gfxisa: gfx942`, or a command line with `-mcpu=gfx942`, or the title of a listing. */
const TARGET_COMMENT =
  /(gfxisa:\s*(?:(?:target|mcpu)[=\s]\s*)?(?=gfx|[rc]dna|gcn|mi\d|rx)|gfxisa:\s*(?:target|mcpu)[=\s]\s*|(?:-mcpu|--offload-arch)[= ]|: code object \d+, )(\w[\w:+-]*)/i;
const WAVE_COMMENT =
  /(?:gfxisa:.*\bwave|--wave|\+wavefrontsize|-mwavefrontsize|^\/\/ (?:kernel|function), wave)(32|64)\b/i;

function inComments(file: SourceFile, pattern: RegExp): { line: number; at: number; found: RegExpExecArray }[] {
  return file.linesWith(new RegExp(pattern, 'im')).flatMap((line) => {
    const { text, comments } = file.statement(line);
    return comments.flatMap(({ start, end }) => {
      const found = pattern.exec(text.slice(start, end));
      return found ? { line, at: start + found.index, found } : [];
    });
  });
}

export const targetComments = /* @__PURE__ */ perFile((file): NamedTarget[] =>
  inComments(file, TARGET_COMMENT).map(({ line, at, found: [all, before, name] }) => ({
    name,
    line,
    start: at + before.length,
    end: at + all.length,
  })),
);

export const waveComments = /* @__PURE__ */ perFile((file) =>
  inComments(file, WAVE_COMMENT).map(({ line, found }) => ({ line, wave64: found[1] === '64' })),
);

/** One that a macro puts together is left to the assembler. */
export const targetDirectives = /* @__PURE__ */ perFile((file): NamedTarget[] =>
  ['.amdgcn_target', '.amd_amdgpu_isa']
    .flatMap((directive) => file.stringsOf(directive))
    .filter(({ text }) => !text.includes('\\'))
    .map(({ line, text }) => {
      const { start, end } = file.statement(line).tokens[1];
      const target = readTriple(text)?.target;
      return { name: target ? formatTargetId(target) : text.replace(/^([^-]*-){4}/, '') || text, line, start, end };
    }),
);

/** What the titles of a listing say from a line on. `key` is equal where they say the same. */
export interface Title {
  readonly line: number;
  readonly named: NamedTarget | undefined;
  readonly wave64: boolean | undefined;
  readonly key: string;
}

const titlesOf = /* @__PURE__ */ perFile((file) => {
  const comments = [...targetComments(file), ...waveComments(file)].sort((a, b) => a.line - b.line);
  let named: NamedTarget | undefined;
  const titles = comments.map((comment): Title => {
    if ('name' in comment) named = comment;
    const wave64 = 'wave64' in comment ? comment.wave64 : undefined;
    return { line: comment.line, named, wave64, key: `${named?.name} ${wave64}` };
  });
  return { titles, lines: titles.map(({ line }) => line) };
});

export function titleAbove(file: SourceFile, line: number): Title | undefined {
  const { titles, lines } = titlesOf(file);
  return titles[countUpTo(lines, line) - 1];
}

/** The comment that names a machine as the target. */
export function targetComment(name: string, machine: Machine): string {
  const waveSize = machine.wave64 ? 64 : 32;
  return `; gfxisa: target ${name}${waveSize === machine.processor.defaultWaveSize ? '' : ` wave${waveSize}`}`;
}

/** Every name stands for 0, which suits most places. A line that it does not suit counts against all targets alike. */
const ZEROS: Scope = {
  read(line) {
    line.at++;
    return 0;
  },
  resolve: () => false,
  defines: () => false,
};

/** Lines that differ only in their numbers tell much the same about the target, so one of each kind is enough. */
function samplesOf(files: readonly SourceFile[]): Statement[] {
  const samples = new Map<string, Statement>();
  for (const file of files) {
    for (let line = 0; line < file.lines.length && samples.size < MAX_FITTED_LINES; line++) {
      const statement = file.statement(line);
      if (isOperation(statement)) samples.set(statement.code.replace(/(?<=[\s[:(][vsa]?)\d+|\s/g, ''), statement);
    }
  }
  return [...samples.values()];
}

const fits = new WeakMap<Statement, Map<Machine, number>>();

/** A point for the mnemonic, one for the whole line, and in a listing one for the words beside it. */
function fitOf(statement: Statement, machine: Machine): number {
  const known = fits.get(statement) ?? new Map<Machine, number>();
  let fit = known.get(machine);
  if (fit === undefined) {
    const isKnown = mnemonicOf(machine, withoutSuffix(statement.head)) !== undefined;
    const parsed = isKnown ? parseLine(machine, statement.code, ZEROS) : undefined;
    const isListed =
      parsed && statement.comments.length > 0 && statement.text.includes(encoded(parsed, '').words.join(' '));
    fit = Number(isKnown) + Number(parsed !== undefined) + Number(isListed === true);
    fits.set(statement, known.set(machine, fit));
  }
  return fit;
}

export interface Fit {
  /** Those that take most of the instructions, the likeliest first. */
  readonly speakers: readonly Speaker[];
  /** False if nothing in the text is an instruction of any of them. */
  readonly hasCode: boolean;
}

export function fittingTargets(files: readonly SourceFile[]): Fit {
  const samples = samplesOf(files);
  const scored = speakersFor(undefined, {}).flatMap((speaker) =>
    distinct([speaker.machine.processor.defaultWaveSize, ...speaker.machine.processor.waveSizes]).map((size) => {
      const machine = machineFor(speaker.machine.processor, { wave64: size === 64 });
      return { ...speaker, machine, score: samples.reduce((sum, statement) => sum + fitOf(statement, machine), 0) };
    }),
  );
  const most = Math.max(0, ...scored.map(({ score }) => score));
  const best = distinct(
    scored.filter(({ score }) => score === most),
    ({ processors }) => processors,
  );
  const speakers: Speaker[] = [];
  while (best.length > 0)
    speakers.push(...best.splice(best.indexOf(likeliest(best, ({ machine }) => machine.processor)), 1));
  return { speakers, hasCode: most > 0 };
}
