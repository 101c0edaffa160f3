// toy-lsp in its worker, started again when it dies.

import { LSPClient } from '@codemirror/lsp-client';
import type { PublishDiagnosticsParams } from 'vscode-languageserver-protocol';
import { startServer, type Connection } from '../../wasm/src/browser/connection';
import { sanitize } from './editor/markdown';
import { LANGUAGES } from './editor/language';
import { button } from './dom';
import { clearNotice, showNotice } from './notice';
import { Signal } from './signal';

// A text that kills the server would kill each new one too.
const MOST_RESTARTS = 2;
// The server limits its own jobs.
const NO_TIMEOUT = 2 ** 31 - 1;
const INTERNAL_ERROR = -32603;
const STOPPED = 'The compiler has stopped';

const clientCapabilities = {
  textDocument: {
    publishDiagnostics: { versionSupport: true, tagSupport: { valueSet: [1] } },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
  },
};

/** The client rejects with the protocol's error, which is no `Error`. */
export function reasonOf(error: unknown): string {
  return (error as { message?: string } | undefined)?.message ?? String(error);
}

export class Server {
  readonly diagnostics = new Signal<PublishDiagnosticsParams>();
  readonly restarted = new Signal();
  /** Resolves at the first diagnostics, so that larger downloads can stay out of their way. */
  readonly hasAnswered = new Promise((resolve) => this.diagnostics.on(resolve));
  readonly client = new LSPClient({
    timeout: NO_TIMEOUT,
    initializationOptions: { showsRunOutput: true, isRestricted: true },
    sanitizeHTML: sanitize,
    highlightLanguage: (name) => (name === 'toy' || name === 'mlir' ? LANGUAGES[name] : null),
    extensions: [{ clientCapabilities }],
    notificationHandlers: {
      'textDocument/publishDiagnostics': (_, params: PublishDiagnosticsParams) => {
        this.diagnostics.fire(params);
        return true;
      },
    },
  });

  private connection: Connection | undefined;
  private restarts = 0;
  private file: [string, Uint8Array] | undefined;

  constructor() {
    // If a server dies before it is initialized, the client does not catch its notifications.
    addEventListener('unhandledrejection', (event) => {
      if (reasonOf(event.reason).startsWith(STOPPED)) event.preventDefault();
    });
    this.start();
  }

  /** Aborting asks the server to stop. Its answer still settles the promise. */
  async request<Result>(method: string, params: object, abort?: AbortSignal): Promise<Result> {
    abort?.throwIfAborted();
    const cancel = () => this.client.cancelRequest(params);
    abort?.addEventListener('abort', cancel);
    try {
      return await this.client.request<object, Result>(method, params);
    } finally {
      abort?.removeEventListener('abort', cancel);
    }
  }

  /** The latest file is also given to the servers after this one. */
  writeFile(path: string, bytes: Uint8Array): void {
    this.file = [path, bytes];
    this.connection?.writeFile(path, bytes);
  }

  /** The text has changed, so a server that was given up deserves another try. */
  revive(): void {
    this.restarts = 0;
    if (this.connection) return;
    clearNotice();
    this.restart();
  }

  private restart(): void {
    this.client.disconnect();
    this.start();
    this.restarted.fire();
  }

  private start(): void {
    const unanswered = new Set<number>();
    let receive: (json: string) => void;
    let death: string | undefined;
    const refuse = (id: number) => {
      const error = { code: INTERNAL_ERROR, message: `${STOPPED}: ${death ?? ''}` };
      receive(JSON.stringify({ jsonrpc: '2.0', id, error }));
    };
    const connection = startServer({
      workerUrl: 'worker.js',
      serverUrl: 'toy-lsp.wasm',
      compilerUrl: 'toyc.wasm',
      onMessage(json) {
        const { id, method } = JSON.parse(json) as { id?: number; method?: string };
        if (id !== undefined && method === undefined) unanswered.delete(id);
        receive(json);
      },
      onDeath: (reason) => {
        death = reason;
        unanswered.forEach(refuse);
        this.mourn(reason);
      },
    });
    this.connection = connection;
    if (this.file) connection.writeFile(...this.file);
    this.client.connect({
      send(json) {
        const { id, method } = JSON.parse(json) as { id?: number; method?: string };
        if (id !== undefined && method !== undefined) {
          if (death === undefined) unanswered.add(id);
          else queueMicrotask(() => refuse(id));
        }
        connection.send(json);
      },
      subscribe: (handler) => (receive = handler),
      unsubscribe: () => undefined,
    });
  }

  private mourn(reason: string): void {
    this.connection = undefined;
    if (this.restarts++ < MOST_RESTARTS) {
      showNotice(`The compiler stopped and was started again. Nothing is lost. (${reason})`);
      this.restart();
    } else {
      const again = button('Try again', () => this.revive());
      showNotice(`The compiler cannot run. You can still edit and save. (${reason})`, again);
    }
  }
}
