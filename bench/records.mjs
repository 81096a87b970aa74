// Reads the named fields of every instruction in a file through the library, as a user's script would.
import { openFile } from 'gfxisa/node';

const [path, ...fields] = process.argv.slice(2);
let total = 0;
for (const object of (await openFile(path)).codeObjects) {
  for (const instruction of object.instructions()) {
    for (const field of fields) total += instruction[field]?.length ?? 0;
  }
}
if (total === 0) throw new Error(`no ${fields.join(' or ')} in ${path}`);
