// From a name to its definition and its uses.
import {
  type DocumentHighlight,
  DocumentHighlightKind,
  type Location,
  type Position,
} from 'vscode-languageserver-types';
import { type Mention, namesIn } from './names.ts';
import { registersIn, registerUses } from './registers.ts';
import { rangeOf } from './source-file.ts';
import { spanAt } from './statement.ts';
import type { View } from './workspace.ts';

const locationOf = (mention: Mention): Location => mention.file.locate(mention.line, mention);

/** The name at a position, if anything defines it. */
export function mentionAt({ file, project }: View, { line, character }: Position): Mention | undefined {
  const mentions = namesIn(file).byLine[line] ?? [];
  return spanAt(
    mentions.filter(({ key }) => project.defines(key)),
    character,
  );
}

/** Of a constant that is set again and again, the last definition above the use; otherwise all. */
export function definitionsOf({ project }: View, mention: Mention): Mention[] {
  const all = project.definitionsOf(mention.key);
  if (mention.defines || all.some(({ defines }) => defines !== 'constant')) return all;
  const above = all.findLast(({ file, line }) => file === mention.file && line < mention.line);
  return above ? [above] : all;
}

export function definition(view: View, position: Position): Location[] {
  const { file, project } = view;
  const include = file.stringsOf('.include').find(({ line }) => line === position.line);
  const included = include && project.included(include.text, file);
  if (included) return [included.locate(0, { start: 0, end: 0 })];
  const mention = mentionAt(view, position);
  if (!mention) return [];
  const written = definitionsOf(view, mention).map(locationOf);
  // A macro may have put the name together, and then only the assembler knows where.
  return written.length > 0 ? written : (project.assembly?.placesOf(mention.key) ?? []);
}

export function references(view: View, position: Position, withDefinitions = true): Location[] {
  const mention = mentionAt(view, position);
  const all = mention ? view.project.mentionsOf(mention.key) : [];
  return all.filter(({ defines }) => withDefinitions || !defines).map(locationOf);
}

/** The uses in this file of the name or register at a position. */
export function highlights(view: View, position: Position): DocumentHighlight[] {
  const { file, project } = view;
  const mention = mentionAt(view, position);
  if (mention) {
    return (namesIn(file).byKey.get(mention.key) ?? []).map((one) => ({
      range: rangeOf(one.line, one),
      kind: one.defines ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
    }));
  }
  const statement = file.statement(position.line);
  const [speaker] = project.speakersAt(file, position.line);
  const named = speaker ? registersIn(statement, speaker.machine, project.scopeAt(file, position.line)) : [];
  const wanted = spanAt(named, position.character);
  return wanted ? registerUses(view, speaker.machine, wanted) : [];
}
