// AMD's machine-readable specifications.
import { SpecModel } from '../spec/model.ts';
import { readXml } from '../spec/xml/read.ts';
import { writeXml } from '../spec/xml/write.ts';
import { type Bytes, toBytes } from './bytes.ts';

export { diffSpecs, type SpecChange } from '../spec/compare/diff.ts';
export { type Erratum, findErrata } from '../spec/compare/errata.ts';
export { type Expression, expressionText } from '../spec/conditions.ts';
export type {
  DataFormat,
  InstructionFlags,
  PredefinedValue,
  SpecArchitecture,
  SpecCondition,
  SpecDocument,
  SpecField,
  SpecRange,
} from '../spec/data.ts';
export type { InstructionInfo } from '../spec/decoder/info.ts';
export { DecodeManager, type DecoderOptions, IsaDecoder, type ListingOptions } from '../spec/decoder/isa-decoder.ts';
export type { BranchInfo, BranchTarget, SpecModifierInfo, SpecOperandInfo } from '../spec/decoder/records.ts';
export type {
  FunctionalGroup,
  InstructionEncoding,
  OperandType,
  SpecEncoding,
  SpecInstruction,
  SpecOperand,
} from '../spec/model.ts';

export type Spec = SpecModel;

/** Apart from the class, so that a page which only has a target's `spec` needs no XML parser. */
export const Spec = {
  /** Reads one XML file. Throws a `SourceError` that says where it is wrong. */
  parse(xml: Bytes | string): Spec {
    return new SpecModel(readXml(typeof xml === 'string' ? xml : toBytes(xml)));
  },

  /** As XML in AMD's schema. */
  stringify(spec: Spec): string {
    return writeXml(spec.data);
  },
};
