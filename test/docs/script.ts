// Turns an example in TypeScript into a module that also checks the results that its comments show.
import ts from 'typescript';
import { shownPattern } from './pages.ts';

const FIELD_NAMES = /^\{ [\w, ]+ \}$/;
const VALUE = /^(['[{\d]|(true|false|null)$)/;

function checked(expression: string, comment: string): string | undefined {
  const matches = (value: string, shown: string) => `assert.match(String(${value}), ${shownPattern(shown)});`;
  if (expression.startsWith('console.log(')) return matches(expression.slice('console.log'.length), comment);
  if (FIELD_NAMES.test(comment)) {
    return `assert.deepEqual(Object.keys(${expression}).sort(), ${JSON.stringify(comment.match(/\w+/g)?.sort())});`;
  }
  if (/^'.*….*'$/.test(comment)) return matches(expression, comment.slice(1, -1));
  return VALUE.test(comment) ? `assert.deepEqual(${expression}, ${comment});` : undefined;
}

/** After an expression, a comment that is a value, a list of fields or what is logged becomes an assertion. */
export function withAssertions(example: string): string {
  const file = ts.createSourceFile('example.ts', example, ts.ScriptTarget.Latest, true);
  const statements = file.statements.map((statement) => {
    const comment = /^ *\/\/ (.*)/.exec(example.slice(statement.end))?.[1];
    const assertion =
      comment && ts.isExpressionStatement(statement) && checked(statement.expression.getText(), comment);
    return assertion || statement.getText();
  });
  const source = ["import assert from 'node:assert/strict';", ...statements].join('\n');
  const compilerOptions = { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext, verbatimModuleSyntax: true };
  return ts.transpileModule(source, { compilerOptions }).outputText;
}
