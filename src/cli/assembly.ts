// What the commands that assemble share.
import { statSync } from 'node:fs';
import { assembleProgram, formatDiagnostic } from '../asm/assemble-program.ts';
import type { Assembly, ProgramOptions, SourceFile } from '../asm/types.ts';
import { UsageError } from '../base/errors.ts';
import { Output, utf8Bytes } from '../base/output.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { parseExpression } from '../lexer/expression.ts';
import { Line } from '../lexer/line.ts';
import type { Integer } from '../lexer/operators.ts';
import { END } from '../lexer/tokens.ts';
import { parseMcpu, type TargetId } from '../model/target-id.ts';
import { includeFrom } from '../node/includes.ts';
import { saveFile } from '../node/save-file.ts';
import { descriptorSink, noticeSink, STDERR, STDOUT } from '../node/stdio.ts';
import type { Options } from './flags.ts';
import { EXIT, type ExitStatus } from './messages.ts';
import { readFeatures, readMode, type TARGET_FLAGS } from './target-flags.ts';
import { shortenWarmUp } from './warm-up.ts';

export const SOURCE_FLAGS = {
  I: { short: 'I', value: 'DIR', repeats: true, help: 'Look here for included files' },
  defsym: { short: 'D', value: 'NAME=VALUE', repeats: true, help: 'Set a symbol before the first line' },
} as const;

type SourceOptions = Options<typeof SOURCE_FLAGS & typeof TARGET_FLAGS>;

function readDefine(text: string): [string, Integer] {
  const [, name, value = '1'] = /^([^=]+)(?:=(.*))?$/.exec(text) ?? [];
  const line = new Line();
  const bytes = utf8Bytes(value);
  line.read(bytes, 0, bytes.length);
  if (name && parseExpression(line) && line.kind() === END) return [name, line.value];
  throw new UsageError(`'${text}' is not a name, '=' and an integer`);
}

/** The target of `--mcpu`, with the features of `--mattr`. */
function readTarget(options: SourceOptions): TargetId | undefined {
  if (options.mcpu === undefined) return undefined;
  const target = parseMcpu(options.mcpu);
  const features = readFeatures(options);
  const [xnack, sramecc] = (['xnack', 'sramecc'] as const).map((name) =>
    target.processor[name] ? (features[name] ?? target[name]) : undefined,
  );
  return { processor: target.processor, xnack, sramecc };
}

export function programOptions(options: SourceOptions): ProgramOptions {
  return {
    target: readTarget(options),
    mode: readMode(options),
    features: readFeatures(options),
    defines: Object.fromEntries((options.defsym ?? []).map(readDefine)),
    include: includeFrom(options.I),
  };
}

/** For a process that does nothing else. */
export function assembleOnce(source: SourceFile, options: ProgramOptions): Assembly {
  shortenWarmUp();
  return assembleProgram(source, options);
}

/** Shows the diagnostics, and what `.print` printed. That goes to standard output, unless the result does. */
export function showMessages({ diagnostics, printed }: Assembly, resultIsOnStdout = false): void {
  if (diagnostics.length + printed.length === 0) return;
  const messages = new Output(descriptorSink(STDERR));
  const prints = resultIsOnStdout ? messages : new Output(noticeSink());
  for (const text of printed) prints.text(`${terminalSafe(text)}\n`);
  prints.flush();
  for (const diagnostic of diagnostics) messages.text(formatDiagnostic(diagnostic));
  messages.flush();
}

/** Shows the messages, and writes the output if there is any. `-` is standard output. */
export async function saveAssembly(assembly: Assembly, path: string): Promise<ExitStatus> {
  const { bytes } = assembly;
  showMessages(assembly, path === '-');
  if (!bytes) return EXIT.badInput;
  if (path === '-') descriptorSink(STDOUT)(bytes);
  else await saveFile(path, bytes);
  return EXIT.fine;
}

/** Refuses an output that would take the place of its own source. */
export function protectSource(source: string, output: string): void {
  const [from, to] = [source, output].map(
    (path) => path !== '-' && statSync(path, { throwIfNoEntry: false, bigint: true }),
  );
  if (from && to && from.isFile() && from.ino === to.ino && from.dev === to.dev) {
    throw new UsageError(`the output ${output} is the source file`);
  }
}
