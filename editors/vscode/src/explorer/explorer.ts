// The pass explorer: joins the model to its views and to the editor's events.

import * as vscode from 'vscode';
import { editorsOf, isSource } from '../documents';
import type { Part, Tool } from '../protocol';
import type { Runner } from '../runner';
import type { Server } from '../server';
import { setContext } from '../settings';
import { fetchCatalog } from './catalogs';
import { Failure } from './failure';
import { registerHeader } from './header';
import { Links } from './links';
import { Model } from './model';
import { Pane } from './pane';
import { askForPipeline, pickLog, pickStage, pickTool } from './pickers';
import { Pipelines } from './pipelines';
import { keepPlace } from './reload';
import { tabsOf } from './tabs';
import { Tree } from './tree';
import { toolFlag } from './typed-pipeline';

async function showList(): Promise<void> {
  await vscode.commands.executeCommand('toy.passes.focus', { preserveFocus: true });
}

export class Explorer implements vscode.Disposable {
  private readonly model: Model;
  private readonly pane: Pane;
  private readonly failure: Failure;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly runner: Runner,
    state: vscode.Memento,
  ) {
    const pipelines = new Pipelines(state);
    const model = (this.model = new Model(server, pipelines));
    this.pane = new Pane(model);
    this.failure = new Failure(model);
    const parts = vscode.Disposable.from(
      pipelines,
      model,
      this.pane,
      this.failure,
      new Tree(model),
      new Links(model),
      registerHeader(model),
      model.onDidChange(() => {
        if (!model.uri) this.followEditor();
        setContext('hasSource', model.uri !== undefined);
        setContext('showsLog', this.showsLog);
        setContext('stageIsOpen', model.selected !== undefined);
        setContext('hasOwnPipeline', model.pipeline !== undefined);
      }),
      server.onDidChange(() => model.invalidate()),
      server.onDidChangeStages((uri) => {
        if (uri.toString() === model.uri?.toString()) model.invalidate();
      }),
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
    return (this.model.source ?? this.sourceInFront())?.uri;
  }

  get showsLog(): boolean {
    return this.model.log !== undefined;
  }

  /** Of a split file, it takes the part under the cursor. */
  async showPipeline(source: vscode.Uri, pipeline: string): Promise<void> {
    const flags = await this.withPart(source, pipeline);
    this.model.setSource(await vscode.workspace.openTextDocument(source));
    this.model.setPipeline(flags);
    await this.show(source, 'input');
  }

  /** Opens the list, and a stage beside the source. */
  async show(source: vscode.Uri, id = this.model.selected ?? 'input'): Promise<void> {
    const document = await vscode.workspace.openTextDocument(source);
    if (!isSource(document)) return;
    this.model.setSource(document);
    await this.reveal(id);
  }

  /** The editor never loads the log: only the server reads it, a stage at a time. */
  async openLog(target: vscode.Uri | 'file' | 'folder'): Promise<void> {
    const log = typeof target === 'string' ? await pickLog(target) : target;
    if (!log) return;
    // The list first, or the open stage would turn to the log, and then be opened a second time.
    await showList();
    this.model.setLog(log);
    await this.pane.show('input');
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
    const id = await pickStage(this.model.listed, this.model.catalog);
    if (id !== undefined) await this.pane.show(id);
  }

  async enterPipeline(source: vscode.Uri, initial?: string): Promise<void> {
    const { model } = this;
    const pipeline = await askForPipeline(initial ?? model.pipeline ?? '', (typed) =>
      fetchCatalog(this.server, source, typed),
    );
    if (pipeline === undefined) return;
    model.setSource(await vscode.workspace.openTextDocument(source));
    model.setPipeline(pipeline);
    await (initial === undefined ? this.pane.show('input') : this.reveal('input'));
    const last = model.stages.at(-1);
    if (pipeline && last) await this.pane.show(last.id);
  }

  /** Asks for a tool, and then for its passes. */
  async pickTool(source: vscode.Uri): Promise<void> {
    const textDocument = { uri: source.toString() };
    const tool = await pickTool(await this.server.request<Tool[]>('toy/tools', { textDocument }));
    if (tool) await this.enterPipeline(source, await this.withPart(source, toolFlag(tool)));
  }

  /** Shows what the guilty pass changed, unless the stages have changed meanwhile. */
  async bisect(): Promise<void> {
    const { model } = this;
    await this.reveal(model.selected ?? 'input');
    const { params, stages } = model;
    const index = params && (await this.runner.bisect(params))?.index;
    const guilty = index === undefined ? undefined : stages[index];
    if (!guilty || model.stages !== stages || !model.isListCurrent) return;
    model.blame(guilty);
    model.showsDiff = true;
    await this.pane.show(guilty.id);
  }

  goToFailure(): Promise<void> {
    return this.failure.reveal();
  }

  resetPipeline(): void {
    this.model.setPipeline('');
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async reveal(id: string): Promise<void> {
    await showList();
    await this.pane.show(id);
  }

  private async withPart(source: vscode.Uri, flags: string): Promise<string> {
    const { line, character } = editorsOf(source)[0]?.selection.active ?? { line: 0, character: 0 };
    const { part, count } = await this.server.request<Part>('toy/part', {
      textDocument: { uri: source.toString() },
      position: { line, character },
    });
    return count > 1 ? `${flags} --part=${part}` : flags;
  }

  private followEditor(): void {
    if (!this.showsLog) this.model.setSource(this.sourceInFront());
  }

  private sourceInFront(): vscode.TextDocument | undefined {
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
    return candidates.find((document) => document && !document.isClosed && isSource(document));
  }
}
