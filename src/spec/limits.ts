/** The largest XML specification. AMD's have up to 17 MB. */
export const MAX_XML_BYTES = 128 << 20;

/** The most elements in one XML file. AMD's have up to 250,000. */
export const MAX_XML_ELEMENTS = 2_000_000;

/** How deep XML elements may nest. AMD's conditions reach about 30. */
export const MAX_XML_DEPTH = 200;

/** The most encodings in one specification. AMD's have about 50. */
export const MAX_ENCODINGS = 1000;

/** How many combinations of field values the conditions of one opcode may tell apart. AMD's need under 100. */
export const MAX_CONDITION_CASES = 1 << 14;

/** The largest zip file of specifications, on disk or downloaded. AMD's has 2 MB. */
export const MAX_ZIP_BYTES = 256 << 20;

/** The most XML that one zip file may unpack to. AMD's holds 92 MB. */
export const MAX_UNZIPPED_BYTES = 512 << 20;

/** The most code that the lines `(then repeated N times)` of one pasted listing may stand for. */
export const MAX_REPEATED_BYTES = 1 << 20;
