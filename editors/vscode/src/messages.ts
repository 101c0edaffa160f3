// The server's messages and questions. They quote paths and a tool's words, which must stay text.

import * as vscode from 'vscode';
import {
  MessageType,
  ShowMessageNotification,
  ShowMessageRequest,
  type LanguageClient,
  type MessageActionItem,
  type ShowMessageRequestParams,
} from 'vscode-languageclient/node';
import { withoutLinks } from './text';

async function show(params: ShowMessageRequestParams): Promise<MessageActionItem | null> {
  const { type, message, actions = [] } = params;
  const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
  const text = withoutLinks(message);
  if (type === MessageType.Error) return (await showErrorMessage(text, ...actions)) ?? null;
  if (type === MessageType.Warning) return (await showWarningMessage(text, ...actions)) ?? null;
  return (await showInformationMessage(text, ...actions)) ?? null;
}

export function showMessagesOf(client: LanguageClient): void {
  client.onNotification(ShowMessageNotification.type, (params) => void show(params));
  client.onRequest(ShowMessageRequest.type, show);
}
