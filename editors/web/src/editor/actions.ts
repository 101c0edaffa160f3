// The server's fixes and rewrites.

import { keymap, showDialog } from '@codemirror/view';
import type { CodeAction, Range } from 'vscode-languageserver-protocol';
import { make } from '../dom';
import type { Source } from './source';
import { spanOf } from './view';

export interface Action {
  title: string;
  apply: () => void;
}

export async function actionsAt(source: Source, range: Range, only: string[]): Promise<Action[]> {
  const { view } = source;
  const { doc } = view.state;
  const context = { diagnostics: [], only };
  const found = await source.ask<CodeAction[]>('codeAction', { range, context });
  return (found ?? []).map(({ title, edit }) => ({
    title,
    apply() {
      if (doc !== view.state.doc) return;
      const edits = Object.values(edit?.changes ?? {}).flat();
      const changes = edits.map((each) => ({ ...spanOf(doc, each.range), insert: each.newText }));
      view.dispatch({ changes, userEvent: 'fix' });
      view.focus();
    },
  }));
}

function pressOnChoice(event: KeyboardEvent): void {
  const { previousSibling, nextSibling } = event.target as HTMLElement;
  const neighbor = { ArrowUp: previousSibling, ArrowDown: nextSibling }[event.key];
  if (neighbor instanceof HTMLElement) neighbor.focus();
  // The dialog would take it, and close without pressing the button.
  if (event.key === 'Enter') event.stopPropagation();
}

async function offerActions(source: Source): Promise<void> {
  const actions = await actionsAt(source, source.selection, ['quickfix', 'refactor']);
  const choices = actions.map(({ title, apply }) =>
    make('button', { onclick: apply, onkeydown: pressOnChoice }, title),
  );
  const empty = [make('button', {}, 'Nothing to fix or rewrite here')];
  showDialog(source.view, {
    content: () => make('form', {}, ...(choices.length > 0 ? choices : empty)),
    focus: 'button',
    class: 'actions',
  });
}

export function addActions(source: Source): void {
  const run = () => {
    void offerActions(source);
    return true;
  };
  source.extensions.push(keymap.of([{ key: 'Mod-.', run }]));
}
