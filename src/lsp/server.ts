// Keeps the service in step with the editor's documents and settings, and sends the diagnostics.
import { fileURLToPath } from 'node:url';
import {
  type ClientCapabilities,
  type Connection,
  DidChangeWatchedFilesNotification,
  TextDocumentSyncKind,
  TextDocuments,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import manifest from '../../package.json' with { type: 'json' };
import { includeFrom } from '../node/includes.ts';
import { diagnostics } from '../service/diagnostics.ts';
import type { Project } from '../service/project.ts';
import { Workspace } from '../service/workspace.ts';
import { FEATURES, serveFeatures } from './features.ts';
import { readSettings, sectionOf } from './settings.ts';

/** Milliseconds without an edit before diagnostics are made, so that edits which have queued up cost one run. */
const QUIET_TIME = 10;

/** Undefined for a URI that is not of a file on this machine. */
function pathOf(uri: string | null | undefined): string | undefined {
  try {
    return uri ? fileURLToPath(uri) : undefined;
  } catch {
    return undefined;
  }
}

function readFile(uri: string): Uint8Array | undefined {
  const path = pathOf(uri);
  return path === undefined ? undefined : includeFrom()(path, path)?.bytes;
}

/** `defaults` are settings in the editor's form. Those that the editor sends are laid over them. */
export function serve(connection: Connection, defaults: Record<string, unknown> = {}): void {
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace({}, readFile);
  /** The project whose diagnostics each document was last sent. */
  const published = new Map<string, Project>();
  let client: ClientCapabilities = {};
  let folder: string | undefined;
  let initial = defaults;
  let timer: NodeJS.Timeout | undefined;

  /** `edited` is the one document whose hints and colours the editor will ask for again by itself. */
  function publish(edited?: string): void {
    let reachesOthers = false;
    for (const { uri, version } of documents.all()) {
      try {
        const view = workspace.view(uri);
        if (!view || published.get(uri) === view.project) continue;
        reachesOthers ||= uri !== edited && published.has(uri);
        published.set(uri, view.project);
        connection.sendDiagnostics({ uri, version, diagnostics: diagnostics(view) });
      } catch (error) {
        connection.console.error(`${uri}: ${(error as Error).stack}`);
      }
    }
    // An editor that declines shows them a little later.
    if (reachesOthers && client.workspace?.inlayHint?.refreshSupport)
      connection.languages.inlayHint.refresh().catch(() => {});
    if (reachesOthers && client.workspace?.semanticTokens?.refreshSupport)
      connection.languages.semanticTokens.refresh().catch(() => {});
  }

  function publishSoon(edited?: string): void {
    clearTimeout(timer);
    timer = setTimeout(publish, QUIET_TIME, edited);
  }

  function configure(settings: unknown): void {
    // An empty value is what an editor sends for a setting that was never made.
    const given = Object.entries(sectionOf(settings)).filter(([, value]) => value !== null && value !== '');
    workspace.configure(readSettings({ ...initial, ...Object.fromEntries(given) }, folder));
    publishSoon();
  }

  function reread(): void {
    workspace.refresh();
    publishSoon();
  }

  connection.onInitialize(({ capabilities, initializationOptions, workspaceFolders, rootUri }) => {
    client = capabilities ?? {};
    folder = pathOf(workspaceFolders?.[0]?.uri ?? rootUri);
    initial = { ...defaults, ...sectionOf(initializationOptions) };
    configure({});
    return {
      capabilities: {
        ...FEATURES,
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      },
      serverInfo: { name: 'gfxisa', version: manifest.version },
    };
  });
  connection.onInitialized(() => {
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    const watchers = [{ globPattern: '**/*.{s,S,inc,asm,amdgcn}' }];
    connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {});
  });
  connection.onDidChangeConfiguration(({ settings }) => configure(settings));
  connection.onDidChangeWatchedFiles(reread);
  documents.onDidSave(reread);
  documents.onDidChangeContent(({ document }) => {
    workspace.set(document.uri, document.getText());
    published.delete(document.uri);
    publishSoon(document.uri);
  });
  documents.onDidClose(({ document: { uri } }) => {
    workspace.close(uri);
    published.delete(uri);
    connection.sendDiagnostics({ uri, diagnostics: [] });
    publishSoon();
  });

  serveFeatures(connection, workspace, () => client);
  documents.listen(connection);
  connection.listen();
}
