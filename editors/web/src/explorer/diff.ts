// A diff by lines. CodeMirror's is by characters, and finds likenesses in unrelated lines of IR.

import { Change, diff, presentableDiff, unifiedMergeView } from '@codemirror/merge';
import type { Extension } from '@codemirror/state';

const LIMITS = { scanLimit: 4000 };
// Lines are spelled as characters, and these must stay below the surrogates.
const MOST_DISTINCT_LINES = 0xd800;

function startsOf(lines: string[]): number[] {
  let offset = 0;
  return [0, ...lines.map((line) => (offset += line.length))];
}

function diffByLines(before: string, after: string): readonly Change[] {
  const [a, b] = [before.split(/^/m), after.split(/^/m)];
  const numbers = new Map([...new Set([...a, ...b])].map((line, at) => [line, at]));
  if (numbers.size > MOST_DISTINCT_LINES) return diff(before, after, LIMITS);
  const spell = (lines: string[]) =>
    lines.map((line) => String.fromCharCode(numbers.get(line) ?? 0)).join('');
  const [startsA, startsB] = [startsOf(a), startsOf(b)];
  return diff(spell(a), spell(b), LIMITS).flatMap(({ fromA, toA, fromB, toB }) => {
    const [left = 0, right = 0] = [startsA[fromA], startsB[fromB]];
    if (toA - fromA !== toB - fromB) {
      return new Change(left, startsA[toA] ?? left, right, startsB[toB] ?? right);
    }
    // As many lines as before: each was probably edited, so its words are compared.
    return a.slice(fromA, toA).flatMap((line, at) => {
      const [x = 0, y = 0] = [startsA[fromA + at], startsB[fromB + at]];
      return presentableDiff(line, b[fromB + at] ?? '').map(
        (each) => new Change(x + each.fromA, x + each.toA, y + each.fromB, y + each.toB),
      );
    });
  });
}

export function diffAgainst(original: string): Extension {
  return unifiedMergeView({
    original,
    mergeControls: false,
    diffConfig: { override: diffByLines },
  });
}
