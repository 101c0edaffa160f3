// What to tell a user whose server does not start, and the way to the setting.

import * as vscode from 'vscode';
import { isSetInWorkspace } from './settings';

// None quotes the path: a notification would turn parts of it into links.
const CAUSES = {
  notFound: 'toy-lsp was not found.',
  notProgram: 'The setting toy.server.path does not name a program that can be run.',
  compiler: 'The setting toy.server.path names the compiler, toyc, and not the server, toy-lsp.',
  noAnswer: 'The program that toy.server.path chooses did not answer as a language server.',
  bundledFailed: "The bundled WebAssembly server did not start; the server's log may say why.",
};

export type Cause = keyof typeof CAUSES;

/** A remote window has a path of its own, which the page of the user's settings leaves out. */
function settingsCommand(): string {
  if (isSetInWorkspace('server.path')) return 'workbench.action.openWorkspaceSettings';
  return vscode.env.remoteName
    ? 'workbench.action.openRemoteSettings'
    : 'workbench.action.openGlobalSettings';
}

export async function reportNoServer(cause: Cause): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    `${CAUSES[cause]} Run "./dev install" in Toy's source folder, or set the path to its build/bin/toy-lsp.`,
    'Set the Path',
    'Try Again',
  );
  if (choice === 'Set the Path') {
    await vscode.commands.executeCommand(settingsCommand(), { query: 'toy.server.path' });
  } else if (choice === 'Try Again') {
    await vscode.commands.executeCommand('toy.restartServer');
  }
}
