import type { Position, Range, TextEdit, WorkspaceEdit } from 'vscode-languageserver-types';
import { directiveNames } from '../asm/assemble-program.ts';
import { UsageError } from '../base/errors.ts';
import { distinct, groupsOf } from '../base/group.ts';
import { isReservedName } from '../operands/register-file.ts';
import { withoutSuffix } from '../reference/explain-instruction.ts';
import { mnemonicOf } from '../reference/rows.ts';
import { type Mention, NUMBERED_REGISTER } from './names.ts';
import { mentionAt } from './navigation.ts';
import type { Project } from './project.ts';
import { rangeOf, SourceFile } from './source-file.ts';
import type { View, Workspace } from './workspace.ts';

function renamable(view: View, position: Position): Mention {
  const mention = mentionAt(view, position);
  if (!mention) throw new UsageError('there is no label, symbol or macro here');
  if (/^\d/.test(mention.name)) throw new UsageError('a numeric label has no name to change');
  if (view.project.definitionsOf(mention.key).length === 0) {
    throw new UsageError(`${mention.name} is put together by a macro or comes from the settings`);
  }
  return mention;
}

/** The name that a rename would change. Throws a `UsageError` that says why, if there is none. */
export function prepareRename(view: View, position: Position): Range {
  return rangeOf(position.line, renamable(view, position));
}

function checkName({ file, project }: View, mention: Mention, name: string): void {
  const kind = project.definitionsOf(mention.key)[0].defines;
  const pasted = mention.name.includes('\\');
  const pattern =
    kind === 'parameter' ? /^[a-z_$][\w$]*$/i : pasted ? /^[a-z_.$\\][\w.$\\@()+]*$/i : /^(?!\.$)[a-z_.$][\w.$]*$/i;
  if (!pattern.test(name)) throw new UsageError(`'${name}' is no name for a ${kind}`);
  if (project.defines(mention.key.slice(0, -mention.name.length) + name))
    throw new UsageError(`${name} is already defined`);
  const machines = project.speakersAt(file, mention.line).map(({ machine }) => machine);
  if (kind === 'macro') {
    const lower = name.toLowerCase();
    const isTaken = directiveNames().includes(lower) || machines.some((one) => mnemonicOf(one, withoutSuffix(lower)));
    if (isTaken) throw new UsageError(`${name} is an instruction or directive`);
  } else if (kind !== 'parameter') {
    const isNamed =
      isReservedName(name) || machines.some(({ dialect }) => dialect.registers.codeOf(name) !== undefined);
    if (isNamed || NUMBERED_REGISTER.test(name)) throw new UsageError(`${name} is a register`);
  }
}

function renamedIn(file: SourceFile, mentions: readonly Mention[], name: string): SourceFile {
  const lines = [...file.lines];
  for (const { line, start, end } of [...mentions].sort((a, b) => b.start - a.start)) {
    lines[line] = lines[line].slice(0, start) + name + lines[line].slice(end);
  }
  return new SourceFile(file.uri, lines.join('\n'));
}

/** What must not change: how much is wrong, how many symbols are missing, and the code. */
function outcomeOf({ assembly }: Project): string {
  if (!assembly) return '';
  const { result } = assembly;
  const missing = result.symbols().filter(({ kind }) => kind === 'undefined');
  return JSON.stringify([result.diagnostics.length, missing.length, assembly.code().map((bytes) => bytes.join())]);
}

/**
 * With a workspace, it reaches every open program that shares the definition. A macro can paste a name together from
 * its arguments, which no edit would reach, so each is assembled with the new name, and must come out the same.
 */
export function rename(view: View, position: Position, name: string, workspace?: Workspace): WorkspaceEdit {
  const mention = renamable(view, position);
  if (name === mention.name) return { changes: {} };
  const homes = distinct([view.file, ...view.project.definitionsOf(mention.key).map(({ file }) => file)]);
  const projects = distinct([view.project, ...homes.flatMap((file) => workspace?.projectsWith(file) ?? [])]);
  const mentions = distinct(projects.flatMap((project) => project.mentionsOf(mention.key)));
  const byFile = groupsOf(mentions, ({ file }) => file.uri);
  const changed = new Map(byFile.map((own) => [own[0].file, renamedIn(own[0].file, own, name)]));
  checkName(view, mention, name);
  if (projects.some((project) => outcomeOf(project) !== outcomeOf(project.withTexts(changed)))) {
    throw new UsageError(
      `renaming ${mention.name} to ${name} would change the program; a macro may put one of these names together`,
    );
  }
  const editOf = (one: Mention): TextEdit => ({ range: rangeOf(one.line, one), newText: name });
  return { changes: Object.fromEntries(byFile.map((own) => [own[0].file.uri, own.map(editOf)])) };
}
