// The entry point: makes the parts and gives each command of package.json to one of them.

import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';
import { DialectStatus } from './dialects';
import { isStage } from './documents';
import { Explorer } from './explorer/explorer';
import { PortableStatus } from './portable';
import { Runner } from './runner';
import { Server } from './server';
import { servedLanguages, toggle } from './settings';

let running: Server | undefined;

function adviceWithoutSource(): string {
  return servedLanguages().includes('mlir')
    ? 'Open a .toy or .mlir file first.'
    : 'Open a .toy file first. For .mlir files, set toy.mlir.support to "on".';
}

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context.extensionPath));
  const runner = new Runner(server);
  const explorer = new Explorer(server, runner, context);
  const dialects = new DialectStatus(server);
  const portable = new PortableStatus(server, context.globalState);

  // A title button passes its editor's URI; the palette and the keys pass nothing.
  const withSource = (action: (source: vscode.Uri) => Promise<void>) => async (uri: unknown) => {
    const source = uri instanceof vscode.Uri && !isStage(uri) ? uri : explorer.source;
    if (source) await action(source);
    else void vscode.window.showInformationMessage(adviceWithoutSource());
  };
  const withStages = (action: () => Promise<void>) => (uri: unknown) =>
    explorer.showsLog ? action() : withSource(action)(uri);
  const commands = {
    runFile: withSource((source) => runner.run(source)),
    runWithChecks: withSource((source) => runner.run(source, { interpret: true })),
    runPipeline: withSource((source) => explorer.run(source, false)),
    profile: withSource((source) =>
      server.lacksLlvm ? portable.explain('A profile needs LLVM.') : explorer.run(source, true),
    ),
    testFile: withSource((source) => runner.test(source)),
    stopRun: () => runner.stop(),
    showPasses: withSource((source) => explorer.show(source)),
    openStage: (id: string, step?: number) => explorer.openStage(id, step),
    pickStage: withStages(() => explorer.pickStage()),
    nextStage: withStages(() => explorer.step(1)),
    previousStage: withStages(() => explorer.step(-1)),
    toggleDiff: withStages(() => explorer.toggleDiff()),
    toggleSteps: withStages(() => explorer.toggleSteps()),
    goToRule: (row: unknown) => explorer.goToRule(typeof row === 'string' ? row : undefined),
    goToRefusal: (range: Range) => explorer.goToRefusal(range),
    showGraph: withStages(() => explorer.showGraph()),
    editFromHere: withStages(() => explorer.editFromHere()),
    changeOptions: withSource((source) => explorer.changeOptions(source)),
    bisect: withSource(() => explorer.bisect()),
    goToFailure: () => explorer.goToFailure(),
    enterPipeline: withSource((source) => explorer.enterPipeline(source)),
    pickTool: withSource((source) => explorer.pickTool(source)),
    openLog: (uri: unknown) => explorer.openLog(uri instanceof vscode.Uri ? uri : 'file'),
    openDumps: (uri: unknown) => explorer.openLog(uri instanceof vscode.Uri ? uri : 'folder'),
    showDialects: withSource((source) => dialects.list(source)),
    resetPipeline: () => explorer.resetPipeline(),
    toggleOptimization: () => toggle('optimize'),
    toggleUnchanged: () => toggle('passes.hideUnchanged'),
    restartServer: () => server.restart(),
    explainServer: () => portable.explain(),
    showLog: () => server.log.show(),
  };
  server.overrides = {
    'toy.run': (source, _name, options) => runner.run(source, options),
    'toy.runTest': (source, line) => runner.test(source, line),
    'toy.showStage': (source, name) => explorer.show(source, name),
    'toy.showPipeline': (source, pipeline) => explorer.showPipeline(source, pipeline ?? ''),
  };

  const update = () => server.update();
  context.subscriptions.push(
    runner,
    explorer,
    dialects,
    portable,
    server.log,
    ...Object.entries(commands).map(([name, action]) =>
      vscode.commands.registerCommand(`toy.${name}`, action),
    ),
    vscode.workspace.onDidOpenTextDocument(update),
    vscode.workspace.onDidChangeConfiguration(update),
    vscode.workspace.onDidGrantWorkspaceTrust(update),
    vscode.extensions.onDidChange(update),
  );
  update();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
