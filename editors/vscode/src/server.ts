// Starts toy-lsp when a document needs it, and again when the settings choose another.

import * as os from 'node:os';
import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { LanguageClient, State, type Middleware } from 'vscode-languageclient/node';
import { isSource, isStage, SOURCE_SCHEMES, STAGE_SCHEME } from './documents';
import { locate, type Surroundings } from './locate';
import { servedLanguages, serverPath, setContext } from './settings';

/** Server commands that the extension carries out in its own way. Each begins with a URI. */
export type CommandOverrides = Record<string, (uri: vscode.Uri, name?: string) => Promise<void>>;

function surroundings(): Surroundings {
  const folder = vscode.workspace.workspaceFolders?.[0];
  return {
    searchPath: process.env.PATH ?? '',
    home: os.homedir(),
    trustedFolder: vscode.workspace.isTrusted ? folder?.uri.fsPath : undefined,
  };
}

async function reportMissingServer(): Promise<void> {
  // The path is not quoted: a notification would turn parts of it into links.
  const cause = serverPath()
    ? 'The setting toy.server.path does not name a program that can be run.'
    : 'toy-lsp was not found.';
  const choice = await vscode.window.showErrorMessage(
    `${cause} Run "./dev install" in Toy's source folder, or set the path to its build/bin/toy-lsp.`,
    'Set the Path',
    'Try Again',
  );
  if (choice === 'Set the Path') {
    await vscode.commands.executeCommand('workbench.action.openSettings', 'toy.server.path');
  } else if (choice === 'Try Again') {
    await vscode.commands.executeCommand('toy.restartServer');
  }
}

export class Server {
  readonly log = vscode.window.createOutputChannel('Toy Server');
  overrides: CommandOverrides = {};

  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the server has started or stopped. */
  readonly onDidChange = this.changed.event;

  private client: LanguageClient | undefined;
  /** What the last start depended on; undefined before the first. */
  private startedWith: string | undefined;
  private starting = Promise.resolve();

  /** Starts or restarts the server if the open documents and the settings call for it. */
  update(): void {
    setContext('languages', servedLanguages());
    const isNeeded =
      this.startedWith !== undefined || vscode.workspace.textDocuments.some(isSource);
    if (isNeeded && this.startedWith !== this.choices()) void this.restart();
  }

  restart(): Promise<void> {
    this.startedWith = this.choices();
    this.starting = this.starting.then(() => this.stop()).then(() => this.start());
    return this.starting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A change of settings may be the cause, which the client is about to tell its server.
    await setImmediate();
    // This fails for a server that is dead or deaf, which the client then ends by force.
    await client?.dispose().catch(() => undefined);
  }

  async request<Result>(
    method: string,
    ...rest: [object, vscode.CancellationToken] | []
  ): Promise<Result> {
    await this.starting;
    if (!this.client?.isRunning()) {
      throw new Error('toy-lsp is not running. Use "Toy: Restart the Server".');
    }
    return rest.length === 0
      ? this.client.sendRequest<Result>(method)
      : this.client.sendRequest<Result>(method, ...rest);
  }

  private choices(): string {
    return JSON.stringify([serverPath(), servedLanguages(), vscode.workspace.isTrusted]);
  }

  private async start(): Promise<void> {
    const program = locate(serverPath() || 'toy-lsp', surroundings());
    if (program === undefined) {
      void reportMissingServer();
      this.changed.fire();
      return;
    }
    this.log.appendLine(`Starting ${program}`);
    const sources = servedLanguages().flatMap((language) =>
      SOURCE_SCHEMES.map((scheme) => ({ scheme, language })),
    );
    this.client = new LanguageClient(
      'toy',
      'Toy',
      // By default it would start in the workspace, which a relative entry of PATH would search.
      { command: program, options: { cwd: os.homedir() } },
      {
        documentSelector: [...sources, { scheme: STAGE_SCHEME, language: 'mlir' }],
        initializationOptions: { showsRunOutput: true },
        outputChannel: this.log,
        middleware: this.middleware(),
      },
    );
    this.client.onDidChangeState(({ newState }) => {
      if (newState !== State.Starting) this.changed.fire();
    });
    // The client shows the failure itself.
    await this.client.start().catch(() => undefined);
  }

  /** A stage gets hover and navigation, but nothing that invites a change or a run. */
  private middleware(): Middleware {
    return {
      handleDiagnostics: (uri, diagnostics, next) => next(uri, isStage(uri) ? [] : diagnostics),
      provideCodeLenses: (document, token, next) =>
        isStage(document.uri) ? [] : next(document, token),
      provideCodeActions: (document, range, context, token, next) =>
        isStage(document.uri) ? [] : next(document, range, context, token),
      provideInlayHints: (document, range, token, next) =>
        isStage(document.uri) ? [] : next(document, range, token),
      // They would lag behind a text that is replaced whole, and the grammar says as much.
      provideDocumentSemanticTokens: (document, token, next) =>
        isStage(document.uri) ? null : next(document, token),
      provideDocumentRangeSemanticTokens: (document, range, token, next) =>
        isStage(document.uri) ? null : next(document, range, token),
      provideWorkspaceSymbols: async (query, token, next) =>
        (await next(query, token))?.filter((symbol) => !isStage(symbol.location.uri)),
      executeCommand: (command, args: unknown[], next): unknown => {
        const override = this.overrides[command];
        const [uri, name] = args;
        if (!override || typeof uri !== 'string') return next(command, args);
        return override(vscode.Uri.parse(uri), typeof name === 'string' ? name : undefined);
      },
    };
  }
}
