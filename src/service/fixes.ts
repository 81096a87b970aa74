// Quick fixes: insert the wait or the s_nop, mend the spelling, name the target.

import { type CodeAction, CodeActionKind, type Range, type TextEdit } from 'vscode-languageserver-types';
import { distinct } from '../base/group.ts';
import { MAX_FIXED_PROBLEMS } from '../base/limits.ts';
import { nearest } from '../base/nearest.ts';
import { listed } from '../describe/meaning.ts';
import { WORD } from '../lexer/tokens.ts';
import { speakersFor } from '../reference/audience.ts';
import { holdersOf, withoutSuffix } from '../reference/explain-instruction.ts';
import { offersAt } from './completion.ts';
import { diagnosticAt, type Problem, problemsOf, type Spot, spotsIn } from './diagnostics.ts';
import type { Project } from './project.ts';
import { rangeOf, type SourceFile } from './source-file.ts';
import type { Token } from './statement.ts';
import { targetComment } from './targets.ts';
import type { View } from './workspace.ts';

const LONGEST_SLIP = 200;

interface Fix {
  readonly title: string;
  readonly file: SourceFile;
  readonly edit: TextEdit;
  readonly isPreferred: boolean;
}

/** After the line's labels, so that a branch to them passes the new instructions too. */
function insertion(fix: string, { file, range: { start } }: Spot, shown: Spot): Fix {
  const indent = file.lines[start.line]
    .slice(0, start.character)
    .replace(/^\ufeff/, '')
    .replace(/[^\t]/g, ' ');
  const lines = fix.split('\n');
  const where = shown.file === file && shown.range.start.line === start.line ? '' : ' in the macro or included file';
  const edit = { range: { start, end: start }, newText: lines.map((line) => line + file.lineEnd + indent).join('') };
  const what = lines.length > 1 && distinct(lines).length === 1 ? `${lines[0]} ${lines.length} times` : listed(lines);
  return { title: `Insert ${what}${where}`, file, edit, isPreferred: true };
}

/** What another generation's mnemonic is called on this one. */
function renamedMnemonic({ file, project }: View, line: number, written: string): string | undefined {
  const [own] = project.speakersAt(file, line);
  const name = withoutSuffix(written.toLowerCase());
  const holder = holdersOf([...speakersFor(undefined, {}), own], name).find(({ speaker }) => speaker === own);
  return holder && holder.mnemonic !== name ? holder.mnemonic + written.slice(name.length) : undefined;
}

/** The word itself, and the word with any two neighbouring letters swapped: the commonest slips. */
function slipsOf(word: string): Set<string> {
  const swapped = Array.from(word.slice(1), (letter, i) => word.slice(0, i) + letter + word[i] + word.slice(i + 2));
  return new Set([word, ...swapped]);
}

function spellingsFor(view: View, line: number, word: Token, message: string): (string | undefined)[] {
  const suggested = /did you mean ([\w.$]+)\?/.exec(message)?.[1];
  const isFirst = word === view.file.statement(line).tokens[0];
  const renamed = isFirst ? renamedMnemonic(view, line, word.text) : undefined;
  // An instruction of another target is no slip, and what looks like it may do something else.
  if (renamed || (isFirst && message.includes(', but of '))) return [renamed];
  const offers = offersAt(view, line, word.start, word.text).filter(({ isNumbered }) => !isNumbered);
  const names = offers.map(({ label }) => label.replace(/[:(]$/, ''));
  // A register that is wrong here was not misspelt.
  if (names.includes(word.text) || /^[vsa]\d*$/.test(word.text)) return [suggested];
  const slips = slipsOf(word.text.toLowerCase().slice(0, LONGEST_SLIP));
  return [names.find((name) => slips.has(name.toLowerCase())), suggested ?? nearest(word.text, names)];
}

function respellings(project: Project, { message, trail: [{ file, range }] }: Problem): Fix[] {
  const { line, character } = range.start;
  const word = file.statement(line).tokens.find(({ start }) => start === character);
  if (word?.kind !== WORD || word.text.includes('\\')) return [];
  // A whole line is marked where its text came from a macro's arguments.
  if (range.end.character !== word.end && !message.includes(word.text)) return [];
  const spellings = spellingsFor({ file, project }, line, word, message).filter((one) => one !== undefined);
  return distinct(spellings).map((newText, i) => ({
    title: `Change ${word.text} to ${newText}`,
    file,
    edit: { range: rangeOf(line, word), newText },
    isPreferred: i === 0,
  }));
}

function targetChoices(project: Project, { message, trail: [spot] }: Problem): Fix[] {
  const { root, choice } = project;
  if (choice.problem) {
    const name = /did you mean (\w+)\?/.exec(message)?.[1];
    const { file, range } = spot;
    const written = file.lines[range.start.line].slice(range.start.character, range.end.character);
    if (!name || !choice.named) return [];
    const newText = written.replace(choice.named.name.replace(/:.*/, ''), name);
    return [{ title: `Change the target to ${name}`, file, edit: { range, newText }, isPreferred: true }];
  }
  const start = { line: 0, character: Number(root.text[0] === '\ufeff') };
  return project.fit.speakers.map(({ machine }) => {
    const { name, architecture } = machine.processor;
    const edit = { range: { start, end: start }, newText: targetComment(name, machine) + root.lineEnd };
    return { title: `Set the target to ${name} (${architecture.title})`, file: root, edit, isPreferred: false };
  });
}

function fixesOf(project: Project, problem: Problem, shown: Spot): Fix[] {
  if (problem.fix) return [insertion(problem.fix, problem.trail[0], shown)];
  if (problem.code === 'target') return targetChoices(project, problem);
  return problem.code === 'assembler' || problem.code === 'undefined' ? respellings(project, problem) : [];
}

/** For the problems that are shown on any of the lines of a range. */
export function quickFixes({ file, project }: View, { start, end }: Range): CodeAction[] {
  const shown = problemsOf(project).flatMap((problem) =>
    spotsIn(file, problem)
      .filter(({ range }) => start.line <= range.start.line && range.start.line <= end.line)
      .map((spot) => ({ problem, spot })),
  );
  const actions = shown.slice(0, MAX_FIXED_PROBLEMS).flatMap(({ problem, spot }) =>
    fixesOf(project, problem, spot).map(({ title, file: { uri }, edit, isPreferred }) => ({
      title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnosticAt(problem, spot)],
      isPreferred,
      edit: { changes: { [uri]: [edit] } },
    })),
  );
  return distinct(actions, ({ edit }) => JSON.stringify(edit));
}
