import { sameBytes } from '../../base/bytes.ts';
import { InputError } from '../../base/errors.ts';
import { demangle } from '../../demangle/demangle.ts';
import type { ElfSymbol } from '../../elf/symbols.ts';
import { decodeUnpadded } from '../../flow/decoded.ts';
import { processorOf } from '../../flow/machines.ts';
import { FIRST_VGPR } from '../../flow/registers.ts';
import { isKernel } from '../../object/functions.ts';
import { selectorFor } from '../../object/select-names.ts';
import { presetRegisters } from '../kernels/allocation.ts';
import { unitCounts, unitsIn } from '../kernels/mix.ts';
import { type Aligner, loadAligner } from './align.ts';
import { type Build, type Member, membersOf, opener, pairUp, type Side } from './builds.ts';
import { type Changes, changesIn, figuresOf } from './figures.ts';
import { type DiffLine, hunksOf } from './hunks.ts';
import { countMatched, hasDifferences, matchExactly, matchRenamed } from './matching.ts';
import type { IsPreset } from './renaming.ts';
import { CodeTexts } from './texts.ts';
import { Vocabulary } from './vocabulary.ts';

export interface DiffOptions {
  /** Count renamed registers as changes. */
  readonly exact?: boolean;
  /** Only the kernels and functions that this selects, as `--kernel` does. */
  readonly kernel?: string;
  /** The unchanged instructions around each change: 3 unless given, and `Infinity` for all. */
  readonly context?: number;
}

/** How one kernel or function differs between two builds. Plain data. */
export interface KernelDiff {
  readonly status: 'added' | 'removed' | 'changed' | 'same';
  readonly kind: 'kernel' | 'function';
  /** In the later build, if it is in that. */
  readonly target: string;
  readonly name: string;
  readonly demangled: string;
  /** Figures of the kernel's row, and fields of its descriptor. */
  readonly resources: Changes;
  /** Instructions by unit. */
  readonly mix: Changes;
  /** The symbols of the tables and variables that both versions use, and whose contents differ. */
  readonly data: readonly string[];
  /** How many instructions. */
  readonly removed: number;
  readonly added: number;
  readonly hunks: readonly (readonly DiffLine[])[];
}

type Comparison = Pick<KernelDiff, 'resources' | 'mix' | 'data' | 'removed' | 'added' | 'hunks'>;

const NO_DIFFERENCE: Comparison = { resources: {}, mix: {}, data: [], removed: 0, added: 0, hunks: [] };

/** A vocabulary with more texts than this is begun anew. */
const KEPT_TEXTS = 1 << 19;

/** Compares every kernel and function of two builds. */
export async function* diffBuilds(before: Build, after: Build, options: DiffOptions = {}): AsyncGenerator<KernelDiff> {
  const align = await loadAligner();
  const all = pairUp(membersOf(before), membersOf(after));
  const { kernel } = options;
  const pairs = kernel === undefined ? all : selectorFor(kernel)(all, ([old, now]) => (now ?? old)?.name ?? '');
  if (pairs.length === 0) {
    throw new InputError(`no kernel or function ${kernel === undefined ? 'is in either file' : `matches '${kernel}'`}`);
  }
  const openers = [opener(before), opener(after)];
  let vocabulary = new Vocabulary();
  for (const pair of pairs) {
    if (vocabulary.texts.length > KEPT_TEXTS) vocabulary = new Vocabulary();
    const sides: (Side | undefined)[] = [];
    for (const [place, member] of pair.entries()) {
      const opened = member && (await openers[place](member.entry));
      sides.push(member && opened && { ...opened, code: opened.functions[member.index] });
    }
    const [old, now] = sides;
    const { name, entry } = (pair[1] ?? pair[0]) as Member;
    const comparison = old && now ? compare(align, vocabulary, old, now, options) : NO_DIFFERENCE;
    const differs =
      comparison.hunks.length + comparison.data.length > 0 || Object.keys(comparison.resources).length > 0;
    yield {
      status: !old ? 'added' : !now ? 'removed' : differs ? 'changed' : 'same',
      kind: (now ?? old)?.code.descriptor ? 'kernel' : 'function',
      target: entry.targetName,
      name,
      demangled: demangle(name),
      ...comparison,
    };
  }
}

function presetOf({ code, object }: Side): IsPreset | undefined {
  if (!isKernel(code)) return undefined;
  const processor = processorOf(object);
  const { sgprs, vgprs } = presetRegisters(code, processor);
  return (register) => register < sgprs || (register >= processor.limits.sgprs && register < FIRST_VGPR + vgprs);
}

/** Many kernels may use one large table. */
const comparedData = new WeakMap<ElfSymbol, { readonly earlier: ElfSymbol; readonly differs: boolean }>();

function hasOtherData(old: Side, earlier: ElfSymbol, now: Side, symbol: ElfSymbol): boolean {
  const known = comparedData.get(symbol);
  if (known?.earlier === earlier) return known.differs;
  const differs = !sameBytes(old.names.dataOf(earlier), now.names.dataOf(symbol));
  comparedData.set(symbol, { earlier, differs });
  return differs;
}

function compare(align: Aligner, vocabulary: Vocabulary, old: Side, now: Side, options: DiffOptions): Comparison {
  const { exact, context = 3 } = options;
  const resources = changesIn(figuresOf(old), figuresOf(now));
  const [before, after] = [old, now].map(({ code, object, machineAt, names }) => {
    const decoded = decodeUnpadded(machineAt(code.section, code.address), object.codeOf(code));
    return new CodeTexts(decoded, code, names, vocabulary);
  });
  const partners = exact ? matchExactly(align, before, after) : matchRenamed(align, before, after, presetOf(old));
  const data = [...after.symbols].flatMap(([name, symbol]) => {
    const earlier = before.symbols.get(name);
    return earlier && hasOtherData(old, earlier, now, symbol) ? name : [];
  });
  if (!hasDifferences(partners, after)) return { ...NO_DIFFERENCE, resources, data };

  const [oldSize, newSize] = [before, after].map(({ code }) => new Map([['codeSize', code.offsets[code.count]]]));
  const [oldMix, newMix] = [unitCounts(before.code), unitCounts(after.code)];
  const matched = countMatched(partners);
  return {
    resources: { ...resources, ...changesIn(oldSize, newSize) },
    mix: changesIn(new Map(Object.entries(oldMix)), new Map(Object.entries(newMix)), unitsIn(oldMix, newMix)),
    data,
    removed: before.code.count - matched,
    added: after.code.count - matched,
    hunks: hunksOf(before, after, partners, context),
  };
}
