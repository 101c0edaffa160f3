// Lights up the source and the IR that belong together.

import { Decoration } from '@codemirror/view';
import type { Range } from 'vscode-languageserver-protocol';
import { originsAt, originsOf } from '../../../vscode/src/explorer/origins';
import type { Origin } from '../../../vscode/src/protocol';
import { find } from '../dom';
import { Layer, mark } from '../editor/layer';
import type { Source } from '../editor/source';
import { bringIntoSight, offsetOf, spanOf } from '../editor/view';
import { paneChanged, showPane } from '../layout';
import { Signal } from '../signal';
import type { Model } from './model';
import type { Pane } from './pane';

const BANDS = Array.from({ length: 6 }, (_, at) => Decoration.line({ class: `band-${at}` }));
const LIT_LINE = Decoration.line({ class: 'linked' });

function bandOf(sourceLine: number, offset: number) {
  return BANDS[sourceLine % BANDS.length]?.range(offset) ?? [];
}

export class Links {
  /** The lines of the stage that are lit, from 0. */
  lines: number[] = [];
  readonly changed = new Signal();
  private readonly bands = new Layer();
  private readonly lit = new Layer();
  /** Until the user has put the cursor somewhere, it means nothing. */
  private hasCursor = false;

  constructor(
    private readonly model: Model,
    private readonly source: Source,
    private readonly pane: Pane,
  ) {
    source.extensions.push(this.bands.extension, this.lit.extension);
    source.opened.on(() => (this.hasCursor = false));
    source.edited.on(() => (this.hasCursor = true));
    source.moved.on(() => {
      this.hasCursor = true;
      this.followSource(true);
    });
    pane.moved.on(() => {
      const { doc, selection } = pane.view.state;
      this.showLine(doc.lineAt(selection.main.head).number - 1);
    });
    pane.drawn.on(() => this.redraw());
    paneChanged.on(() => {
      if (!pane.isDiff) this.scrollStage();
    });
  }

  /** Lights a line of the stage, its source, and all else that came from there. */
  showLine(line: number): void {
    const range = this.origins.find((each) => each.line === line)?.range;
    if (range) this.showRange(range);
    else this.light([line], []);
  }

  showRange(range: Range): void {
    const lines = originsOf(this.origins, range).map(({ line }) => line);
    this.light(lines, [range]);
    bringIntoSight(this.source.view, offsetOf(this.source.view.state.doc, range.start));
  }

  /** Moves the focus to the stage, at what is lit. */
  enterStage(): void {
    const { view } = this.pane;
    const [first] = this.lines;
    showPane('stage');
    if (first !== undefined) view.dispatch({ selection: { anchor: this.pane.startOf(first) } });
    if (this.model.outlook.view === 'graph') find('graph').focus();
    else view.focus();
  }

  private get origins(): Origin[] {
    return (this.model.isCurrent && this.model.reading?.page.origins) || [];
  }

  private redraw(): void {
    const { source, pane, model } = this;
    const { doc } = source.view.state;
    // A diff has colours of its own.
    const banded = model.outlook.view === 'ir' ? this.origins : [];
    const sourceLines = [...new Set(banded.map(({ range }) => range.start.line))];
    this.bands.set(
      source.view,
      sourceLines.flatMap((line) => bandOf(line, offsetOf(doc, { line, character: 0 }))),
    );
    pane.bands.set(
      pane.view,
      banded.flatMap(({ line, range }) => bandOf(range.start.line, pane.startOf(line))),
    );
    const touched = model.isCurrent && !source.view.hasFocus && model.reading?.step?.range;
    if (!touched) {
      this.followSource(!pane.isDiff);
      return;
    }
    this.light([], [touched]);
    bringIntoSight(source.view, offsetOf(doc, touched.start));
  }

  private followSource(scrolls: boolean): void {
    const found = this.hasCursor ? originsAt(this.origins, this.source.selection) : [];
    // Between statements the cursor belongs to a whole function, which is too much to light.
    const ranges = found.map(({ range }) => range).filter((it) => it.start.line === it.end.line);
    const lines = found.map(({ line }) => line).sort((a, b) => a - b);
    this.light(lines, ranges);
    if (scrolls) this.scrollStage();
  }

  private scrollStage(): void {
    const [first] = this.lines;
    if (first !== undefined) bringIntoSight(this.pane.view, this.pane.startOf(first));
  }

  private light(lines: number[], ranges: Range[]): void {
    const { source, pane } = this;
    const distinct = new Map(ranges.map((range) => [JSON.stringify(range), range]));
    this.lines = lines;
    this.lit.set(
      source.view,
      [...distinct.values()].flatMap((it) => mark('linked', spanOf(source.view.state.doc, it))),
    );
    pane.lit.set(
      pane.view,
      lines.map((line) => LIT_LINE.range(pane.startOf(line))),
    );
    this.changed.fire();
  }
}
