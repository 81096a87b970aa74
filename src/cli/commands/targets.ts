import { UsageError } from '../../base/errors.ts';
import { PROCESSORS, type Processor } from '../../model/processors.ts';
import { FEATURES, parseMcpu } from '../../model/target-id.ts';
import { formatColumns } from '../columns.ts';
import { defineCommand } from '../command.ts';
import { JsonArray } from '../json.ts';
import { EXIT } from '../messages.ts';

const featuresOf = (processor: Processor): string[] => FEATURES.filter((name) => processor[name]);

const COLUMNS: Readonly<Record<string, (processor: Processor) => string | number>> = {
  target: ({ name }) => name,
  architecture: ({ architecture }) => architecture.name,
  wave: ({ waveSizes }) => waveSizes.join(','),
  VGPRs: ({ limits }) => limits.vgprs,
  AGPRs: ({ limits }) => limits.agprs,
  SGPRs: ({ limits }) => limits.sgprs,
  LDS: ({ limits }) => `${limits.lds / 1024}K`,
  'waves/SIMD': ({ limits }) => limits.wavesPerSimd,
  features: (processor) => featuresOf(processor).join(','),
  products: ({ products }) => products.join(', '),
};

export const run = defineCommand({
  name: 'targets',
  usage: '[options]',
  about:
    'Lists every target, with its architecture, limits and products. --mcpu takes a name from any of those columns.',
  flags: {
    mcpu: { value: 'TARGET', help: 'Only this processor, architecture or product' },
    json: { help: 'Print an array of targets, with all their limits' },
  },
  examples: ['--mcpu rdna3', '--mcpu mi300x --json'],

  run(options, operands, output) {
    if (operands.length > 0) throw new UsageError(`to select targets, write --mcpu ${operands[0]}`);
    const processors = options.mcpu === undefined ? PROCESSORS : parseMcpu(options.mcpu).covers;

    if (options.json) new JsonArray(output).add(processors.map(recordOf)).close();
    else {
      const rows = processors.map((processor) => Object.values(COLUMNS).map((cell) => String(cell(processor))));
      output.text(formatColumns([Object.keys(COLUMNS), ...rows]));
    }
    return EXIT.fine;
  },
});

function recordOf(processor: Processor): object {
  const { name, architecture, aliases, products, generic, waveSizes, limits } = processor;
  const features = featuresOf(processor);
  return { name, architecture: architecture.name, aliases, products, generic, features, waveSizes, limits };
}
