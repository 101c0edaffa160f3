// Which lines of a stage belong to a place in the source.

import type { Position, Range } from 'vscode-languageclient';
import type { Origin } from '../protocol';

function compare(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

function contains(outer: Range, inner: Range): boolean {
  return compare(outer.start, inner.start) <= 0 && compare(inner.end, outer.end) <= 0;
}

/** Of the origins around `place`, those with the smallest range. */
function innermost(origins: Origin[], place: Range): Origin[] {
  const around = origins.filter(({ range }) => contains(range, place));
  let smallest = around[0]?.range;
  for (const { range } of around) {
    if (smallest && contains(smallest, range)) smallest = range;
  }
  return around.filter(({ range }) => smallest && contains(smallest, range));
}

/**
 * A selection picks all that it covers. A cursor picks the innermost expression around it; between
 * expressions, such as on `var`, it picks its whole line rather than the enclosing function.
 */
export function originsAt(origins: Origin[], place: Range): Origin[] {
  const covered = origins.filter(({ range }) => contains(place, range));
  if (covered.length > 0) return covered;
  const onLine = origins.filter(({ range }) => range.start.line === place.start.line);
  const nearest = innermost(onLine, place);
  if (nearest.length > 0) return nearest;
  return onLine.length > 0 ? onLine : innermost(origins, place);
}

/** The lines that came from one expression; if a pass folded it away, the nearest that did not. */
export function originsOf(origins: Origin[], expression: Range): Origin[] {
  const same = origins.filter(
    ({ range }) => contains(range, expression) && contains(expression, range),
  );
  return same.length > 0 ? same : originsAt(origins, expression);
}

/** Gives the line that closes a region the origin of the line that opened it. */
export function withClosingBraces(text: string, origins: Origin[]): Origin[] {
  const sources = new Map(origins.map(({ line, range }) => [line, range]));
  const open: (Range | undefined)[] = [];
  text.split('\n').forEach((content, line) => {
    const opener = content.trimStart().startsWith('}') ? open.pop() : undefined;
    if (opener && !sources.has(line)) sources.set(line, opener);
    if (content.endsWith('{')) open.push(sources.get(line));
  });
  return [...sources].map(([line, range]) => ({ line, range }));
}

/** Joins line numbers into runs of `[first, last]`: the editor draws a few runs much faster. */
export function runsOf(lines: number[]): [number, number][] {
  const runs: [number, number][] = [];
  for (const line of lines.toSorted((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last && line <= last[1] + 1) last[1] = line;
    else runs.push([line, line]);
  }
  return runs;
}
