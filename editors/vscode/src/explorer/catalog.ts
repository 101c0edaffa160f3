// The passes that the compiler has, and what each one does.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Summaries by name. */
export type Catalog = ReadonlyMap<string, string>;

const OTHER_STAGES: Catalog = new Map([
  ['input', 'The program as MLIR, before any pass'],
  ['llvm-ir', "The llvm dialect, translated to LLVM's own IR"],
  ['assembly', 'The machine code that LLVM generates for this processor'],
]);

export async function readCatalog(compiler: string | undefined): Promise<Catalog> {
  if (compiler === undefined) return new Map();
  const { stdout } = await promisify(execFile)(compiler, ['--list-passes'], { timeout: 10_000 });
  const rows = stdout.matchAll(/^ +(?:--)?([\w-]+) +(\S.*)$/gm);
  return new Map(
    [...rows].map(([, name = '', summary = '']) => [name, summary.replaceAll('`', '')]),
  );
}

export function summaryOf(catalog: Catalog, stage: string): string {
  return catalog.get(stage) ?? OTHER_STAGES.get(stage) ?? '';
}
