// The controls above the open stage, and the line that says what its pass does.

import { summaryOf } from '../../../vscode/src/explorer/catalog';
import { placeOf } from '../../../vscode/src/explorer/stages';
import { canUnfold } from '../../../vscode/src/explorer/steps';
import { button, find, make, onClick } from '../dom';
import type { Source } from '../editor/source';
import { VIEWS } from '../work';
import type { Model } from './model';

function failureOf(model: Model, source: Source, problem: string): (Node | string)[] {
  const place = placeOf(problem);
  const state = make('strong', {}, model.reading ? 'Out of date' : 'Failed');
  if (!place || model.log !== undefined) return [state, problem];
  const start = { line: place.line, character: place.column };
  const jump = button(`Line ${place.line + 1}`, () => source.goTo({ start }), 'place');
  return [state, jump, place.message];
}

function captionOf(model: Model, source: Source): [kind: string, ...(Node | string)[]] {
  const { reading, problem, catalog, outlook } = model;
  if (problem !== undefined) return ['error', ...failureOf(model, source, problem)];
  if (!reading) return ['', 'Loading the compiler…'];
  const { step, stage, page, before } = reading;
  if (step) {
    return ['', make('strong', {}, `Step ${step.step} of ${stage.steps ?? 0}`), step.remark];
  }
  if (stage.warnings?.length) return ['warning', stage.warnings.join('\n')];
  const summary = summaryOf(catalog, stage.name).split(/(?<=\.) /, 1)[0] ?? '';
  const isSame = outlook.view === 'diff' && (before ?? page.text) === page.text;
  const remark = stage.index > 0 ? 'No change' : 'Nothing before it';
  return isSame ? ['', make('strong', {}, remark), summary] : ['', summary];
}

export function addHeader(model: Model, source: Source): void {
  const picker = find('stage-picker', HTMLSelectElement);
  // Unlike `disabled`, this leaves the focus on a button that has just reached the end.
  const enable = (id: string, isOn: unknown) => (find(id).ariaDisabled = String(!isOn));

  picker.addEventListener('change', () => model.select({ id: picker.value }));
  onClick('previous', () => model.move(-1));
  onClick('next', () => model.move(1));
  onClick('steps', () => model.toggleSteps());
  for (const view of VIEWS) onClick(`view-${view}`, () => model.setView(view));

  model.changed.on(() => {
    const { stage, outlook, isBusy } = model;
    const ids = model.route.map(({ id }) => id);
    if (ids.join() !== [...picker.options].map(({ value }) => value).join()) {
      picker.replaceChildren(...ids.map((value) => make('option', { value }, value)));
    }
    picker.value = outlook.stage;
    enable('previous', model.neighbor(-1));
    enable('next', model.neighbor(1));
    enable('steps', stage && canUnfold(stage));
    enable('options', stage?.spelling);
    enable('edit', model.reading && model.problem === undefined);
    find('steps').ariaPressed = String(model.unfolded === outlook.stage);
    for (const view of VIEWS) find(`view-${view}`).ariaPressed = String(view === outlook.view);
    find('stage').ariaBusy = String(isBusy);
    if (isBusy && model.reading) return;
    const [kind, ...content] = captionOf(model, source);
    find('caption').className = kind;
    find('caption').replaceChildren(...content);
  });
}
