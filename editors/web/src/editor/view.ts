// What the source's editor and the stage's have in common.

import { defaultKeymap } from '@codemirror/commands';
import { bracketMatching, syntaxHighlighting } from '@codemirror/language';
import { search, searchKeymap } from '@codemirror/search';
import type { Extension, Text } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { Position, Range } from 'vscode-languageserver-protocol';
import styles from '../../site/editor.css';
import { find } from '../dom';
import { wrapping } from './wrapping';

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** In a shadow root CodeMirror adopts its styles. Elsewhere it writes inline ones, which are banned. */
export function createView(id: string): EditorView {
  const root = find(id).attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];

  const hasFocus = () => root.activeElement !== null;
  const view: EditorView = new EditorView({
    parent: root,
    root,
    // There, its dialogs fail to give the focus back when they close.
    dispatchTransactions(transactions) {
      const hadFocus = hasFocus();
      view.update(transactions);
      if (hadFocus && !hasFocus()) view.focus();
    },
  });
  return view;
}

export function basics(label: string): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars(),
    bracketMatching(),
    search({ top: true }),
    syntaxHighlighting(classHighlighter),
    wrapping,
    EditorView.contentAttributes.of({ 'aria-label': label }),
    // Tab is left to move the focus, and Mod-Enter to run.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...searchKeymap]),
  ];
}

/** A position past the end of its line, or of the text, means that end. */
export function offsetOf(doc: Text, { line, character }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

export function spanOf(doc: Text, { start, end }: Range): { from: number; to: number } {
  return { from: offsetOf(doc, start), to: offsetOf(doc, end) };
}

export function positionOf(doc: Text, offset: number): Position {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, character: offset - from };
}

export function rangeOf(doc: Text, { from, to }: { from: number; to: number }): Range {
  return { start: positionOf(doc, from), end: positionOf(doc, to) };
}

/** Scrolls only the editor, and only if the place is out of sight. */
export function bringIntoSight(view: EditorView, offset: number): void {
  view.requestMeasure({
    read: () => view.lineBlockAt(Math.min(offset, view.state.doc.length)),
    write({ top, bottom }) {
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (top >= scrollTop && bottom <= scrollTop + clientHeight) return;
      view.scrollDOM.scrollTop = top - clientHeight / 4;
    },
  });
}
