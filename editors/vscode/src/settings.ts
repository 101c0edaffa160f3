// The settings that the extension acts on. The server reads the others by itself.

import * as vscode from 'vscode';

const LLVM_EXTENSION = 'llvm-vs-code-extensions.vscode-mlir';

type Switch = 'optimize' | 'passes.hideUnchanged' | 'passes.colorLines' | 'passes.alignNames';

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('toy');
}

export function isOn(name: Switch): boolean {
  return settings().get(name) === true;
}

export function isSetInWorkspace(name: Switch | 'server.path'): boolean {
  return settings().inspect(name)?.workspaceValue !== undefined;
}

/** Writes where the present value comes from: anywhere else, the change would have no effect. */
export async function toggle(name: Switch): Promise<void> {
  await settings().update(name, !isOn(name), !isSetInWorkspace(name));
}

export function serverPath(): string {
  const path = settings().get('server.path');
  return typeof path === 'string' ? path.trim() : '';
}

export function servedLanguages(): string[] {
  const support = settings().get('mlir.support');
  const servesMlir =
    support === 'on' || (support !== 'off' && !vscode.extensions.getExtension(LLVM_EXTENSION));
  return servesMlir ? ['toy', 'mlir'] : ['toy'];
}

/** Sets a key that the `when` clauses of package.json test. */
export function setContext(name: string, value: unknown): void {
  void vscode.commands.executeCommand('setContext', `toy.${name}`, value);
}
