// What the LSP client does not draw: hints, the choice of an instance, semantic colours, and the
// uses of the name at the cursor.

import type { Text } from '@codemirror/state';
import { Decoration, keymap, WidgetType } from '@codemirror/view';
import type * as lsp from 'vscode-languageserver-protocol';
import { button, make } from '../dom';
import type { Server } from '../server';
import { Layer, mark } from './layer';
import type { Source } from './source';
import { offsetOf, rangeOf, spanOf } from './view';

const PAUSE_MS = 60;
// The other lenses are the page's own buttons, or need programs that a browser does not have.
const CHOOSE_INSTANCE = 'toy.chooseInstance';

class Label extends WidgetType {
  constructor(
    private readonly text: string,
    private readonly act?: () => void,
  ) {
    super();
  }

  override eq(other: Label): boolean {
    return other.text === this.text && !this.act;
  }

  toDOM(): HTMLElement {
    if (!this.act) return make('span', { className: 'hint' }, this.text);
    const control = Object.assign(button(this.text, this.act), { tabIndex: -1 });
    return make('div', { className: 'lens' }, control);
  }
}

function hintOf(doc: Text, { label, position }: lsp.InlayHint) {
  const text = typeof label === 'string' ? label : label.map(({ value }) => value).join('');
  return Decoration.widget({ widget: new Label(text), side: 1 }).range(offsetOf(doc, position));
}

/** Each token has five numbers, and its place is relative to the one before. */
function colorsOf(doc: Text, data: number[], types: string[]) {
  const start = { line: 0, character: 0 };
  return Array.from({ length: data.length / 5 }, (_, at) => {
    const [down = 0, right = 0, length = 0, type = 0] = data.slice(at * 5, at * 5 + 4);
    start.line += down;
    start.character = (down ? 0 : start.character) + right;
    const from = offsetOf(doc, start);
    return mark(`semantic-${types[type] ?? ''}`, { from, to: from + length });
  }).flat();
}

function afterPause(act: () => Promise<void>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => void act(), PAUSE_MS);
  };
}

export function addAnnotations(source: Source, server: Server): void {
  const { view } = source;
  const [labels, uses] = [new Layer(), new Layer()];
  let choices: lsp.CodeLens[] = [];

  function choose({ command }: lsp.CodeLens): void {
    server.request('workspace/executeCommand', { ...command }).then(refresh, refresh);
  }

  function chooseAboveCursor(): boolean {
    const { line } = source.selection.start;
    const lens = choices.findLast(({ range }) => range.start.line <= line);
    if (lens) choose(lens);
    return true;
  }

  function lensOf(doc: Text, lens: lsp.CodeLens) {
    const widget = new Label(lens.command?.title ?? '', () => choose(lens));
    const { from } = doc.lineAt(offsetOf(doc, lens.range.start));
    return Decoration.widget({ widget, block: true, side: -1 }).range(from);
  }

  const refresh = afterPause(async () => {
    const { doc } = view.state;
    const range = rangeOf(doc, view.viewport);
    const [hints, tokens, lenses] = await Promise.all([
      source.ask<lsp.InlayHint[]>('inlayHint', { range }),
      source.ask<lsp.SemanticTokens>('semanticTokens/range', { range }),
      source.ask<lsp.CodeLens[]>('codeLens'),
    ]);
    if (doc !== view.state.doc) return;
    const types = server.client.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes;
    choices = (lenses ?? []).filter(({ command }) => command?.command === CHOOSE_INSTANCE);
    labels.set(view, [
      ...(hints ?? []).map((hint) => hintOf(doc, hint)),
      ...colorsOf(doc, tokens?.data ?? [], types ?? []),
      ...choices.map((lens) => lensOf(doc, lens)),
    ]);
  });

  const markUses = afterPause(async () => {
    const position = source.selection.start;
    const found = await source.ask<lsp.DocumentHighlight[]>('documentHighlight', { position });
    const marks = (found ?? []).flatMap(({ range }) => mark('use', spanOf(view.state.doc, range)));
    uses.set(view, marks);
  });

  const keys = keymap.of([{ key: 'Mod-;', run: chooseAboveCursor }]);
  source.extensions.push(labels.extension, uses.extension, keys);
  for (const signal of [source.opened, source.edited, source.scrolled, server.restarted]) {
    signal.on(refresh);
  }
  source.moved.on(markUses);
  source.edited.on(markUses);
}
