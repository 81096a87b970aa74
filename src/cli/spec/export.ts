import { UsageError } from '../../base/errors.ts';
import { utf8Bytes } from '../../base/output.ts';
import { saveFile } from '../../node/save-file.ts';
import { specOf } from '../../spec/from-table/spec-of.ts';
import { writeXml } from '../../spec/xml/write.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../messages.ts';
import { requiredMachine, TARGET_FLAGS } from '../target-flags.ts';

export const exportSpec = defineCommand({
  name: 'spec export',
  usage: 'TARGET [options]',
  about: "Writes our description of a target as XML in AMD's schema, for tools that are built on AMD's files.",
  flags: {
    output: { short: 'o', value: 'FILE', help: 'Write to this file, not to standard output' },
    wave64: { ...TARGET_FLAGS.wave64, help: 'Give operands the widths that they have in wave64' },
  },
  examples: ['gfx803 -o amdgpu_isa_gfx803.xml', 'gfx1013'],

  async run({ output: path = '-', ...mode }, targets, output) {
    if (targets.length !== 1) throw new UsageError('one target is needed, such as gfx803');
    const xml = utf8Bytes(writeXml(specOf(requiredMachine({ ...mode, mcpu: targets[0] })).data));
    if (path === '-') output.append(xml);
    else await saveFile(path, xml);
    return EXIT.fine;
  },
});
