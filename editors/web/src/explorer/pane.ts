// The open stage's text, or its diff.

import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { firstDifference } from '../../../vscode/src/explorer/steps';
import { find } from '../dom';
import { LANGUAGES } from '../editor/language';
import { Layer } from '../editor/layer';
import { basics, bringIntoSight, createView, offsetOf } from '../editor/view';
import { paneChanged } from '../layout';
import { Signal } from '../signal';
import { diffAgainst } from './diff';
import type { Model } from './model';

export class Pane {
  readonly view = createView('stage-editor');
  readonly bands = new Layer();
  readonly lit = new Layer();
  /** The user has moved the cursor. */
  readonly moved = new Signal();
  /** The model has finished loading, and the text is its reading's. */
  readonly drawn = new Signal();
  private shown: { text: string; before: string | undefined } | undefined;

  constructor(private readonly model: Model) {
    model.changed.on(() => this.draw());
    paneChanged.on(() => this.showChange());
  }

  get isDiff(): boolean {
    return this.shown?.before !== undefined;
  }

  /** Lines count from 0. */
  startOf(line: number): number {
    return offsetOf(this.view.state.doc, { line, character: 0 });
  }

  private draw(): void {
    const { reading, outlook, problem, isBusy } = this.model;
    find('stage-editor').hidden = outlook.view === 'graph';
    find('stage-body').classList.toggle('stale', problem !== undefined);
    if (isBusy && reading) return;
    const text = reading?.page.text ?? '';
    const before = outlook.view === 'diff' ? reading?.before : undefined;
    if (text !== this.shown?.text || before !== this.shown.before) this.show(text, before);
    this.drawn.fire();
  }

  private show(text: string, before: string | undefined): void {
    const { view } = this;
    const { scrollTop } = view.scrollDOM;
    const extensions = [
      basics('IR of the stage'),
      LANGUAGES.mlir,
      // Read-only, but with a cursor for the keyboard, and with no keyboard on a phone's screen.
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ inputmode: 'none' }),
      EditorView.updateListener.of(({ selectionSet }) => {
        if (selectionSet) this.moved.fire();
      }),
      this.bands.extension,
      this.lit.extension,
      before === undefined ? [] : diffAgainst(before),
    ];
    this.shown = { text, before };
    view.setState(EditorState.create({ doc: text, extensions }));
    view.scrollDOM.scrollTop = scrollTop;
    this.showChange();
  }

  private showChange(): void {
    const { text = '', before } = this.shown ?? {};
    if (before !== undefined)
      bringIntoSight(this.view, this.startOf(firstDifference(before, text)));
  }
}
