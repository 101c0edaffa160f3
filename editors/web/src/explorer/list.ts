// The list of stages, with the steps and refusals of one of them.

import { summaryOf } from '../../../vscode/src/explorer/catalog';
import { describe, isIdle, type Stage } from '../../../vscode/src/explorer/stages';
import { canUnfold } from '../../../vscode/src/explorer/steps';
import { find, make, scrollWithin } from '../dom';
import { paneChanged, showPane } from '../layout';
import type { Links } from './links';
import type { Model } from './model';

interface Row {
  key: string;
  element: HTMLElement;
  choose: () => void;
}

function keyOf(id: string, step?: number): string {
  return `${id}\n${step ?? ''}`;
}

function row(key: string, className: string, texts: [string, string], choose: () => void): Row {
  const name = make('span', { className: 'name' }, texts[0]);
  const detail = make('span', { className: 'detail' }, texts[1]);
  const ariaLevel = className.startsWith('stage') ? '1' : '2';
  const element = make('li', { className, role: 'treeitem', ariaLevel }, name, detail);
  return { key, element, choose };
}

export class StageList {
  private readonly element = find('stage-list');
  private rows: Row[] = [];
  /** A refusal has no IR, so the model does not know that one is chosen. */
  private refusal: string | undefined;
  private active: Row | undefined;

  constructor(
    private readonly model: Model,
    private readonly links: Links,
  ) {
    model.changed.on(() => {
      this.refusal = undefined;
      this.draw();
    });
    paneChanged.on(() => scrollWithin(this.element, this.active?.element));
    this.element.addEventListener('keydown', (event) => {
      if (!event.altKey && this.press(event.key)) event.preventDefault();
    });
  }

  private press(key: string): boolean {
    const { model, rows, active } = this;
    const at = active ? rows.indexOf(active) : rows.length;
    const target = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[key];
    const isUnfolded = model.unfolded === model.outlook.stage;
    if (target !== undefined) rows[target]?.choose();
    else if (key === (isUnfolded ? 'ArrowLeft' : 'ArrowRight')) model.toggleSteps();
    else if (key === 'Enter') this.links.enterStage();
    else return false;
    return true;
  }

  private stageRow(stage: Stage): Row {
    const { model } = this;
    const { id, error, warnings } = stage;
    const state = error === undefined ? (isIdle(stage) ? 'idle' : '') : 'failed';
    const classes = `stage ${warnings?.length ? 'warned' : state}`;
    const made = row(keyOf(id), classes, [id, describe(stage)], () => model.select({ id }));
    made.element.title = summaryOf(model.catalog, stage.name);
    if (canUnfold(stage)) {
      made.element.ariaExpanded = String(id === model.unfolded);
      const onclick = (event: Event) => {
        event.stopPropagation();
        model.toggleSteps(stage);
      };
      made.element.prepend(make('span', { className: 'twisty', title: 'Steps', onclick }));
    }
    return made;
  }

  private stepRows(id: string): Row[] {
    const { model } = this;
    if (!model.steps) return [];
    const { steps, refusals, total } = model.steps;
    const stepRow = (step: number, ...texts: [string, string]) =>
      row(keyOf(id, step), 'step', texts, () => model.select({ id, step }));
    const [first, last] = [steps[0]?.step ?? 1, steps.at(-1)?.step ?? total];
    return [
      ...(first > 1 ? [stepRow(first - 1, 'Earlier steps', `1 to ${first - 1}`)] : []),
      ...steps.map(({ step, rule, remark }) => stepRow(step, `${step}. ${rule}`, remark)),
      ...(last < total ? [stepRow(last + 1, 'Later steps', `${last + 1} to ${total}`)] : []),
      ...refusals.map(({ remark, range }, at) => {
        const name = range ? `Left alone, line ${range.start.line + 1}` : 'Left alone';
        return row(`refusal ${at}`, 'refusal', [name, remark], () => {
          this.refusal = `refusal ${at}`;
          this.draw();
          if (range) this.links.showRange(range);
        });
      }),
    ];
  }

  private draw(): void {
    const { model, element } = this;
    const { stage, step } = model.outlook;
    const last = this.active;
    this.rows = model.stages.flatMap((each) => [
      this.stageRow(each),
      ...(each.id === model.unfolded ? this.stepRows(each.id) : []),
    ]);
    this.active = this.rows.find(({ key }) => key === (this.refusal ?? keyOf(stage, step)));
    this.rows.forEach((each, at) => {
      each.element.id = `row-${at}`;
      each.element.ariaSelected = String(each === this.active);
      each.element.onclick = () => {
        each.choose();
        if (this.refusal === undefined) showPane('stage');
      };
    });
    // They stay in sight through a typo, so that the list does not jump.
    const unreached = model.route.slice(model.stages.length).map(({ id }) => {
      const { element } = row('', 'stage idle', [id, 'not reached'], () => undefined);
      return Object.assign(element, { ariaDisabled: 'true' });
    });
    element.replaceChildren(...this.rows.map((each) => each.element), ...unreached);
    element.setAttribute('aria-activedescendant', this.active?.element.id ?? '');
    const hasMoved = this.active?.key !== last?.key || this.active?.element.id !== last?.element.id;
    if (hasMoved) scrollWithin(element, this.active?.element);
  }
}
