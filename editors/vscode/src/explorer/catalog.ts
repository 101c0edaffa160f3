// The passes that the compiler has, and what each one does.

import type { CatalogPass, PassCatalog } from '../protocol';

export const EMPTY_CATALOG: PassCatalog = { passes: [], stages: [] };

export function namesOf(pass: CatalogPass): string[] {
  return [pass.name, ...pass.aliases];
}

export function findPass(catalog: PassCatalog, name: string): CatalogPass | undefined {
  return catalog.passes.find((pass) => namesOf(pass).includes(name));
}

/** As plain text: the places that show it have no Markdown. */
export function summaryOf(catalog: PassCatalog, stage: string): string {
  const entry = findPass(catalog, stage) ?? catalog.stages.find(({ name }) => name === stage);
  return entry?.summary.replaceAll('`', '') ?? '';
}
