import { extname, join } from 'node:path';
import { UsageError } from '../../base/errors.ts';
import { distinct } from '../../base/group.ts';
import { utf8Bytes } from '../../base/output.ts';
import { PROCESSORS, type Processor } from '../../model/processors.ts';
import { parseMcpu } from '../../model/target-id.ts';
import { windowsDevice } from '../../node/devices.ts';
import { makeFolder, saveFile } from '../../node/save-file.ts';
import { holdingSignals } from '../../node/signals.ts';
import { FORMATS, type Format } from '../../reference/document.ts';
import { parseFormat } from '../../reference/render.ts';
import { machinesFor, rowsSince } from '../../reference/since.ts';
import { siteIndex } from '../../reference/site.ts';
import { type PageOptions, syntaxPage } from '../../reference/syntax-page.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../messages.ts';
import { terminalText } from '../terminal-text.ts';
import { expectManyRecords } from '../warm-up.ts';

const EXTENSIONS: Readonly<Record<Format | 'json', string>> = {
  text: '.txt',
  markdown: '.md',
  rst: '.rst',
  html: '.html',
  json: '.json',
};

export const run = defineCommand({
  name: 'syntax',
  usage: 'TARGET... | all [options]',
  about: `Prints every instruction of a target by encoding, with its operands and modifiers. All formats but text link each
to its meaning. With -o and a name that has no extension, it writes a folder with a page for each target and an index.`,
  flags: {
    mcpu: { value: 'TARGET', help: 'Another way to give the target' },
    since: { value: 'BASE', help: 'Only what the target adds to this one, or changes; gfx9 is core GFX9' },
    format: {
      value: 'FORMAT',
      choices: FORMATS,
      help: 'text, markdown, rst or html; by default as the name after -o says, or text',
    },
    wave64: { help: 'Give the widths of wave64' },
    json: { help: 'Print an array of rows' },
    output: { short: 'o', value: 'PATH', help: 'Write to this file or folder' },
  },
  examples: ['gfx942', 'gfx908 --since gfx9 --format rst', 'rdna4 -o rdna4.html', 'all --format html -o site'],

  async run(options, operands, output) {
    expectManyRecords();
    const names = [...operands, ...(options.mcpu === undefined ? [] : [options.mcpu])];
    if (names.length === 0) throw new UsageError('give a target, such as gfx942, or all');
    const processors = distinct(
      names.flatMap((name) => (name === 'all' ? PROCESSORS.filter(({ isa }) => isa) : parseMcpu(name).processor)),
    );
    if (options.json && options.format) throw new UsageError('give either --json or --format');
    const path = options.output === '-' ? undefined : options.output;
    const implied = Object.entries(EXTENSIONS).find(([, extension]) => extension === extname(path ?? ''))?.[0];
    const chosen = options.json ? 'json' : (options.format?.toLowerCase() ?? implied ?? 'text');
    const format = chosen === 'json' ? chosen : parseFormat(chosen);
    const base = options.since === undefined ? undefined : parseMcpu(options.since).processor;
    const pageOf = (processor: Processor, layout: PageOptions): string => {
      const machines = machinesFor(processor, base, options.wave64);
      if (format !== 'json') return syntaxPage(...machines, format, layout);
      return `[${rowsSince(...machines).map((row) => `\n${JSON.stringify(row.syntax)}`)}\n]\n`;
    };

    if (path !== undefined && meansFolder(path)) {
      makeFolder(path);
      const save = (name: string, text: string): Promise<void> =>
        saveFile(join(path, name + EXTENSIONS[format]), utf8Bytes(text));
      await holdingSignals(async () => {
        for (const one of processors) await save(one.name, pageOf(one, { home: 'index.html' }));
        const index = indexOf(processors, format);
        if (index) await save('index', index);
      });
    } else if (processors.length > 1) throw new UsageError('several targets need a folder: -o FOLDER');
    else if (path === undefined) output.text(pageOf(processors[0], terminalText()));
    else await saveFile(path, utf8Bytes(pageOf(processors[0], {})));
    return EXIT.fine;
  },
});

/** A device has no extension either. */
function meansFolder(path: string): boolean {
  const isDevice = process.platform === 'win32' ? windowsDevice(path) !== undefined : path.startsWith('/dev/');
  return extname(path) === '' && !isDevice;
}

function indexOf(processors: readonly Processor[], format: string): string | undefined {
  const lines = (line: (name: string) => string): string => processors.map(({ name }) => `${line(name)}\n`).join('');
  if (format === 'html') return siteIndex(processors);
  if (format === 'markdown') return `# Targets\n\n${lines((name) => `- [${name}](${name}.md)`)}`;
  return format === 'rst'
    ? `Targets\n=======\n\n.. toctree::\n    :maxdepth: 1\n\n${lines((name) => `    ${name}`)}`
    : undefined;
}
