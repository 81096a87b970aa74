// Builds dist/. With --quick, it leaves out the explorer and the type declarations, and keeps tables that are current.
import { parseArgs } from 'node:util';
import { compileDescriptions } from '../descriptions/compile.ts';
import { bundleCommand } from './command.ts';
import { bundleLibrary } from './library.ts';
import { Licences } from './licences.ts';
import { type BuiltFile, publish, removeAllBut } from './publish.ts';
import { buildTables } from './tables.ts';

const { quick } = parseArgs({ options: { quick: { type: 'boolean' } } }).values;

const { tables, files: tableFiles } = await buildTables(quick ?? false);
const descriptions = compileDescriptions(tables).text;
const licences = new Licences();
const files: BuiltFile[] = [
  ...tableFiles,
  { path: 'dist/tables/descriptions.txt', contents: descriptions },
  ...(await bundleLibrary(tables, descriptions, licences)),
  ...(await bundleCommand(licences)),
  { path: 'dist/LICENSES.txt', contents: licences.text() },
  ...(quick ? [] : await (await import('./explorer.ts')).bundleExplorer(tables, descriptions)),
  ...(quick ? [] : (await import('./declarations.ts')).emitDeclarations()),
];
publish(files);
if (!quick) removeAllBut(files, 'dist');
