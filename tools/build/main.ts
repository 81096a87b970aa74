// Builds dist/. With --quick, it leaves out the explorer and the type declarations.
import { parseArgs } from 'node:util';
import { compileTables } from '../isa/compile.ts';
import { bundleCommand } from './command.ts';
import { bundleLibrary } from './library.ts';
import { type BuiltFile, publish, removeAllBut } from './publish.ts';

const { quick } = parseArgs({ options: { quick: { type: 'boolean' } } }).values;

const tables = compileTables();
const files: BuiltFile[] = [
  ...[...tables].map(([name, contents]) => ({ path: `dist/tables/${name}.bin`, contents })),
  ...(await bundleLibrary(tables)),
  ...(await bundleCommand()),
  ...(quick ? [] : await (await import('./explorer.ts')).bundleExplorer(tables)),
  ...(quick ? [] : (await import('./declarations.ts')).emitDeclarations()),
];
publish(files);
if (!quick) removeAllBut(files, 'dist');
