// Puts a stage's tab beside its source, and leaves the focus and the active group where they are.

import * as vscode from 'vscode';
import { editorsOf } from '../documents';
import type { Reading } from './model';
import { emptyGroups, holds, isStageTab, stageTabs, tabsOf, titleOf, uriOf } from './tabs';

const { tabGroups } = vscode.window;
const { Two, Three, Four, Five, Six } = vscode.ViewColumn;

/** Unlike `Beside`, this does not depend on where the focus is. */
export function columnAfter(column: vscode.ViewColumn): vscode.ViewColumn {
  return [Two, Three, Four, Five].find((other) => other > column) ?? Six;
}

export function columnFor(source: vscode.Uri | undefined): vscode.ViewColumn {
  const sourceColumn = editorsOf(source)[0]?.viewColumn ?? tabsOf(source)[0]?.group.viewColumn;
  // The user may have moved the tab, and a reload leaves its group empty.
  const kept = [...stageTabs().map((tab) => tab.group), ...emptyGroups()]
    .map((group) => group.viewColumn)
    .find((column) => column !== sourceColumn);
  return kept ?? columnAfter(sourceColumn ?? tabGroups.activeTabGroup.viewColumn);
}

/** Takes the place of any other stage. */
export async function openStage(reading: Reading, viewColumn: vscode.ViewColumn): Promise<void> {
  const { page, before } = reading;
  const { activeTabGroup } = tabGroups;
  const hasFocus = activeTabGroup.viewColumn === viewColumn && isStageTab(activeTabGroup.activeTab);
  const options = { viewColumn, preserveFocus: !hasFocus, preview: true };
  const isInFront = stageTabs().some((tab) => tab.isActive && tab.group.viewColumn === viewColumn);
  if (!before || !isInFront) await vscode.window.showTextDocument(uriOf(page), options);
  if (before) {
    // A diff that opens in front makes its group the active one, and so the target of Ctrl+S,
    // even with `preserveFocus`. One that opens behind a stage comes forward as that one goes.
    await vscode.commands.executeCommand(
      'vscode.diff',
      uriOf(before),
      uriOf(page),
      reading.step ? titleOf(page) : titleOf(page, `${before.id} → ${page.id}`),
      { ...options, background: !hasFocus },
    );
  }
  const isOld = (tab: vscode.Tab) => !holds(tab, reading) || tab.group.viewColumn !== viewColumn;
  await tabGroups.close(stageTabs().filter(isOld), true);
}

/** Moves a file that has opened over the stage to the source's group, and the stage back in front. */
export async function moveOffStage(
  editor: vscode.TextEditor,
  home: vscode.ViewColumn,
  stage: Reading,
): Promise<void> {
  const { document, selection } = editor;
  const { viewColumn, activeTab } = tabGroups.activeTabGroup;
  await vscode.window.showTextDocument(document, {
    viewColumn: home,
    selection,
    preview: activeTab?.isPreview,
  });
  // In this order, or the group would close and lose its width.
  await openStage(stage, viewColumn);
  const left = tabsOf(document.uri).filter((tab) => tab.group.viewColumn === viewColumn);
  await tabGroups.close(left, true);
}
