/** How deep macros, repetitions and included files may nest. */
export const MAX_NESTING = 1000;

/** How many lines all macros, repetitions and included files of one program may give. */
export const MAX_EXPANDED_LINES = 20_000_000;

/** How many lines each symbol, reference and macro that they leave in memory counts as. */
export const LINES_PER_RECORD = 10;

/** How many bytes of text they may give. */
export const MAX_EXPANDED_BYTES = 2 ** 30;

/** How many bytes the arguments of one call may add to a macro's body. A macro that doubles them ends here. */
export const MAX_SUBSTITUTED_BYTES = 2 ** 22;

/** How many parameters a macro may have. */
export const MAX_MACRO_PARAMETERS = 1000;

/** How many bytes all sections of one program may hold. */
export const MAX_OUTPUT_BYTES = 2 ** 30;

/** How many messages may come from macros and repetitions, where one wrong line can be met without end. */
export const MAX_EXPANDED_MESSAGES = 1000;

/** How deep an expression may nest, together with those of the symbols in it. */
export const MAX_EVALUATION_DEPTH = 2000;

/** How often a program is assembled to settle sizes that depend on later labels. */
export const MAX_PASSES = 10;

/** How many values metadata may hold, with its YAML aliases written out. */
export const MAX_METADATA_VALUES = 10_000_000;
