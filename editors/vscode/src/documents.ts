// The two kinds of document: sources, which the user writes, and stages, which the compiler does.

import * as vscode from 'vscode';
import { servedLanguages } from './settings';

export const STAGE_SCHEME = 'toy-stage';
export const SOURCE_SCHEMES = ['file', 'untitled'];

export function isStage(uri: vscode.Uri): boolean {
  return uri.scheme === STAGE_SCHEME;
}

export function isSource(document: vscode.TextDocument): boolean {
  return (
    SOURCE_SCHEMES.includes(document.uri.scheme) && servedLanguages().includes(document.languageId)
  );
}

export function fileName(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}

export function editorsOf(uri: vscode.Uri | undefined): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter(
    (editor) => editor.document.uri.toString() === uri?.toString(),
  );
}
