// Every bound on what input may ask of us. Each is far above what real files need.

/** The most that is read into memory in one piece. File reads and WebAssembly memory both end near 2 GiB. */
export const MAX_READ_BYTES = 2 ** 31 - 1;

/** The largest size that one compressed bundle may unpack to. */
export const MAX_DECOMPRESSED_BYTES = 2 ** 30 + 2 ** 29;

/** How deep containers may nest: an archive, a host object, a compressed bundle and a bundle make four. */
export const MAX_CONTAINER_DEPTH = 8;

/** The longest name of a bundle entry, archive member or COFF section, and the longest offload binary string. */
export const MAX_ENTRY_NAME_BYTES = 4096;

/** The longest part of a file name that is taken from a file's content. */
export const MAX_FILE_NAME_PART = 120;

/** How deep parentheses and unary operators may nest in an expression. */
export const MAX_EXPRESSION_DEPTH = 500;
