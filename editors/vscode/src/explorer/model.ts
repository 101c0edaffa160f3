// What the pass explorer shows, kept up to date with the source. The views only draw it.

import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { fileName } from '../documents';
import type { Passes, PassesParams, StageParams, StageText, Step, StepPage } from '../protocol';
import type { Server } from '../server';
import { isOn } from '../settings';
import { messageOf } from '../text';
import { EMPTY_CATALOG } from './catalog';
import { fetchCatalog } from './catalogs';
import { withClosingBraces } from './origins';
import type { Pipelines } from './pipelines';
import {
  carryOver,
  identify,
  isIdle,
  isTranslation,
  neighbor,
  routeOf,
  type Stage,
} from './stages';
import { Steps, stopAfter, type Stop } from './steps';
import { toolOf } from './typed-pipeline';

// Long enough to skip most half-typed states, too short to be felt as a delay.
const TYPING_PAUSE_MS = 120;

export interface Page extends StageText {
  id: string;
  /** The text is that after this step of the pass. */
  step?: number | undefined;
  /** Negative where the text is only a message. */
  version: number;
  /** The name of its source. */
  file: string;
  /** Stands for the file and the pipeline: an edit leaves it as it is. */
  subject: string;
  /** The left side of a diff, whose text may differ from the stage's own. */
  isBefore?: true;
}

export interface Reading {
  page: Page;
  /** The stage to compare with, in a diff. */
  before?: Page | undefined;
  /** The step that made `page`. */
  step?: Step | undefined;
  /** Why the stage cannot be made now. The pages are then the last ones that could be. */
  problem?: string;
}

function placeholder({ id, step }: Stop, file: string, problem: string): Page {
  const text = problem.trimEnd().replace(/^/gm, '// ') + '\n';
  return {
    id,
    step,
    file,
    subject: '',
    name: id,
    version: -1,
    language: 'mlir',
    text,
    origins: [],
  };
}

export class Model implements vscode.Disposable {
  source: vscode.TextDocument | undefined;
  /** A saved log or a folder of dumps, which the server reads. It is shown instead of a source. */
  log: vscode.Uri | undefined;
  stages: Stage[] = [];
  /** The steps and refusals of `stages`. */
  steps = new Steps(() => Promise.reject(new Error('There are no stages yet.')));
  /** The ids of the stages whose steps are listed, and stepped through. */
  readonly unfolded = new Set<string>();
  /** The program whose passes these are, unless they are ours. */
  tool: string | undefined;
  /** Describes the passes in `stages`. */
  catalog = EMPTY_CATALOG;
  /** Why the list is empty or ends early. */
  problem: string | undefined;
  /** The id of the open stage: the one that the user chose, or the nearest that this list has. */
  selected: string | undefined;
  /** The open step of that stage, from 1. */
  step: number | undefined;
  /** What was loaded for `selected`; it lags behind while the compiler works. */
  reading: Reading | undefined;
  showsDiff = false;
  /** One step is hard to find in a whole text, so steps have a switch of their own. */
  showsStepDiff = true;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private isListVisible = false;
  private isListStale = true;
  /** The last list that had no failure: it says where a stage stood that is now out of reach. */
  private complete: Stage[] = [];
  /** The ids up to the stage that the user chose. */
  private trail: string[] = [];
  /** The stages of this source that have been seen, for when they cannot be made. */
  private readonly seen = new Map<string, Reading>();
  /** Whose passes the catalogue has. */
  private catalogOwner = '';
  private catalogRequest: vscode.CancellationTokenSource | undefined;
  private cancellation: vscode.CancellationTokenSource | undefined;
  private loading = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly pipelines: Pipelines,
  ) {}

  /** The file or folder that the stages are of. */
  get uri(): vscode.Uri | undefined {
    return this.log ?? this.source?.uri;
  }

  get params(): PassesParams | undefined {
    const { uri, pipeline } = this;
    return uri && { textDocument: { uri: uri.toString() }, optimize: isOn('optimize'), pipeline };
  }

  /** Whether anyone looks at the list or a stage, so that edits are followed. */
  get isWatched(): boolean {
    return this.isListVisible || this.selected !== undefined;
  }

  get isListCurrent(): boolean {
    return this.isWatched && !this.isListStale;
  }

  get pipeline(): string | undefined {
    return this.source && this.pipelines.get(this.source.uri);
  }

  /** All the stages that one can step through, also those past a failure. */
  get route(): Stage[] {
    return routeOf(this.stages, this.complete);
  }

  get position(): number | undefined {
    return this.route.find((stage) => stage.id === this.selected)?.index;
  }

  get stage(): Stage | undefined {
    return this.stages.find((stage) => stage.id === this.selected);
  }

  get listed(): Stage[] {
    return this.withoutHidden(this.stages);
  }

  isSelected({ id, step }: Stop): boolean {
    return id === this.selected && step === this.step;
  }

  neighbor(direction: 1 | -1): Stop | undefined {
    const { route, selected: id = '', step, position = route.length } = this;
    const stage = neighbor(this.withoutHidden(route), position, direction);
    const stepsOnView = (of: string) =>
      (this.unfolded.has(of) && this.stages.find((each) => each.id === of)?.steps) || 0;
    return stopAfter({ id, step }, direction, stage?.id, stepsOnView);
  }

  /** Folding the stage of the open step goes back to that stage. */
  setUnfolded(id: string, isUnfolded: boolean): void {
    if (isUnfolded === this.unfolded.has(id)) return;
    if (isUnfolded) this.unfolded.add(id);
    else this.unfolded.delete(id);
    if (!isUnfolded && id === this.selected && this.step !== undefined) void this.select(id);
    else this.changed.fire();
  }

  /** Without a source the stage stays, faded: a file that is renamed is gone for a moment too. */
  setSource(source: vscode.TextDocument | undefined): void {
    if (source === this.source) return;
    const last = source ? undefined : this.reading;
    this.reading = last && { ...last, problem: `${last.page.file} is no longer open.` };
    this.turnTo(source, undefined);
  }

  /** It stays until its stage is closed, or a source is set. */
  setLog(log: vscode.Uri): void {
    this.reading = undefined;
    this.complete = [];
    this.turnTo(undefined, log);
  }

  /** The mark lasts as long as this list. */
  blame(stage: Stage): void {
    stage.isGuilty = true;
    this.changed.fire();
  }

  /** An empty pipeline stands for the standard one. */
  setPipeline(pipeline: string): void {
    if (!this.source) return;
    this.pipelines.set(this.source.uri, pipeline);
    this.invalidate();
  }

  setListVisible(isVisible: boolean): void {
    this.isListVisible = isVisible;
    if (isVisible && this.isListStale) this.reload();
    else this.changed.fire();
  }

  /** Resolves when it is loaded. */
  async select(id: string | undefined, step?: number): Promise<void> {
    this.selected = id;
    this.step = step;
    if (id !== undefined && step !== undefined) this.unfolded.add(id);
    const earlier = this.route.slice(0, this.position ?? 0).map((stage) => stage.id);
    this.trail = id === undefined ? [] : [...earlier, id];
    if (id === undefined) {
      this.reading = undefined;
      this.showsDiff = false;
      this.showsStepDiff = true;
      this.seen.clear();
      if (this.log) this.turnTo(undefined, undefined);
    }
    this.reload();
    await this.loaded();
  }

  async loaded(): Promise<void> {
    for (let awaited; awaited !== this.loading;) await (awaited = this.loading);
  }

  sourceWasEdited(): void {
    this.invalidate(TYPING_PAUSE_MS);
  }

  invalidate(delay = 0): void {
    this.isListStale = true;
    this.reload(delay);
  }

  dispose(): void {
    this.cancellation?.cancel();
    this.catalogRequest?.cancel();
  }

  private turnTo(source: vscode.TextDocument | undefined, log: vscode.Uri | undefined): void {
    this.source = source;
    this.log = log;
    this.stages = [];
    this.step = undefined;
    this.unfolded.clear();
    this.problem = undefined;
    this.seen.clear();
    this.invalidate();
    this.changed.fire();
  }

  private withoutHidden(stages: Stage[]): Stage[] {
    const hidesIdle = isOn('passes.hideUnchanged');
    const isHidden = (stage: Stage) => hidesIdle && isIdle(stage) && !stage.warnings?.length;
    return stages.filter((stage) => !isHidden(stage) || stage.id === this.selected);
  }

  /** Only the latest load may change the model. */
  private reload(delay = 0): void {
    this.cancellation?.cancel();
    const { token } = (this.cancellation = new vscode.CancellationTokenSource());
    this.loading = sleep(delay).then(() =>
      token.isCancellationRequested ? undefined : this.load(token),
    );
  }

  /** Nothing is compiled while nobody looks. */
  private async load(token: vscode.CancellationToken): Promise<void> {
    const { uri, params } = this;
    if (uri && params && this.isWatched) {
      const file = fileName(uri);
      if (this.isListStale) await this.loadList(params, token);
      if (!token.isCancellationRequested) await this.loadReading(file, params, token);
    }
    if (!token.isCancellationRequested) this.changed.fire();
  }

  private async loadList(params: PassesParams, token: vscode.CancellationToken): Promise<void> {
    const { stages, tool, problem } = await this.server
      .request<Passes>('toy/passes', params, token)
      .then(
        ({ stages, tool }) => ({ stages: identify(stages), tool, problem: stages.at(-1)?.error }),
        (error: unknown) => ({ stages: [], tool: undefined, problem: messageOf(error) }),
      );
    if (token.isCancellationRequested) return;
    const { selected } = this;
    this.selected &&= carryOver(this.trail, stages) ?? this.selected;
    this.stages = stages;
    this.steps = new Steps((index, from) =>
      this.server.request<StepPage>('toy/steps', { ...params, index, from }),
    );
    this.tool = tool;
    if (this.step !== undefined && this.stage && this.stage.error === undefined) {
      const last = this.selected === selected ? (this.stage.steps ?? 0) : 0;
      this.step = Math.min(this.step, last) || undefined;
    }
    this.problem = problem;
    this.isListStale = false;
    if (problem === undefined) this.complete = stages;
    void this.loadCatalog();
  }

  /** After the list, so that the user is asked about a tool once. Nothing waits for it. */
  private async loadCatalog(): Promise<void> {
    this.catalogRequest?.cancel();
    const { token } = (this.catalogRequest = new vscode.CancellationTokenSource());
    const { source, pipeline = '' } = this;
    const tool = toolOf(pipeline);
    const isKnown = source && this.stages[0]?.isFromLog === false;
    const owner = isKnown ? JSON.stringify(tool ? [source.uri, tool] : 'ours') : '';
    if (owner !== this.catalogOwner) this.catalog = EMPTY_CATALOG;
    this.catalogOwner = owner;
    if (!isKnown) return;
    const catalog = await fetchCatalog(this.server, source.uri, pipeline, token).catch(
      () => EMPTY_CATALOG,
    );
    if (token.isCancellationRequested) return;
    const isNew = JSON.stringify(catalog) !== JSON.stringify(this.catalog);
    this.catalog = catalog;
    if (isNew) this.changed.fire();
  }

  private async loadReading(
    file: string,
    params: PassesParams,
    token: vscode.CancellationToken,
  ): Promise<void> {
    const { selected: id, step } = this;
    if (id === undefined) return;
    const open = this.reading && this.isSelected(this.reading.page) ? this.reading : undefined;
    const last = step === undefined ? this.seen.get(id) : open?.step && open;
    const reading = await this.read(file, params, token).catch((error: unknown): Reading => ({
      ...(last ?? { page: placeholder({ id, step }, file, messageOf(error)) }),
      problem: messageOf(error),
    }));
    if (token.isCancellationRequested) return;
    this.reading = reading;
    if (reading.problem === undefined && step === undefined) this.seen.set(id, reading);
  }

  private async read(
    file: string,
    params: PassesParams,
    token: vscode.CancellationToken,
  ): Promise<Reading> {
    const { stage, step } = this;
    if (!stage || stage.error !== undefined) throw new Error(this.problem);
    const fetch = async ({ id, index }: Stage, choice: Partial<StageParams>): Promise<Page> => {
      const request: StageParams = { ...params, index, ...choice };
      const stage = await this.server.request<StageText>('toy/stage', request, token);
      return {
        ...stage,
        version: stage.version ?? 0,
        id,
        step: choice.step,
        file,
        subject: JSON.stringify(params),
        origins: withClosingBraces(stage.text, stage.origins),
      };
    };
    // Two languages have no line in common, and the editor would search for one for seconds.
    const isDiff =
      step === undefined ? this.showsDiff && !isTranslation(stage) : this.showsStepDiff;
    const previous = step === undefined ? this.stages[stage.index - 1] : stage;
    const names = isOn('passes.alignNames') && { alignedWith: stage.index, alignedWithStep: step };
    const [page, before, made] = await Promise.all([
      fetch(stage, { step }),
      isDiff && previous ? fetch(previous, { step: step && step - 1, ...names }) : undefined,
      step === undefined ? undefined : this.steps.get(stage, step),
    ]);
    return { page, before: before && { ...before, isBefore: true }, step: made };
  }
}
