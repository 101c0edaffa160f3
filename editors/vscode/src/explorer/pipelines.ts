// The pipelines that the user has entered. Each stays with its file, whatever that is called.

import * as vscode from 'vscode';
import { tabsOf } from './tabs';

const KEY = 'pipelines';

/** Saving may format a text, or add its last line end. */
function withoutSpace(document: vscode.TextDocument): string {
  return document.getText().replace(/\s+/g, '');
}

export class Pipelines implements vscode.Disposable {
  private readonly byUri: Map<string, string>;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly state: vscode.Memento) {
    this.byUri = new Map(state.get<[string, string][]>(KEY, []));
    this.subscriptions = vscode.Disposable.from(
      // Beforehand, since the editor shows the new name before it says that it has renamed.
      vscode.workspace.onWillRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files) this.copy(oldUri, newUri);
      }),
      vscode.workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri } of files) this.forget(oldUri);
      }),
      vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach((uri) => this.forget(uri))),
      vscode.workspace.onDidSaveTextDocument((saved) => this.followSaveAs(saved)),
      // The next new file will get the same name. A change of language closes one too.
      vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled }) => {
        if (isUntitled && tabsOf(uri).length === 0) this.forget(uri);
      }),
    );
  }

  get(uri: vscode.Uri): string | undefined {
    return this.byUri.get(uri.toString());
  }

  /** An empty pipeline stands for the standard one. */
  set(uri: vscode.Uri | string, pipeline: string): void {
    if (pipeline) this.byUri.set(uri.toString(), pipeline);
    else this.byUri.delete(uri.toString());
    void this.state.update(KEY, [...this.byUri]);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** The entries of a file, or of all the files in a folder. */
  private within(uri: vscode.Uri): [string, string][] {
    return [...this.byUri].filter(([file]) => `${file}/`.startsWith(`${uri.toString()}/`));
  }

  private copy(from: vscode.Uri, to: vscode.Uri): void {
    for (const [file, pipeline] of this.within(from)) {
      this.set(to.toString() + file.slice(from.toString().length), pipeline);
    }
  }

  private forget(uri: vscode.Uri): void {
    for (const [file] of this.within(uri)) this.set(file, '');
  }

  /** Save As has no event. It saves a visible document's text in one that has no tab yet. */
  private followSaveAs(saved: vscode.TextDocument): void {
    if (tabsOf(saved.uri).length > 0) return;
    const original = vscode.window.visibleTextEditors
      .map((editor) => editor.document)
      .find((other) => this.get(other.uri) && withoutSpace(other) === withoutSpace(saved));
    if (original) this.copy(original.uri, saved.uri);
  }
}
