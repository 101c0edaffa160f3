// What the pass explorer shows, kept up to date with the source. The views only draw it.

import { EMPTY_CATALOG } from '../../../vscode/src/explorer/catalog';
import { withClosingBraces } from '../../../vscode/src/explorer/origins';
import * as list from '../../../vscode/src/explorer/stages';
import { canUnfold, pageOf, stopAfter, type Stop } from '../../../vscode/src/explorer/steps';
import type * as toy from '../../../vscode/src/protocol';
import type { Source } from '../editor/source';
import { reasonOf, type Server } from '../server';
import { Signal } from '../signal';
import { workFrom, type Outlook, type View } from '../work';

const TYPING_PAUSE_MS = 120;
const LOG_PATH = '/logs/passes.log';

export interface Reading {
  stage: list.Stage;
  page: toy.StageText;
  /** The text of the stage or step before, with this one's names. */
  before: string | undefined;
  step: toy.Step | undefined;
}

export class Model {
  readonly changed = new Signal();
  outlook: Outlook = workFrom({});
  /** The name of the log that is shown instead of the source's stages. */
  log: string | undefined;
  stages: list.Stage[] = [];
  catalog = EMPTY_CATALOG;
  /** The id of the stage whose steps are listed, and those of them that are. */
  unfolded: string | undefined;
  steps: toy.StepPage | undefined;
  /** While there is a `problem`, the last one that could be made. */
  reading: Reading | undefined;
  problem: string | undefined;
  isBusy = true;

  private isListStale = true;
  private listProblem: string | undefined;
  /** The last list that had no failure. */
  private complete: list.Stage[] = [];
  /** The ids up to the stage that the user chose. */
  private trail: string[] = [];
  private abort = new AbortController();

  constructor(
    private readonly server: Server,
    private readonly source: Source,
  ) {
    source.edited.on(() => this.invalidate(TYPING_PAUSE_MS));
    server.restarted.on(() => this.invalidate());
  }

  get params(): toy.PassesParams {
    const { optimize, pipeline } = this.outlook;
    const uri = this.log === undefined ? this.source.uri : `file://${LOG_PATH}`;
    return { textDocument: { uri }, optimize, pipeline: pipeline || undefined };
  }

  /** All the stages, also those past a failure. */
  get route(): list.Stage[] {
    return list.routeOf(this.stages, this.complete);
  }

  get stage(): list.Stage | undefined {
    return this.stages.find(({ id }) => id === this.outlook.stage);
  }

  /** Whether the reading's ranges are those of the text in the editor. */
  get isCurrent(): boolean {
    return this.problem === undefined && this.reading?.page.version === this.source.version;
  }

  open({ pipeline, optimize, stage, step, view }: Outlook, log?: string): void {
    this.outlook = { pipeline, optimize, stage, step, view };
    this.log = log;
    this.stages = this.complete = [];
    this.trail = [stage];
    this.unfolded = step === undefined ? undefined : stage;
    this.steps = this.reading = this.problem = undefined;
    this.invalidate();
  }

  openLog(name: string, bytes: Uint8Array): void {
    this.server.writeFile(LOG_PATH, bytes);
    this.open(workFrom({}), name);
  }

  setPasses(passes: Partial<Pick<Outlook, 'pipeline' | 'optimize'>>): void {
    Object.assign(this.outlook, passes);
    this.complete = [];
    this.invalidate();
  }

  setView(view: View): void {
    this.outlook.view = view;
    this.reload();
  }

  select({ id, step }: Stop): void {
    const { outlook, route } = this;
    // One step is hard to find in a whole text.
    if (step && !outlook.step && outlook.view === 'ir') outlook.view = 'diff';
    Object.assign(outlook, { stage: id, step });
    this.trail = route.slice(0, route.findIndex((each) => each.id === id) + 1).map(({ id }) => id);
    this.reload();
  }

  neighbor(direction: 1 | -1): Stop | undefined {
    const { stage: id, step } = this.outlook;
    const next = list.neighbor(this.stages, this.stage?.index ?? this.stages.length, direction);
    const stepsOnView = (of: string) =>
      (of === this.unfolded && this.stages.find((each) => each.id === of)?.steps) || 0;
    return stopAfter({ id, step }, direction, next?.id, stepsOnView);
  }

  move(direction: 1 | -1): void {
    const stop = this.neighbor(direction);
    if (stop) this.select(stop);
  }

  toggleSteps(stage = this.stage): void {
    if (!stage || !canUnfold(stage)) return;
    this.unfolded = this.unfolded === stage.id ? undefined : stage.id;
    this.steps = undefined;
    this.select({ id: stage.id });
  }

  private invalidate(delay = 0): void {
    this.isListStale = true;
    this.reload(delay);
  }

  /** Only the latest load may change the model. */
  private reload(delay = 0): void {
    this.abort.abort();
    const { signal } = (this.abort = new AbortController());
    const isNews = !this.isBusy || delay === 0;
    this.isBusy = true;
    if (isNews) this.changed.fire();
    const finish = (problem?: string) => {
      if (signal.aborted) return;
      this.problem = problem;
      this.isBusy = false;
      this.changed.fire();
    };
    const fail = (error: unknown) => finish(reasonOf(error));
    setTimeout(() => void this.load(signal).then(() => finish(), fail), delay);
  }

  private async ask<Result>(method: string, more: object, signal: AbortSignal): Promise<Result> {
    const result = await this.server.request<Result>(method, { ...this.params, ...more }, signal);
    signal.throwIfAborted();
    return result;
  }

  private async load(signal: AbortSignal): Promise<void> {
    await this.server.hasAnswered;
    if (this.catalog === EMPTY_CATALOG) {
      this.catalog = await this.server.request('toy/passCatalog', {}, signal);
    }
    if (this.isListStale) await this.loadList(signal);
    await this.loadSteps(signal);
    await this.loadReading(signal);
  }

  private async loadList(signal: AbortSignal): Promise<void> {
    const [stages, problem] = await this.ask<toy.Passes>('toy/passes', {}, signal).then(
      ({ stages }) => [list.identify(stages), stages.at(-1)?.error] as const,
      (error: unknown) => [[] as list.Stage[], reasonOf(error)] as const,
    );
    signal.throwIfAborted();
    const { outlook } = this;
    const chosen = outlook.stage;
    this.stages = stages;
    this.listProblem = problem;
    this.isListStale = false;
    outlook.stage = list.carryOver(this.trail, stages) ?? chosen;
    if (problem !== undefined) return;
    this.complete = stages;
    const last = outlook.stage === chosen ? (this.stage?.steps ?? 0) : 0;
    outlook.step = Math.min(outlook.step ?? 0, last) || undefined;
    if (outlook.step) this.unfolded = outlook.stage;
  }

  private async loadSteps(signal: AbortSignal): Promise<void> {
    const stage = this.stages.find((each) => each.id === this.unfolded && canUnfold(each));
    const params = { index: stage?.index, from: pageOf(this.outlook.step ?? 1) };
    this.steps = stage && (await this.ask<toy.StepPage>('toy/steps', params, signal));
  }

  private async loadReading(signal: AbortSignal): Promise<void> {
    const { stage } = this;
    const { step, view } = this.outlook;
    if (!stage || stage.error !== undefined) {
      throw new Error(this.listProblem ?? 'There are no stages.');
    }
    const { index } = stage;
    const earlier = step ? { index, step: step - 1 } : { index: index - 1 };
    const names = { alignedWith: index, alignedWithStep: step };
    const fetch = (more: object) => this.ask<toy.StageText>('toy/stage', more, signal);
    const page = await fetch({ index, step });
    const isCompared = view !== 'ir' && earlier.index >= 0;
    const before = isCompared ? await fetch({ ...earlier, ...names }) : undefined;
    this.reading = {
      stage,
      page: { ...page, origins: withClosingBraces(page.text, page.origins) },
      before: before?.text,
      step: this.steps?.steps.find((each) => each.step === step),
    };
  }
}
