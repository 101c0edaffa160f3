// The questions that the explorer asks: which stage, and which pipeline.

import * as vscode from 'vscode';
import type { PassCatalog } from '../protocol';
import { summaryOf } from './catalog';
import { describe, type Stage } from './stages';
import { choicesFor, type Choice } from './typed-pipeline';

export async function pickStage(
  stages: Stage[],
  catalog: PassCatalog,
): Promise<string | undefined> {
  const items = stages.map((stage) => ({
    label: stage.id,
    description: describe(stage),
    detail: stage.error ?? summaryOf(catalog, stage.name),
  }));
  return (await vscode.window.showQuickPick(items, { title: 'Go to Stage' }))?.label;
}

type PipelineItem = vscode.QuickPickItem & Choice;

function itemFor(choice: Choice, catalog: PassCatalog): PipelineItem {
  const { pipeline, completion } = choice;
  const final = pipeline ? `$(play) ${pipeline}` : '$(discard) The standard pipeline';
  return {
    ...choice,
    label: completion ?? final,
    description: completion && summaryOf(catalog, completion),
    // VS Code's own filter would compare each name with the whole line.
    alwaysShow: true,
  };
}

/** Resolves to passes with commas between them, to '' for the standard pipeline, or to nothing. */
export function askForPipeline(initial: string, catalog: PassCatalog): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick<PipelineItem>();
  const update = () => {
    picker.items = choicesFor(picker.value, catalog).map((choice) => itemFor(choice, catalog));
  };
  picker.title = 'Pipeline';
  picker.placeholder = 'Type or pick passes, with commas between them, or paste flags';
  picker.onDidChangeValue(update);
  picker.show();
  // A text that is there when the box opens is selected, and the first key would erase it.
  picker.value = initial && initial + (initial.startsWith('-') ? ' ' : ',');
  update();
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      const [item] = picker.selectedItems;
      if (item && item.completion === undefined) {
        resolve(item.pipeline);
        picker.hide();
      } else if (item) {
        picker.value = item.pipeline;
        update();
      }
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
  });
}
