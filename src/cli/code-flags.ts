import { SOURCE_FLAGS } from './assembly.ts';
import { TARGET_FLAGS } from './target-flags.ts';

/** The flags of a command that takes source as well as binaries. */
export const CODE_FLAGS = { ...TARGET_FLAGS, ...SOURCE_FLAGS } as const;
