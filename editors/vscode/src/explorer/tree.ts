// The list of stages in the side bar.

import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { fileName } from '../documents';
import { isOn } from '../settings';
import { firstLine, withoutLinks } from '../text';
import { summaryOf } from './catalog';
import type { Model } from './model';
import { describe, isIdle, placeOf, type Stage } from './stages';
import { rowOf, StepRows } from './step-rows';
import { canUnfold } from './steps';
import { windowSettled } from './tabs';
import { toolOf } from './typed-pipeline';

// A tree item's label can be coloured only through the decoration of a URI.
const COLOR_SCHEME = 'toy-color';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

function appearance(stage: Stage): { icon: string; color?: string } {
  if (stage.error !== undefined) return { icon: 'error', color: 'list.errorForeground' };
  if (stage.isGuilty) return { icon: 'bug', color: 'list.errorForeground' };
  if (stage.warnings?.length) return { icon: 'warning', color: 'list.warningForeground' };
  if (isIdle(stage)) return { icon: 'dash', color: 'disabledForeground' };
  if (stage.index === 0) return { icon: 'file-code' };
  return { icon: stage.name === 'assembly' ? 'chip' : 'arrow-down' };
}

function kindOf({ log, pipeline }: Model): string {
  if (log) return 'saved dumps';
  if (!pipeline) return isOn('optimize') ? 'optimized' : 'not optimized';
  const tool = toolOf(pipeline);
  const whose = tool && ('tool' in tool ? basename(tool.tool) : `RUN line ${tool.runLine}`);
  const part = /--part=(\d+)/.exec(pipeline)?.[1];
  return `${whose ?? 'your pipeline'}${part ? `, part ${part}` : ''}`;
}

/** A row is too narrow for a step's remark, and the text above the list wraps. */
function messageOf(model: Model): string | undefined {
  const { uri, problem, reading, stage } = model;
  if (!uri) return undefined;
  const heading = `${fileName(uri)}, ${kindOf(model)}`;
  if (problem) return `${heading}. ${firstLine(problem)}`;
  if (!reading?.step) return heading;
  const { step, rule, remark } = reading.step;
  return `Step ${step} of ${stage?.steps ?? step}, ${rule}: ${firstLine(remark)}`;
}

/** Its elements are the ids of the stages and the rows under them, which outlast a refresh. */
export class Tree implements vscode.TreeDataProvider<string>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly view = vscode.window.createTreeView('toy.passes', { treeDataProvider: this });
  private readonly subscriptions: vscode.Disposable;
  private readonly commands = new Map<string, vscode.Disposable>();
  private readonly stepRows: StepRows;
  /** The stages that the view has unfolded. */
  private expanded = new Set<string>();
  /** The view keeps the state of a row that it knows, so we fold one by giving it a new id. */
  private revision = 0;
  private drawn = '';
  /** The rows that the view shows. During a refresh it has none, and can mark none. */
  private shown: string[] | undefined;
  /** The stage that was last marked, and the rows among which it was. */
  private marked: { id: string; rows: string } | undefined;

  constructor(private readonly model: Model) {
    this.stepRows = new StepRows(model);
    this.subscriptions = vscode.Disposable.from(
      this.view,
      this.view.onDidExpandElement(({ element }) => this.followFold(element, true)),
      this.view.onDidCollapseElement(({ element }) => this.followFold(element, false)),
      model.onDidChange(() => this.draw()),
      this.view.onDidChangeVisibility(({ visible }) => {
        model.setListVisible(visible);
        this.draw();
      }),
      vscode.window.registerFileDecorationProvider({
        provideFileDecoration: ({ scheme, path }) =>
          scheme === COLOR_SCHEME
            ? new vscode.FileDecoration(undefined, undefined, new vscode.ThemeColor(path))
            : undefined,
      }),
    );
    model.setListVisible(this.view.visible);
  }

  getChildren(parent?: string): string[] | Promise<string[]> {
    // It fails when the source has changed, and then a refresh follows.
    if (parent !== undefined) return this.stepRows.childrenOf(parent).catch(() => []);
    const ids = this.model.listed.map((stage) => stage.id);
    void this.markWhenShown(ids);
    return ids;
  }

  getParent(row: string): string | undefined {
    return this.stepRows.parentOf(row);
  }

  getTreeItem(row: string): vscode.TreeItem | Promise<vscode.TreeItem> {
    const stage = this.model.stages.find((candidate) => candidate.id === row);
    const id = `${this.revision} ${row}`;
    const withId = (item: vscode.TreeItem) => Object.assign(item, { id });
    if (stage) return withId(this.stageItem(stage));
    return this.stepRows
      .itemOf(row)
      .then(withId, () => withId(new vscode.TreeItem(firstLine(row))));
  }

  /** The tooltip is made when it is wanted: the catalogue may come after the rows. */
  resolveTreeItem(item: vscode.TreeItem, id: string): vscode.TreeItem {
    const stage = this.model.stages.find((candidate) => candidate.id === id);
    if (!stage) return item;
    const about = [`${stage.name}: ${describe(stage)}`, summaryOf(this.model.catalog, stage.name)];
    const warnings = (stage.warnings ?? []).map((warning) => `Warning: ${warning}`);
    const lines = [...(stage.error === undefined ? about : [stage.error]), ...warnings];
    item.tooltip = lines.filter(Boolean).join('\n');
    return item;
  }

  dispose(): void {
    vscode.Disposable.from(this.subscriptions, ...this.commands.values()).dispose();
  }

  private stageItem(stage: Stage): vscode.TreeItem {
    const { id, name } = stage;
    const item = new vscode.TreeItem(name);
    if (canUnfold(stage)) item.collapsibleState = this.expanded.has(id) ? Expanded : Collapsed;
    const { icon, color } = appearance(stage);
    item.description = describe(stage);
    if (placeOf(stage.error)) item.contextValue = 'failedInSource';
    item.iconPath = new vscode.ThemeIcon(icon, color ? new vscode.ThemeColor(color) : undefined);
    item.resourceUri = color ? vscode.Uri.from({ scheme: COLOR_SCHEME, path: color }) : undefined;
    item.command = { command: this.commandFor(id), title: 'Show the Stage' };
    return item;
  }

  /** A refresh drops the arguments of the rows' commands, which would lose a click made meanwhile. */
  private commandFor(id: string): string {
    const command = `_toy.openStage.${id}`;
    if (!this.commands.has(id)) {
      const open = () => vscode.commands.executeCommand('toy.openStage', id);
      this.commands.set(id, vscode.commands.registerCommand(command, open));
    }
    return command;
  }

  private followFold(row: string, isUnfolded: boolean): void {
    if (!this.model.stages.some((stage) => stage.id === row)) return;
    if (isUnfolded) this.expanded.add(row);
    else this.expanded.delete(row);
    this.model.setUnfolded(row, isUnfolded);
  }

  private selectedRow(): string | undefined {
    const { selected, step } = this.model;
    return selected === undefined || step === undefined ? selected : rowOf(selected, 'step', step);
  }

  private draw(): void {
    const { listed, unfolded } = this.model;
    const message = messageOf(this.model);
    this.view.message = message && withoutLinks(message);
    if (
      unfolded.size !== this.expanded.size ||
      [...unfolded].some((id) => !this.expanded.has(id))
    ) {
      this.expanded = new Set(unfolded);
      this.revision++;
    }

    // Stepping alone changes no row.
    const rows = JSON.stringify([listed, this.revision]);
    if (rows !== this.drawn) {
      this.shown = undefined;
      this.changed.fire(undefined);
    }
    this.drawn = rows;
    this.markStage();
  }

  /** The view takes the rows in only after we have returned them. */
  private async markWhenShown(ids: string[]): Promise<void> {
    const { drawn } = this;
    await setImmediate();
    await windowSettled();
    if (drawn !== this.drawn) return;
    this.shown = ids;
    if (this.view.selection[0] !== this.selectedRow()) this.marked = undefined;
    this.markStage();
  }

  /** Only when needed: this takes a moment, and reopens a list that the user has left meanwhile. */
  private markStage(): void {
    if (!this.view.visible) this.marked = undefined;
    if (!this.view.visible || !this.shown) return;
    const id = this.shown.some((row) => row === this.model.selected)
      ? this.selectedRow()
      : undefined;
    const last = this.marked;
    const rows = this.shown.join('\n');
    this.marked = id === undefined ? undefined : { id, rows };
    const isMarked = last?.rows === rows && (last.id === id || this.view.selection[0] === id);
    if (id === undefined || isMarked) return;
    // This fails only if the stage has left the list in the meantime.
    this.view.reveal(id).then(undefined, () => (this.marked = undefined));
  }
}
