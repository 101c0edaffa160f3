// The pass explorer: joins the model to its views and to the editor's events.

import * as vscode from 'vscode';
import { isSource } from '../documents';
import type { PassCatalog } from '../protocol';
import type { Server } from '../server';
import { setContext } from '../settings';
import { messageOf, partAt } from '../text';
import { EMPTY_CATALOG, summaryOf } from './catalog';
import { registerHeader } from './header';
import { Links } from './links';
import { Model } from './model';
import { Pane } from './pane';
import { askForPipeline, pickStage } from './pickers';
import { Pipelines } from './pipelines';
import { keepPlace } from './reload';
import { tabsOf } from './tabs';
import { Tree } from './tree';

export class Explorer implements vscode.Disposable {
  private readonly model: Model;
  private readonly pane: Pane;
  private readonly subscriptions: vscode.Disposable;
  private catalog = EMPTY_CATALOG;

  constructor(
    private readonly server: Server,
    state: vscode.Memento,
  ) {
    const pipelines = new Pipelines(state);
    const model = (this.model = new Model(server, pipelines));
    const summarize = (name: string) => summaryOf(this.catalogInUse, name);
    this.pane = new Pane(model);
    const parts = vscode.Disposable.from(
      pipelines,
      model,
      this.pane,
      new Tree(model, summarize),
      new Links(model),
      registerHeader(model, summarize),
      model.onDidChange(() => {
        setContext('hasSource', model.source !== undefined);
        setContext('stageIsOpen', model.selected !== undefined);
        setContext('hasOwnPipeline', model.pipeline !== undefined);
      }),
      server.onDidChange(() => void this.followServer()),
      vscode.window.onDidChangeActiveTextEditor(() => this.followEditor()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.followEditor()),
      vscode.window.tabGroups.onDidChangeTabs(() => this.followEditor()),
      // A change of language closes a document and opens it again.
      vscode.workspace.onDidOpenTextDocument(() => this.followEditor()),
      vscode.workspace.onDidCloseTextDocument(() => this.followEditor()),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (document === model.source && contentChanges.length > 0) model.sourceWasEdited();
      }),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (!event.affectsConfiguration('toy')) return;
        this.followEditor();
        model.invalidate();
      }),
    );
    this.followEditor();
    this.subscriptions = vscode.Disposable.from(parts, keepPlace(state, model, this.pane));
  }

  /** The source that was last in front. */
  get source(): vscode.Uri | undefined {
    return this.model.source?.uri;
  }

  /** Another tool's `cse` is not ours, so our descriptions do not hold for it. */
  private get catalogInUse(): PassCatalog {
    return /--(tool|run-line)=/.test(this.model.pipeline ?? '') ? EMPTY_CATALOG : this.catalog;
  }

  /** Of a split file, it takes the part under the cursor. */
  async showPipeline(source: vscode.Uri, pipeline: string): Promise<void> {
    const document = await vscode.workspace.openTextDocument(source);
    const editor = vscode.window.visibleTextEditors.find((each) => each.document === document);
    const part = partAt(document.getText(), editor?.selection.active.line ?? 0);
    this.model.setSource(document);
    this.model.setPipeline(part === undefined ? pipeline : `${pipeline} --part=${part}`);
    await this.show(source, 'input');
  }

  /** Opens the list, and a stage beside the source. */
  async show(source: vscode.Uri, id = this.model.selected ?? 'input'): Promise<void> {
    const document = await vscode.workspace.openTextDocument(source);
    if (!isSource(document)) return;
    this.model.setSource(document);
    await vscode.commands.executeCommand('toy.passes.focus', { preserveFocus: true });
    await this.pane.show(id);
  }

  openStage(id: string): Promise<void> {
    return this.pane.show(id);
  }

  async step(direction: 1 | -1): Promise<void> {
    const id = this.model.selected === undefined ? 'input' : this.model.neighbor(direction)?.id;
    if (id !== undefined) await this.pane.show(id);
  }

  async toggleDiff(): Promise<void> {
    const { model } = this;
    model.showsDiff = !model.showsDiff || (model.position ?? 0) === 0;
    await this.pane.show(model.selected ?? 'input');
    // The input has nothing before it, so the first diff is that of the first pass.
    if (model.showsDiff && model.stage?.index === 0) await this.step(1);
  }

  async pickStage(): Promise<void> {
    if (this.model.selected === undefined) await this.pane.show('input');
    const id = await pickStage(this.model.listed, this.catalogInUse);
    if (id !== undefined) await this.pane.show(id);
  }

  async enterPipeline(): Promise<void> {
    const pipeline = await askForPipeline(this.model.pipeline ?? '', this.catalog);
    if (pipeline === undefined) return;
    this.model.setPipeline(pipeline);
    await this.pane.show('input');
    const last = this.model.stages.at(-1);
    if (pipeline && last) await this.pane.show(last.id);
  }

  resetPipeline(): void {
    this.model.setPipeline('');
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private followEditor(): void {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const visible = visibleTextEditors.map((editor) => editor.document);
    const { source } = this.model;
    // A source in sight wins over a hidden one: the stage is read as that of the file beside it.
    const candidates = [
      activeTextEditor?.document,
      visible.find((document) => document === source),
      ...visible,
      tabsOf(source?.uri).length > 0 ? source : undefined,
    ];
    this.model.setSource(
      candidates.find((document) => document && !document.isClosed && isSource(document)),
    );
  }

  private async followServer(): Promise<void> {
    try {
      this.catalog = await this.server.request<PassCatalog>('toy/passCatalog');
    } catch (error) {
      this.server.log.appendLine(`Cannot list the passes: ${messageOf(error)}`);
    }
    this.model.invalidate();
  }
}
