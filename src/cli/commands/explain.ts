import { SourceText } from '../../asm/source-text.ts';
import { InputError, SourceError, UsageError } from '../../base/errors.ts';
import { safeJson } from '../../base/safe-text.ts';
import type { Processor } from '../../model/processors.ts';
import { parseMcpu } from '../../model/target-id.ts';
import { amdDescription } from '../../node/installed-specs.ts';
import { FORMATS } from '../../reference/document.ts';
import { explain } from '../../reference/explain.ts';
import { explanationDocument } from '../../reference/explanation-document.ts';
import { matrixNames } from '../../reference/matrix-document.ts';
import type { Explanation } from '../../reference/records.ts';
import { parseFormat, render } from '../../reference/render.ts';
import { defineCommand } from '../command.ts';
import { DescribedError, EXIT } from '../messages.ts';
import { plain } from '../spec/table.ts';
import { readMode, TARGET_FLAGS } from '../target-flags.ts';
import { terminalText } from '../terminal-text.ts';

export const run = defineCommand({
  name: 'explain',
  usage: "NAME | 'LINE' | WORD... [options]",
  about: `Explains an instruction, operand, modifier, register or counter, or a line of source part by part. Other words
search the descriptions. Without --mcpu the answer spans all processors.`,
  flags: {
    ...TARGET_FLAGS,
    matrix: { value: 'A|B|C|D|index', help: 'Show the register and lane of each element of this matrix' },
    brief: { help: 'Leave out bits, ranges and matrix layouts' },
    format: { value: 'FORMAT', choices: FORMATS, help: 'text (the default), markdown, rst or html' },
    json: { help: 'Print the explanation as data' },
  },
  examples: [
    'v_fmac_f32 --mcpu gfx942',
    "'v_add_f32_dpp v0, -v1, v2 row_shr:1 row_mask:0x3'",
    'v_mfma_f32_16x16x16_f16 --mcpu mi300x --matrix A',
    'op_sel',
    'population count',
  ],

  run(options, words, output) {
    const format = parseFormat(options.format ?? 'text');
    const query = words.join(' ');
    let explanation: Explanation;
    try {
      explanation = explain(
        query,
        options.mcpu === undefined ? undefined : parseMcpu(options.mcpu).processor,
        readMode(options),
      );
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      const source = new SourceText('<arguments>', Buffer.from(query));
      throw new DescribedError(
        source.describe(Buffer.byteLength(query.slice(0, error.column - 1)), 'error', error.message),
      );
    }
    if (options.mcpu !== undefined) explanation = withAmdDescription(explanation, parseMcpu(options.mcpu).processor);
    if (options.matrix !== undefined) checkMatrix(explanation, options.matrix);
    const isMiss = explanation.kind === 'search' && explanation.results.length === 0;
    if (options.json) output.text(`${safeJson(explanation)}\n`);
    else if (isMiss)
      throw new InputError(render(explanationDocument(explanation, options), 'text').replace(/\s+/g, ' ').trim());
    else output.text(render(explanationDocument(explanation, options), format, terminalText()));
    return isMiss ? EXIT.badInput : EXIT.fine;
  },
});

/** AMD's description of an instruction takes the place of ours where the processor's XML is installed. */
function withAmdDescription(explanation: Explanation, processor: Processor): Explanation {
  if (explanation.kind !== 'instruction') return explanation;
  const variants = explanation.variants.map((variant) => {
    const description = variant.target === processor.name && amdDescription(processor, variant.name);
    return description ? { ...variant, description: plain(description) } : variant;
  });
  return { ...explanation, variants };
}

function checkMatrix(explanation: Explanation, name: string): void {
  if (explanation.kind === 'search') return;
  const { matrix } =
    explanation.kind === 'instruction'
      ? explanation.variants[0]
      : explanation.kind === 'line'
        ? explanation
        : { matrix: null };
  if (!matrix) throw new UsageError('--matrix goes with a matrix instruction');
  const names = matrixNames(matrix);
  if (!names.some((one) => one.toLowerCase() === name.toLowerCase()))
    throw new UsageError(`--matrix takes ${names.join(', ')}`);
}
