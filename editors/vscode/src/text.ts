// Numbers and errors as people read them.

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function firstLine(text: string): string {
  return text.trim().split('\n', 1)[0] ?? '';
}

export function duration(microseconds: number): string {
  if (microseconds < 999.5) return `${Math.round(microseconds)} µs`;
  if (microseconds < 999_500) return `${(microseconds / 1e3).toPrecision(3)} ms`;
  return `${(microseconds / 1e6).toFixed(2)} s`;
}

/** Which part of a split MLIR file a line is in, from 1. Undefined if the file is not split. */
export function partAt(text: string, line: number): number | undefined {
  const splits = text.split(/\r\n?|\n/).map((each) => each.trim() === '// -----');
  return splits.includes(true) ? splits.slice(0, line + 1).filter(Boolean).length + 1 : undefined;
}
