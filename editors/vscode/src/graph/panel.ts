// The tab with the dataflow graph of the open stage or step. It follows the model and the cursor.

import * as vscode from 'vscode';
import { editorsOf } from '../documents';
import { openAt, toRange } from '../explorer/jumps';
import type { Model, Reading } from '../explorer/model';
import { originsAt } from '../explorer/origins';
import { columnAfter, columnFor } from '../explorer/placement';
import { firstDifference } from '../explorer/steps';
import { nameOf, uriOf } from '../explorer/tabs';
import type { Graph, GraphParams } from '../protocol';
import type { Server } from '../server';
import { firstLine, messageOf, withoutLinks } from '../text';
import { loadPage } from './html';
import type { FromPage, ToPage } from './messages';

const VIEW_TYPE = 'toy.graph';
const KEYS = new Map([
  ['n', 'toy.nextStage'],
  ['p', 'toy.previousStage'],
  ['s', 'toy.toggleSteps'],
]);

export class GraphPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  /** What the page was last told to draw, or is about to be. */
  private reading: Reading | undefined;
  private drawn: { graph: Graph; reading: Reading } | undefined;
  /** The lines of the stage that belong to the cursor. */
  private lines: number[] = [];
  private cancellation: vscode.CancellationTokenSource | undefined;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly model: Model,
    private readonly server: Server,
    private readonly extension: vscode.Uri,
  ) {
    this.subscriptions = vscode.Disposable.from(
      model.onDidChange(() => this.followModel()),
      vscode.window.onDidChangeTextEditorSelection((event) => this.followCursor(event)),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel) => {
          this.adopt(panel);
          return Promise.resolve();
        },
      }),
    );
  }

  show(): void {
    if (this.panel) {
      this.panel.reveal(undefined, true);
      return;
    }
    const place = { viewColumn: columnAfter(columnFor(this.model.uri)), preserveFocus: true };
    this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Graph', place));
  }

  dispose(): void {
    this.cancellation?.cancel();
    this.subscriptions.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel?.dispose();
    this.panel = panel;
    panel.onDidDispose(() => {
      this.cancellation?.cancel();
      this.panel = this.reading = this.drawn = undefined;
    });
    panel.webview.onDidReceiveMessage((message: FromPage) => {
      this.receive(message).catch((error: unknown) => {
        void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
      });
    });
    loadPage(panel.webview, this.extension);
  }

  private tell(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.kind === 'ready') {
      // The page starts afresh whenever its tab comes to the front.
      this.reading = undefined;
      this.followModel();
    } else if (message.kind === 'pick') {
      await this.goTo(message.id);
    } else if (message.kind === 'save') {
      await this.save(message.svg);
    } else {
      const command = KEYS.get(message.key);
      if (command) await vscode.commands.executeCommand(command);
    }
  }

  private followModel(): void {
    const { reading, selected, source } = this.model;
    if (selected === undefined && this.reading) this.panel?.dispose();
    if (!this.panel || !reading || reading === this.reading) return;
    this.reading = reading;
    const selection = reading.step ? undefined : editorsOf(source?.uri)[0]?.selection;
    this.lines = selection ? linesAt(reading, selection) : [];
    void this.draw(reading);
  }

  private followCursor(event: vscode.TextEditorSelectionChangeEvent): void {
    const { document, selection } = event.textEditor;
    const { reading } = this;
    if (!reading || reading.problem !== undefined) return;
    const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
    const isInStage = document.uri.toString() === uriOf(reading.page).toString();
    const first = this.lines[0];
    if (document === this.model.source && document.version === reading.page.version) {
      this.lines = linesAt(reading, selection);
    } else if (isInStage && (event.kind === Keyboard || event.kind === Mouse)) {
      this.lines = [selection.active.line];
    } else {
      return;
    }
    const hasMoved = this.lines.length > 0 && this.lines[0] !== first;
    if (hasMoved && this.drawn?.graph.isCut) void this.draw(reading);
    else this.light();
  }

  /** Only the latest drawing reaches the page. */
  private async draw(reading: Reading): Promise<void> {
    this.cancellation?.cancel();
    const { token } = (this.cancellation = new vscode.CancellationTokenSource());
    if (!this.panel?.visible) return;
    const name = nameOf(reading.page);
    try {
      const graph = await this.fetch(reading, token);
      if (token.isCancellationRequested) return;
      this.drawn = { graph, reading };
      const cut = graph.isCut ? ', around the cursor' : '';
      const what = reading.step ? `: ${reading.step.remark}` : '';
      this.tell({ kind: 'draw', caption: name + cut + what, dot: graph.dot });
      this.light();
    } catch (error) {
      if (token.isCancellationRequested) return;
      // As the stage keeps its text through a typo, so does the graph its picture.
      if (this.drawn?.reading.page !== reading.page) this.drawn = undefined;
      const caption = `${name}: ${firstLine(messageOf(error))}`;
      this.tell({ kind: 'draw', caption, dot: this.drawn?.graph.dot, isStale: true });
    }
  }

  private async fetch(reading: Reading, token: vscode.CancellationToken): Promise<Graph> {
    const { page, before, problem } = reading;
    const { params, stages } = this.model;
    const index = stages.find((stage) => stage.id === page.id)?.index;
    if (problem !== undefined || !params || index === undefined) throw new Error(problem);
    if (page.language !== 'mlir') throw new Error('only the MLIR stages have a graph');
    const line = this.lines[0] ?? (before && firstDifference(before.text, page.text));
    const request: GraphParams = { ...params, index, step: page.step, line };
    return this.server.request<Graph>('toy/graph', request, token);
  }

  private light(): void {
    const lines = new Set(this.lines);
    const nodes = this.drawn?.graph.nodes.filter(({ line }) => lines.has(line)) ?? [];
    this.tell({ kind: 'light', ids: nodes.map(({ id }) => id) });
  }

  /** An op that has no source, as in a log, leads to its line of the stage. */
  private async goTo(id: string): Promise<void> {
    const { source } = this.model;
    const node = this.drawn?.graph.nodes.find((candidate) => candidate.id === id);
    const page = this.drawn?.reading.page;
    if (!node || !page) return;
    if (node.range && source?.version === page.version) {
      await openAt(source.uri, source.uri, toRange(node.range));
    } else {
      await openAt(uriOf(page), uriOf(page), new vscode.Range(node.line, 0, node.line, 0));
    }
  }

  private async save(svg: string): Promise<void> {
    const { uri } = this.model;
    const page = this.drawn?.reading.page;
    const name = page && `${page.file.replace(/\.\w+$/, '')}-${nameOf(page)}`;
    const folder =
      uri?.scheme === 'file'
        ? vscode.Uri.joinPath(uri, '..')
        : vscode.workspace.workspaceFolders?.[0]?.uri;
    const file = `${(name ?? 'graph').replace(/[^\p{L}\p{N}_]+/gu, '-').replace(/-$/, '')}.svg`;
    const target = await vscode.window.showSaveDialog({
      title: 'Save the Graph',
      defaultUri: folder && vscode.Uri.joinPath(folder, file),
      filters: { SVG: ['svg'] },
    });
    if (target) await vscode.workspace.fs.writeFile(target, Buffer.from(svg));
  }
}

function linesAt({ page }: Reading, selection: vscode.Selection): number[] {
  return originsAt(page.origins, selection).map(({ line }) => line);
}
