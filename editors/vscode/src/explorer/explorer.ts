// The pass explorer: joins the model to its views and to the editor's events.

import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';
import { editorsOf, isSource } from '../documents';
import { GraphPanel } from '../graph/panel';
import type { Part, Tool } from '../protocol';
import type { Runner } from '../runner';
import type { Server } from '../server';
import { setContext } from '../settings';
import { fetchCatalog } from './catalogs';
import { Failure } from './failure';
import { registerHeader } from './header';
import { openAt, toRange } from './jumps';
import { Links } from './links';
import { Model } from './model';
import { Pane } from './pane';
import { askForOptions, askForPipeline, pickLog, pickStage, pickTool } from './pickers';
import { Pipelines } from './pipelines';
import { keepPlace } from './reload';
import type { Stage } from './stages';
import { StepRows } from './step-rows';
import { canUnfold } from './steps';
import { tabsOf } from './tabs';
import { Tree } from './tree';
import { pipelineOf, toolFlag } from './typed-pipeline';

async function showList(): Promise<void> {
  await vscode.commands.executeCommand('toy.passes.focus', { preserveFocus: true });
}

function inform(message: string): void {
  void vscode.window.showInformationMessage(message);
}

export class Explorer implements vscode.Disposable {
  private readonly model: Model;
  private readonly pane: Pane;
  private readonly failure: Failure;
  private readonly graph: GraphPanel;
  private readonly pipelines: Pipelines;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly runner: Runner,
    { workspaceState: state, extensionUri }: vscode.ExtensionContext,
  ) {
    const pipelines = (this.pipelines = new Pipelines(state));
    const model = (this.model = new Model(server, pipelines));
    this.pane = new Pane(model);
    this.failure = new Failure(model);
    this.graph = new GraphPanel(model, server, extensionUri);
    const parts = vscode.Disposable.from(
      pipelines,
      model,
      this.pane,
      this.failure,
      this.graph,
      new Tree(model),
      new Links(model),
      registerHeader(model),
      model.onDidChange(() => {
        if (!model.uri) this.followEditor();
        setContext('hasSource', model.uri !== undefined);
        setContext('showsLog', this.showsLog);
        setContext('stageIsOpen', model.selected !== undefined);
        setContext('hasRule', model.reading?.step?.home !== undefined);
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

  openStage(id: string, step?: number): Promise<void> {
    return this.pane.show(id, step);
  }

  async step(direction: 1 | -1): Promise<void> {
    const stop =
      this.model.selected === undefined ? { id: 'input' } : this.model.neighbor(direction);
    if (stop) await this.pane.show(stop.id, stop.step);
  }

  /** Unfolds the open stage and goes to its first step, or folds it again. */
  async toggleSteps(): Promise<void> {
    const { model } = this;
    const stage = await this.openedStage();
    if (!stage) return;
    if (model.unfolded.has(stage.id)) {
      model.setUnfolded(stage.id, false);
    } else if (canUnfold(stage)) {
      await showList();
      if (stage.steps) await this.pane.show(stage.id, 1);
      else model.setUnfolded(stage.id, true);
    } else {
      const isOurs = model.tool === undefined && !stage.isFromLog;
      inform(isOurs ? 'This stage has no steps.' : "Only toyc's own passes have steps.");
    }
  }

  /** To the rule of a row of the list, or else to that of the open step. */
  async goToRule(row?: string): Promise<void> {
    const { model } = this;
    const step = row === undefined ? model.reading?.step : await new StepRows(model).stepOf(row);
    if (!step?.home) return;
    await openAt(model.uri, vscode.Uri.parse(step.home.uri), toRange(step.home.range));
  }

  /** The hover has the whole reason, for which a row is too narrow. */
  async goToRefusal(range: Range): Promise<void> {
    const { source } = this.model;
    if (!source) return;
    const { start } = toRange(range);
    await openAt(source.uri, source.uri, new vscode.Range(start, start));
    await vscode.commands.executeCommand('editor.action.showHover');
  }

  async showGraph(): Promise<void> {
    await this.openedStage();
    this.graph.show();
  }

  /** Unlike a plain run, it takes the file's own pipeline if there is one. */
  run(source: vscode.Uri, profile: boolean): Promise<void> {
    return this.runner.run(source, { pipeline: this.pipelines.get(source), profile });
  }

  /** The pipeline becomes the listed passes, with other options for the open one. */
  async changeOptions(source: vscode.Uri): Promise<void> {
    const { model } = this;
    const stage = await this.openedStage();
    if (stage?.spelling === undefined || model.tool !== undefined) {
      inform('Open the stage of one of toyc\'s own passes first, or use "Enter a Pipeline".');
      return;
    }
    const { route, pipeline = '' } = model;
    const changed = await askForOptions(stage.spelling, () =>
      fetchCatalog(this.server, source, ''),
    );
    if (changed === undefined || model.uri?.toString() !== source.toString()) return;
    const passes = route.flatMap(
      ({ id, spelling }) => (id === stage.id ? changed : spelling) || [],
    );
    model.setPipeline(changed && pipelineOf(passes, pipeline.match(/--part=\d+/) ?? []));
  }

  /** Opens the stage as a new file, whose pipeline is the passes that were still to run. */
  async editFromHere(): Promise<void> {
    const { model } = this;
    const stage = await this.openedStage();
    const { reading, tool, pipeline = '', uri } = model;
    if (!stage || reading?.page.language !== 'mlir' || reading.problem !== undefined) {
      inform('Only an MLIR stage that is up to date can be edited.');
      return;
    }
    const isFinished = (model.step ?? stage.steps) === stage.steps;
    const rest = model.route.slice(stage.index + Number(isFinished));
    const passes = rest.flatMap(({ spelling }) => spelling ?? []);
    const leniency = pipeline.match(/--allow-unregistered-dialect\b/) ?? [];
    const flags = tool === undefined ? [] : [toolFlag(tool), ...leniency];
    const copy = await vscode.workspace.openTextDocument({
      language: 'mlir',
      content: reading.page.text,
    });
    this.pipelines.set(copy.uri, pipelineOf(passes, flags));
    await openAt(uri, copy.uri);
    await this.show(copy.uri, 'input');
  }

  async toggleDiff(): Promise<void> {
    const { model } = this;
    if (model.selected !== undefined && model.step !== undefined) {
      model.showsStepDiff = !model.showsStepDiff;
      await this.pane.show(model.selected, model.step);
      return;
    }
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

  /** The open stage, once it is loaded. Without one, the input is opened. */
  private async openedStage(): Promise<Stage | undefined> {
    if (this.model.selected === undefined) await this.reveal('input');
    await this.model.loaded();
    return this.model.stage;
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
