// The passes that the compiler has, and what each one does.

import type { CatalogEntry, CatalogPass, PassCatalog } from '../protocol';

export const EMPTY_CATALOG: PassCatalog = { passes: [], stages: [] };

export function namesOf(pass: CatalogPass): string[] {
  return [pass.name, ...pass.aliases];
}

export function findPass(catalog: PassCatalog, name: string): CatalogPass | undefined {
  return catalog.passes.find((pass) => namesOf(pass).includes(name));
}

/** The places that show a summary have no Markdown, and one line. */
export function plainSummary({ summary }: CatalogEntry): string {
  return summary.replaceAll('`', '').replace(/\s*\n\s*/g, ' · ');
}

export function summaryOf(catalog: PassCatalog, stage: string): string {
  const entry = findPass(catalog, stage) ?? catalog.stages.find(({ name }) => name === stage);
  return entry ? plainSummary(entry) : '';
}
