// IR has long lines, and panes are narrow. A wrapped line goes on further in than it began, so
// that nesting stays visible.

import type { Extension } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';

const DEEPEST = 20;
const INDENTS = Array.from({ length: DEEPEST + 1 }, (_, width) =>
  Decoration.line({ attributes: { style: `--indent: ${width}ch` } }),
);

function indentsOf({ state, viewport }: EditorView) {
  const found = [];
  for (let at = viewport.from; at <= viewport.to;) {
    const { from, to, text } = state.doc.lineAt(at);
    found.push(INDENTS[text.slice(0, DEEPEST).search(/[^ ]|$/)]?.range(from) ?? []);
    at = to + 1;
  }
  return Decoration.set(found.flat());
}

export const wrapping: Extension = [EditorView.lineWrapping, EditorView.decorations.of(indentsOf)];
