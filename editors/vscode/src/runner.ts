// Runs a buffer through the server, and shows what it printed.

import * as vscode from 'vscode';
import { fileName } from './documents';
import type { RunResult } from './protocol';
import type { Server } from './server';
import { setContext } from './settings';
import { duration, messageOf } from './text';

export class Runner implements vscode.Disposable {
  private readonly output = vscode.window.createOutputChannel('Toy Run', 'plaintext');
  private current: vscode.CancellationTokenSource | undefined;

  constructor(private readonly server: Server) {}

  /** Takes the place of a run that is still going. */
  async run(uri: vscode.Uri): Promise<void> {
    // MLIR can call any function of the C library.
    if (!vscode.workspace.isTrusted) {
      void vscode.window.showWarningMessage('Programs are run only in a trusted workspace.');
      return;
    }
    this.stop();
    const run = (this.current = new vscode.CancellationTokenSource());
    setContext('isRunning', true);
    const heading = `[Running ${fileName(uri)}]\n`;
    this.output.replace(heading);
    this.output.show(true);
    const report = await this.report(uri, run.token);
    if (this.current !== run) return;
    this.current = undefined;
    setContext('isRunning', false);
    this.output.replace(heading + report);
  }

  stop(): void {
    this.current?.cancel();
  }

  dispose(): void {
    this.stop();
    this.output.dispose();
  }

  private async report(uri: vscode.Uri, token: vscode.CancellationToken): Promise<string> {
    const started = performance.now();
    try {
      const { exitCode, output } = await this.server.request<RunResult>(
        'workspace/executeCommand',
        { command: 'toy.run', arguments: [uri.toString()] },
        token,
      );
      const verdict = exitCode === 0 ? 'Done' : `Failed with exit code ${exitCode}`;
      const lineEnd = output === '' || output.endsWith('\n') ? '' : '\n';
      return `${output}${lineEnd}[${verdict} in ${duration((performance.now() - started) * 1e3)}]\n`;
    } catch (error) {
      return token.isCancellationRequested ? '[Stopped]\n' : `[${messageOf(error)}]\n`;
    }
  }
}
