// Builds dist/. With --quick, it leaves out the explorer and the type declarations.
import { parseArgs } from 'node:util';
import { compileDescriptions } from '../descriptions/compile.ts';
import { compileTables } from '../isa/compile.ts';
import { bundleCommand } from './command.ts';
import { bundleLibrary } from './library.ts';
import { Licences } from './licences.ts';
import { type BuiltFile, publish, removeAllBut } from './publish.ts';

const { quick } = parseArgs({ options: { quick: { type: 'boolean' } } }).values;

const tables = compileTables();
const descriptions = compileDescriptions(tables).text;
const licences = new Licences();
const files: BuiltFile[] = [
  ...[...tables].map(([name, contents]) => ({ path: `dist/tables/${name}.bin`, contents })),
  { path: 'dist/tables/descriptions.txt', contents: descriptions },
  ...(await bundleLibrary(tables, descriptions, licences)),
  ...(await bundleCommand(licences)),
  { path: 'dist/LICENSES.txt', contents: licences.text() },
  ...(quick ? [] : await (await import('./explorer.ts')).bundleExplorer(tables, descriptions)),
  ...(quick ? [] : (await import('./declarations.ts')).emitDeclarations()),
];
publish(files);
if (!quick) removeAllBut(files, 'dist');
