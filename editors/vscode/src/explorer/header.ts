// The line above a stage's text: where it stands in the pipeline, and what its pass does.

import * as vscode from 'vscode';
import { STAGE_SCHEME } from '../documents';
import { firstLine } from '../text';
import type { Model } from './model';

export function registerHeader(
  model: Model,
  summaryOf: (name: string) => string,
): vscode.Disposable {
  function commands(): vscode.Command[] {
    const { reading, stage, stages } = model;
    if (reading?.problem !== undefined) {
      const state = reading.page.version >= 0 ? 'Out of date' : 'Failed';
      const title = `$(warning)\u00a0${state}: ${firstLine(reading.problem)}`;
      return [{ title, tooltip: reading.problem, command: 'workbench.actions.view.problems' }];
    }
    if (!stage) return [];
    const place = `${stage.index} of ${stages.length - 1}`;
    return [
      { title: '$(arrow-left)', tooltip: 'Previous stage (P)', command: 'toy.previousStage' },
      { title: place, tooltip: 'Go to another stage', command: 'toy.pickStage' },
      { title: '$(arrow-right)', tooltip: 'Next stage (N)', command: 'toy.nextStage' },
      { title: 'Diff', tooltip: 'What this pass changed (D)', command: 'toy.toggleDiff' },
      { title: summaryOf(stage.name) || stage.name, command: '' },
    ];
  }

  const top = new vscode.Range(0, 0, 0, 0);
  return vscode.languages.registerCodeLensProvider(
    { scheme: STAGE_SCHEME },
    {
      onDidChangeCodeLenses: model.onDidChange,
      provideCodeLenses: () => commands().map((command) => new vscode.CodeLens(top, command)),
    },
  );
}
