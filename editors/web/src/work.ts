// All that a link or a draft holds.

export const VIEWS = ['ir', 'diff', 'graph'] as const;
export type View = (typeof VIEWS)[number];

/** How a text is being explored. */
export interface Outlook {
  /** Empty for the standard one. */
  pipeline: string;
  optimize: boolean;
  /** A stage's id. */
  stage: string;
  step: number | undefined;
  view: View;
}

export interface Work extends Outlook {
  name: string;
  text: string;
  /** The id of the example that it began as. */
  example: string;
}

export function languageOf(name: string): 'toy' | 'mlir' {
  return /\.mlir$/i.test(name) ? 'mlir' : 'toy';
}

/** It goes into a URI and names a download, so it has no folder and no other kind's ending. */
function fileName(wanted: string): string {
  const stem = wanted.replace(/\.(toy|mlir)$/i, '').replace(/[^\p{L}\p{N}_ .-]+/gu, '-');
  const short = Array.from(stem.replace(/^[ .-]+/, '')).slice(0, 60);
  return `${short.join('') || 'main'}.${languageOf(wanted)}`;
}

/** Whatever is missing or of a wrong type gets its default. */
export function workFrom(fields: Partial<Record<keyof Work, unknown>>): Work {
  const string = (value: unknown) => (typeof value === 'string' ? value : '');
  const step = Number(fields.step);
  return {
    name: fileName(string(fields.name)),
    text: string(fields.text).replace(/\r\n?/g, '\n'),
    example: string(fields.example),
    pipeline: string(fields.pipeline).replace(/[\r\n]+/g, ' '),
    optimize: fields.optimize !== false,
    stage: string(fields.stage) || 'input',
    step: Number.isSafeInteger(step) && step > 0 ? step : undefined,
    view: VIEWS.find((view) => view === fields.view) ?? 'ir',
  };
}
