// How much the explorer draws at once.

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
export const MAX_TEXT_BYTES = 2 ** 23;

/** The instructions that the playground lists. */
export const MAX_PLAYGROUND_ROWS = 20_000;

/** The playground's problems for which fixes are worked out. */
export const MAX_FIXED_COMPLAINTS = 10;
