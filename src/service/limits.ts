/** Characters of a line that are split into tokens. The assembler still reads all of it. */
export const MAX_LINE_LENGTH = 20_000;
/** Diagnostics for one file. One more says how many were left out. */
export const MAX_DIAGNOSTICS = 500;
/** Files that one source brings in, through all its includes. */
export const MAX_PROJECT_FILES = 2000;
/** Lines that are tried on each instruction set, to find the targets that fit a file. */
export const MAX_FITTED_LINES = 600;
/** Lines that macros, repetitions and includes may give. It is below the assembler's own limit, as each key runs it. */
export const MAX_EDITED_LINES = 1_000_000;
/** Bytes that the sections may hold, for the same reason. */
export const MAX_EDITED_BYTES = 2 ** 26;
