import { assembleProgram } from '../asm/assemble-program.ts';
import type { Assembly, Diagnostic, OutputFormat } from '../asm/types.ts';
import { SourceError } from '../base/errors.ts';
import { utf8Bytes } from '../base/output.ts';
import type { Mode } from '../codec/machine.ts';
import { toInteger } from '../lexer/operators.ts';
import { parseMcpu } from '../model/target-id.ts';
import { type Bytes, toBytes } from './bytes.ts';

export { formatDiagnostic } from '../asm/diagnostics.ts';
export type { Assembly, Diagnostic, MacroInfo, MappedInstruction, OutputFormat, SymbolInfo } from '../asm/types.ts';

export interface AssembleOptions extends Mode {
  /** A processor, architecture or product. Needed only where the source names none. */
  readonly mcpu?: string | undefined;
  /** `loadable` if not given. */
  readonly format?: OutputFormat | undefined;
  /** What messages call the source. */
  readonly name?: string | undefined;
  /** Symbols that are set before the first line. */
  readonly defines?: Readonly<Record<string, number | bigint>> | undefined;
  /** Gives the contents of a file that `.include` or `.incbin` names in the file `from`, or undefined if there is none. */
  readonly include?: ((name: string, from: string) => string | Bytes | undefined) | undefined;
  /** Whether the result of `tryAssemble` is to say where each instruction came from. */
  readonly map?: boolean | undefined;
}

/** The first error of a source, with all its messages. */
export class AssemblyError extends SourceError {
  override name = 'AssemblyError';
  readonly file: string;
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    const { message, file, line, column } = diagnostics.find(({ severity }) => severity === 'error') as Diagnostic;
    super(message, line, column);
    this.file = file;
    this.diagnostics = diagnostics;
  }
}

const bytesOf = (contents: string | Bytes): Uint8Array =>
  typeof contents === 'string' ? utf8Bytes(contents) : toBytes(contents);

/** Source to a code object. Throws an `AssemblyError` if the source is wrong. */
export function assemble(source: string | Bytes, options: AssembleOptions = {}): Uint8Array {
  const { bytes, diagnostics } = tryAssemble(source, options);
  if (!bytes) throw new AssemblyError(diagnostics);
  return bytes;
}

/** As `assemble`, but errors are part of the result, beside warnings, symbols and macros. */
export function tryAssemble(source: string | Bytes, options: AssembleOptions = {}): Assembly {
  const { mcpu, wave64, halves, format = 'loadable', name = '<input>', defines = {}, include, map } = options;
  return assembleProgram(
    { name, bytes: bytesOf(source) },
    {
      target: mcpu === undefined ? undefined : parseMcpu(mcpu),
      mode: { wave64, halves },
      format,
      map,
      defines: Object.fromEntries(Object.entries(defines).map(([key, value]) => [key, toInteger(BigInt(value))])),
      include(file, from) {
        const contents = include?.(file, from);
        return contents === undefined ? undefined : { name: file, bytes: bytesOf(contents) };
      },
    },
  );
}
