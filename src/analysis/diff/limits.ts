/** How many pairs of instructions may be compared, for each instruction of a function, in search of the shortest diff. */
export const MAX_COMPARISONS_PER_INSTRUCTION = 2000;
