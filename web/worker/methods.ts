// All that the page can ask of its worker.
export { analyseFunction, relaunch } from './analysis.ts';
export { compareFiles, compareFunction } from './diff.ts';
export { completeAt } from './editing.ts';
export { listFunctions, openFile } from './files.ts';
export { layOutGraph } from './graph.ts';
export { inspectInFunction, inspectWords } from './inspect.ts';
export { listFunction } from './listing.ts';
export { assembleText, decodeText, inspectInPlayground } from './playground.ts';
export { readArticle, searchReference } from './reference.ts';
export { findUses } from './registers.ts';
