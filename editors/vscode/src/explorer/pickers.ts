// The questions that the explorer asks: which stage, and which pipeline.

import * as vscode from 'vscode';
import type { PassCatalog } from '../protocol';
import { findPass, namesOf, summaryOf } from './catalog';
import { describe, type Stage } from './stages';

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

interface PipelineItem extends vscode.QuickPickItem {
  pipeline: string;
  /** False for a completion, after which the typing goes on. */
  isFinal: boolean;
}

function pipelineItems(typed: string, catalog: PassCatalog): PipelineItem[] {
  const word = /[\w-]*$/.exec(typed)?.[0] ?? '';
  const stem = typed.slice(0, typed.length - word.length);
  const completions = catalog.passes
    .filter((pass) => pass !== findPass(catalog, word))
    .filter((pass) => namesOf(pass).some((name) => name.includes(word)))
    .map(({ name }) => ({
      label: name,
      description: summaryOf(catalog, name),
      pipeline: `${stem}${name},`,
      isFinal: false,
    }));
  if (word && !findPass(catalog, word) && completions.length > 0) return completions;
  const pipeline = typed
    .replace(/\s*,\s*/g, ',')
    .trim()
    .replace(/,$/, '');
  const label = pipeline ? `$(play) ${pipeline}` : '$(discard) The standard pipeline';
  return [{ label, pipeline, isFinal: true }, ...completions];
}

/** Resolves to passes with commas between them, to '' for the standard pipeline, or to nothing. */
export function askForPipeline(initial: string, catalog: PassCatalog): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick<PipelineItem>();
  const update = () => {
    // VS Code's own filter would compare each name with the whole line.
    picker.items = pipelineItems(picker.value, catalog).map((item) => ({
      ...item,
      alwaysShow: true,
    }));
  };
  picker.title = 'Pipeline';
  picker.placeholder = 'Type or pick passes, with commas between them';
  picker.value = initial;
  update();
  picker.onDidChangeValue(update);
  picker.show();
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      const [item] = picker.selectedItems;
      if (item?.isFinal) {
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
