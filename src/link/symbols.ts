import {
  SHN_ABS,
  SHN_COMMON,
  SHN_UNDEF,
  STB_LOCAL,
  STB_WEAK,
  STT_COMMON,
  STT_OBJECT,
  STV_DEFAULT,
  STV_PROTECTED,
} from '../elf/constants.ts';
import { isSection, type ProgramSection, type ProgramSymbol } from '../elf/program.ts';
import type { SymbolEntry } from '../elf/write.ts';
import type { JoinedSections } from './sections.ts';

export type Target = ProgramSymbol | ProgramSection;

export function isUndefined(target: Target): boolean {
  return !isSection(target) && target.section === SHN_UNDEF;
}

/** Whether the loader sees the symbol. */
export function isDynamic({ binding, other }: ProgramSymbol): boolean {
  return binding !== STB_LOCAL && ((other & 3) === STV_DEFAULT || (other & 3) === STV_PROTECTED);
}

/** Whether the loader may bind the name to a definition in another object. */
export function isPreemptible(target: Target): target is ProgramSymbol {
  return !isSection(target) && target.binding !== STB_LOCAL && (target.other & 3) === STV_DEFAULT;
}

/** Whether its value stays the same wherever the object is loaded. */
export function isAbsolute(target: Target): boolean {
  return !isSection(target) && typeof target.section === 'number' && target.section !== SHN_COMMON;
}

/** Whether neither this object nor the loader can give it a value. */
export function isMissing(target: Target): boolean {
  return !isSection(target) && target.binding !== STB_WEAK && isUndefined(target) && !isPreemptible(target);
}

export function placementOf(target: Target, { placements }: JoinedSections): ReturnType<typeof placements.get> {
  return placements.get(isSection(target) || typeof target.section === 'number' ? target : target.section);
}

/** Valid once the sections have their addresses. */
export function addressOf(target: Target, sections: JoinedSections): bigint {
  const placement = placementOf(target, sections);
  const own = isSection(target) || target.section === SHN_COMMON || isUndefined(target) ? 0 : target.value;
  return BigInt(own) + BigInt(placement ? placement.output.address + placement.offset : 0);
}

export function entryOf(symbol: ProgramSymbol, sections: JoinedSections): SymbolEntry {
  return {
    symbol: {
      ...symbol,
      type: symbol.type === STT_COMMON ? STT_OBJECT : symbol.type,
      binding: isDynamic(symbol) ? symbol.binding : STB_LOCAL,
      size: isUndefined(symbol) ? 0 : symbol.size,
    },
    sectionIndex: placementOf(symbol, sections)?.output.index ?? (isUndefined(symbol) ? SHN_UNDEF : SHN_ABS),
    value: addressOf(symbol, sections),
  };
}
