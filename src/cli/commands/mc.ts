import { UsageError } from '../../base/errors.ts';
import { Output, type Sink } from '../../base/output.ts';
import { machineFor } from '../../codec/machine.ts';
import { formatTargetId } from '../../model/target-id.ts';
import { replaceFile } from '../../node/replace-file.ts';
import { descriptorSink, STDERR, STDOUT } from '../../node/stdio.ts';
import { defineCommand } from '../command.ts';
import type { Options } from '../flags.ts';
import { onlyFile, readTextInput } from '../input.ts';
import { Translator } from '../mc/translator.ts';
import { EXIT } from '../messages.ts';
import { checkTriple, LLVM_TARGET_FLAGS, llvmMode, readFeatures, readMode, requiredTarget } from '../target-flags.ts';

const FLAGS = {
  triple: { value: 'TRIPLE', help: 'One that starts with amdgcn' },
  arch: { value: 'amdgcn', help: 'The only architecture' },
  ...LLVM_TARGET_FLAGS,
  assemble: { help: 'The input is instructions, one to a line (the default)' },
  disassemble: { help: 'The input is bytes: 0x00 0x00 0x81 0xbf' },
  hex: { help: 'With -disassemble, the bytes are pairs of hex digits: 000081bf' },
  'show-encoding': { help: "Print each instruction's bytes" },
  filetype: { value: 'asm|null', help: 'Print instructions (the default), or only check them' },
  o: { short: 'o', value: 'FILE', help: 'Write to this file, if there is no error' },
} as const;

export const run = defineCommand({
  name: 'mc',
  usage: '[FILE] [options]',
  about: `Stands in for llvm-mc on single instructions, both ways. Without a file it reads standard input.
Options take one dash or two.`,
  flags: FLAGS,
  examples: [
    '-triple=amdgcn-amd-amdhsa -mcpu=gfx942 -show-encoding instructions.s',
    '-arch=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -disassemble bytes.txt',
  ],

  async run(options, operands) {
    checkOptions(options);
    const { processor } = requiredTarget(options);
    const machine = machineFor(processor, llvmMode(processor, readMode(options)));
    const source = await readTextInput(operands.length > 0 ? onlyFile(operands) : '-');

    function translate(sink: Sink): boolean {
      const output = new Output(options.filetype === 'null' ? () => {} : sink);
      const messages = new Output(descriptorSink(STDERR));
      const translator = new Translator(machine, source, output, messages, options['show-encoding'] ?? false);
      if (options.disassemble) {
        translator.disassemble(options.hex ?? false);
      } else {
        output.text(targetDirective(options));
        translator.assemble();
      }
      output.flush();
      messages.flush();
      return !translator.failed;
    }

    const { o: path = '-' } = options;
    const succeeded = path === '-' ? translate(descriptorSink(STDOUT)) : replaceFile(path, translate);
    return succeeded ? EXIT.fine : EXIT.badInput;
  },
});

function checkOptions({ triple, arch, filetype, assemble, disassemble }: Options<typeof FLAGS>): void {
  checkTriple(triple, arch);
  if (filetype && !['asm', 'null'].includes(filetype)) throw new UsageError(`-filetype=${filetype} is not supported`);
  if (assemble && disassemble) throw new UsageError('give either -assemble or -disassemble');
}

/** What LLVM prints ahead of source for the HSA run time. */
function targetDirective(options: Options<typeof FLAGS>): string {
  const [, vendor, system, environment = ''] = options.triple?.split('-') ?? [];
  if (system !== 'amdhsa') return '';
  const target = requiredTarget(options);
  const features = readFeatures(options);
  const [xnack, sramecc] = (['xnack', 'sramecc'] as const).map((name) =>
    target.processor[name] ? (features[name] ?? target[name]) : undefined,
  );
  const id = formatTargetId({ processor: target.processor, xnack, sramecc });
  return `\t.amdgcn_target "amdgcn-${vendor || 'unknown'}-amdhsa-${environment}-${id}"\n`;
}
