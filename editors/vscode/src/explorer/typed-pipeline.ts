// What the text in the pipeline box means, and how it may go on.

import type { PassCatalog } from '../protocol';
import { findPass, namesOf } from './catalog';

export interface Choice {
  pipeline: string;
  /** The pass that it adds, after which the typing goes on. Without one, the choice is final. */
  completion?: string;
}

/** Names and flags (`--a --b`) become `a,b`. Anything richer is for the server to judge. */
function tidy(typed: string): string {
  const words = typed.split(/[\s,]+/).filter((word) => word !== '');
  return words.every((word) => /^[\w-]+$/.test(word))
    ? words
        .map((word) => word.replace(/^-+/, ''))
        .filter((word) => word !== '')
        .join(',')
    : typed.trim().replace(/,$/, '');
}

/** The likeliest comes first. */
export function choicesFor(typed: string, catalog: PassCatalog): Choice[] {
  const word = /\w[\w-]*$/.exec(typed)?.[0] ?? '';
  const stem = typed.slice(0, typed.length - word.length);
  const finished = findPass(catalog, word);
  const completions = catalog.passes
    .filter((pass) => pass !== finished && namesOf(pass).some((name) => name.includes(word)))
    .map(({ name }) => ({ pipeline: `${tidy(stem + name)},`, completion: name }));
  if (word && !finished && completions.length > 0) return completions;
  return [{ pipeline: tidy(typed) }, ...completions];
}
