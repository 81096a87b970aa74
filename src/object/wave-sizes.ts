import type { WaveSize } from '../model/processors.ts';
import { type CodeFunction, isKernel } from './functions.ts';

/**
 * The wave size of every function in an object whose kernels differ in it: a function takes the size of the first
 * kernel that reaches it, and `unreached` if none does. `calleesOf` decodes a function in the size given.
 */
export function resolveWaveSizes(
  functions: readonly CodeFunction[],
  calleesOf: (caller: CodeFunction, waveSize: WaveSize) => Iterable<CodeFunction>,
  unreached: WaveSize,
): Map<CodeFunction, WaveSize> {
  const sizes = new Map<CodeFunction, WaveSize>(functions.filter(isKernel).map((kernel) => [kernel, kernel.waveSize]));
  // A Map's iterator also visits what is added on the way.
  for (const [caller, waveSize] of sizes) {
    if (sizes.size === functions.length) break;
    for (const callee of calleesOf(caller, waveSize)) if (!sizes.has(callee)) sizes.set(callee, waveSize);
  }
  for (const each of functions) if (!sizes.has(each)) sizes.set(each, unreached);
  return sizes;
}
