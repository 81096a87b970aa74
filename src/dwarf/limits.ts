/** The largest size that a compressed debug section may unpack to. */
export const MAX_DEBUG_SECTION_BYTES = 2 ** 29;

/** How many references are followed from an inlined function to its name. */
export const MAX_ORIGIN_STEPS = 16;

/** How many attributes a debug entry may have. Some take no bytes, so a small file could ask for much work. */
export const MAX_ATTRIBUTES = 256;
