// The status bar's entry for the dialects that the file in front gets from `.td` files.

import * as vscode from 'vscode';
import { isSource } from './documents';
import type { Dialect, Dialects } from './protocol';
import type { Server } from './server';
import { messageOf, withoutIcons, withoutLinks } from './text';

const MOST_NAMES = 3;
const ORIGINS = { project: 'from this project', upstream: 'from the installed MLIR' };

/** The project's own come first. */
function inOrder(dialects: Dialect[]): Dialect[] {
  return dialects.toSorted((a, b) => a.origin.localeCompare(b.origin));
}

function label({ dialects, problem, isLoading }: Dialects): string {
  const icon = isLoading ? 'loading~spin' : problem === undefined ? 'library' : 'warning';
  const names = inOrder(dialects).map(({ name }) => withoutIcons(name));
  const rest = names.length > MOST_NAMES ? ` +${names.length - MOST_NAMES}` : '';
  return `$(${icon}) ${names.slice(0, MOST_NAMES).join(', ') || 'Dialects'}${rest}`;
}

function details({ dialects, problem, isLoading }: Dialects): string {
  const lines = inOrder(dialects).map(
    ({ name, origin, summary }) => `${name}, ${ORIGINS[origin]}: ${summary}`,
  );
  return [isLoading && 'Loading dialects…', problem, ...lines].filter(Boolean).join('\n');
}

export class DialectStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    'dialects',
    vscode.StatusBarAlignment.Right,
  );
  private readonly subscriptions: vscode.Disposable;
  private asking: vscode.CancellationTokenSource | undefined;

  constructor(private readonly server: Server) {
    this.item.name = 'Toy Dialects';
    this.item.command = 'toy.showDialects';
    const refresh = () => void this.refresh();
    this.subscriptions = vscode.Disposable.from(
      this.item,
      server.onDidChange(refresh),
      server.onDidChangeDialects(refresh),
      vscode.window.onDidChangeActiveTextEditor(refresh),
    );
  }

  /** Lists them, and opens the `.td` file of the one that is picked. */
  async list(source: vscode.Uri): Promise<void> {
    const { dialects, problem, isLoading } = await this.ask(source);
    if (problem !== undefined) void vscode.window.showWarningMessage(withoutLinks(problem));
    if (dialects.length === 0) {
      const none = isLoading ? 'The dialects are loading.' : 'No .td file serves this file.';
      if (problem === undefined) void vscode.window.showInformationMessage(none);
      return;
    }
    const items = inOrder(dialects).map(({ name, origin, files, summary }) => ({
      label: withoutIcons(name),
      description: ORIGINS[origin],
      detail: withoutIcons(summary),
      files,
    }));
    const placeHolder = 'Pick a dialect to open its definition';
    const chosen = await vscode.window.showQuickPick(items, { title: 'Dialects', placeHolder });
    const files = (chosen?.files ?? []).map((path) => ({
      label: withoutIcons(vscode.workspace.asRelativePath(path)),
      path,
    }));
    const file = files.length > 1 ? await vscode.window.showQuickPick(files) : files[0];
    if (file) await vscode.window.showTextDocument(vscode.Uri.file(file.path));
  }

  dispose(): void {
    this.asking?.cancel();
    this.subscriptions.dispose();
  }

  private ask(source: vscode.Uri, token?: vscode.CancellationToken): Promise<Dialects> {
    return this.server.request('toy/dialects', { textDocument: { uri: source.toString() } }, token);
  }

  private async refresh(): Promise<void> {
    this.asking?.cancel();
    const { token } = (this.asking = new vscode.CancellationTokenSource());
    const document = vscode.window.activeTextEditor?.document;
    let found: Dialects | undefined;
    try {
      found = document && isSource(document) ? await this.ask(document.uri, token) : undefined;
    } catch (error) {
      if (token.isCancellationRequested) return;
      this.server.log.appendLine(`Cannot list the dialects: ${messageOf(error)}`);
    }
    if (token.isCancellationRequested) return;
    if (!found || details(found) === '') {
      this.item.hide();
      return;
    }
    this.item.text = label(found);
    this.item.tooltip = details(found);
    this.item.show();
  }
}
