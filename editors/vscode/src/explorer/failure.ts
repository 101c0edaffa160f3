// Shows a failed pass's message at the source line that it names.

import * as vscode from 'vscode';
import { setContext } from '../settings';
import { openAt } from './jumps';
import type { Model } from './model';
import { placeOf } from './stages';

export class Failure implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('toy-passes');
  private readonly subscriptions: vscode.Disposable;
  private drawn = '';

  constructor(private readonly model: Model) {
    this.subscriptions = vscode.Disposable.from(
      this.diagnostics,
      model.onDidChange(() => this.draw()),
      vscode.languages.onDidChangeDiagnostics(() => this.draw()),
    );
  }

  async reveal(): Promise<void> {
    const { source } = this.model;
    const start = this.find()?.range.start;
    if (!source || !start) return;
    await openAt(source.uri, source.uri, new vscode.Range(start, start));
    await vscode.commands.executeCommand('editor.action.showHover');
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private find(): vscode.Diagnostic | undefined {
    const { source, stages, isListCurrent } = this.model;
    const stage = stages.at(-1);
    const place = placeOf(stage?.error);
    if (!source || !isListCurrent || !place || place.line >= source.lineCount) return undefined;
    const { text, range } = source.lineAt(place.line);
    const before = Array.from(text).slice(0, place.column).join('');
    const start = new vscode.Position(place.line, before.length);
    const diagnostic = new vscode.Diagnostic(range.with(start), place.message);
    diagnostic.source = `stage ${stage?.id ?? ''}`;
    return diagnostic;
  }

  private draw(): void {
    const uri = this.model.source?.uri;
    const found = this.find();
    // The server reports most mistakes by itself.
    const isDouble = (other: vscode.Diagnostic) =>
      !other.source?.startsWith('stage ') &&
      other.range.start.line === found?.range.start.line &&
      (other.message === found.message ||
        (other.severity === found.severity && other.range.contains(found.range.start)));
    const shown =
      uri && found && !vscode.languages.getDiagnostics(uri).some(isDouble) ? [found] : [];
    const state = JSON.stringify([found && uri, found, shown.length]);
    if (state === this.drawn) return;
    this.drawn = state;
    setContext('hasFailure', found !== undefined);
    this.diagnostics.clear();
    if (uri) this.diagnostics.set(uri, shown);
  }
}
