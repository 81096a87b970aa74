// A specification as plain data, in the shape of AMD's schema. Its parts refer to each other by name.
import type { Expression } from './conditions.ts';

/** A bulky part, which a compiled specification reads only when it is asked for. */
export type Deferred<T extends readonly unknown[]> = T | (() => T);

export function resolved<T extends readonly unknown[]>(part: Deferred<T>): T {
  return typeof part === 'function' ? part() : part;
}

export interface SpecDocument {
  readonly copyright: string;
  readonly sensitivity: string;
  readonly license: string;
  readonly releaseDate: string;
  readonly schemaVersion: string;
}

export interface SpecArchitecture {
  /** `AMD RDNA 3`. */
  readonly name: string;
  readonly id: number;
}

export interface PredefinedValue {
  readonly name: string;
  readonly description: string;
  readonly value: number;
}

export interface SpecRange {
  readonly offset: number;
  readonly bits: number;
  /** Low bits of the value that are implied and not stored. */
  readonly padding?: { readonly bits: number; readonly value: number };
}

export interface SpecField {
  readonly name: string;
  readonly description: string;
  /** Low part first. */
  readonly ranges: readonly SpecRange[];
  readonly isConditional?: boolean;
  readonly signedness?: string;
  readonly predefinedValues?: readonly PredefinedValue[];
}

export interface SpecCondition {
  readonly name: string;
  /** From schema 1.2 on. */
  readonly id?: number;
  readonly expression: Expression;
}

export interface EncodingData {
  readonly name: string;
  readonly order: number;
  readonly bits: number;
  readonly description: string;
  /** The bits that identify an opcode, as 32-bit words from the first on, without trailing zeros. */
  readonly identifierMask: readonly number[];
  readonly identifiers: readonly (readonly number[])[];
  readonly conditions: readonly SpecCondition[];
  readonly fields: readonly SpecField[];
}

export interface OperandData {
  /** Null where the encoding implies the operand. */
  readonly field: string | null;
  readonly type: string;
  readonly format: string;
  readonly bits: number;
  readonly read: boolean;
  readonly written: boolean;
  readonly implicit: boolean;
  readonly inMicrocode: boolean;
}

/** One instruction in one encoding, under one of that encoding's conditions. */
export interface FormData {
  readonly encoding: string;
  readonly condition: string;
  readonly conditionId?: number | undefined;
  readonly opcode: number;
  readonly operands: Deferred<readonly OperandData[]>;
}

export interface InstructionFlags {
  readonly isBranch: boolean;
  readonly isConditionalBranch: boolean;
  readonly isIndirectBranch: boolean;
  readonly isProgramTerminator: boolean;
  readonly isImmediatelyExecuted: boolean;
}

export interface InstructionData {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly description: string;
  readonly flags: InstructionFlags;
  readonly group: string | null;
  readonly subgroups: readonly string[];
  readonly encodings: readonly FormData[];
}

export interface DataFormat {
  readonly name: string;
  readonly description: string;
  /** `integer`, `float`, `bits` or `descriptor`. */
  readonly dataType: string;
  readonly bits: number;
  readonly componentCount: number;
  /** The fields of each component. */
  readonly components: readonly (readonly SpecField[])[];
}

export interface OperandTypeData {
  readonly name: string;
  readonly description: string;
  readonly isPartitioned: boolean;
  readonly subtypes: readonly string[];
  /** The parts of a partitioned operand. */
  readonly fields: readonly SpecField[];
  readonly predefinedValues: Deferred<readonly PredefinedValue[]>;
}

export interface GroupData {
  readonly name: string;
  readonly description: string;
}

export interface SpecData {
  readonly architecture: SpecArchitecture;
  readonly document: SpecDocument;
  readonly instructions: readonly InstructionData[];
  readonly encodings: readonly EncodingData[];
  readonly dataFormats: Deferred<readonly DataFormat[]>;
  readonly operandTypes: readonly OperandTypeData[];
  readonly functionalGroups: readonly GroupData[];
  readonly functionalSubgroups: readonly GroupData[];
  /** The wave size that operand widths are given for, where that is known. */
  readonly waveSize?: number;
}

/** The tag of each flag in the XML. */
export const FLAG_TAGS: Readonly<Record<keyof InstructionFlags, string>> = {
  isBranch: 'IsBranch',
  isConditionalBranch: 'IsConditionalBranch',
  isIndirectBranch: 'IsIndirectBranch',
  isProgramTerminator: 'IsProgramTerminator',
  isImmediatelyExecuted: 'IsImmediatelyExecuted',
};

export function flagsFrom(isSet: (flag: keyof InstructionFlags) => boolean): InstructionFlags {
  const flags = Object.keys(FLAG_TAGS) as (keyof InstructionFlags)[];
  return Object.fromEntries(flags.map((flag) => [flag, isSet(flag)])) as Record<keyof InstructionFlags, boolean>;
}

/** 32-bit words as a specification holds them: unsigned, and without trailing zeros. */
export function trimmedWords(words: ArrayLike<number>): number[] {
  const all = Array.from(words, (word) => word >>> 0);
  return all.slice(0, all.findLastIndex((word) => word !== 0) + 1);
}
