// The registers that a line names, and every use of one in a file.
import { type DocumentHighlight, DocumentHighlightKind } from 'vscode-languageserver-types';
import { utf8Bytes } from '../base/output.ts';
import type { Machine } from '../codec/machine.ts';
import { usageOf } from '../codec/usage.ts';
import type { Scope } from '../lexer/expression.ts';
import { Line } from '../lexer/line.ts';
import { END, WORD } from '../lexer/tokens.ts';
import type { RegisterRange } from '../operands/part.ts';
import { withoutSuffix } from '../reference/explain-instruction.ts';
import { parseLine } from '../reference/parsed-line.ts';
import { mnemonicOf } from '../reference/rows.ts';
import { rangeOf } from './source-file.ts';
import { isOperation, type Span, type Statement } from './statement.ts';
import type { View } from './workspace.ts';

export interface NamedRegisters extends Span, RegisterRange {
  /** The index of its first token. */
  readonly token: number;
}

let lexer: Line | undefined;

/** In an instruction or in the arguments of a macro. */
export function registersIn(statement: Statement, { dialect: { registers } }: Machine, scope: Scope): NamedRegisters[] {
  if (!isOperation(statement)) return [];
  lexer ??= new Line();
  const line = lexer;
  const text = statement.code;
  line.read(utf8Bytes(text), 0, text.length);
  line.scope = scope;
  const found: NamedRegisters[] = [];
  for (let token = 1; line.kinds[token] !== END; token = Math.max(token + 1, line.at)) {
    line.at = token;
    if (line.kinds[token] !== WORD || !registers.startsAt(line, token)) continue;
    if (!registers.parse(line)) line.at = token;
    else {
      const [start, end] = [line.starts[token], line.ends[line.at - 1]];
      found.push({ start, end, token, code: registers.code, count: Math.max(registers.count, 1) });
    }
  }
  return found;
}

function accessOf(statement: Statement, machine: Machine, scope: Scope, token: number): DocumentHighlightKind {
  const isInstruction = mnemonicOf(machine, withoutSuffix(statement.head)) !== undefined;
  const parsed = isInstruction ? parseLine(machine, statement.code, scope) : undefined;
  const operand = parsed?.form.operands.findLast((_, i) => parsed.tokens[i] <= token);
  if (!parsed || !operand) return DocumentHighlightKind.Text;
  return usageOf(parsed.form, operand, parsed.words).written ? DocumentHighlightKind.Write : DocumentHighlightKind.Read;
}

/** Every operand in the file that shares a register with `wanted`. */
export function registerUses({ file, project }: View, machine: Machine, wanted: RegisterRange): DocumentHighlight[] {
  const known = new Map<Statement, (Span & { kind: DocumentHighlightKind })[]>();
  const highlights: DocumentHighlight[] = [];
  for (let line = 0; line < file.lines.length; line++) {
    const statement = file.statement(line);
    let uses = known.get(statement);
    if (!uses) {
      const scope = project.scopeAt(file, line);
      uses = registersIn(statement, machine, scope)
        .filter(({ code, count }) => code < wanted.code + wanted.count && wanted.code < code + count)
        .map((named) => ({ ...named, kind: accessOf(statement, machine, scope, named.token) }));
      if (!scope.wasAsked) known.set(statement, uses);
    }
    for (const use of uses) highlights.push({ range: rangeOf(line, use), kind: use.kind });
  }
  return highlights;
}
