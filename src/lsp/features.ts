// Each request of the protocol, as one call to the service.
import {
  type ClientCapabilities,
  CodeActionKind,
  type Connection,
  LSPErrorCodes,
  MarkupKind,
  ResponseError,
  type SemanticTokens,
  SemanticTokensBuilder,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver/node';
import { UsageError } from '../base/errors.ts';
import { render } from '../reference/render.ts';
import { COLOUR_TYPES, type Coloured, colours } from '../service/colours.ts';
import { complete } from '../service/completion.ts';
import { quickFixes } from '../service/fixes.ts';
import { waitHints } from '../service/hints.ts';
import { hover } from '../service/hover.ts';
import { definition, highlights, references } from '../service/navigation.ts';
import { outline } from '../service/outline.ts';
import { prepareRename, rename } from '../service/rename.ts';
import { signatureHelp } from '../service/signature.ts';
import type { View, Workspace } from '../service/workspace.ts';

export const FEATURES: ServerCapabilities = {
  hoverProvider: true,
  completionProvider: { triggerCharacters: ['.', ':', '(', '\\'] },
  signatureHelpProvider: { triggerCharacters: [' ', ','] },
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentHighlightProvider: true,
  documentSymbolProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  inlayHintProvider: true,
  semanticTokensProvider: { legend: { tokenTypes: [...COLOUR_TYPES], tokenModifiers: [] }, full: true, range: true },
};

function tokensOf(all: readonly Coloured[]): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  for (const { line, start, end, type } of all) builder.push(line, start, end - start, COLOUR_TYPES.indexOf(type), 0);
  return builder.build();
}

export function serveFeatures(connection: Connection, workspace: Workspace, client: () => ClientCapabilities): void {
  function withView<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    answer: (view: View, params: Params) => Result | undefined,
  ): (params: Params) => Result | null {
    return (params) => {
      try {
        const view = workspace.view(params.textDocument.uri);
        return (view && answer(view, params)) ?? null;
      } catch (error) {
        throw error instanceof UsageError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      }
    };
  }

  connection.onHover(
    withView((view, { position }) => {
      const found = hover(view, position);
      const kind = client().textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown)
        ? MarkupKind.Markdown
        : MarkupKind.PlainText;
      return (
        found && {
          range: found.range,
          contents: { kind, value: render(found.blocks, kind === MarkupKind.Markdown ? 'markdown' : 'text') },
        }
      );
    }),
  );
  connection.onCompletion(
    withView((view, { position, context }) => {
      // A colon also ends a label, and a list there would take the next press of Enter.
      const isAfterLabel =
        context?.triggerCharacter === ':' &&
        (view.file.statement(position.line).tokens[0]?.start ?? Infinity) >= position.character;
      return isAfterLabel ? undefined : complete(view, position);
    }),
  );
  connection.onSignatureHelp(withView((view, { position }) => signatureHelp(view, position)));
  connection.onDefinition(withView((view, { position }) => definition(view, position)));
  connection.onReferences(
    withView((view, { position, context }) => references(view, position, context?.includeDeclaration)),
  );
  connection.onDocumentHighlight(withView((view, { position }) => highlights(view, position)));
  connection.onDocumentSymbol(withView((view) => outline(view)));
  connection.onCodeAction(withView((view, { range }) => quickFixes(view, range)));
  connection.onPrepareRename(withView((view, { position }) => prepareRename(view, position)));
  connection.onRenameRequest(withView((view, { position, newName }) => rename(view, position, newName, workspace)));
  const { inlayHint, semanticTokens } = connection.languages;
  inlayHint.on(withView((view, { range }) => waitHints(view, range.start.line, range.end.line)));
  semanticTokens.on(withView((view) => tokensOf(colours(view))));
  semanticTokens.onRange(withView((view, { range }) => tokensOf(colours(view, range.start.line, range.end.line))));
}
