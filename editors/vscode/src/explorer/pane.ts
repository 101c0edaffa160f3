// The read-only tab beside the source that holds a stage, or its diff against the stage before.

import * as vscode from 'vscode';
import { editorsOf, isStage, STAGE_SCHEME } from '../documents';
import type { Model, Page, Reading } from './model';

const FORMATS = {
  mlir: { extension: 'mlir', languageId: 'mlir' },
  llvm: { extension: 'll', languageId: 'toy-llvm' },
  asm: { extension: 's', languageId: 'toy-asm' },
};

const COLUMNS = [vscode.ViewColumn.Two, vscode.ViewColumn.Three, vscode.ViewColumn.Four];

/** It names neither the source nor the index, so the tab and its scroll position outlive both. */
export function uriOf(page: Page): vscode.Uri {
  const path = `${page.isBefore ? '/before' : ''}/${page.id}.${FORMATS[page.language].extension}`;
  return vscode.Uri.from({ scheme: STAGE_SCHEME, path });
}

export function pagesOf({ page, before }: Reading): Page[] {
  return before ? [before, page] : [page];
}

function urisIn({ input }: vscode.Tab): vscode.Uri[] {
  if (input instanceof vscode.TabInputTextDiff) return [input.original, input.modified];
  return input instanceof vscode.TabInputText ? [input.uri] : [];
}

function stageTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter((tab) => urisIn(tab).length > 0 && urisIn(tab).every(isStage));
}

function holds(tab: vscode.Tab, reading: Reading): boolean {
  return urisIn(tab).join('\n') === pagesOf(reading).map(uriOf).join('\n');
}

export class Pane implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly textChanged = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.textChanged.event;

  private readonly texts = new Map<string, string>();
  private readonly subscriptions: vscode.Disposable;
  private drawing = Promise.resolve();
  private isDrawing = false;
  private mustComeForward = false;

  constructor(private readonly model: Model) {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(STAGE_SCHEME, this),
      model.onDidChange(() => this.scheduleDraw()),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        const wasOurs = closed.some((tab) => urisIn(tab).some(isStage));
        if (wasOurs && !this.isDrawing && stageTabs().length === 0) void model.select(undefined);
      }),
    );
    // Tabs restored with the window have nothing behind them.
    this.scheduleDraw();
  }

  /** Selects a stage, and resolves when it is on the screen. */
  async show(id: string): Promise<void> {
    this.mustComeForward = true;
    await this.model.select(id);
    await this.drawing;
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.path) ?? '';
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private scheduleDraw(): void {
    this.drawing = this.drawing.then(async () => {
      this.isDrawing = true;
      await this.draw().catch(console.error);
      this.isDrawing = false;
    });
  }

  private async draw(): Promise<void> {
    const { reading, selected } = this.model;
    if (selected === undefined) {
      await vscode.window.tabGroups.close(stageTabs(), true);
      this.texts.clear();
    }
    if (!reading) return;
    await Promise.all(pagesOf(reading).map((page) => this.publish(page)));

    // An edit refreshes a tab that is behind another, but only a command brings it forward.
    const tabs = stageTabs();
    const isInFront = tabs.some((tab) => tab.isActive && holds(tab, reading));
    const mayOpen = this.mustComeForward || tabs.some((tab) => tab.isActive);
    this.mustComeForward = false;
    if (isInFront || !mayOpen) return;
    await this.open(reading, tabs[0]);
    await vscode.window.tabGroups.close(
      stageTabs().filter((tab) => !holds(tab, reading)),
      true,
    );
  }

  private async publish(page: Page): Promise<void> {
    const uri = uriOf(page);
    if (this.texts.get(uri.path) !== page.text) {
      this.texts.set(uri.path, page.text);
      this.textChanged.fire(uri);
    }
    const document = await vscode.workspace.openTextDocument(uri);
    const { languageId } = FORMATS[page.language];
    if (document.languageId !== languageId) {
      await vscode.languages.setTextDocumentLanguage(document, languageId);
    }
  }

  private async open({ page, before }: Reading, old: vscode.Tab | undefined): Promise<void> {
    // Unlike `Beside`, this does not depend on where the focus is.
    const sourceColumn = editorsOf(this.model.source?.uri)[0]?.viewColumn;
    const besideSource = COLUMNS.find((column) => sourceColumn && column > sourceColumn);
    // The user may have moved the tab, but it must not cover its source.
    const keptColumn = old?.group.viewColumn === sourceColumn ? undefined : old?.group.viewColumn;
    const active = vscode.window.activeTextEditor;
    const options: vscode.TextDocumentShowOptions = {
      viewColumn: keptColumn ?? besideSource ?? vscode.ViewColumn.Beside,
      preserveFocus: !(active && isStage(active.document.uri)),
      preview: true,
    };
    if (before) {
      const title = `${before.id} → ${page.id}`;
      await vscode.commands.executeCommand(
        'vscode.diff',
        uriOf(before),
        uriOf(page),
        title,
        options,
      );
    } else {
      await vscode.window.showTextDocument(uriOf(page), options);
    }
  }
}
