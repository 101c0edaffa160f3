// MLIR numbers its values afresh in each stage, so one erased op would make a diff mark every line
// after it. This renames the earlier stage's values to the names that they have in the later one.
// No two get the same name, so a poor guess costs only a longer diff, never a wrong one.

import type { StageText } from '../protocol';

type Listing = Pick<StageText, 'text' | 'origins'>;

interface Line {
  text: string;
  /** The symbol of the last function that began: each has names of its own. */
  scope: string;
  names: string[];
  /** Equal for lines that differ only in names and indentation, and have the same source. */
  likeness: string;
}

// Strings are matched only so that a `%f` inside one is left alone.
const STRING_OR_NAME = /"(?:[^"\\]|\\.)*"|%[\w$.]+/g;
const FUNCTION_START = /^\s*\w+\.func [^@]*(@[^(]+)/;

function rename(text: string, nameFor: (name: string) => string): string {
  return text.replace(STRING_OR_NAME, (found) => (found.startsWith('%') ? nameFor(found) : found));
}

function linesOf({ text, origins }: Listing): Line[] {
  const sources = new Map(origins.map(({ line, range }) => [line, range]));
  let scope = '';
  return text.split('\n').map((line, index) => {
    scope = FUNCTION_START.exec(line)?.[1] ?? scope;
    const names: string[] = [];
    const shape = rename(line.trim(), (name) => {
      names.push(name);
      return '%';
    });
    return {
      text: line,
      scope,
      names,
      likeness: JSON.stringify([scope, shape, sources.get(index)]),
    };
  });
}

/** Pairs the first of each kind of line with the first, the second with the second, and so on. */
function pairNames(before: Line[], after: Line[]): Map<string, string> {
  const waiting = new Map<string, Line[]>();
  for (const line of after.toReversed()) {
    const alike = waiting.get(line.likeness) ?? [];
    alike.push(line);
    waiting.set(line.likeness, alike);
  }
  const renamed = new Map<string, string>();
  const taken = new Set<string>();
  for (const { scope, names, likeness } of before) {
    const partner = waiting.get(likeness)?.pop();
    names.forEach((name, position) => {
      const other = partner?.names[position];
      if (other === undefined || renamed.has(scope + name) || taken.has(scope + other)) return;
      renamed.set(scope + name, other);
      taken.add(scope + other);
    });
  }
  return renamed;
}

/** The text of `before`, with the names of `after`. A value that is gone may become `%old_3`. */
export function alignNames(before: Listing, after: Listing): string {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const renamed = pairNames(oldLines, newLines);
  const used = new Set(newLines.flatMap(({ scope, names }) => names.map((name) => scope + name)));
  const nameFor = (scope: string, name: string): string => {
    let result = renamed.get(scope + name);
    if (result !== undefined) return result;
    result = name;
    while (used.has(scope + result)) result = `%old_${result.slice(1)}`;
    used.add(scope + result);
    renamed.set(scope + name, result);
    return result;
  };
  return oldLines.map(({ text, scope }) => rename(text, (name) => nameFor(scope, name))).join('\n');
}
