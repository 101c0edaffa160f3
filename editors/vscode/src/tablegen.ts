// `.td` files. The server is shown their text and asked for references, and for nothing else: the
// other features stay with any TableGen server that the user has.

import type * as vscode from 'vscode';
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  ReferencesRequest,
  TextDocumentSyncKind,
  type LanguageClient,
  type StaticFeature,
} from 'vscode-languageclient/node';

export function isTableGen({ uri }: vscode.TextDocument): boolean {
  return uri.scheme === 'file' && uri.path.endsWith('.td');
}

export function tableGenFeature(client: LanguageClient): StaticFeature {
  const registerOptions = {
    documentSelector: [{ scheme: 'file', pattern: '**/*.td' }],
    syncKind: TextDocumentSyncKind.Incremental as TextDocumentSyncKind,
  };
  const registration = { id: 'tablegen', registerOptions };
  return {
    initialize() {
      client.getFeature(DidOpenTextDocumentNotification.method).register(registration);
      client.getFeature(DidChangeTextDocumentNotification.method).register(registration);
      client.getFeature(DidSaveTextDocumentNotification.method).register(registration);
      client.getFeature(DidCloseTextDocumentNotification.method).register(registration);
      client.getFeature(ReferencesRequest.method).register(registration);
    },
    getState: () => ({ kind: 'static' }),
    fillClientCapabilities: () => undefined,
    clear: () => undefined,
  };
}
