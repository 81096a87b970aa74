import { FIRST_ISA_CODE } from '../../src/model/descriptions.ts';
import { PROCESSORS, type Processor } from '../../src/model/processors.ts';
import { FORM_STRIDE, Table } from '../../src/model/table.ts';
import { layersOf } from '../isa/layers.ts';
import { Families } from './families.ts';

export interface CompiledDescriptions {
  /** What `src/model/descriptions.ts` reads. */
  readonly text: string;
  /** Neither of these stops a build, so that opcodes can be added before their words. A test wants both empty. */
  readonly missing: readonly string[];
  readonly unused: readonly string[];
}

/** What the disassembler can print, with what is only ever the second half of a pair. */
export function mnemonicsOf(table: Table): string[] {
  const strings = new Set(table.forms.filter((string, i) => i % FORM_STRIDE === 0 && string !== 0));
  return [...Array.from(strings, (string) => table.string(string)), ...new Set(table.target.secondOnly)];
}

function generationOf(isa: string): number {
  return (PROCESSORS.find((processor) => processor.isa === isa) as Processor).architecture.generation;
}

/** Its layers, and `9+` and so on for its generation and each earlier one. */
function tagsOf(isa: string): Set<string> {
  return new Set([...layersOf(isa), ...Array.from({ length: generationOf(isa) }, (_, i) => `${i + 1}+`)]);
}

export function compileDescriptions(tables: ReadonlyMap<string, Uint8Array>): CompiledDescriptions {
  const families = new Families();
  /** For each mnemonic and each of its wordings, the instruction sets. */
  const meanings = new Map<string, Map<string, string>>();
  const missing: string[] = [];
  for (const [index, [isa, bytes]] of [...tables].entries()) {
    const tags = tagsOf(isa);
    for (const mnemonic of mnemonicsOf(new Table(isa, bytes))) {
      const wording = families.describe(mnemonic, tags);
      if (!wording) {
        missing.push(`${isa}: ${mnemonic}`);
        continue;
      }
      const words = `${wording.summary}\t${wording.formula}`;
      const isas = meanings.get(mnemonic) ?? new Map<string, string>();
      meanings.set(mnemonic, isas.set(words, (isas.get(words) ?? '') + String.fromCharCode(FIRST_ISA_CODE + index)));
    }
  }
  const lines = [...meanings].flatMap(([mnemonic, isas]) =>
    Array.from(isas, ([words, codes]) => `${mnemonic}\t${codes}\t${words}\n`),
  );
  // Its first tab makes the header sort before every mnemonic.
  const header = `\t${[...tables.keys()].join('\t')}\n`;
  return { text: header + lines.sort().join(''), missing, unused: families.unused() };
}
