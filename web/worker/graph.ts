// Lays out the control-flow graph of a function.
import { Graph, layout } from '@dagrejs/dagre';
import { MAX_BLOCK_LINES, MAX_GRAPH_BLOCKS } from '../../src/base/limits.ts';
import { countUpTo } from '../../src/base/search.ts';
import { NO_BLOCK } from '../../src/flow/blocks.ts';
import { findLoops, NO_LOOP } from '../../src/flow/loops.ts';
import { functionAt } from './current.ts';
import type { FunctionPlace } from './files.ts';

interface Point {
  readonly x: number;
  readonly y: number;
}

/** `x` and `y` are its centre. */
export interface GraphBlock extends Point {
  readonly width: number;
  readonly height: number;
  /** The numbers of its instructions, from `start` up to `end`. */
  readonly start: number;
  readonly end: number;
  readonly loopDepth: number;
  /** Whether an edge leads to or from a block that the graph leaves out. */
  readonly isCut: boolean;
}

export interface GraphEdge {
  readonly kind: 'next' | 'taken' | 'back';
  readonly points: readonly Point[];
}

export interface FlowGraph {
  readonly width: number;
  readonly height: number;
  readonly blocks: readonly GraphBlock[];
  readonly edges: readonly GraphEdge[];
  /** The blocks of the whole function. */
  readonly total: number;
}

/** How the page draws a block, in pixels. `frame` is the height of all but its lines. */
export interface BlockSize {
  readonly width: number;
  readonly line: number;
  readonly frame: number;
}

/** Less than the room between blocks, and than the margin. */
const SELF_LOOP_WIDTH = 22;

/** From the last line round to the title. The layout's own course for such an edge does not meet its block. */
function selfLoopOf({ x, y, width, height }: GraphBlock): GraphEdge {
  const [side, out] = [x - width / 2, x - width / 2 - SELF_LOOP_WIDTH];
  const [top, bottom] = [y - height / 2 + 12, y + height / 2 - 12];
  const course = [
    [side, bottom],
    [out, bottom],
    [out, bottom - 12],
    [out, top + 12],
    [out, top],
    [side, top],
  ];
  return { kind: 'back', points: course.map(([x, y]) => ({ x, y })) };
}

/** `around` is the number of an instruction that the graph must hold. */
export function layOutGraph(place: FunctionPlace, around: number, size: BlockSize): FlowGraph {
  const { blocks } = functionAt(place);
  const { count, starts, next, taken } = blocks;
  const { loops, loopOf } = findLoops(blocks);
  const centred = countUpTo(starts, around) - MAX_GRAPH_BLOCKS / 2;
  const first = Math.max(0, Math.min(centred, count - MAX_GRAPH_BLOCKS));
  const shown = Array.from({ length: Math.min(count, MAX_GRAPH_BLOCKS) }, (_, index) => first + index);
  const isShown = (block: number): boolean => block >= first && block < first + shown.length;

  const graph = new Graph().setGraph({ nodesep: 36, ranksep: 40, edgesep: 16, marginx: 24, marginy: 24 });
  for (const block of shown) {
    const [start, end] = [starts[block], starts[block + 1]];
    graph.setNode(String(block), {
      ...{ start, end, width: size.width },
      height: size.frame + size.line * Math.min(end - start, MAX_BLOCK_LINES),
      loopDepth: loopOf[block] === NO_LOOP ? 0 : loops[loopOf[block]].depth,
      isCut: ![...blocks.successorsOf(block), ...blocks.predecessorsOf(block)].every(isShown),
    });
  }
  for (const block of shown) {
    const isBack = taken[block] !== NO_BLOCK && blocks.ranks[taken[block]] <= blocks.ranks[block];
    if (isShown(taken[block]) && taken[block] !== block)
      graph.setEdge(String(block), String(taken[block]), { kind: isBack ? 'back' : 'taken' });
    if (isShown(next[block])) graph.setEdge(String(block), String(next[block]), { kind: 'next', weight: 2 });
  }
  if (count > 0) layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const selfLoops = shown
    .filter((block) => taken[block] === block)
    .map((block) => selfLoopOf(graph.node(String(block))));
  const edges = [...graph.edges().map((edge) => graph.edge(edge)), ...selfLoops];
  return { width, height, blocks: shown.map((block) => graph.node(String(block))), edges, total: count };
}
