// Asks llvm-mc about many instructions at once.
import { spawnSync } from 'node:child_process';

export interface Assembled {
  /** Its bytes in hex; undefined if the line was refused. */
  readonly hex: string | undefined;
  /** How LLVM prints it, or why it was refused. */
  readonly text: string;
}

/** An instruction to put between others, so that one that LLVM cannot read is noticed. */
const MARKER = { word: 0xb0211357, text: 's_movk_i32 s33, 0x1357' };
const ENCODED = /^line(\d+):\n\t(\S.*?)\s*; encoding: \[(.*)\]$/gm;

/** Gives undefined if LLVM crashes. */
function run(flags: readonly string[], lines: readonly string[]): { stdout: string; stderr: string } | undefined {
  const input = `${lines.join('\n')}\n`;
  const args = ['-triple=amdgcn-amd-amdhsa', '-show-encoding', ...flags];
  const { stdout, stderr, signal, error } = spawnSync('llvm-mc-22', args, {
    input,
    encoding: 'latin1',
    maxBuffer: 2 ** 29,
    env: { ...process.env, LLVM_DISABLE_SYMBOLIZATION: '1' },
  });
  if (error && !signal) throw error;
  return signal ? undefined : { stdout, stderr };
}

/** Runs a batch, and halves it until the input that crashes LLVM stands alone. */
function surviving<In, Out>(
  inputs: readonly In[],
  crashed: Out,
  batch: (inputs: readonly In[]) => Out[] | undefined,
): Out[] {
  const results = inputs.length ? batch(inputs) : [];
  if (results || inputs.length === 1) return results ?? [crashed];
  const half = inputs.length >> 1;
  return [...surviving(inputs.slice(0, half), crashed, batch), ...surviving(inputs.slice(half), crashed, batch)];
}

/** The text of the first instruction in each list of words; undefined where LLVM finds none. */
export function llvmDisassemble(
  flags: readonly string[],
  instructions: readonly ArrayLike<number>[],
): (string | undefined)[] {
  const bytes = (words: ArrayLike<number>): string => `[${new Uint8Array(Int32Array.from(words).buffer).join(' ')}]`;
  return surviving(instructions, undefined, (batch) => {
    const output = run(
      [...flags, '-disassemble'],
      batch.flatMap((words) => [bytes(words), bytes([MARKER.word])]),
    );
    const chunks = output?.stdout.split(new RegExp(`\t${MARKER.text}.*\n`)).slice(0, batch.length);
    return chunks?.map((chunk) => /^\t(\S.*?)\s*; encoding:/m.exec(chunk)?.[1]);
  });
}

export function llvmAssemble(flags: readonly string[], lines: readonly string[]): Assembled[] {
  return surviving<string, Assembled>(lines, { hex: undefined, text: 'crash' }, (batch) => {
    // LLVM encodes some lines that it also refuses, so labels tell which answer belongs to which line.
    const output = run(
      flags,
      batch.map((line, i) => `line${i}: ${line}`),
    );
    if (!output) return undefined;
    const errors = new Map(
      Array.from(output.stderr.matchAll(/^<stdin>:(\d+):\d+: error: (.*)/gm), ([, line, why]) => [Number(line), why]),
    );
    const encoded = new Map(Array.from(output.stdout.matchAll(ENCODED), ([, line, ...rest]) => [Number(line), rest]));
    return batch.map((_, i) => {
      if (errors.has(i + 1)) return { hex: undefined, text: errors.get(i + 1) as string };
      const [text = '', bytes = ''] = encoded.get(i) ?? [];
      return { hex: bytes.replace(/0x|,/g, ''), text };
    });
  });
}
