// The graph: the VS Code extension's page in a frame, which is loaded when it is first wanted.

import { firstDifference } from '../../../vscode/src/explorer/steps';
import type { FromPage, ToPage } from '../../../vscode/src/graph/messages';
import type { Graph } from '../../../vscode/src/protocol';
import { download, find } from '../dom';
import { listenForKeys, pressInExplorer } from '../keys';
import { themeChanged } from '../layout';
import { reasonOf, type Server } from '../server';
import type { Links } from './links';
import type { Model, Reading } from './model';

function captionOf({ isCut, nodes }: Graph): string {
  if (nodes.length === 0) return 'There are no values to draw.';
  return isCut ? 'Cut down to what is around the cursor' : '';
}

export class GraphFrame {
  private readonly frame = find('graph', HTMLIFrameElement);
  private isReady = false;
  private graph: Graph | undefined;
  /** What was last asked for. */
  private wanted: { reading: Reading; line: number | undefined } | undefined;
  private abort = new AbortController();

  constructor(
    private readonly model: Model,
    private readonly links: Links,
    private readonly server: Server,
  ) {
    model.changed.on(() => this.follow());
    links.changed.on(() => this.follow());
    themeChanged.on(() => this.copyTheme());
    addEventListener('message', ({ source, data }: MessageEvent<FromPage>) => {
      if (source === this.frame.contentWindow) this.receive(data);
    });
  }

  private receive(message: FromPage): void {
    if (message.kind === 'ready') {
      this.isReady = true;
      listenForKeys(this.frame.contentWindow);
      this.wanted = undefined;
      this.copyTheme();
      this.follow();
    } else if (message.kind === 'pick') {
      const node = this.graph?.nodes.find(({ id }) => id === message.id);
      if (node) this.links.showLine(node.line);
    } else if (message.kind === 'save') {
      download(`${this.model.outlook.stage.replace(/\W+/g, '-')}.svg`, message.svg);
    } else {
      pressInExplorer(message.key);
    }
  }

  private copyTheme(): void {
    const root = this.frame.contentDocument?.documentElement;
    if (root) root.dataset.theme = document.documentElement.dataset.theme;
  }

  private tell(message: ToPage): void {
    this.frame.contentWindow?.postMessage(message, location.origin);
  }

  private follow(): void {
    const { frame, wanted } = this;
    const { reading, outlook, isBusy, problem } = this.model;
    frame.hidden = outlook.view !== 'graph';
    if (frame.hidden) return;
    if (!frame.src && reading) frame.src = 'graph.html';
    if (!this.isReady) return;
    if (!reading) this.tell({ kind: 'draw', caption: '' });
    if (!reading || isBusy || problem !== undefined) return;
    const [line] = this.links.lines;
    const hasLeft = this.graph?.isCut && line !== undefined && line !== wanted?.line;
    if (reading !== wanted?.reading || hasLeft) void this.draw(reading, line);
    else this.light();
  }

  private async draw(reading: Reading, lit: number | undefined): Promise<void> {
    this.abort.abort();
    const { signal } = (this.abort = new AbortController());
    this.wanted = { reading, line: lit };
    const { stage, step, before, page } = reading;
    const line = lit ?? firstDifference(before ?? '', page.text);
    const params = { ...this.model.params, index: stage.index, step: step?.step, line };
    const [graph, failure] = await this.server.request<Graph>('toy/graph', params, signal).then(
      (made) => [made, ''] as const,
      (error: unknown) => [undefined, reasonOf(error)] as const,
    );
    if (signal.aborted) return;
    this.graph = graph;
    const caption = graph ? captionOf(graph) : failure;
    this.tell({ kind: 'draw', caption, dot: graph?.dot });
    this.light();
  }

  private light(): void {
    const lines = new Set(this.links.lines);
    const ids = (this.graph?.nodes ?? []).flatMap(({ id, line }) => (lines.has(line) ? id : []));
    this.tell({ kind: 'light', ids });
  }
}
