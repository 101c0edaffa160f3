// What the text in the pipeline box means, and how it may go on.

import type { CatalogEntry, PassCatalog, ToolChoice } from '../protocol';
import { findPass, namesOf } from './catalog';

export interface Choice {
  pipeline: string;
  /** The pass or option that it adds, after which the typing goes on. Without one, it is final. */
  completion?: CatalogEntry;
}

const TOOL = /(?:^|\s)--tool=((?:[^\s'"]|'[^']*'|"[^"]*")+)/;
const RUN_LINE = /(?:^|\s)--run-line=(\d+)/;
// The name of a pass, where one of its options is to follow: `a{b=1 `, `--a=` or `--a='b=1 `.
const IN_BRACES = /([\w-]+)\{(?:[^{}]*\s)?$/;
const IN_FLAG = /(?:^|\s)--?([\w-]+)=(?:['"](?:[^'"]*\s)?)?$/;

/** Whose passes these are, unless they are ours. */
export function toolOf(pipeline: string): ToolChoice | undefined {
  const tool = TOOL.exec(pipeline)?.[1]?.replace(/(['"])(.*?)\1/g, '$2');
  if (tool) return { tool: tool.replaceAll('%%', '%') };
  const runLine = RUN_LINE.exec(pipeline)?.[1];
  return runLine ? { runLine: Number(runLine) } : undefined;
}

/** The server reads flags as it does a RUN line. */
function quoted(word: string): string {
  if (/^[\w./+-]+$/.test(word)) return word;
  return `'${word.replaceAll("'", `'"'"'`).replaceAll('%', '%%')}'`;
}

export function toolFlag(tool: string): string {
  return `--tool=${quoted(tool)}`;
}

/** The pipeline of these passes. Beside flags, such as a tool's, they must be a flag too. */
export function pipelineOf(spellings: string[], flags: string[]): string {
  const passes = spellings.join(',');
  if (flags.length === 0) return passes;
  return [...flags, `--pass-pipeline=${quoted(`builtin.module(${passes})`)}`].join(' ');
}

/** Names and flags (`--a --b`) become `a,b`. Anything richer is for the server to judge. */
function tidy(typed: string): string {
  const words = typed.split(/[\s,]+/).filter((word) => word !== '');
  return words.every((word) => /^[\w-]+$/.test(word))
    ? words
        .map((word) => word.replace(/^-+/, ''))
        .filter((word) => word !== '')
        .join(',')
    : typed
        .trim()
        .replace(/,$|\s+-+$/, '')
        .replace(/\{[^{}]*$/, '$&}');
}

/** Whether a word after this text is a flag of its own, and not part of a list. */
function startsFlag(stem: string): boolean {
  const isQuoted = /['"]/.test(stem.replace(/'[^']*'|"[^"]*"/g, ''));
  return /^\s*-.*=.*\s-*$/.test(stem) && !isQuoted;
}

function withPass(stem: string, name: string): string {
  if (startsFlag(stem)) return `${stem.replace(/-*$/, '')}--${name} `;
  return `${tidy(stem + name)},`;
}

/** Those that begin with the word come first. */
function matching<Entry>(entries: Entry[], word: string, names: (of: Entry) => string[]): Entry[] {
  const begins = (entry: Entry) => Number(names(entry).some((name) => name.startsWith(word)));
  return entries
    .filter((entry) => names(entry).some((name) => name.includes(word)))
    .sort((a, b) => begins(b) - begins(a));
}

function optionChoices(stem: string, word: string, options: CatalogEntry[]): Choice[] {
  return matching(options, word, ({ name }) => [name]).map(({ name, summary }) => ({
    pipeline: `${stem}${name}=`,
    completion: { name: `${name}=`, summary },
  }));
}

/** The likeliest comes first. */
export function choicesFor(typed: string, catalog: PassCatalog): Choice[] {
  const word = /\w[\w-]*$/.exec(typed)?.[0] ?? '';
  const stem = typed.slice(0, typed.length - word.length);
  const final = { pipeline: tidy(typed) };
  const owner = findPass(catalog, (IN_BRACES.exec(stem) ?? IN_FLAG.exec(stem))?.[1] ?? '');
  if (owner) {
    const options = optionChoices(stem, word, owner.options);
    return word || /[{=]$/.test(stem) ? [...options, final] : [final, ...options];
  }
  const isValue = /\{[^{}]*$|[=/.}]$/.test(stem) && !/pipeline=$/.test(stem);
  if (isValue) return [final];

  const finished = findPass(catalog, word);
  const completions = matching(catalog.passes, word, namesOf)
    .filter((pass) => pass !== finished)
    .map((pass) => ({ pipeline: withPass(stem, pass.name), completion: pass }));
  if (word && !finished && completions.length > 0) return completions;
  const opened = startsFlag(stem) ? `${withPass(stem, word).trimEnd()}=` : `${tidy(typed)}{`;
  return [final, ...optionChoices(opened, '', finished?.options ?? []), ...completions];
}
