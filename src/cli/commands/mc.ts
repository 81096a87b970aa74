import { abiOfSystem } from '../../asm/target-state.ts';
import { UsageError } from '../../base/errors.ts';
import { Output, type Sink } from '../../base/output.ts';
import { machineFor } from '../../codec/machine.ts';
import { formatTargetId, type TargetId } from '../../model/target-id.ts';
import { saveFile } from '../../node/save-file.ts';
import { descriptorSink, STDERR, STDOUT } from '../../node/stdio.ts';
import { assembleOnce, programOptions, protectSource, SOURCE_FLAGS, saveAssembly, showMessages } from '../assembly.ts';
import { defineCommand } from '../command.ts';
import type { Options } from '../flags.ts';
import { onlyFile, readTextInput } from '../input.ts';
import { Translator } from '../mc/translator.ts';
import { EXIT } from '../messages.ts';
import { checkTriple, LLVM_TARGET_FLAGS, llvmMode, readMode, requiredTarget } from '../target-flags.ts';

const FLAGS = {
  triple: { value: 'TRIPLE', help: 'One that starts with amdgcn' },
  arch: { value: 'amdgcn', help: 'The only architecture' },
  ...LLVM_TARGET_FLAGS,
  assemble: { help: 'The input is source (the default)' },
  disassemble: { help: 'The input is bytes: 0x00 0x00 0x81 0xbf' },
  hex: { help: 'With -disassemble, the bytes are pairs of hex digits: 000081bf' },
  'show-encoding': { help: "Print each instruction's bytes" },
  filetype: { value: 'asm|obj|null', help: 'Print text (the default), write a relocatable object, or only check' },
  ...SOURCE_FLAGS,
  'amdhsa-code-object-version': { value: 'N', help: 'The version for source that names none' },
  o: { short: 'o', value: 'FILE', help: 'Write to this file, if there is no error' },
} as const;

export const run = defineCommand({
  name: 'mc',
  usage: '[FILE] [options]',
  about: `Stands in for llvm-mc, both ways. Without a file it reads standard input.
Options take one dash or two.`,
  flags: FLAGS,
  examples: [
    '-triple=amdgcn-amd-amdhsa -mcpu=gfx942 -show-encoding instructions.s',
    '-triple=amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj -I include --defsym batch=16 conv.s -o conv.o',
    '-arch=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -disassemble bytes.txt',
  ],

  async run(options, operands) {
    checkOptions(options);
    const { processor } = requiredTarget(options);
    const machine = machineFor(processor, llvmMode(processor, readMode(options)));
    const source = await readTextInput(operands.length > 0 ? onlyFile(operands) : '-');
    const { o: path = '-', triple, 'amdhsa-code-object-version': version } = options;
    protectSource(operands[0] ?? '-', path);
    const settings = {
      ...programOptions(options),
      mode: { wave64: machine.wave64, halves: machine.halves },
      abi: abiOfSystem(triple?.split('-')[2]),
      version: version === undefined ? undefined : Number(version),
    };
    if (options.filetype === 'obj') return saveAssembly(assembleOnce(source, settings), path);

    function translate(sink: Sink): boolean {
      const output = new Output(options.filetype === 'null' ? () => {} : sink);
      const messages = new Output(descriptorSink(STDERR));
      const translator = new Translator(machine, source, output, messages, options['show-encoding'] ?? false);
      if (options.disassemble) {
        translator.disassemble(options.hex ?? false);
      } else {
        output.text(targetDirective(triple, settings.target as TargetId));
        const assembly = assembleOnce(source, { ...settings, format: 'text', listener: translator });
        output.flush();
        showMessages(assembly);
        translator.failed = assembly.failed;
      }
      output.flush();
      messages.flush();
      return !translator.failed;
    }

    if (path === '-') return translate(descriptorSink(STDOUT)) ? EXIT.fine : EXIT.badInput;
    // No file is begun until the text is whole, so a signal may end the work at any point.
    const pieces: Uint8Array[] = [];
    if (!translate((bytes) => pieces.push(new Uint8Array(bytes)))) return EXIT.badInput;
    await saveFile(path, pieces);
    return EXIT.fine;
  },
});

function checkOptions(options: Options<typeof FLAGS>): void {
  const { triple, arch, filetype, assemble, disassemble, 'amdhsa-code-object-version': version = '6' } = options;
  if (!/^[2-6]$/.test(version)) throw new UsageError('the code object version must be from 2 to 6');
  if (filetype === 'obj' && disassemble) throw new UsageError('-disassemble gives text, and no object');
  checkTriple(triple, arch);
  if (filetype && !['asm', 'obj', 'null'].includes(filetype))
    throw new UsageError(`-filetype=${filetype} is not supported`);
  if (assemble && disassemble) throw new UsageError('give either -assemble or -disassemble');
}

/** What LLVM prints ahead of source for the HSA run time. */
function targetDirective(triple: string | undefined, target: TargetId): string {
  const [, vendor, system, environment = ''] = triple?.split('-') ?? [];
  if (system !== 'amdhsa') return '';
  return `\t.amdgcn_target "amdgcn-${vendor || 'unknown'}-amdhsa-${environment}-${formatTargetId(target)}"\n`;
}
