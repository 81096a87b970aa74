// Prints a Markdown table of whole processes beside LLVM 22. Its argument is a pattern that selects rows.
import { timeExplorer } from '../tools/explorer/timing.ts';
import { installTools, library } from './inputs.ts';
import { digest, measure } from './measure.ts';
import { ROWS } from './rows.ts';

installTools();
const wanted = new RegExp(process.argv[2] ?? '');
console.log('| job | target | gfxisa | beside | speed-up |\n|---|---|---|---|---|');
for (const [job, [targets, contestFor]] of Object.entries(ROWS)) {
  for (const target of targets.filter((each) => wanted.test(`${job} ${each}`))) {
    const { ours, theirs, beside = 'LLVM', agree, rounds = 5 } = contestFor(target);
    const differs = agree && digest(ours) !== digest(theirs);
    if (differs) process.exitCode = 1;
    const [own, other] = measure(rounds, ours, theirs);
    const ratio = `${(other.milliseconds / own.milliseconds).toFixed(2)}x`;
    console.log(`| ${job} | ${target} | ${own} | ${beside}: ${other} | ${ratio}${differs ? ', OUTPUT DIFFERS' : ''} |`);
  }
}

const EXPLORER_ROWS = [
  ['explorer, first kernel of rocRAND', 'rocrand', 'firstKernel'],
  ['explorer, kernel table of rocSPARSE', 'rocsparse', 'kernelTable'],
] as const;
for (const [job, name, mark] of EXPLORER_ROWS.filter(([job]) => wanted.test(job))) {
  const times = await timeExplorer(library(name), 'chosen');
  console.log(`| ${job} | first | ${times[mark].toFixed(0)} ms | | |`);
}
