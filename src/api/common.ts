// The part of the library that is the same on every platform.
export { InputError, SourceError, UsageError } from '../base/errors.ts';
export type { Mode } from '../codec/machine.ts';
export type { Processor } from '../model/processors.ts';
export type { Instruction } from '../syntax/instruction.ts';
export * from './assemble.ts';
export type { Bytes } from './bytes.ts';
export * from './check.ts';
export { type Code, decode } from './decode.ts';
export * from './diff.ts';
export type { GpuCodeObject, GpuFile, GpuFunction, OpenOptions } from './file.ts';
export * from './kernels.ts';
export * from './reference.ts';
export * from './source.ts';
export * from './spec.ts';
export { type Target, target } from './target.ts';
