// What to say while the server is the WebAssembly build, which has no LLVM.

import * as vscode from 'vscode';
import { isSource, isStage } from './documents';
import type { Server } from './server';
import { setContext } from './settings';

const HAS_SAID = 'hasExplainedWebAssembly';
const DIFFERENCE =
  'Toy is using its WebAssembly server, so runs are interpreted and stages end at the llvm dialect. ' +
  'The native toy-lsp, for Linux, adds LLVM IR, assembly, fast runs and profiles.';
const RESTART = 'Restart the Server';
const [REMEDY, BUTTON] =
  process.platform === 'linux'
    ? ['To get it, run "./dev install" in Toy\'s source folder.', RESTART]
    : ['It can serve a remote window, such as one of WSL or a container.', 'OK'];

export class PortableStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    'server',
    vscode.StatusBarAlignment.Right,
  );
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {
    this.item.name = 'Toy Server';
    this.item.text = 'Toy: WebAssembly';
    this.item.tooltip = DIFFERENCE;
    this.item.command = 'toy.explainServer';
    const refresh = () => this.refresh();
    this.subscriptions = vscode.Disposable.from(
      this.item,
      server.onDidChange(refresh),
      vscode.window.onDidChangeActiveTextEditor(refresh),
    );
  }

  async explain(occasion?: string): Promise<void> {
    const message = [occasion, DIFFERENCE, REMEDY].filter(Boolean).join(' ');
    const choice = await vscode.window.showInformationMessage(message, BUTTON);
    if (choice === RESTART) await this.server.restart();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private refresh(): void {
    const { lacksLlvm } = this.server;
    setContext('lacksLlvm', lacksLlvm);
    const document = vscode.window.activeTextEditor?.document;
    // The Output panel is an editor too, and the entry should not flicker with its focus.
    if (lacksLlvm && document?.uri.scheme === 'output') return;
    if (!lacksLlvm || !document || !(isSource(document) || isStage(document.uri))) {
      this.item.hide();
      return;
    }
    this.item.show();
    if (this.memory.get(HAS_SAID)) return;
    void this.memory.update(HAS_SAID, true);
    void this.explain();
  }
}
