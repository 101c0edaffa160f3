// The editor of the source.

import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { history, historyKeymap } from '@codemirror/commands';
import { indentOnInput } from '@codemirror/language';
import { nextDiagnostic } from '@codemirror/lint';
import * as lsp from '@codemirror/lsp-client';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import type { Range } from 'vscode-languageserver-protocol';
import { showPane } from '../layout';
import type { Server } from '../server';
import { Signal } from '../signal';
import { languageOf } from '../work';
import { LANGUAGES } from './language';
import { basics, createView, offsetOf, rangeOf } from './view';

const KEYS = [
  { key: 'F8', run: nextDiagnostic },
  // Browsers keep F12 for their own tools.
  { key: 'Mod-b', run: lsp.jumpToDefinition, preventDefault: true },
  { key: 'Mod-Shift-b', run: lsp.findReferences, preventDefault: true },
  ...lsp.jumpToDefinitionKeymap,
  ...lsp.findReferencesKeymap,
  ...lsp.renameKeymap,
  ...lsp.formatKeymap,
  ...closeBracketsKeymap,
  ...historyKeymap,
];

export class Source {
  readonly view = createView('source-editor');
  readonly opened = new Signal();
  readonly edited = new Signal();
  readonly moved = new Signal();
  readonly scrolled = new Signal();
  /** For every text that is opened from now on. */
  readonly extensions: Extension[] = [];
  name = '';

  constructor(private readonly server: Server) {}

  get uri(): string {
    return `file:///playground/${encodeURIComponent(this.name)}`;
  }

  get version(): number | undefined {
    return this.server.client.workspace.getFile(this.uri)?.version;
  }

  get selection(): Range {
    return rangeOf(this.view.state.doc, this.view.state.selection.main);
  }

  open(name: string, text: string): void {
    this.name = name;
    const extensions = [
      keymap.of(KEYS),
      basics('Source'),
      LANGUAGES[languageOf(name)],
      history(),
      closeBrackets(),
      indentOnInput(),
      this.server.client.plugin(this.uri),
      lsp.serverCompletion(),
      lsp.hoverTooltips(),
      lsp.signatureHelp(),
      // The page takes a dropped file, which the editor would paste.
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) {
          this.server.client.sync();
          this.edited.fire();
        } else if (update.selectionSet) {
          this.moved.fire();
        } else if (update.viewportChanged) {
          this.scrolled.fire();
        }
      }),
      this.extensions,
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.scrollDOM.scrollTop = 0;
    this.opened.fire();
  }

  /** Nothing if the request fails, or the text has changed meanwhile. */
  async ask<Result>(feature: string, params: object = {}): Promise<Result | undefined> {
    const { doc } = this.view.state;
    const textDocument = { uri: this.uri };
    const result = await this.server
      .request<Result | null>(`textDocument/${feature}`, { textDocument, ...params })
      .catch(() => null);
    return doc === this.view.state.doc ? (result ?? undefined) : undefined;
  }

  goTo({ start }: Pick<Range, 'start'>): void {
    showPane('source');
    const anchor = offsetOf(this.view.state.doc, start);
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
