// Talks to a language server as an editor does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  createMessageConnection,
  type Diagnostic,
  type InitializeParams,
  type MessageConnection,
  type PublishDiagnosticsParams,
} from 'vscode-languageserver/node';

export class Client {
  readonly connection: MessageConnection;
  readonly #exit: Promise<unknown[]>;
  readonly #waiting = new Map<string, (diagnostics: Diagnostic[]) => void>();

  /** `args` are Node's. */
  constructor(args: readonly string[], cwd?: string) {
    const server = spawn(process.execPath, args, { cwd, stdio: ['pipe', 'pipe', 'inherit'] });
    this.#exit = once(server, 'exit');
    this.connection = createMessageConnection(server.stdout, server.stdin);
    this.connection.onNotification(
      'textDocument/publishDiagnostics',
      ({ uri, diagnostics }: PublishDiagnosticsParams) => this.#waiting.get(uri)?.(diagnostics),
    );
    this.connection.listen();
  }

  async start(params: Partial<InitializeParams> = {}): Promise<this> {
    await this.connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {}, ...params });
    await this.connection.sendNotification('initialized', {});
    return this;
  }

  /** Sends a notification, and gives the next diagnostics of a document. */
  tell(method: string, params: object, uri: string): Promise<Diagnostic[]> {
    const diagnostics = new Promise<Diagnostic[]>((resolve) => this.#waiting.set(uri, resolve));
    this.connection.sendNotification(method, params);
    return diagnostics;
  }

  open(uri: string, text: string, awaited = uri): Promise<Diagnostic[]> {
    return this.tell(
      'textDocument/didOpen',
      { textDocument: { uri, languageId: 'amdgpu', version: 1, text } },
      awaited,
    );
  }

  ask<Result>(method: string, uri: string, params: object = {}): Promise<Result> {
    return this.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params });
  }

  /** Gives the server's exit status. */
  async stop(): Promise<unknown> {
    await this.connection.sendRequest('shutdown');
    await this.connection.sendNotification('exit');
    return (await this.#exit)[0];
  }
}
