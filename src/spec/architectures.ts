// Which of AMD's files is about which processors.
import AMD_ARCHITECTURES from '../../isa/amd-architectures.json' with { type: 'json' };
import { UsageError } from '../base/errors.ts';
import { PROCESSORS, type Processor, processorNamed } from '../model/processors.ts';
import { parseMcpu } from '../model/target-id.ts';

/** A short name, as in AMD's file names: `rdna3_5` for `AMD RDNA 3.5` or `amdgpu_isa_rdna3_5.xml`, `cdna1` for `mi100`. */
export function architectureKey(name: string): string {
  const key = name
    .toLowerCase()
    .replace(/^amdgpu_isa_|\.xml$|\bamd\b|instinct/g, '')
    .replace(/(?<=\d)\.(?=\d)/g, '_')
    .replace(/(?<!^\s*gfx.*)-|[^\w-]/g, '');
  return AMD_ARCHITECTURES.find(({ formerly }) => formerly === key)?.key ?? key;
}

/** The key of AMD's file about a processor, if there is one. */
export function amdKeyOf({ architecture }: Processor): string | undefined {
  return AMD_ARCHITECTURES.find((amd) => amd.architecture === architecture.name)?.key;
}

/** AMD's number for a processor's architecture, or for the one that is encoded most like it. */
export function amdIdOf({ architecture: { name } }: Processor): number {
  return AMD_ARCHITECTURES.find((amd) => amd.architecture === name || amd.standsFor?.includes(name))?.id ?? 0;
}

/** One processor for each instruction set that a specification covers, the typical one first. None for a new one. */
export function processorsOf(architectureName: string): Processor[] {
  const key = architectureKey(architectureName);
  const own = processorNamed(key);
  const covered = own ? [own] : PROCESSORS.filter((processor) => amdKeyOf(processor) === key);
  const rank = ({ name, architecture }: Processor): number => Number(name !== architecture.typical);
  return covered
    .sort((a, b) => rank(a) - rank(b))
    .filter(({ isa }, index) => isa !== null && covered.findIndex((other) => other.isa === isa) === index);
}

/** The keys that a user may mean by an architecture, processor or product, the closest first. */
export function keysMeantBy(name: string): string[] {
  try {
    const { processor } = parseMcpu(name);
    return [architectureKey(name), processor.name, amdKeyOf(processor) ?? processor.name];
  } catch (error) {
    if (error instanceof UsageError) return [architectureKey(name)];
    throw error;
  }
}

/** The item that an architecture, processor or product names. */
export function pickByArchitecture<T>(items: readonly T[], name: string, nameOf: (item: T) => string): T | undefined {
  return keysMeantBy(name)
    .map((key) => items.find((item) => architectureKey(nameOf(item)) === key))
    .find((item) => item !== undefined);
}
