// The rows under an unfolded stage: its steps, in pages if they are many, and then its refusals.

import * as vscode from 'vscode';
import type { Refusal, Step } from '../protocol';
import { firstLine } from '../text';
import type { Model } from './model';
import type { Stage } from './stages';
import { PAGE_LENGTH, pageOf, pagesIn } from './steps';

const { Collapsed } = vscode.TreeItemCollapsibleState;

type Kind = 'page' | 'step' | 'refusal';

/** The view tells rows apart by identity, so each is a string. A stage's is its id. */
export function rowOf(id: string, kind: Kind, number: number): string {
  return [id, kind, number].join('\n');
}

function stepItem({ step, rule, remark, home }: Step, id: string): vscode.TreeItem {
  const item = new vscode.TreeItem(`${step}. ${rule}`);
  item.description = firstLine(remark);
  item.tooltip = `${rule}: ${remark}`;
  if (home) item.contextValue = 'stepOfOwnRule';
  item.command = { command: 'toy.openStage', title: 'Show the Step', arguments: [id, step] };
  return item;
}

function refusalItem({ remark, range }: Refusal): vscode.TreeItem {
  const item = new vscode.TreeItem(firstLine(remark));
  item.tooltip = remark;
  item.iconPath = new vscode.ThemeIcon(
    'circle-slash',
    new vscode.ThemeColor('list.warningForeground'),
  );
  if (range) {
    item.description = `line ${range.start.line + 1}`;
    item.command = { command: 'toy.goToRefusal', title: 'Go to the Source', arguments: [range] };
  }
  return item;
}

export class StepRows {
  constructor(private readonly model: Model) {}

  async childrenOf(row: string): Promise<string[]> {
    const { stage, kind, number } = this.read(row);
    if (!stage) return [];
    const stepsFrom = async (from: number) =>
      (await this.model.steps.page(stage, from)).steps.map(({ step }) =>
        rowOf(stage.id, 'step', step),
      );
    if (kind) return stepsFrom(number);
    const { refusals } = await this.model.steps.page(stage, 1);
    const pages = pagesIn(stage.steps ?? 0).map((from) => rowOf(stage.id, 'page', from));
    return [
      ...(pages.length > 1 ? pages : await stepsFrom(1)),
      ...refusals.map((_, at) => rowOf(stage.id, 'refusal', at)),
    ];
  }

  parentOf(row: string): string | undefined {
    const { stage, kind, number } = this.read(row);
    if (!stage || !kind) return undefined;
    const isPaged = kind === 'step' && (stage.steps ?? 0) > PAGE_LENGTH;
    return isPaged ? rowOf(stage.id, 'page', pageOf(number)) : stage.id;
  }

  /** Rejects if the stages have changed since the row was listed. */
  async itemOf(row: string): Promise<vscode.TreeItem> {
    const { stage, kind, number } = this.read(row);
    if (stage && kind === 'step')
      return stepItem(await this.model.steps.get(stage, number), stage.id);
    if (stage && kind === 'page') {
      const last = Math.min(number + PAGE_LENGTH - 1, stage.steps ?? 0);
      return new vscode.TreeItem(`Steps ${number} to ${last}`, Collapsed);
    }
    const refusal = stage && (await this.model.steps.page(stage, 1)).refusals[number];
    if (!refusal) throw new Error('The row is gone.');
    return refusalItem(refusal);
  }

  async stepOf(row: string): Promise<Step | undefined> {
    const { stage, kind, number } = this.read(row);
    return stage && kind === 'step' ? this.model.steps.get(stage, number) : undefined;
  }

  private read(row: string): { stage?: Stage; kind?: Kind; number: number } {
    const [id, kind, number] = row.split('\n');
    const stage = this.model.stages.find((candidate) => candidate.id === id);
    return { stage, kind: kind as Kind | undefined, number: Number(number) };
  }
}
