// Hover for the keyboard. The client's own would drop its answer whenever hints or highlights are
// drawn first, since only a resting pointer makes it ask again.

import { LSPPlugin } from '@codemirror/lsp-client';
import { Prec } from '@codemirror/state';
import * as cm from '@codemirror/view';
import type { MarkupContent } from 'vscode-languageserver-protocol';
import { make } from '../dom';
import type { Source } from './source';

export function addHoverAtCursor(source: Source): void {
  const { view } = source;
  let ready: cm.Tooltip | null = null;
  const tooltip = cm.hoverTooltip(() => ready);

  async function describe(): Promise<void> {
    const { head, from } = view.state.selection.main;
    const position = source.selection.start;
    const found = await source.ask<{ contents: MarkupContent }>('hover', { position });
    if (!found || head !== view.state.selection.main.head) return;
    const innerHTML = LSPPlugin.get(view)?.docToHTML(found.contents); // sanitized by markdown.ts
    const className = 'cm-lsp-hover-tooltip cm-lsp-documentation';
    const dom = make('div', { className, innerHTML, role: 'status' });
    ready = { pos: from, above: true, create: () => ({ dom }) };
    cm.activateHover(view, from, 1, { tooltip, until: (it) => it.docChanged || !!it.selection });
    ready = null;
  }

  function open(): boolean {
    void describe();
    return true;
  }

  function close(): boolean {
    view.dispatch({ effects: cm.closeHoverTooltips });
    return false;
  }

  const keys = cm.keymap.of([
    { key: 'Mod-i', run: open },
    { key: 'Escape', run: close },
  ]);
  source.extensions.push(tooltip, Prec.high(keys));
}
