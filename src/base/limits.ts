// Every bound on what input may ask of us. Each is far above what real files need.

// Files

/** The most that is read into memory in one piece. File reads and WebAssembly memory both end near 2 GiB. */
export const MAX_READ_BYTES = 2 ** 31 - 1;

/** The largest source or listing that a command reads. A string ends near 512 MB. */
export const MAX_TEXT_BYTES = 500 << 20;

/** The largest size that one compressed bundle may unpack to. */
export const MAX_DECOMPRESSED_BYTES = 2 ** 30 + 2 ** 29;

/** How deep containers may nest: an archive, a host object, a compressed bundle and a bundle make four. */
export const MAX_CONTAINER_DEPTH = 8;

/** The longest name of a bundle entry, archive member or COFF section, and the longest offload binary string. */
export const MAX_ENTRY_NAME_BYTES = 4096;

/** The longest part of a file name that is taken from a file's content. */
export const MAX_FILE_NAME_PART = 120;

/** How many times over the sections, entries or names of a file may cover it. Real ones do not cover it once. */
export const MAX_OVERLAP = 8;

// Assembling

/** How deep parentheses and unary operators may nest in an expression. */
export const MAX_EXPRESSION_DEPTH = 500;

/** How deep macros, repetitions and included files may nest. */
export const MAX_NESTING = 1000;

/** How many lines all macros, repetitions and included files of one program may give. */
export const MAX_EXPANDED_LINES = 20_000_000;

/** How many lines each symbol, reference and macro that those leave in memory counts as. */
export const LINES_PER_RECORD = 10;

/** How many bytes of text macros, repetitions and included files may give. */
export const MAX_EXPANDED_BYTES = 2 ** 30;

/** How many bytes the arguments of one call may add to a macro's body. A macro that doubles them ends here. */
export const MAX_SUBSTITUTED_BYTES = 2 ** 22;

/** How many parameters a macro may have. */
export const MAX_MACRO_PARAMETERS = 1000;

/** How many bytes all sections of one program may hold. */
export const MAX_OUTPUT_BYTES = 2 ** 30;

/** The largest alignment, as a power of two. */
export const MAX_ALIGNMENT_BITS = 30;

/** How many messages may come from macros and repetitions, where one wrong line can be met without end. */
export const MAX_EXPANDED_MESSAGES = 1000;

/** How deep an expression may nest, together with those of the symbols in it. */
export const MAX_EVALUATION_DEPTH = 2000;

/** How often a program is assembled to settle sizes that depend on later labels. */
export const MAX_PASSES = 10;

/** How many values metadata may hold, with its YAML aliases written out. */
export const MAX_METADATA_VALUES = 10_000_000;

// Rebuilding

/** How deep the maps and lists of metadata may nest for it to be written as YAML. Real metadata nests five deep. */
export const MAX_METADATA_DEPTH = 32;

// AMD's XML and pasted listings

/** The largest XML specification. AMD's have up to 17 MB. */
export const MAX_XML_BYTES = 128 << 20;

/** The most elements in one XML file. AMD's have up to 250,000. */
export const MAX_XML_ELEMENTS = 2_000_000;

/** How deep XML elements may nest. AMD's conditions reach about 30. */
export const MAX_XML_DEPTH = 200;

/** The most encodings in one specification. AMD's have about 50. */
export const MAX_ENCODINGS = 1000;

/** The widest operand or data format of a specification, in bits. */
export const MAX_OPERAND_BITS = 1 << 16;

/** How many combinations of field values the conditions of one opcode may tell apart. AMD's need under 100. */
export const MAX_CONDITION_CASES = 1 << 14;

/** The largest zip file of specifications, on disk or downloaded. AMD's has 2 MB. */
export const MAX_ZIP_BYTES = 256 << 20;

/** The most XML that one zip file may unpack to. AMD's holds 92 MB. */
export const MAX_UNZIPPED_BYTES = 512 << 20;

/** The most code that the lines `(then repeated N times)` of one pasted listing may stand for. */
export const MAX_REPEATED_BYTES = 1 << 20;

// Names, which stay mangled past a limit

/** How deep names, types and expressions may nest in a mangled name. */
export const MAX_DEMANGLE_DEPTH = 256;

/** The longest demangled name. Substitutions let a short name stand for an exponentially long one. */
export const MAX_DEMANGLED_LENGTH = 1 << 20;

/** How many terms may be built for each character of a mangled name. Packs multiply them. */
export const MAX_TERMS_PER_CHARACTER = 64;

// Debug information

/** The largest size that a compressed debug section may unpack to. */
export const MAX_DEBUG_SECTION_BYTES = 2 ** 29;

/** How many times over the debug sections may be read, where their entries point at the same bytes again and again. */
export const MAX_DEBUG_REREADS = 64;

/** How many references are followed from an inlined function to its name. */
export const MAX_ORIGIN_STEPS = 16;

/** How many attributes a debug entry may have. Some take no bytes, so a small file could ask for much work. */
export const MAX_ATTRIBUTES = 256;

// Comparing

/** How many pairs of instructions may be compared, for each instruction of a function, in search of the shortest diff. */
export const MAX_COMPARISONS_PER_INSTRUCTION = 2000;

/** How many lanes of VGPRs liveness follows spilled `exec` masks through, in one function. Past it, counts err high. */
export const MAX_SPILLED_MASKS = 256;

// Explaining

/** The longest name, line or search that `explain` takes, in characters. */
export const MAX_QUERY_LENGTH = 4096;

/** How many words of a search count. The rest are ignored. */
export const MAX_QUERY_WORDS = 16;

// Editors

/** Characters of a line that are split into tokens. The assembler still reads all of it. */
export const MAX_LINE_LENGTH = 20_000;

/** Diagnostics for one file. One more says how many were left out. */
export const MAX_DIAGNOSTICS = 500;

/** Problems in a selection for which fixes are worked out. */
export const MAX_FIXED_PROBLEMS = 20;

/** Files that one source brings in, through all its includes. */
export const MAX_PROJECT_FILES = 2000;

/** Lines that are tried on each instruction set, to find the targets that fit a file. */
export const MAX_FITTED_LINES = 600;

/** Lines that macros, repetitions and includes may give. It is below the assembler's own limit, as each key runs it. */
export const MAX_EDITED_LINES = 1_000_000;

/** Bytes that the sections may hold, for the same reason. */
export const MAX_EDITED_BYTES = 2 ** 26;

// The explorer

/** The branch arrows that fit side by side in the margin. */
export const ARROW_LANES = 8;

/** Of a longer branch, only the ends are drawn until it is selected. */
export const MAX_ARROW_ROWS = 1000;

/** The blocks that a graph holds. Of a larger function, it shows those around the selected instruction. */
export const MAX_GRAPH_BLOCKS = 300;

/** The lines of a block that the graph shows. */
export const MAX_BLOCK_LINES = 14;

/** The longest playground text that is kept in the URL, in characters after compression. */
export const MAX_SHARED_CHARACTERS = 60_000;

/** The most that a text from a URL may unpack to, and the largest source file that is shown beside a listing. */
export const MAX_SHOWN_TEXT_BYTES = 2 ** 23;

/** The instructions that the playground lists. */
export const MAX_PLAYGROUND_ROWS = 20_000;

/** The playground's problems for which fixes are worked out. */
export const MAX_FIXED_COMPLAINTS = 10;
