import { SourceText } from '../../asm/source-text.ts';
import { InputError, UsageError } from '../../base/errors.ts';
import { readPastedCode } from '../../disasm/pasted-words.ts';
import { decodeInstructions } from '../../syntax/instruction.ts';
import { defineCommand } from '../command.ts';
import { describeInstruction } from '../diagram.ts';
import { readInput, readTextInput } from '../input.ts';
import { JsonArray } from '../json.ts';
import { DescribedError, EXIT } from '../messages.ts';
import { requiredMachine, TARGET_FLAGS } from '../target-flags.ts';

export const run = defineCommand({
  name: 'decode',
  usage: 'WORD... | --file FILE [options]',
  about: `Shows the bit fields, operands and registers of each instruction. It takes 32-bit words in hex, bytes in hex,
or a listing from llvm-objdump or llvm-mc -show-encoding.`,
  flags: {
    ...TARGET_FLAGS,
    file: { value: 'FILE', help: 'Read the words or the listing from a file; - is standard input' },
    raw: { help: 'The file is bare machine code' },
    json: { help: 'Print an array of instructions' },
  },
  examples: [
    'D2000000 04011002 --mcpu gfx942',
    '0x00,0x00,0xb0,0xbf --mcpu rdna3 --json',
    '--file listing.txt --mcpu gfx1030 --wave64',
  ],

  async run(options, words, output) {
    const file = options.file ?? (words.join(' ') === '-' ? words.pop() : undefined);
    if ((file === undefined) === (words.length === 0)) throw new UsageError('give either words or --file');
    if (options.raw && file === undefined) throw new UsageError('--raw goes with --file');
    const machine = requiredMachine(options);
    const instructions = decodeInstructions(machine, await readCode(file, words, options.raw));

    if (options.json) new JsonArray(output).add(instructions).close();
    else {
      for (const instruction of instructions) {
        output.text(`${instruction.offset > 0 ? '\n' : ''}${describeInstruction(instruction)}`);
      }
    }
    return EXIT.fine;
  },
});

async function readCode(file: string | undefined, words: readonly string[], raw = false): Promise<Uint8Array> {
  if (file === undefined) return parse(new SourceText('<arguments>', Buffer.from(words.join(' '))));
  if (!raw) return parse(await readTextInput(file, '. For bare machine code, add --raw'));
  const { name, bytes } = await readInput(file);
  return wholeWords(name, bytes);
}

function parse(source: SourceText): Uint8Array {
  const text = Buffer.from(source.bytes).toString();
  const code = readPastedCode(text, (offset, message) => {
    throw new DescribedError(source.describe(Buffer.byteLength(text.slice(0, offset)), 'error', message));
  });
  return wholeWords(source.name, code);
}

function wholeWords(name: string, code: Uint8Array): Uint8Array {
  if (code.length === 0) throw new InputError(`${name}: there are no words to decode`);
  if (code.length % 4 !== 0)
    throw new InputError(`${name}: instructions are whole words of 4 bytes, and the input has ${code.length}`);
  return code;
}
