// Colours that tie the source to a stage: a band for each source line, and a highlight that follows
// the cursor on either side.

import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';
import { editorsOf, isStage } from '../documents';
import type { Origin } from '../protocol';
import { isOn } from '../settings';
import { toRange } from './jumps';
import type { Model, Page } from './model';
import { originsAt, originsOf, runsOf } from './origins';
import { firstDifference } from './steps';
import { nameOf, pagesOf, uriOf } from './tabs';

const BAND_COUNT = 6;

function wholeLines(lines: number[]): vscode.Range[] {
  return runsOf(lines).map(([first, last]) => new vscode.Range(first, 0, last, 0));
}

function lineCount({ start, end }: vscode.Range): number {
  return end.line - start.line + 1;
}

/** Scrolls to the longest of the ranges, unless it is in sight already. */
function reveal(editor: vscode.TextEditor, ranges: vscode.Range[]): void {
  const isInSight = (range: vscode.Range) =>
    editor.visibleRanges.some((visible) => visible.contains(range) || range.contains(visible));
  // A short run is often only an allocation that was moved to the top of its function.
  const [longest] = ranges.toSorted((a, b) => lineCount(b) - lineCount(a));
  if (longest && !isInSight(longest)) {
    editor.revealRange(longest, vscode.TextEditorRevealType.InCenter);
  }
}

export class Links implements vscode.Disposable {
  private readonly bands = Array.from({ length: BAND_COUNT }, (_, band) =>
    vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: new vscode.ThemeColor(`toy.band${band + 1}`),
    }),
  );
  private readonly linkedMargin = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    borderColor: new vscode.ThemeColor('toy.linkedBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 3px',
    overviewRulerColor: new vscode.ThemeColor('toy.linkedBorder'),
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });
  private readonly linkedLines = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('toy.linkedBackground'),
  });
  private readonly linkedSource = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('toy.linkedBackground'),
    borderColor: new vscode.ThemeColor('toy.linkedBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 1px 0',
  });
  private readonly faded = vscode.window.createTextEditorDecorationType({ opacity: '0.5' });
  private readonly subscriptions: vscode.Disposable;

  /** What the cursor in a stage last pointed at. Without it, the source's own cursor leads. */
  private picked: { source: vscode.TextDocument; range: Range | undefined } | undefined;
  /** The step that was last drawn. What it touched is lit until the user moves a cursor. */
  private step: { name: string; leads: boolean } | undefined;
  /** What each stage editor was last scrolled for. Until that changes, it is the user's to scroll. */
  private readonly placed = new WeakMap<vscode.TextEditor, string>();

  constructor(private readonly model: Model) {
    this.subscriptions = vscode.Disposable.from(
      ...this.bands,
      this.linkedMargin,
      this.linkedLines,
      this.linkedSource,
      this.faded,
      model.onDidChange(() => this.draw()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.draw()),
      vscode.window.onDidChangeTextEditorSelection((event) => this.followCursor(event)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (isStage(document.uri)) this.draw();
        else if (document === model.source) this.picked = undefined;
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private pageIn(editor: vscode.TextEditor): Page | undefined {
    const { reading } = this.model;
    const uri = editor.document.uri.toString();
    return reading && pagesOf(reading).find((page) => uriOf(page).toString() === uri);
  }

  /** A diff has backgrounds of its own, which ours would muddy. */
  private isDiff(): boolean {
    return this.model.reading?.before !== undefined;
  }

  /** A refresh moves the cursor with no kind, and a diff that opens moves it as by a command. */
  private isByUser(kind: vscode.TextEditorSelectionChangeKind | undefined): boolean {
    return kind === vscode.TextEditorSelectionChangeKind.Command ? !this.isDiff() : !!kind;
  }

  /** Whether the origins speak of the source as it is now. */
  private isCurrent(): boolean {
    const { reading, source } = this.model;
    return !!reading && reading.problem === undefined && reading.page.version === source?.version;
  }

  private linked(page: Page): Origin[] {
    const { source } = this.model;
    if (this.step?.leads) return [];
    if (this.picked && this.picked.source === source) {
      return this.picked.range ? originsOf(page.origins, this.picked.range) : [];
    }
    const active = vscode.window.activeTextEditor;
    const editor = active?.document === source ? active : editorsOf(source?.uri)[0];
    return editor ? originsAt(page.origins, editor.selection) : [];
  }

  private followCursor({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    const { source } = this.model;
    const page = this.pageIn(textEditor);
    if (!source || !this.isCurrent()) return;
    if (textEditor.document === source) {
      this.picked = undefined;
    } else if (page && this.isByUser(kind)) {
      const { line } = textEditor.selection.active;
      this.picked = { source, range: page.origins.find((origin) => origin.line === line)?.range };
    } else {
      return;
    }
    if (this.step) this.step.leads = false;
    for (const editor of vscode.window.visibleTextEditors) {
      const ranges = this.drawHighlight(editor);
      if (isStage(editor.document.uri) !== isStage(textEditor.document.uri)) reveal(editor, ranges);
    }
  }

  private followStep(): void {
    const { reading, source } = this.model;
    const name = reading?.step && nameOf(reading.page);
    if (name === this.step?.name) return;
    this.step = name === undefined ? undefined : { name, leads: true };
    for (const editor of editorsOf(source?.uri)) reveal(editor, this.touched());
  }

  private touched(): vscode.Range[] {
    const range = this.isCurrent() && this.model.reading?.step?.range;
    return range ? [toRange(range)] : [];
  }

  /** Where a page opens if nothing in it is lit. */
  private firstLine(): number {
    const { step, before, page } = this.model.reading ?? {};
    return step && before && page ? firstDifference(before.text, page.text) : 0;
  }

  private draw(): void {
    this.followStep();
    for (const editor of vscode.window.visibleTextEditors) {
      const page = this.pageIn(editor);
      const isOutdated = page && page.version >= 0 && this.model.reading?.problem !== undefined;
      const everything = new vscode.Range(0, 0, editor.document.lineCount, 0);
      editor.setDecorations(this.faded, isOutdated ? [everything] : []);
      this.drawBands(editor);
      const ranges = this.drawHighlight(editor);
      // A new text reaches the editor a moment after it reaches the model.
      if (
        page &&
        this.placed.get(editor) !== page.subject &&
        editor.document.getText() === page.text
      ) {
        this.placed.set(editor, page.subject);
        reveal(editor, ranges.length > 0 ? ranges : wholeLines([this.firstLine()]));
      }
    }
  }

  /** The stage whose origins apply to an editor, be it the stage's own or the source's. */
  private pageFor(editor: vscode.TextEditor): Page | undefined {
    const page = this.model.reading?.page;
    if (!page || !this.isCurrent() || editorsOf(uriOf(page)).length === 0) return undefined;
    return editor.document === this.model.source ? page : this.pageIn(editor);
  }

  private drawBands(editor: vscode.TextEditor): void {
    const isBanded = isOn('passes.colorLines') && !this.isDiff();
    const origins = (isBanded && this.pageFor(editor)?.origins) || [];
    const isSource = editor.document === this.model.source;
    this.bands.forEach((decoration, band) => {
      const lines = origins
        .filter(({ range }) => range.start.line % BAND_COUNT === band)
        .map(({ line, range }) => (isSource ? range.start.line : line));
      editor.setDecorations(decoration, wholeLines(lines));
    });
  }

  private drawHighlight(editor: vscode.TextEditor): vscode.Range[] {
    const page = this.pageFor(editor);
    const origins = page ? this.linked(page) : [];
    const isSource = editor.document === this.model.source;
    const distinct = new Map(origins.map(({ range }) => [JSON.stringify(range), range]));
    const pieces = page && this.step?.leads ? this.touched() : [...distinct.values()].map(toRange);
    const ranges = isSource ? pieces : wholeLines(origins.map(({ line }) => line));
    editor.setDecorations(this.linkedSource, isSource ? ranges : []);
    editor.setDecorations(this.linkedMargin, isSource ? [] : ranges);
    editor.setDecorations(this.linkedLines, isSource || this.isDiff() ? [] : ranges);
    return ranges;
  }
}
