/** The longest name, line or search that `explain` takes, in characters. */
export const MAX_QUERY_LENGTH = 4096;
