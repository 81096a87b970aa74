// Long sweeps run in part, unless GFXISA_SWEEPS=whole asks for all of them, as CI does.
const SHARE = process.env.GFXISA_SWEEPS === 'whole' ? 1 : 1 / 8;

/** How many runs a random test makes, given the number for a whole sweep. */
export const runs = (whole: number) => Math.ceil(whole * SHARE);

/** The same items every time, spread evenly but with no period that the list could share. */
export const sampleOf = <Item>(items: readonly Item[]) =>
  items.filter((_, index) => (Math.imul(index, 0x9e3779b1) >>> 0) / 2 ** 32 < SHARE);
