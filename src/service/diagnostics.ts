// What is wrong with a project, as it is shown in each of its files.

import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, type Range } from 'vscode-languageserver-types';
import type { Finding, Place } from '../analysis/check/finding.ts';
import type { Diagnostic as AsmDiagnostic, Span as AsmSpan } from '../asm/types.ts';
import { distinct } from '../base/group.ts';
import { MAX_DIAGNOSTICS } from '../base/limits.ts';
import { SHN_UNDEF } from '../elf/constants.ts';
import { namesOf, shortList } from '../reference/audience.ts';
import type { Assembled } from './assembled.ts';
import type { Project } from './project.ts';
import { rangeOf, type SourceFile } from './source-file.ts';
import { isOperation } from './statement.ts';
import type { View } from './workspace.ts';

export interface Spot {
  readonly file: SourceFile;
  readonly range: Range;
}

export interface Problem {
  readonly severity: DiagnosticSeverity;
  /** `assembler`, `undefined`, `target`, or a rule of `check`. */
  readonly code: string;
  readonly message: string;
  /** Where it lies, and then each use of a macro and each `.include` that led there. */
  readonly trail: readonly Spot[];
  readonly related?: Spot | undefined;
  /** The instructions that put it right when inserted before it, one to a line. */
  readonly fix?: string | undefined;
}

const SEVERITIES = { error: DiagnosticSeverity.Error, warning: DiagnosticSeverity.Warning } as const;
const DECLARES = /^\.(glob|extern|weak|hidden|protected|internal|type)/;

const baseName = (uri: string): string => {
  const name = uri.slice(uri.lastIndexOf('/') + 1);
  return new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get('name') ?? name;
};

/** The code of a line, without its labels and comments. */
function statementSpot(file: SourceFile, line: number): Spot {
  const { tokens, text } = file.statement(line);
  return { file, range: rangeOf(line, { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? text.length }) };
}

function spotOfSpan(assembly: Assembled, { file: uri, line: number, column, endColumn, text }: AsmSpan): Spot {
  const file = assembly.fileNamed(uri);
  const line = Math.min(number, file.lines.length) - 1;
  const own = file.lines[line];
  // The assembler does not count a byte order mark.
  const shift = line === 0 && own[0] === '\ufeff' ? 1 : 0;
  const [start, end] = [column - 1 + shift, endColumn - 1 + shift];
  // In a macro, the columns are those of the line with its arguments put in.
  const isAsWritten = own.slice(shift, end) === text.slice(0, end - shift);
  if (!isAsWritten) return statementSpot(file, line);
  // What is missing at the end of a line has no text to mark.
  const { tokens, comments } = file.statement(line);
  const last = tokens.at(-1);
  const isPastEnd = last && start >= last.end && (start >= own.length || comments.some((one) => one.start === start));
  return {
    file,
    range: rangeOf(line, isPastEnd ? last : { start: Math.min(start, own.length), end: Math.min(end, own.length) }),
  };
}

function ofAssembler(assembly: Assembled, diagnostic: AsmDiagnostic): Problem {
  const { severity, message, calls } = diagnostic;
  const steps = [diagnostic, ...calls.filter(({ kind }) => kind !== 'repeat')];
  const trail = steps.map((span) => spotOfSpan(assembly, span));
  return { severity: SEVERITIES[severity], code: 'assembler', message, trail };
}

/** The instruction, the outermost use of a macro that led to it, and the line of the main file. */
export function trailOf({ root, assembly }: Project, { file, line, call, mainLine }: Place): Spot[] {
  if (line === undefined || !assembly) return [statementSpot(root, 0)];
  const steps = [{ file, line }, ...(call ? [call] : []), { file: root.uri, line: mainLine ?? line }];
  return distinct(steps, (step) => `${step.file}:${step.line}`).map((step) =>
    statementSpot(assembly.fileNamed(step.file), step.line - 1),
  );
}

function ofFinding(project: Project, finding: Finding): Problem {
  const { severity, rule, message, fix, related } = finding;
  return {
    severity: SEVERITIES[severity],
    code: rule,
    message: related?.file
      ? message.replace(`(${related.file}:`, () => `(${baseName(related.file as string)}:`)
      : message,
    trail: trailOf(project, finding),
    related: related && trailOf(project, related)[0],
    fix,
  };
}

/** A slip in a symbol's name is no error to the assembler, which leaves it to the linker. */
function undefinedSymbols(project: Project, { result }: Assembled): Problem[] {
  return result.program.symbols
    .filter(({ section }) => section === SHN_UNDEF)
    .flatMap(({ name }) => {
      const mentions = project.mentionsOf(name);
      if (mentions.some(({ file, line }) => DECLARES.test(file.statement(line).head))) return [];
      return mentions
        .filter(({ file, line, end }) => isOperation(file.statement(line)) && file.lines[line][end] !== '@')
        .map((mention) => ({
          severity: DiagnosticSeverity.Warning,
          code: 'undefined',
          message: `${name} is not defined, so the linker must supply it; if that is meant, declare it with .globl`,
          trail: [{ file: mention.file, range: rangeOf(mention.line, mention) }],
        }));
    });
}

function ofTarget(project: Project): Problem[] {
  const { root, choice } = project;
  const { problem, named } = choice;
  if (problem) {
    const spot = named ? { file: named.file, range: rangeOf(named.line, named) } : statementSpot(root, 0);
    const message = named ? problem : `in the settings: ${problem}`;
    return [{ severity: DiagnosticSeverity.Error, code: 'target', message, trail: [spot] }];
  }
  const { speakers, hasCode } = project.fit;
  if (!hasCode) return [];
  const line = root.lines.findIndex((_, at) => root.statement(at).tokens.length > 0);
  const message = `no target is named, so nothing is checked; the instructions fit ${shortList(namesOf(speakers))}`;
  return [{ severity: DiagnosticSeverity.Information, code: 'target', message, trail: [statementSpot(root, line)] }];
}

const known = new WeakMap<Project, Problem[]>();

function findProblems(project: Project): Problem[] {
  const { assembly, root, settings } = project;
  if (root.isListing) return [];
  if (!assembly) return ofTarget(project);
  const { diagnostics, failed } = assembly.result;
  return [
    ...diagnostics.map((diagnostic) => ofAssembler(assembly, diagnostic)),
    // After an error, a symbol may lack its definition only because that line was wrong.
    ...(failed ? [] : undefinedSymbols(project, assembly)),
    ...(settings.check === false ? [] : assembly.checked.findings.map((finding) => ofFinding(project, finding))),
  ];
}

export function problemsOf(project: Project): Problem[] {
  const problems = known.get(project) ?? findProblems(project);
  known.set(project, problems);
  return problems;
}

/** A problem is shown in a file where it lies, and at the outermost line of that file that led to it. */
export function spotsIn(file: SourceFile, { trail }: Problem): Spot[] {
  const outermost = trail.findLast((spot) => spot.file === file);
  return outermost ? distinct([trail[0].file === file ? trail[0] : outermost, outermost]) : [];
}

export function diagnosticAt(problem: Problem, spot: Spot): Diagnostic {
  const { severity, code, message, trail, related } = problem;
  const [origin] = trail;
  const place = `${origin.file === spot.file ? 'line ' : `${baseName(origin.file.uri)}:`}${origin.range.start.line + 1}`;
  const others = [
    ...trail
      .filter((one) => one !== spot)
      .map((one) => ({ ...one, message: one === origin ? 'it lies here' : 'reached from here' })),
    ...(related
      ? [{ ...related, message: code === 'wait' ? 'the operation that may be unfinished' : 'the earlier instruction' }]
      : []),
  ];
  return {
    range: spot.range,
    severity,
    code,
    source: 'gfxisa',
    message: spot === origin ? message : `at ${place}: ${message}`,
    ...(code === 'idle-wait' && spot === origin && { tags: [DiagnosticTag.Unnecessary] }),
    ...(others.length > 0 && {
      relatedInformation: others.map(({ file, range, message }) => ({ location: { uri: file.uri, range }, message })),
    }),
  };
}

export function diagnostics({ file, project }: View): Diagnostic[] {
  const all = problemsOf(project).flatMap((problem) =>
    spotsIn(file, problem).map((spot) => diagnosticAt(problem, spot)),
  );
  const shown = distinct(all, ({ range: { start }, message }) => `${start.line} ${start.character} ${message}`);
  if (shown.length <= MAX_DIAGNOSTICS) return shown;
  shown.sort((a, b) => (a.severity ?? 0) - (b.severity ?? 0));
  const { range, source } = shown[MAX_DIAGNOSTICS];
  const message = `${shown.length - MAX_DIAGNOSTICS} more are not shown`;
  return [...shown.slice(0, MAX_DIAGNOSTICS), { range, severity: DiagnosticSeverity.Information, source, message }];
}
