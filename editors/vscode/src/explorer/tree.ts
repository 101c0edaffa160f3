// The list of stages in the side bar.

import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { fileName } from '../documents';
import { isOn } from '../settings';
import { firstLine } from '../text';
import { summaryOf } from './catalog';
import type { Model } from './model';
import { describe, isIdle, placeOf, type Stage } from './stages';
import { windowSettled } from './tabs';
import { toolOf } from './typed-pipeline';

// A tree item's label can be coloured only through the decoration of a URI.
const COLOR_SCHEME = 'toy-color';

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

/** Its elements are the ids of the stages, which stay the same from one refresh to the next. */
export class Tree implements vscode.TreeDataProvider<string>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly view = vscode.window.createTreeView('toy.passes', { treeDataProvider: this });
  private readonly subscriptions: vscode.Disposable;
  private readonly commands = new Map<string, vscode.Disposable>();
  private drawn = '';
  /** The rows that the view shows. During a refresh it has none, and can mark none. */
  private shown: string[] | undefined;
  /** The stage that was last marked, and the rows among which it was. */
  private marked: { id: string; rows: string } | undefined;

  constructor(private readonly model: Model) {
    this.subscriptions = vscode.Disposable.from(
      this.view,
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

  getChildren(parent?: string): string[] {
    if (parent !== undefined) return [];
    const ids = this.model.listed.map((stage) => stage.id);
    void this.markWhenShown(ids);
    return ids;
  }

  getParent(): undefined {
    return undefined;
  }

  getTreeItem(id: string): vscode.TreeItem {
    const stage = this.model.stages.find((candidate) => candidate.id === id);
    const item = new vscode.TreeItem(stage?.name ?? id);
    item.id = id;
    if (!stage) return item;
    const { icon, color } = appearance(stage);
    item.description = describe(stage);
    if (placeOf(stage.error)) item.contextValue = 'failedInSource';
    item.iconPath = new vscode.ThemeIcon(icon, color ? new vscode.ThemeColor(color) : undefined);
    item.resourceUri = color ? vscode.Uri.from({ scheme: COLOR_SCHEME, path: color }) : undefined;
    item.command = { command: this.commandFor(id), title: 'Show the Stage' };
    return item;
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

  /** A refresh drops the arguments of the rows' commands, which would lose a click made meanwhile. */
  private commandFor(id: string): string {
    const command = `_toy.openStage.${id}`;
    if (!this.commands.has(id)) {
      const open = () => vscode.commands.executeCommand('toy.openStage', id);
      this.commands.set(id, vscode.commands.registerCommand(command, open));
    }
    return command;
  }

  private draw(): void {
    const { uri, problem, listed } = this.model;
    const heading = uri && `${fileName(uri)}, ${kindOf(this.model)}`;
    this.view.message = heading && (problem ? `${heading}. ${firstLine(problem)}` : heading);

    // Stepping alone changes no row.
    const rows = JSON.stringify(listed);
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
    if (this.view.selection[0] !== this.model.selected) this.marked = undefined;
    this.markStage();
  }

  /** Only when needed: this takes a moment, and reopens a list that the user has left meanwhile. */
  private markStage(): void {
    if (!this.view.visible) this.marked = undefined;
    if (!this.view.visible || !this.shown) return;
    const id = this.shown.find((row) => row === this.model.selected);
    const last = this.marked;
    const rows = this.shown.join('\n');
    this.marked = id === undefined ? undefined : { id, rows };
    const isMarked = last?.rows === rows && (last.id === id || this.view.selection[0] === id);
    if (id === undefined || isMarked) return;
    // This fails only if the stage has left the list in the meantime.
    this.view.reveal(id).then(undefined, () => (this.marked = undefined));
  }
}
