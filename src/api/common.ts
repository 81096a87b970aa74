// The part of the library that is the same on every platform.
export { InputError, SourceError, UsageError } from '../base/errors.ts';
export type { Mode } from '../codec/machine.ts';
export type { Processor } from '../model/processors.ts';
export type { Instruction } from '../syntax/instruction.ts';
export type { Bytes } from './bytes.ts';
export type { GpuCodeObject, GpuFile, GpuFunction, OpenOptions } from './file.ts';
export { type Code, type Target, target } from './target.ts';
