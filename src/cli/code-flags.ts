import { TARGET_FLAGS } from './target-flags.ts';

/** The flags of a command that takes source as well as binaries. */
export const CODE_FLAGS = {
  ...TARGET_FLAGS,
  I: { short: 'I', value: 'DIR', repeats: true, help: 'For source: look here for included files' },
  D: { short: 'D', value: 'NAME=VALUE', repeats: true, help: 'For source: define a symbol' },
} as const;
