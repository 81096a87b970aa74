import { type ExtensionContext, workspace } from 'vscode';
import { DidChangeConfigurationNotification, LanguageClient, TransportKind } from 'vscode-languageclient/node';

const SECTION = 'gfxisa';

export async function activate(context: ExtensionContext): Promise<void> {
  const settings = (): unknown => workspace.getConfiguration().get(SECTION);
  const client = new LanguageClient(
    SECTION,
    { module: context.asAbsolutePath('dist/bin/server.cjs'), transport: TransportKind.stdio },
    { documentSelector: [{ language: 'amdgpu' }], initializationOptions: settings },
  );
  context.subscriptions.push(
    client,
    workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration(SECTION)) return;
      client.sendNotification(DidChangeConfigurationNotification.type, { settings: settings() });
    }),
  );
  await client.start();
}
