// The list of stages in the side bar.

import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { fileName } from '../documents';
import { isOn } from '../settings';
import { firstLine } from '../text';
import type { Model } from './model';
import { describe, isIdle, type Stage } from './stages';
import { windowSettled } from './tabs';

// A tree item's label can be coloured only through the decoration of a URI.
const COLOR_SCHEME = 'toy-color';

function appearance(stage: Stage): { icon: string; color?: string } {
  if (stage.error !== undefined) return { icon: 'error', color: 'list.errorForeground' };
  if (isIdle(stage)) return { icon: 'dash', color: 'disabledForeground' };
  if (stage.index === 0) return { icon: 'file-code' };
  return { icon: stage.name === 'assembly' ? 'chip' : 'arrow-down' };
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

  constructor(
    private readonly model: Model,
    private readonly summaryOf: (name: string) => string,
  ) {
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
    item.tooltip =
      stage.error ?? `${stage.name}: ${describe(stage)}\n${this.summaryOf(stage.name)}`;
    item.iconPath = new vscode.ThemeIcon(icon, color ? new vscode.ThemeColor(color) : undefined);
    item.resourceUri = color ? vscode.Uri.from({ scheme: COLOR_SCHEME, path: color }) : undefined;
    item.command = { command: this.commandFor(id), title: 'Show the Stage' };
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
    const { source, pipeline, problem, listed } = this.model;
    const standard = isOn('optimize') ? 'optimized' : 'not optimized';
    const heading = source && `${fileName(source.uri)}, ${pipeline ? 'your pipeline' : standard}`;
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
