// Brings the stage back after a reload: VS Code restores its group, but not its tab.

import * as vscode from 'vscode';
import { isSource } from '../documents';
import type { Model } from './model';
import type { Pane } from './pane';
import { emptyGroups, tabsOf } from './tabs';

const KEY = 'place';

interface Place {
  source: string | undefined;
  log?: string;
  stage: string;
  step?: number;
  showsDiff: boolean;
}

async function restore(place: Place, model: Model, pane: Pane): Promise<void> {
  const uri = place.source === undefined ? undefined : vscode.Uri.parse(place.source);
  if (place.log !== undefined) {
    model.setLog(vscode.Uri.parse(place.log));
  } else if (!model.source && uri && tabsOf(uri).length > 0) {
    // Its tab is behind another, so nothing has loaded it. The file may be gone.
    const document = await vscode.workspace.openTextDocument(uri).then(
      (found) => found,
      () => undefined,
    );
    if (document && isSource(document)) model.setSource(document);
  }
  model.showsDiff = place.showsDiff;
  if (model.uri) await pane.show(place.stage, place.step);
  else await vscode.window.tabGroups.close(emptyGroups(), true);
}

export function keepPlace(state: vscode.Memento, model: Model, pane: Pane): vscode.Disposable {
  const saved = state.get<Place>(KEY);
  if (saved) restore(saved, model, pane).catch(console.error);
  return model.onDidChange(() => {
    const { source, log, selected: stage, step, showsDiff } = model;
    const place: Place | undefined =
      stage === undefined
        ? undefined
        : { source: source?.uri.toString(), log: log?.toString(), stage, step, showsDiff };
    if (JSON.stringify(place) !== JSON.stringify(state.get(KEY))) void state.update(KEY, place);
  });
}
