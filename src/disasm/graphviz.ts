// The blocks of functions as one graph in Graphviz's language.
import { hexDigits } from '../base/hex.ts';
import type { Output } from '../base/output.ts';
import { terminalSafe } from '../base/safe-text.ts';
import { type FlowBlock, flowGraph } from './flow-data.ts';
import type { Program, Routine } from './routines.ts';
import { blocksOf, RoutineView, type ViewOptions } from './views.ts';

/** Graphviz 2 refuses a quoted string of more than 16 KB, and joins shorter ones with `+`. */
const LONGEST_PIECE = /.{1,2000}/gsu;
/** A wider label makes its cluster too wide to read. */
const TITLE_LINE = /.{1,120}/gsu;

/** Lines that are set flush left. Backslashes and entities in them stay text. */
function label(lines: readonly string[]): string {
  const quote = (piece: string): string => piece.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
  const pieces = lines.map((line) => `"${(line.match(LONGEST_PIECE) ?? []).map(quote).join('" + "')}\\l"`);
  return pieces.join('\n      + ') || '""';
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
    const { code } = blocks;
    const start = program.address + routine.start;
    const graph = flowGraph(blocks, start);
    const view = new RoutineView(program, routine, options);
    const node = (block: number): string => `f${this.#count}_${block}`;

    function linesOf({ address, first, count, taken }: FlowBlock): string[] {
      const lines = [`.L${hexDigits(address)}:`];
      for (let index = first; index < first + count; index++) {
        const at = start + code.offsets[index];
        const source = view.newPlaceAt(at);
        if (source) lines.push(`// ${source}`);
        const goal = taken !== null && index === first + count - 1 && code.form(index)?.branch && graph.blocks[taken];
        const text = goal ? code.text(index).replace(/\S+$/, `.L${hexDigits(goal.address)}`) : code.text(index);
        lines.push(`${view.marginAt(at)}  ${text}`);
      }
      return lines;
    }

    if (this.#count++ === 0) this.#open();
    const title = [terminalSafe(routine.title?.name ?? ''), ...view.remarks, place];
    output.text(`  subgraph cluster_${this.#count} {\n`);
    output.text(`    label=${label(title.flatMap((line) => line.match(TITLE_LINE) ?? []))};\n`);
    for (const [index, block] of graph.blocks.entries()) {
      const style = !block.reachable ? 'style=dashed, ' : block.loop !== null ? 'style=filled, ' : '';
      output.text(`    ${node(index)} [${style}label=${label(linesOf(block))}];\n`);
      if (block.next !== null) output.text(`    ${node(index)} -> ${node(block.next)};\n`);
      if (block.taken !== null) output.text(`    ${node(index)} -> ${node(block.taken)} [color=blue];\n`);
    }
    output.text('  }\n');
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
