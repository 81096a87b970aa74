// The data that the build puts inside the worker. Each piece is unpacked when it is first needed.
import packed from 'explorer:packed';
import { inflateSync } from 'fflate';
import { setDescriptionLoader } from '../../src/model/descriptions.ts';
import { setTableLoader } from '../../src/model/tables.ts';

function unpack(base64: string): Uint8Array {
  return inflateSync(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
}

export function loadTablesFromBundle(): void {
  setTableLoader((name) => unpack(packed.tables[name]));
  setDescriptionLoader(() => new TextDecoder().decode(unpack(packed.descriptions)));
}

export function zstdProgram(): Uint8Array {
  return unpack(packed.zstd);
}
