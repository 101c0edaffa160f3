// The steps of a pass: how they are paged, and how the keys go through them.

import type { Step, StepPage } from '../protocol';
import type { Stage } from './stages';

/** As many as the server gives at a time. */
export const PAGE_LENGTH = 500;

/** A stage, or one of its steps. */
export interface Stop {
  id: string;
  step?: number | undefined;
}

/** The first step of the page that has this one. */
export function pageOf(step: number): number {
  return step - ((step - 1) % PAGE_LENGTH);
}

export function pagesIn(steps: number): number[] {
  return Array.from({ length: Math.ceil(steps / PAGE_LENGTH) }, (_, at) => at * PAGE_LENGTH + 1);
}

export function canUnfold(stage: Stage): boolean {
  return (stage.steps ?? 0) + (stage.refusals ?? 0) > 0;
}

/** In the order of the list, where a stage stands above its steps. `neighbor` is a stage's id. */
export function stopAfter(
  { id, step = 0 }: Stop,
  direction: 1 | -1,
  neighbor: string | undefined,
  stepsOnView: (id: string) => number,
): Stop | undefined {
  const next = step + direction;
  if (next >= 0 && next <= stepsOnView(id)) return { id, step: next || undefined };
  if (neighbor === undefined) return undefined;
  return { id: neighbor, step: (direction < 0 && stepsOnView(neighbor)) || undefined };
}

/** The first line in which two texts differ, from 0. */
export function firstDifference(before: string, after: string): number {
  const old = before.split('\n');
  const line = after.split('\n').findIndex((text, at) => text !== old[at]);
  return Math.max(line, 0);
}

/** The steps of one list of stages. A page is fetched when it is first wanted. */
export class Steps {
  private readonly pages = new Map<string, Promise<StepPage>>();

  constructor(private readonly fetch: (index: number, from: number) => Promise<StepPage>) {}

  page({ index }: Stage, from: number): Promise<StepPage> {
    const key = `${index} ${from}`;
    let page = this.pages.get(key);
    if (!page) {
      this.pages.set(key, (page = this.fetch(index, from)));
      page.catch(() => this.pages.delete(key));
    }
    return page;
  }

  async get(stage: Stage, step: number): Promise<Step> {
    const from = pageOf(step);
    const found = (await this.page(stage, from)).steps[step - from];
    if (!found) throw new Error(`${stage.id} has no step ${step}.`);
    return found;
  }
}
