import { expect, it } from 'vitest';
import { Output } from '../../src/base/output.ts';
import { JsonArray } from '../../src/cli/json.ts';
import { RecordWriter } from '../../src/cli/record-json.ts';
import { Machine } from '../../src/codec/machine.ts';
import { parseMcpu } from '../../src/model/target-id.ts';
import { decodeInstructions } from '../../src/syntax/instruction.ts';
import { Samples } from '../../tools/llvm/samples.ts';
import { runs } from '../support/sweeps.ts';

/** Nothing is kept for a new machine. */
function newMachine(name: string) {
  const { processor } = parseMcpu(name);
  return new Machine(processor, processor.defaultWaveSize === 64, undefined);
}

/** Each sample with two that have some of its bits, so that they share what is kept of their parts. */
function similarInstructions(machine: Machine, count: number) {
  const samples = new Samples(machine, 1);
  return Array.from({ length: count }, () => samples.words()).flatMap((words) =>
    [0, 1, 2].map((round) => {
      if (round > 0) words[samples.below(2)] ^= 1 << samples.below(16);
      const bytes = new Uint8Array(words.slice().buffer);
      return bytes.subarray(0, machine.matcher.measure(new DataView(bytes.buffer), 0, bytes.length));
    }),
  );
}

it.each(['gfx803', 'gfx950', 'gfx1250'])('writes the records of %s as they are, whatever came before', (name) => {
  const instructions = similarInstructions(newMachine(name), runs(1000));
  const [forwards, backwards] = [newMachine(name), newMachine(name)];
  const expected = instructions
    .toReversed()
    .map((bytes) => JSON.stringify(decodeInstructions(backwards, bytes).next().value))
    .reverse();

  let text = '';
  const output = new Output((bytes) => {
    text += Buffer.from(bytes).toString();
  });
  const writer = new RecordWriter(new JsonArray(output));
  for (const bytes of [...instructions, ...instructions]) writer.add(decodeInstructions(forwards, bytes).next().value);
  output.flush();
  expect(text.slice('[\n'.length).split(',\n')).toEqual([...expected, ...expected]);
});
