// A name past one of these stays mangled.

/** How deep names, types and expressions may nest in a mangled name. */
export const MAX_DEMANGLE_DEPTH = 256;

/** The longest demangled name. Substitutions let a short name stand for an exponentially long one. */
export const MAX_DEMANGLED_LENGTH = 1 << 20;

/** How many terms may be built for each character of a mangled name. Packs multiply them. */
export const MAX_TERMS_PER_CHARACTER = 64;
