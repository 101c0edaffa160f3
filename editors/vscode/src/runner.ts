// Runs a buffer, its tests or its stages through the server, and shows what they printed.

import * as vscode from 'vscode';
import { fileName } from './documents';
import type { Bisection, PassesParams, RunOptions, RunResult, TestResult } from './protocol';
import type { Server } from './server';
import { setContext } from './settings';
import { duration, messageOf } from './text';

interface Job<Result> {
  heading: string;
  method: string;
  params: object;
  summarize: (result: Result) => { output: string; verdict: string };
}

export class Runner implements vscode.Disposable {
  private readonly output = vscode.window.createOutputChannel('Toy Run', 'plaintext');
  private current: vscode.CancellationTokenSource | undefined;

  constructor(private readonly server: Server) {}

  async run(uri: vscode.Uri, options: RunOptions = {}): Promise<void> {
    const passes = options.pipeline === undefined ? '' : ' with your pipeline';
    const checks = options.interpret ? ' with checks' : '';
    await this.start<RunResult>({
      heading: `${options.profile ? 'Profiling' : 'Running'} ${fileName(uri)}${passes}${checks}`,
      method: 'workspace/executeCommand',
      params: { command: 'toy.run', arguments: [uri.toString(), options] },
      summarize: ({ exitCode, output }) => ({
        output,
        verdict: exitCode === 0 ? 'Done' : `Failed with exit code ${exitCode}`,
      }),
    });
  }

  /** Runs the RUN line of that number, or else all of them. */
  async test(uri: vscode.Uri, line?: string): Promise<void> {
    await this.start<TestResult>({
      heading: `Testing ${fileName(uri)}${line ? `, RUN line ${line}` : ''}`,
      method: 'workspace/executeCommand',
      params: { command: 'toy.runTest', arguments: [uri.toString(), ...(line ? [line] : [])] },
      summarize: ({ passed, output }) => ({ output, verdict: passed ? 'Passed' : 'Failed' }),
    });
  }

  bisect(params: PassesParams): Promise<Bisection | undefined> {
    return this.start<Bisection>({
      heading: `Bisecting ${fileName(vscode.Uri.parse(params.textDocument.uri))}`,
      method: 'toy/bisect',
      params,
      summarize: ({ report }) => ({ output: report, verdict: 'Done' }),
    });
  }

  stop(): void {
    this.current?.cancel();
  }

  dispose(): void {
    this.stop();
    this.output.dispose();
  }

  /** Takes the place of a job that is still going. Resolves to nothing unless it ends by itself. */
  private async start<Result>(job: Job<Result>): Promise<Result | undefined> {
    // MLIR can call any function of the C library.
    if (!vscode.workspace.isTrusted) {
      void vscode.window.showWarningMessage('Programs are run only in a trusted workspace.');
      return undefined;
    }
    this.stop();
    const run = (this.current = new vscode.CancellationTokenSource());
    setContext('isRunning', true);
    const heading = `[${job.heading}]\n`;
    this.output.replace(heading);
    this.output.show(true);
    const { report, result } = await this.finish(job, run.token);
    if (this.current !== run) return undefined;
    this.current = undefined;
    setContext('isRunning', false);
    this.output.replace(heading + report);
    return result;
  }

  private async finish<Result>(
    job: Job<Result>,
    token: vscode.CancellationToken,
  ): Promise<{ report: string; result?: Result }> {
    const started = performance.now();
    try {
      const result = await this.server.request<Result>(job.method, job.params, token);
      const { output, verdict } = job.summarize(result);
      const lineEnd = output === '' || output.endsWith('\n') ? '' : '\n';
      const time = duration((performance.now() - started) * 1e3);
      return { report: `${output}${lineEnd}[${verdict} in ${time}]\n`, result };
    } catch (error) {
      if (!token.isCancellationRequested) return { report: `[${messageOf(error)}]\n` };
      // The server's own last line would only say again that it was stopped.
      const printed = (error as { data?: { output?: string } }).data?.output ?? '';
      return { report: `${printed.slice(0, printed.lastIndexOf('toy-lsp: '))}[Stopped]\n` };
    }
  }
}
