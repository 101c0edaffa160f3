// From the explorer's views to a place in a file.

import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient';
import { editorsOf } from '../documents';
import { tabsOf } from './tabs';

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** Opens a file where `neighbor` is, so that it covers neither the stage nor the graph. */
export async function openAt(
  neighbor: vscode.Uri | undefined,
  file: vscode.Uri,
  selection?: vscode.Range,
): Promise<void> {
  const viewColumn = editorsOf(neighbor)[0]?.viewColumn ?? tabsOf(neighbor)[0]?.group.viewColumn;
  // A preview would take the place of a source that is a preview too.
  await vscode.window.showTextDocument(file, {
    viewColumn: viewColumn ?? vscode.ViewColumn.One,
    selection,
    preview: false,
  });
}
