// Ways to leave the standard path: other options for a pass, and a stage edited by hand.

import { findPass } from '../../../vscode/src/explorer/catalog';
import { pipelineOf } from '../../../vscode/src/explorer/typed-pipeline';
import { find, make, onClick, withCode } from '../dom';
import { workFrom, type Work } from '../work';
import type { Model } from './model';

function askForOptions(model: Model): void {
  const { stage, route, catalog } = model;
  if (!stage?.spelling) return;
  const input = find('spelling', HTMLInputElement);
  const options = findPass(catalog, stage.name)?.options ?? [];
  const rows = options.flatMap(({ name, summary }) => [
    make('dt', {}, make('code', {}, name)),
    make('dd', {}, ...withCode(summary)),
  ]);
  find('option-list').replaceChildren(...(rows.length > 0 ? rows : ['This pass has no options.']));
  const opensBraces = options.length > 0 && !stage.spelling.endsWith('}');
  input.value = stage.spelling + (opensBraces ? '{}' : '');
  find('options-form').onsubmit = () => {
    const changed = input.value.trim().replace(/\{\s*\}$/, '');
    const passes = route.flatMap((it) => (it.id === stage.id ? changed : it.spelling) || []);
    model.setPasses({ pipeline: pipelineOf(passes, []) });
  };
  find('options-dialog', HTMLDialogElement).showModal();
  const cursor = input.value.replace(/\}$/, '').length;
  input.setSelectionRange(cursor, cursor);
}

/** The open stage as a source, whose pipeline is the passes that were still to run. */
function stageAsWork({ reading, problem, route }: Model): Work | undefined {
  if (!reading || problem !== undefined) return undefined;
  const { stage, step, page } = reading;
  const isHalfway = step !== undefined && step.step !== stage.steps;
  const rest = route.slice(isHalfway ? stage.index : stage.index + 1);
  const passes = rest.flatMap(({ spelling }) => spelling ?? []);
  return workFrom({
    name: `${stage.name}.mlir`,
    text: page.text,
    pipeline: pipelineOf(passes, []),
  });
}

export function addExperiments(model: Model, open: (work: Work) => void): void {
  onClick('options', () => askForOptions(model));
  onClick('edit', () => {
    const work = stageAsWork(model);
    if (work) open(work);
  });
}
