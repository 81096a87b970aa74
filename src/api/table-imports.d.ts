/** Written by the build: for each table and for the descriptions, an import of the module that registers it. */
declare module 'gfxisa:tables' {
  export const TABLE_IMPORTS: Readonly<Record<string, () => Promise<unknown>>>;
  export function importDescriptions(): Promise<unknown>;
}
