// What is found out about a function after its listing is on screen. All is by the numbers of its instructions.

import { checkObject } from '../../src/analysis/check/check-object.ts';
import type { Finding } from '../../src/analysis/check/finding.ts';
import { type KernelDetails, kernelDetails } from '../../src/analysis/kernels/details.ts';
import { type InstructionMix, instructionMix } from '../../src/analysis/kernels/mix.ts';
import { type KernelRow, kernelRowMaker, type Launch } from '../../src/analysis/kernels/rows.ts';
import { loadZstd } from '../../src/api/zstd.ts';
import { linesOfAssembly } from '../../src/disasm/assembly-lines.ts';
import type { LineFinder } from '../../src/disasm/views.ts';
import { prepareDebugSections } from '../../src/dwarf/compression.ts';
import { LineTable } from '../../src/dwarf/line-table.ts';
import { countLive } from '../../src/flow/liveness/counts.ts';
import type { CodeObject } from '../../src/object/code-object.ts';
import { isKernel, type Kernel } from '../../src/object/functions.ts';
import { kernelMetadata } from '../../src/object/metadata.ts';
import type { Selector } from '../../src/object/select-names.ts';
import { functionAt, type OpenFunction } from './current.ts';
import { messageOf } from './errors.ts';
import { assemblies, type FunctionPlace } from './files.ts';

export interface PlacedFinding extends Pick<Finding, 'severity' | 'rule' | 'message' | 'fix'> {
  readonly index: number;
}

export interface SourceLines {
  readonly paths: readonly string[];
  /** Indexes into `paths`. */
  readonly files: Int32Array;
  /** 0 for code that comes from no line. */
  readonly lines: Int32Array;
}

/** The registers that are live at each instruction. */
export interface Pressure {
  /** VGPRs and AGPRs together. */
  readonly vectors: Uint16Array;
  readonly scalars: Uint16Array;
  /** The most of `vectors`, and the first instruction that has as many. */
  readonly peak: number;
  readonly peakIndex: number;
}

export interface Analysis {
  readonly pressure: Pressure;
  readonly mix: InstructionMix;
  /** Undefined for a function that kernels call. */
  readonly details: KernelDetails | undefined;
  readonly findings: readonly PlacedFinding[];
  readonly source: SourceLines | undefined;
  /** Why the source lines could not be read. */
  readonly sourceProblem: string | undefined;
}

const lineTables = new WeakMap<CodeObject, LineFinder>();

function sourceLinesOf({ home: { entry, object }, code, decoded }: OpenFunction): SourceLines | undefined {
  const assembly = assemblies.get(entry);
  const table = lineTables.get(object) ?? (assembly ? linesOfAssembly(assembly, object) : new LineTable(object));
  lineTables.set(object, table);
  const paths = new Map<string, number>();
  const [files, lines] = [new Int32Array(decoded.count), new Int32Array(decoded.count)];
  for (let index = 0; index < decoded.count; index++) {
    const found = table.at(code.section, code.address + decoded.offsets[index]);
    if (!found) continue;
    if (!paths.has(found.file)) paths.set(found.file, paths.size);
    files[index] = paths.get(found.file) as number;
    lines[index] = found.line;
  }
  return paths.size > 0 ? { paths: [...paths.keys()], files, lines } : undefined;
}

function findingsOf({ home, code, decoded, symbol, routineEnd }: OpenFunction): PlacedFinding[] {
  const select: Selector = (items, symbolOf) => items.filter((item) => symbolOf(item) === symbol);
  // The listing has the source lines already.
  const findings = [...checkObject(home.object, { select, origins: { at: () => ({}) } })].flat();
  return findings
    .filter(({ address }) => address >= code.address && address < routineEnd)
    .map(({ address, severity, rule, message, fix }) => {
      // The check goes on through the padding after a function, which the listing leaves out.
      const index = Math.min(decoded.indexAt(address - code.address), decoded.count - 1);
      return { index, severity, rule, message, fix };
    });
}

function pressureIn({ blocks, code }: OpenFunction): Pressure {
  const { vgprs, agprs, sgprs, peak } = countLive(blocks, isKernel(code));
  const vectors = vgprs.map((count, index) => count + agprs[index]);
  return { vectors, scalars: sgprs, peak: vectors[peak] ?? 0, peakIndex: peak };
}

export async function analyseFunction(place: FunctionPlace): Promise<Analysis> {
  const open = functionAt(place);
  const { home, code, decoded } = open;
  let source: SourceLines | undefined;
  let sourceProblem: string | undefined;
  try {
    await prepareDebugSections(home.object.elf, loadZstd);
    source = sourceLinesOf(open);
  } catch (error) {
    sourceProblem = messageOf(error);
  }
  const metadata = await home.metadata;
  const details = isKernel(code)
    ? kernelDetails(home.object, home.machineAt, code, kernelMetadata(metadata)(code))
    : undefined;
  const mix = details?.mix ?? instructionMix(decoded, code.address);
  return { pressure: pressureIn(open), mix, details, findings: findingsOf(open), source, sourceProblem };
}

/** A kernel's row for another launch. */
export async function relaunch(place: FunctionPlace, launch: Launch): Promise<KernelRow> {
  const { home, code } = functionAt(place);
  return kernelRowMaker(home.object, await home.metadata)(code as Kernel, launch);
}
