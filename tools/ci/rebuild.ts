// Takes every code object in some files apart, assembles it again, and compares all sections that are loaded.
//   tsx tools/ci/rebuild.ts FILE…

import { assemble } from '../../src/api/assemble.ts';
import { disassembleToSource } from '../../src/api/source.ts';
import { sameBytes } from '../../src/base/bytes.ts';
import { ET_REL, SHF_ALLOC, SHT_NOTE, SHT_PROGBITS } from '../../src/elf/constants.ts';
import { openFileSource } from '../../src/node/file-source.ts';
import { NODE } from '../../src/node/platform.ts';
import { findEntries } from '../../src/object/find-entries.ts';
import { useBuiltData } from '../built-data.ts';
import { elfOf } from './elf-of.ts';

useBuiltData();

/** What differs in the rebuilt object, and whether its source can be edited freely. */
function rebuild(bytes: Uint8Array): { differing: string[]; pinned: boolean } {
  const original = elfOf(bytes);
  const source = disassembleToSource(bytes);
  const wave64 = source.slice(0, source.indexOf('\n')).includes('--wave64') || undefined;
  const rebuilt = elfOf(assemble(source, { format: original.type === ET_REL ? 'relocatable' : 'loadable', wave64 }));
  const differing = original.sections
    .filter(({ flags, type }) => flags & SHF_ALLOC && (type === SHT_PROGBITS || type === SHT_NOTE))
    .filter((section) => {
      const twin = rebuilt.sections.find(({ name }) => name === section.name);
      return (
        twin?.address !== section.address ||
        !sameBytes(rebuilt.contents(twin).read(), original.contents(section).read())
      );
    })
    .map(({ name }) => name);
  if (rebuilt.flags !== original.flags || rebuilt.abiVersion !== original.abiVersion) differing.push('the header');
  return { differing, pinned: source.includes('.macro must_stay_at') };
}

const counts = { objects: 0, same: 0, pinned: 0 };
for (const path of process.argv.slice(2)) {
  const file = openFileSource(path);
  for await (const { index, bytes } of findEntries(file, NODE)) {
    counts.objects++;
    try {
      const { differing, pinned } = rebuild(bytes.read());
      if (differing.length > 0) console.log(`${path}, entry ${index}: ${differing.join(', ')} differ`);
      counts.same += Number(differing.length === 0);
      counts.pinned += Number(pinned);
    } catch (error) {
      console.log(`${path}, entry ${index}: ${error}`);
    }
  }
  file.close();
}
console.log(`${counts.same} of ${counts.objects} objects rebuild byte for byte; in ${counts.pinned}, nothing may move`);
process.exitCode = counts.same === counts.objects && counts.objects > 0 ? 0 : 1;
