// One run of the server's program. It may be any program at all, so nothing here waits without end.

import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import * as os from 'node:os';
import {
  CloseAction,
  LanguageClient,
  State,
  type ErrorHandler,
  type LanguageClientOptions,
} from 'vscode-languageclient/node';

// toy-lsp answers in milliseconds. One that is late is still used when it does.
const ANSWER_MS = 10_000;
const EXIT_MS = 2000;

/** An executable, or a script for the editor's own Node. */
export type Launch = { program: string } | { script: string };

function spawnServer(launch: Launch): ChildProcess {
  // In the workspace, a relative entry of PATH would search files that may not be trusted.
  const options = { cwd: os.homedir(), windowsHide: true };
  if ('program' in launch) return spawn(launch.program, options);
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  return spawn(process.execPath, [launch.script], { ...options, env });
}

/** Until a server has answered, its failures go to the log alone: the caller gives one message. */
class Client extends LanguageClient {
  isServing = false;

  override error(message: string, data?: unknown, notifies?: boolean | 'force'): void {
    super.error(message, data, this.isServing && notifies);
  }

  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const standard = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...failure) => standard.error(...failure),
      closed: () => (this.isServing ? standard.closed() : { action: CloseAction.DoNotRestart }),
    };
  }
}

export class Connection {
  readonly client: Client;
  private child: ChildProcess | undefined;

  constructor(launch: Launch, options: LanguageClientOptions) {
    const start = async () => {
      const child = (this.child = spawnServer(launch));
      await once(child, 'spawn');
      return child;
    };
    this.client = new Client('toy', 'Toy', start, {
      ...options,
      initializationFailedHandler: () => false,
    });
  }

  /** Resolves to whether the program has answered as a language server. */
  start(): Promise<boolean> {
    return new Promise((resolve) => {
      setTimeout(() => resolve(false), ANSWER_MS).unref();
      this.client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) this.client.isServing = true;
        else if (newState === State.Stopped) resolve(false);
      });
      this.client.start().then(
        () => resolve(this.client.isRunning()),
        () => resolve(false),
      );
    });
  }

  async stop(): Promise<void> {
    this.client.isServing = false;
    // This fails for a program that is dead or deaf.
    await this.client.dispose().catch(() => undefined);
    const { child } = this;
    child?.kill();
    setTimeout(() => child?.kill('SIGKILL'), EXIT_MS).unref();
  }
}
