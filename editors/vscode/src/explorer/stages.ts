// A pipeline's list of stages: how they are named, described and stepped through.

import type { StageSummary } from '../protocol';
import { duration } from '../text';

export interface Stage extends StageSummary {
  /** Its name, numbered from the second use on. Unlike the index, it outlives added passes. */
  id: string;
  /** Operations gained since the stage before, where the two counts can be compared. */
  growth: number;
}

const NATIVE_STAGES = new Set(['llvm-ir', 'assembly']);

export function identify(summaries: StageSummary[]): Stage[] {
  const uses = new Map<string, number>();
  return summaries.map((stage, index) => {
    const use = (uses.get(stage.name) ?? 0) + 1;
    uses.set(stage.name, use);
    const before = NATIVE_STAGES.has(stage.name) ? undefined : summaries[index - 1];
    return {
      ...stage,
      id: use === 1 ? stage.name : `${stage.name} (${use})`,
      growth: before ? stage.operations - before.operations : 0,
    };
  });
}

export function isIdle(stage: Stage): boolean {
  return stage.index > 0 && !stage.changed && stage.error === undefined;
}

export function describe(stage: Stage): string {
  if (stage.error !== undefined) return 'failed';
  if (isIdle(stage)) return `no change · ${duration(stage.microseconds)}`;
  const growth = stage.growth ? ` (${stage.growth > 0 ? '+' : '−'}${Math.abs(stage.growth)})` : '';
  const unit = stage.operations === 1 ? 'op' : 'ops';
  return `${stage.operations} ${unit}${growth} · ${duration(stage.microseconds)}`;
}

/** The nearest of the `listed` stages after or before an index. */
export function neighbor(listed: Stage[], index: number, direction: 1 | -1): Stage | undefined {
  return direction > 0
    ? listed.find((stage) => stage.index > index)
    : listed.findLast((stage) => stage.index < index);
}

/**
 * Where a view of `wanted` belongs once the list has changed: at the same pass, or else at the last
 * one before it that is still there. A pipeline that fails early may yet reach it, so it stays.
 */
export function carryOver(wanted: string, old: Stage[], fresh: Stage[]): string {
  const ids = new Set(fresh.map((stage) => stage.id));
  if (ids.has(wanted) || fresh.length === 0 || fresh.at(-1)?.error !== undefined) return wanted;
  const earlier = old.slice(0, old.findIndex((stage) => stage.id === wanted) + 1);
  return earlier.findLast((stage) => ids.has(stage.id))?.id ?? 'input';
}
