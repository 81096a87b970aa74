import { UsageError } from '../base/errors.ts';
import { nearest } from '../base/nearest.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { PROCESSORS, type Processor, processorNamed } from './processors.ts';

/** In the order in which a target ID spells them. */
export const FEATURES = ['sramecc', 'xnack'] as const;
export type Feature = (typeof FEATURES)[number];

/** A processor and its settings, as in `gfx90a:xnack+`. A feature that is left out may be either on or off. */
export interface TargetId extends Readonly<Partial<Record<Feature, boolean | undefined>>> {
  readonly processor: Processor;
}

/** What `--mcpu` names. For an architecture, `processor` is its typical one. */
export interface TargetChoice extends TargetId {
  /** As the user wrote it, in lower case. */
  readonly name: string;
  /** Every processor that the name covers: one, or all of an architecture. */
  readonly covers: readonly Processor[];
}

export function formatTargetId(target: TargetId): string {
  const set = FEATURES.filter((feature) => target[feature] !== undefined);
  return [target.processor.name, ...set.map((feature) => feature + (target[feature] ? '+' : '-'))].join(':');
}

/** A target ID as a file spells it. Undefined where the processor is unknown; unknown features are passed over. */
export function readTargetId(text: string): TargetId | undefined {
  const [name = '', ...settings] = text.split(':');
  const processor = processorNamed(name);
  return processor && { processor, ...readSettings(settings) };
}

/** Reads `--mcpu`: a processor, generic target, architecture or product, in any case, then any features. */
export function parseMcpu(text: string): TargetChoice {
  const written = text.trim().toLowerCase();
  const [name = '', ...settings] = written.split(':');
  const choice = findChoice(name);
  if (!choice) {
    // `gfx11` spans several instruction sets.
    const spanned = PROCESSORS.flatMap(({ architecture }) =>
      name === `gfx${architecture.generation}` ? architecture.name : [],
    );
    const suggestion = [...new Set(spanned)].join(' or ') || nearest(name, PROCESSORS.flatMap(namesOf));
    const advice = suggestion ? `did you mean ${suggestion}?` : "'gfxisa targets' lists them";
    throw new UsageError(`unknown target '${terminalSafe(text)}'; ${advice}`);
  }
  checkSettings(settings, choice.covers, name);
  return { name: written, ...choice, ...readSettings(settings) };
}

/** Whether code that was built for `target` is among what `choice` asks for. */
export function selects(choice: TargetChoice, target: TargetId): boolean {
  const { name } = target.processor;
  return (
    choice.covers.some((processor) => processor.name === name || processor.generic === name) &&
    FEATURES.every((feature) => {
      const [wanted, built] = [choice[feature], target[feature]];
      return wanted === undefined || built === undefined || wanted === built;
    })
  );
}

function readSettings(settings: readonly string[]): Partial<Record<Feature, boolean>> {
  const features: Partial<Record<Feature, boolean>> = {};
  for (const setting of settings) {
    const feature = featureSetBy(setting);
    if (feature) features[feature] = setting.endsWith('+');
  }
  return features;
}

function featureSetBy(setting: string): Feature | undefined {
  return FEATURES.find((feature) => setting === `${feature}+` || setting === `${feature}-`);
}

function checkSettings(settings: readonly string[], covers: readonly Processor[], name: string): void {
  const seen = new Set<Feature>();
  for (const setting of settings) {
    const feature = featureSetBy(setting);
    if (!feature) {
      const known = FEATURES.map((each) => `${each}+, ${each}-`).join(', ');
      throw new UsageError(`unknown target feature '${terminalSafe(setting)}'; there are ${known}`);
    }
    if (!covers.some((each) => each[feature])) throw new UsageError(`${name} has no ${feature} setting`);
    if (seen.has(feature)) throw new UsageError(`${feature} is set twice`);
    seen.add(feature);
  }
}

function findChoice(name: string): Pick<TargetChoice, 'processor' | 'covers'> | undefined {
  const processor = processorNamed(name);
  if (processor) return { processor, covers: [processor] };

  const key = looseKey(name);
  const covers = PROCESSORS.filter(({ architecture }) => looseKey(architecture.name) === key);
  const typical = covers.find((each) => each.name === each.architecture.typical);
  if (typical) return { processor: typical, covers };

  const inProduct = PROCESSORS.find(({ products }) => products.some((product) => looseKey(product) === key));
  return inProduct && { processor: inProduct, covers: [inProduct] };
}

/** People write architectures and products with and without brands, spaces and punctuation. */
function looseKey(name: string): string {
  return name.toLowerCase().replace(/amd|radeon|instinct|[^a-z0-9]/g, '');
}

function namesOf({ name, aliases, architecture, products }: Processor): string[] {
  return [name, ...aliases, architecture.name, ...products.map(looseKey)];
}
