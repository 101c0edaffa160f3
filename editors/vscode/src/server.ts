// Starts toy-lsp when a document needs it, and again when the settings choose another.

import * as os from 'node:os';
import * as path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { State, type Middleware } from 'vscode-languageclient/node';
import { reportNoServer, type Cause } from './advice';
import { Connection, type Launch } from './connection';
import { isSource, isStage, SOURCE_SCHEMES, STAGE_SCHEME } from './documents';
import { bundledServer, locate, type Surroundings } from './locate';
import { showMessagesOf } from './messages';
import type { RunOptions } from './protocol';
import { servedLanguages, serverPath, setContext } from './settings';
import { isTableGen, tableGenFeature } from './tablegen';

/** Server commands that the extension carries out in its own way. Each begins with a URI. */
export type CommandOverrides = Record<
  string,
  (uri: vscode.Uri, name: string | undefined, options: RunOptions) => Promise<void>
>;

function surroundings(): Surroundings {
  const folder = vscode.workspace.workspaceFolders?.[0];
  return {
    searchPath: process.env.PATH ?? '',
    home: os.homedir(),
    isWindows: process.platform === 'win32',
    trustedFolder: vscode.workspace.isTrusted ? folder?.uri.fsPath : undefined,
  };
}

export class Server {
  readonly log = vscode.window.createOutputChannel('Toy Server');
  overrides: CommandOverrides = {};

  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the server has started or stopped. */
  readonly onDidChange = this.changed.event;

  private readonly stagesChanged = new vscode.EventEmitter<vscode.Uri>();
  /** Fires for a file whose tool was rebuilt, or whose `.td` files changed. */
  readonly onDidChangeStages = this.stagesChanged.event;

  private readonly dialectsChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeDialects = this.dialectsChanged.event;

  private connection: Connection | undefined;
  /** What the last start depended on; undefined before the first. */
  private startedWith: string | undefined;
  private starting = Promise.resolve();
  private stopping = Promise.resolve();

  /** `home` is the extension's folder. */
  constructor(private readonly home: string) {}

  /** Whether the server that has answered is the WebAssembly build, bundled or installed. */
  get lacksLlvm(): boolean {
    const result = this.connection?.client.initializeResult;
    const experimental = result?.capabilities.experimental as { hasLlvm?: boolean } | undefined;
    return experimental?.hasLlvm === false;
  }

  /** Starts or restarts the server if the open documents and the settings call for it. */
  update(): void {
    setContext('languages', servedLanguages());
    const isNeeded =
      this.startedWith !== undefined ||
      vscode.workspace.textDocuments.some((document) => isSource(document) || isTableGen(document));
    if (isNeeded && this.startedWith !== this.choices()) void this.restart();
  }

  /** It does not wait for an earlier start, whose program may never answer. */
  restart(): Promise<void> {
    this.startedWith = this.choices();
    const starting: Promise<void> = this.stop().then(() =>
      this.starting === starting ? this.start() : undefined,
    );
    return (this.starting = starting);
  }

  stop(): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    // A change of settings may be the cause, which the client is about to tell its server.
    this.stopping = this.stopping.then(() => setImmediate()).then(() => connection?.stop());
    return this.stopping;
  }

  async request<Result>(
    method: string,
    params: object,
    token?: vscode.CancellationToken,
  ): Promise<Result> {
    // A log is read with no document open.
    if (this.startedWith === undefined) void this.restart();
    for (let awaited; awaited !== this.starting;) await (awaited = this.starting);
    const client = this.connection?.client;
    if (!client?.isRunning()) {
      throw new Error('toy-lsp is not running. Use "Toy: Restart the Server".');
    }
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  private choices(): string {
    return JSON.stringify([serverPath(), servedLanguages(), vscode.workspace.isTrusted]);
  }

  /** A path that is set and wrong is reported: the bundled server would hide the mistake. */
  private choose(): Launch | Cause {
    const program = locate(serverPath() || 'toy-lsp', surroundings());
    // toyc would wait in silence for a program to compile.
    if (program) return path.basename(program, '.exe') === 'toyc' ? 'compiler' : { program };
    if (serverPath()) return 'notProgram';
    const script = bundledServer(this.home);
    return script ? { script } : 'notFound';
  }

  private async start(): Promise<void> {
    const launch = this.choose();
    if (typeof launch === 'string') {
      this.fail(launch);
      return;
    }
    this.log.appendLine(`Starting ${'program' in launch ? launch.program : launch.script}`);
    const sources = servedLanguages().flatMap((language) =>
      SOURCE_SCHEMES.map((scheme) => ({ scheme, language })),
    );
    const connection = (this.connection = new Connection(launch, {
      documentSelector: [...sources, { scheme: STAGE_SCHEME, language: 'mlir' }],
      initializationOptions: { showsRunOutput: true, isRestricted: !vscode.workspace.isTrusted },
      outputChannel: this.log,
      middleware: this.middleware(),
    }));
    const { client } = connection;
    showMessagesOf(client);
    client.registerFeature(tableGenFeature(client));
    client.onNotification('toy/stagesChanged', ({ uri }: { uri: string }) =>
      this.stagesChanged.fire(vscode.Uri.parse(uri)),
    );
    client.onNotification('toy/dialectsChanged', () => this.dialectsChanged.fire());
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Starting) this.changed.fire();
    });
    const hasAnswered = await connection.start();
    if (!hasAnswered && this.connection === connection) {
      this.fail('script' in launch ? 'bundledFailed' : 'noAnswer');
    }
  }

  private fail(cause: Cause): void {
    void reportNoServer(cause);
    this.changed.fire();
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
        const [uri, detail] = args;
        if (!override || typeof uri !== 'string') return next(command, args);
        const name = typeof detail === 'string' ? detail : undefined;
        return override(vscode.Uri.parse(uri), name, (typeof detail === 'object' && detail) || {});
      },
    };
  }
}
