import type { PartSpec } from '../model/specs.ts';
import { BufferFormat, EarlyFormat } from './buffer-format.ts';
import { CacheFlags, TemporalHint } from './cache-policy.ts';
import { HardwareRegister, IndexMode, Message, Version } from './control-operands.ts';
import { Counters, Delays } from './counters.ts';
import type { Dialect } from './dialect.ts';
import { BoundControl, Dpp8, DppControl, LaneMask } from './dpp.ts';
import { ExportSource } from './export-source.ts';
import { ImageAddress } from './image-address.ts';
import type { Modifier, Operand } from './part.ts';
import { BitList, Choice, Flag, NumberModifier, OutputScale } from './simple-modifiers.ts';
import {
  Attribute,
  BranchOffset,
  Immediate,
  Keyword,
  LiteralOperand,
  NamedOperand,
  SecondMnemonic,
  Vcc,
} from './simple-operands.ts';
import { ImageData, SizedSource } from './sized-source.ts';
import { Source } from './source.ts';
import { Swizzle } from './swizzle.ts';

type Kinds<Kind> = Readonly<Record<string, new (spec: PartSpec, dialect: Dialect) => Kind>>;

/** The kinds of operand, by the names that descriptions use. */
export const OPERAND_KINDS: Kinds<Operand> = {
  source: Source,
  sized: SizedSource,
  imageData: ImageData,
  imageAddress: ImageAddress,
  exportSource: ExportSource,
  vcc: Vcc,
  literal: LiteralOperand,
  immediate: Immediate,
  branch: BranchOffset,
  keyword: Keyword,
  second: SecondMnemonic,
  named: NamedOperand,
  attribute: Attribute,
  hwreg: HardwareRegister,
  message: Message,
  indexMode: IndexMode,
  version: Version,
  counters: Counters,
  delays: Delays,
  earlyFormat: EarlyFormat,
};

export const MODIFIER_KINDS: Kinds<Modifier> = {
  flag: Flag,
  number: NumberModifier,
  choice: Choice,
  omod: OutputScale,
  bits: BitList,
  cacheFlags: CacheFlags,
  temporalHint: TemporalHint,
  dppControl: DppControl,
  dpp8: Dpp8,
  laneMask: LaneMask,
  boundControl: BoundControl,
  swizzle: Swizzle,
  format: BufferFormat,
};
