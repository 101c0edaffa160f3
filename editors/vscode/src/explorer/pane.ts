// The read-only tab beside the source that holds a stage, or its diff against the stage before.

import * as vscode from 'vscode';
import { editorsOf, STAGE_SCHEME } from '../documents';
import type { Model, Page, Reading } from './model';
import { columnAfter, columnFor, moveOffStage, openStage } from './placement';
import {
  FORMATS,
  holds,
  isStageTab,
  pagesOf,
  stageTabs,
  windowSettled,
  uriOf,
  urisIn,
} from './tabs';

const { tabGroups } = vscode.window;

/** VS Code makes its groups and tabs anew at many changes, so the objects cannot be compared. */
interface GroupState {
  place: string;
  files: string[];
}

function activeGroupState(): GroupState {
  const { viewColumn, tabs } = tabGroups.activeTabGroup;
  return {
    place: `${viewColumn} of ${tabGroups.all.length}`,
    files: tabs.flatMap(urisIn).map(String),
  };
}

export class Pane implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly textChanged = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.textChanged.event;

  private readonly texts = new Map<string, string>();
  private readonly subscriptions: vscode.Disposable;
  /** One change of tabs at a time, so that ours are never taken for the user's. */
  private work = Promise.resolve();
  /** What the tab was opened for, while there is one. */
  private opened: Reading | undefined;
  private mustComeForward = false;
  /** The stage's group as it last was, while the stage has the focus. */
  private focus: GroupState | undefined;
  /** Where the source was when the tab was opened. */
  private home: vscode.ViewColumn | undefined;

  constructor(private readonly model: Model) {
    const follow = () => this.schedule(() => this.followUser());
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(STAGE_SCHEME, this),
      model.onDidChange(() => this.schedule(() => this.draw())),
      tabGroups.onDidChangeTabs(follow),
      tabGroups.onDidChangeTabGroups(follow),
      vscode.window.onDidChangeActiveTextEditor(follow),
    );
    // Tabs that outlive a restart of the extension have nothing behind them.
    this.schedule(() => this.draw());
  }

  /** Selects a stage or one of its steps, and resolves when it is on the screen. */
  async show(id: string, step?: number): Promise<void> {
    this.mustComeForward = true;
    await this.model.select(id, step);
    await this.work;
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.path) ?? '';
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private schedule(job: () => Promise<void>): void {
    this.work = this.work.then(job).catch(console.error);
  }

  private async followUser(): Promise<void> {
    if (!this.opened) return;
    await windowSettled();
    const tab = tabGroups.activeTabGroup.activeTab;
    const file =
      tab?.input instanceof vscode.TabInputText && !isStageTab(tab) && tab.input.uri.toString();
    if (
      file &&
      this.focus?.place === activeGroupState().place &&
      !this.focus.files.includes(file)
    ) {
      const editor = vscode.window.activeTextEditor;
      // Its editor comes later, with an event of its own.
      if (editor?.document.uri.toString() !== file) return;
      await this.uncover(editor, this.opened);
    } else if (stageTabs().length === 0 && !this.mustComeForward) {
      void this.model.select(undefined);
    }
    this.focus = isStageTab(tabGroups.activeTabGroup.activeTab) ? activeGroupState() : undefined;
    await this.draw();
  }

  /** A file opens where the focus is, but its place is beside the stage. */
  private async uncover(editor: vscode.TextEditor, stage: Reading): Promise<void> {
    const others = tabGroups.all.filter((group) => !group.isActive);
    const home = others.find((group) => group.viewColumn === this.home) ?? others[0];
    if (home) await moveOffStage(editor, home.viewColumn, stage);
    else await openStage(stage, columnAfter(tabGroups.activeTabGroup.viewColumn));
  }

  private async draw(): Promise<void> {
    const { reading, selected, source } = this.model;
    if (selected === undefined) {
      this.opened = this.focus = undefined;
      this.mustComeForward = false;
      this.texts.clear();
      await tabGroups.close(stageTabs(), true);
    }
    if (!reading) return;
    await Promise.all(pagesOf(reading).map((page) => this.publish(page)));

    // An edit refreshes a tab that is behind another, but only a command brings it forward.
    const inFront = stageTabs().filter((tab) => tab.isActive);
    const isAskedFor = this.mustComeForward && this.model.isSelected(reading.page);
    if (isAskedFor) this.mustComeForward = false;
    if (inFront.some((tab) => holds(tab, reading)) || (!isAskedFor && inFront.length === 0)) return;
    this.home = editorsOf(source?.uri)[0]?.viewColumn;
    await openStage(reading, columnFor(source?.uri));
    this.opened = reading;
    // A pass may have many thousands of steps, each with a whole text.
    const kept = pagesOf(reading).map((page) => uriOf(page).path);
    for (const path of this.texts.keys()) if (!kept.includes(path)) this.texts.delete(path);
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
}
