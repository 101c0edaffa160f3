// How stages are named as documents, and which of the window's tabs hold what.

import * as vscode from 'vscode';
import { isStage, STAGE_SCHEME } from '../documents';
import type { Page, Reading } from './model';

export const FORMATS = {
  mlir: { extension: 'mlir', languageId: 'mlir' },
  llvm: { extension: 'll', languageId: 'toy-llvm' },
  asm: { extension: 's', languageId: 'toy-asm' },
};

export function nameOf({ id, step }: Page): string {
  return step === undefined ? id : `${id}, step ${step}`;
}

export function titleOf(page: Page, stages = nameOf(page)): string {
  return `${page.file} › ${stages}`;
}

/** It does not name the index, so the tab and its scroll position outlive added passes. */
export function uriOf(page: Page): vscode.Uri {
  const name = `${titleOf(page)}.${FORMATS[page.language].extension}`;
  return vscode.Uri.from({
    scheme: STAGE_SCHEME,
    path: `${page.isBefore ? '/before' : ''}/${name}`,
  });
}

export function pagesOf({ page, before }: Reading): Page[] {
  return before ? [before, page] : [page];
}

export function urisIn({ input }: vscode.Tab): vscode.Uri[] {
  if (input instanceof vscode.TabInputTextDiff) return [input.original, input.modified];
  return input instanceof vscode.TabInputText ? [input.uri] : [];
}

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

export function isStageTab(tab: vscode.Tab | undefined): boolean {
  return !!tab && urisIn(tab).length > 0 && urisIn(tab).every(isStage);
}

export function stageTabs(): vscode.Tab[] {
  return allTabs().filter(isStageTab);
}

export function tabsOf(uri: vscode.Uri | undefined): vscode.Tab[] {
  return allTabs().filter((tab) => urisIn(tab).map(String).includes(String(uri)));
}

export function holds(tab: vscode.Tab, reading: Reading): boolean {
  return urisIn(tab).join('\n') === pagesOf(reading).map(uriOf).join('\n');
}

export function emptyGroups(): vscode.TabGroup[] {
  return vscode.window.tabGroups.all.filter((group) => group.tabs.length === 0);
}

/** One action, such as replacing a tab, comes as several events. Any reply comes after them all. */
export async function windowSettled(): Promise<void> {
  await vscode.commands.executeCommand('vscode.getEditorLayout');
}
