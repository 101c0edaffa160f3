// What the pass explorer shows, kept up to date with the source. The views only draw it.

import * as vscode from 'vscode';
import type { Passes, PassesParams, StageParams, StageText } from '../protocol';
import type { Server } from '../server';
import { isOn } from '../settings';
import { messageOf } from '../text';
import { withClosingBraces } from './origins';
import { carryOver, identify, isIdle, neighbor, type Stage } from './stages';

// Long enough to skip most half-typed states, too short to be felt as a delay.
const TYPING_PAUSE_MS = 120;

export interface Page extends StageText {
  id: string;
  /** Stands for the file and the pipeline: an edit leaves it as it is. */
  subject: string;
  /** The left side of a diff, whose text may differ from the stage's own. */
  isBefore?: true;
}

export interface Reading {
  page: Page;
  /** The stage to compare with, in a diff. */
  before?: Page | undefined;
  /** Why the stage cannot be made now. The pages are then the last ones that could be. */
  problem?: string;
}

function placeholder(id: string, problem: string): Page {
  const text = problem.trimEnd().replace(/^/gm, '// ') + '\n';
  return { id, subject: '', name: id, version: -1, language: 'mlir', text, origins: [] };
}

export class Model implements vscode.Disposable {
  source: vscode.TextDocument | undefined;
  stages: Stage[] = [];
  /** Why the list is empty or ends early. */
  problem: string | undefined;
  /** The id of the stage that the user chose, while one is open. */
  selected: string | undefined;
  /** What was loaded for `selected`; it lags behind while the compiler works. */
  reading: Reading | undefined;
  showsDiff = false;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private readonly pipelines = new WeakMap<vscode.TextDocument, string>();
  private isListVisible = false;
  private isListStale = true;
  /** The last list that had no failure: it says where a stage stood that is now out of reach. */
  private complete: Stage[] = [];
  private loading: vscode.CancellationTokenSource | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {}

  get pipeline(): string | undefined {
    return this.source && this.pipelines.get(this.source);
  }

  get stage(): Stage | undefined {
    return this.stages.find((stage) => stage.id === this.selected);
  }

  get listed(): Stage[] {
    const hidesIdle = isOn('passes.hideUnchanged');
    return this.stages.filter((stage) => !hidesIdle || !isIdle(stage) || stage === this.stage);
  }

  neighbor(direction: 1 | -1): Stage | undefined {
    return neighbor(this.listed, this.stage?.index ?? this.stages.length, direction);
  }

  setSource(source: vscode.TextDocument | undefined): void {
    if (source === this.source) return;
    this.source = source;
    this.reading = undefined;
    this.stages = [];
    this.problem = undefined;
    if (!source) this.selected = undefined;
    this.changed.fire();
    this.invalidate();
  }

  /** An empty pipeline stands for the standard one. */
  setPipeline(pipeline: string): void {
    if (!this.source) return;
    if (pipeline) this.pipelines.set(this.source, pipeline);
    else this.pipelines.delete(this.source);
    this.invalidate();
  }

  setListVisible(isVisible: boolean): void {
    this.isListVisible = isVisible;
    if (isVisible && this.isListStale) void this.load();
  }

  select(id: string | undefined): Promise<void> {
    this.selected = id;
    if (id === undefined) this.reading = undefined;
    return this.load();
  }

  sourceWasEdited(): void {
    this.invalidate(TYPING_PAUSE_MS);
  }

  invalidate(delay = 0): void {
    this.isListStale = true;
    this.cancel();
    this.timer = setTimeout(() => void this.load(), delay);
  }

  dispose(): void {
    this.cancel();
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.loading?.cancel();
  }

  /** Only the latest load may change the model. Nothing is compiled while nobody looks. */
  private async load(): Promise<void> {
    this.cancel();
    const { token } = (this.loading = new vscode.CancellationTokenSource());
    if (this.source && (this.isListVisible || this.selected !== undefined)) {
      const params: PassesParams = {
        textDocument: { uri: this.source.uri.toString() },
        optimize: isOn('optimize'),
        pipeline: this.pipeline,
      };
      if (this.isListStale) await this.loadList(params, token);
      if (!token.isCancellationRequested) await this.loadReading(params, token);
    }
    if (!token.isCancellationRequested) this.changed.fire();
  }

  private async loadList(params: PassesParams, token: vscode.CancellationToken): Promise<void> {
    const { stages, problem } = await this.server.request<Passes>('toy/passes', params, token).then(
      ({ stages }) => ({ stages: identify(stages), problem: stages.at(-1)?.error }),
      (error: unknown) => ({ stages: [], problem: messageOf(error) }),
    );
    if (token.isCancellationRequested) return;
    this.selected &&= carryOver(this.selected, this.complete, stages);
    this.stages = stages;
    this.problem = problem;
    this.isListStale = false;
    if (problem === undefined) this.complete = stages;
  }

  private async loadReading(params: PassesParams, token: vscode.CancellationToken): Promise<void> {
    const id = this.selected;
    if (id === undefined) return;
    const reading = await this.read(params, token).catch((error: unknown): Reading => {
      const problem = messageOf(error);
      const last = this.reading;
      const hasText = last?.page.id === id && last.page.version >= 0;
      return hasText ? { ...last, problem } : { page: placeholder(id, problem), problem };
    });
    if (!token.isCancellationRequested) this.reading = reading;
  }

  private async read(params: PassesParams, token: vscode.CancellationToken): Promise<Reading> {
    const stage = this.stage;
    if (!stage || stage.error !== undefined) throw new Error(this.problem);
    const fetch = async ({ id, index }: Stage, alignedWith?: number): Promise<Page> => {
      const request: StageParams = { ...params, index, alignedWith };
      const stage = await this.server.request<StageText>('toy/stage', request, token);
      return {
        ...stage,
        id,
        subject: JSON.stringify(params),
        origins: withClosingBraces(stage.text, stage.origins),
      };
    };
    const previous = this.showsDiff ? this.stages[stage.index - 1] : undefined;
    const alignedWith = isOn('passes.alignNames') ? stage.index : undefined;
    const [page, before] = await Promise.all([
      fetch(stage),
      previous && fetch(previous, alignedWith),
    ]);
    return { page, before: before && { ...before, isBefore: true } };
  }
}
