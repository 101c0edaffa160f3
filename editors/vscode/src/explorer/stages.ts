// A pipeline's list of stages: how they are named, described and stepped through.

import type { StageSummary } from '../protocol';
import { duration } from '../text';

export interface Stage extends StageSummary {
  /** Its name, numbered from the second use on. Unlike the index, it outlives added passes. */
  id: string;
  /** Operations gained since the stage before, where the two counts can be compared. */
  growth: number;
  /** A log has no `input` and no times, and does not say whose passes it has. */
  isFromLog: boolean;
  /** Bisecting has found that the program's output first differs here. */
  isGuilty?: boolean;
}

const NATIVE_STAGES = new Set(['llvm-ir', 'assembly']);

/** Whether it is in another language than the stage before. */
export function isTranslation(stage: StageSummary): boolean {
  return NATIVE_STAGES.has(stage.name);
}

export function identify(summaries: StageSummary[]): Stage[] {
  const uses = new Map<string, number>();
  return summaries.map((stage, index) => {
    const use = (uses.get(stage.name) ?? 0) + 1;
    uses.set(stage.name, use);
    const before = isTranslation(stage) ? undefined : summaries[index - 1];
    return {
      ...stage,
      id: use === 1 ? stage.name : `${stage.name} (${use})`,
      growth: before ? stage.operations - before.operations : 0,
      isFromLog: summaries[0]?.name !== 'input',
    };
  });
}

export function isIdle(stage: Stage): boolean {
  return stage.index > 0 && !stage.changed && stage.error === undefined;
}

/** Nothing for none. */
function counted(count: number | undefined, noun: string): string {
  return count ? `${count} ${noun}${count === 1 ? '' : 's'}` : '';
}

/** With the pass's options, since its bare name in a pipeline would do something else. */
export function describe(stage: Stage): string {
  const options = stage.spelling?.slice(stage.name.length);
  const warnings = counted(stage.warnings?.length, 'warning');
  return [stage.isGuilty && 'output differs', warnings, options, describeResult(stage)]
    .filter(Boolean)
    .join(' · ');
}

/** Where in the source a failed stage's message belongs. Lines and characters count from 0. */
export function placeOf(error = ''): { line: number; column: number; message: string } | undefined {
  const [head, line, column] = /^([1-9]\d*):(\d+): /.exec(error) ?? [];
  if (head === undefined) return undefined;
  return {
    line: Number(line) - 1,
    column: Math.max(Number(column) - 1, 0),
    message: error.slice(head.length),
  };
}

function describeResult(stage: Stage): string {
  if (stage.error !== undefined) return 'failed';
  const growth = stage.growth ? ` (${stage.growth > 0 ? '+' : '−'}${Math.abs(stage.growth)})` : '';
  const unit = stage.operations === 1 ? 'op' : 'ops';
  return [
    isIdle(stage) ? 'no change' : `${stage.operations} ${unit}${growth}`,
    !stage.isFromLog && duration(stage.microseconds),
    counted(stage.steps, 'step'),
    counted(stage.refusals, 'refusal'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The nearest of the `listed` stages after or before an index. */
export function neighbor(listed: Stage[], index: number, direction: 1 | -1): Stage | undefined {
  return direction > 0
    ? listed.find((stage) => stage.index > index)
    : listed.findLast((stage) => stage.index < index);
}

function hasFailed(stages: Stage[]): boolean {
  return stages.length === 0 || stages.at(-1)?.error !== undefined;
}

/** A list that ends early, continued as it went when it was last `complete`. */
export function routeOf(stages: Stage[], complete: Stage[]): Stage[] {
  const isCutShort =
    hasFailed(stages) && stages.every(({ id, index }) => id === complete[index]?.id);
  return isCutShort ? [...stages, ...complete.slice(stages.length)] : stages;
}

/**
 * Where the view belongs in a fresh list. The `trail` holds the ids up to the chosen stage, and the
 * last of them that is still there wins. A list that ends early decides nothing.
 */
export function carryOver(trail: string[], fresh: Stage[]): string | undefined {
  if (hasFailed(fresh)) return undefined;
  return trail.findLast((id) => fresh.some((stage) => stage.id === id)) ?? fresh[0]?.id;
}
