// The blocks of functions as one graph in Graphviz's language.
import { hexDigits } from '../base/hex.ts';
import type { Output } from '../base/output.ts';
import { terminalSafe } from '../base/safe-text.ts';
import type { DecodedCode } from '../flow/decoded.ts';
import { type FlowBlock, flowGraph } from './flow-data.ts';
import type { Program, Routine } from './routines.ts';
import { blocksOf, RoutineView, type ViewOptions } from './views.ts';

/** Graphviz 2 refuses a quoted string of more than 16 KB, and joins shorter ones with `+`. */
const LONGEST_PIECE = /.{1,2000}/gsu;
/** A wider label makes its cluster too wide to read. */
const TITLE_LINE = /.{1,120}/gsu;

const LINE_BREAK = '\n      + ';
const NEXT_LINE = `${LINE_BREAK}"`;
const NEEDS_QUOTING = /["\\&]/;

/** Backslashes and entities stay text. */
function escaped(text: string): string {
  return NEEDS_QUOTING.test(text) ? text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;') : text;
}

/** A line that is set flush left. */
function quoted(line: string): string {
  return `"${(line.match(LONGEST_PIECE) ?? []).map(escaped).join('" + "')}\\l"`;
}

export class GraphWriter {
  readonly #output: Output;
  #count = 0;

  constructor(output: Output) {
    this.#output = output;
  }

  /** `place` says which object the routine is in. */
  add(program: Program, routine: Routine, options: ViewOptions, place: string): void {
    const blocks = blocksOf(program, routine);
    if (!blocks) return;
    const output = this.#output;
    const view = new RoutineView(program, routine, options, blocks);
    if (this.#count++ === 0) this.#open();
    const title = [terminalSafe(routine.title?.name ?? ''), ...view.remarks, place];
    const titleLines = title.flatMap((line) => line.match(TITLE_LINE) ?? []);
    output.text(`  subgraph cluster_${this.#count} {\n    label=${titleLines.map(quoted).join(LINE_BREAK) || '""'};\n`);

    const graph = flowGraph(blocks, program.address + routine.start);
    const node = `f${this.#count}_`;
    for (let index = 0; index < graph.blocks.length; index++) {
      const block = graph.blocks[index];
      const { address, reachable, loop, next, taken } = block;
      const style = !reachable ? 'style=dashed, ' : loop !== null ? 'style=filled, ' : '';
      output.ascii(`    ${node}${index} [${style}label=".L${hexDigits(address)}:\\l"`);
      this.#writeInstructions(
        blocks.code,
        routine.start,
        view,
        block,
        taken === null ? undefined : graph.blocks[taken],
      );
      output.ascii('];\n');
      if (next !== null) output.ascii(`    ${node}${index} -> ${node}${next};\n`);
      if (taken !== null) output.ascii(`    ${node}${index} -> ${node}${taken} [color=blue];\n`);
    }
    output.text('  }\n');
  }

  /** `start` is the offset of the code in its program, and `goal` the block that this one branches to. */
  #writeInstructions(code: DecodedCode, start: number, view: RoutineView, block: FlowBlock, goal?: FlowBlock): void {
    const output = this.#output;
    const last = block.first + block.count - 1;
    for (let index = block.first; index <= last; index++) {
      const offset = start + code.offsets[index];
      const source = view.newPlaceAt(offset);
      if (source) output.text(LINE_BREAK + quoted(`// ${source}`));
      output.ascii(NEXT_LINE);
      view.writeMargin(offset, output);
      const text = code.text(index);
      const isJump = goal && index === last && code.form(index)?.branch;
      output.ascii('  ');
      output.ascii(escaped(isJump ? text.replace(/\S+$/, `.L${hexDigits(goal.address)}`) : text));
      output.ascii('\\l"');
    }
  }

  close(): void {
    if (this.#count === 0) this.#open();
    this.#output.text('}\n');
  }

  #open(): void {
    const font = 'fontname=monospace, fontsize=10';
    this.#output.text(
      `digraph code {\n  graph [${font}, labeljust=l];\n  node [${font}, shape=box, fillcolor=lightyellow];\n`,
    );
  }
}
