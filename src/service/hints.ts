// Hints after each wait, which say what it waits for.

import type { InlayHint, InlayHintLabelPart } from 'vscode-languageserver-types';
import type { Place } from '../analysis/check/finding.ts';
import { distinct, groupsOf } from '../base/group.ts';
import type { Machine } from '../codec/machine.ts';
import { usageOf } from '../codec/usage.ts';
import { parseLine } from '../reference/parsed-line.ts';
import { trailOf } from './diagnostics.ts';
import type { View } from './workspace.ts';

const MOST_NAMED = 4;
const MOST_LISTED = 32;

/** A load goes by its destination, and any other operation by its mnemonic. */
function nameOf(machine: Machine, { instruction }: Place): string {
  const parsed = parseLine(machine, instruction);
  const destination = parsed?.form.operands.find((operand) => usageOf(parsed.form, operand, parsed.words).written);
  return (parsed && destination?.print(parsed.words)) || instruction.split(' ', 1)[0];
}

/** For the lines from `first` to `last`. A wait inside a macro has its hint where the macro is used. */
export function waitHints({ file, project }: View, first = 0, last = file.lines.length): InlayHint[] {
  const { assembly } = project;
  if (!assembly) return [];
  const endOf = (place: Place): ReturnType<typeof trailOf>[number] | undefined => {
    const trail = trailOf(project, place).slice(place.call ? 1 : 0);
    // A wait that a whole included file holds is that file's business.
    return trail[0]?.file === file ? trail[0] : undefined;
  };
  const isShown = ({ line = 0, call }: Place): boolean =>
    first < (call?.line ?? line) && (call?.line ?? line) <= last + 1;
  const waits = assembly.checked.covers.filter(isShown).flatMap((wait) => {
    const position = endOf(wait)?.range.end;
    return position ? { position, covers: wait.covers } : [];
  });
  return groupsOf(waits, ({ position }) => String(position.line)).map((same) => {
    const operations = distinct(
      same.flatMap(({ covers }) => covers),
      ({ instruction, mainLine }) => `${mainLine} ${instruction}`,
    );
    const parts = operations.slice(0, MOST_NAMED).flatMap((operation, i): InlayHintLabelPart[] => {
      const { file: holder, range } = endOf(operation) ?? trailOf(project, operation)[0];
      const value = nameOf(assembly.machine, operation) + (holder === file ? ` (line ${range.start.line + 1})` : '');
      return [{ value: i ? ', ' : 'for ' }, { value, location: { uri: holder.uri, range } }];
    });
    const rest = operations.length - MOST_NAMED;
    return {
      position: same[0].position,
      label: rest > 0 ? [...parts, { value: ` and ${rest} more` }] : parts,
      tooltip: operations
        .slice(0, MOST_LISTED)
        .map(({ instruction }) => instruction)
        .join('\n'),
      paddingLeft: true,
    };
  });
}
