// Says where the open stage stands and what its pass does: above its text, and in the status bar,
// which does not scroll away.

import * as vscode from 'vscode';
import { STAGE_SCHEME } from '../documents';
import { firstLine, withoutIcons } from '../text';
import { summaryOf } from './catalog';
import type { Model } from './model';
import { isTranslation, placeOf } from './stages';
import { canUnfold } from './steps';

const STEPS = { title: 'Steps', tooltip: 'One rewrite at a time (S)', command: 'toy.toggleSteps' };
const TOP = new vscode.Range(0, 0, 0, 0);
// The status bar cuts off a longer entry, with no sign that it did.
const STATUS_LENGTH = 80;

function shorten(text: string): string {
  return text.length > STATUS_LENGTH ? `${text.slice(0, STATUS_LENGTH - 1)}…` : text;
}

export function registerHeader(model: Model): vscode.Disposable {
  /** A stage's warnings take the place of its description. */
  function caption(): vscode.Command | undefined {
    const { reading, stage } = model;
    if (reading?.problem !== undefined) {
      const state = reading.page.version >= 0 ? 'Out of date' : 'Failed';
      const title = `$(warning)\u00a0${state}: ${withoutIcons(firstLine(reading.problem))}`;
      const command = placeOf(reading.problem)
        ? 'toy.goToFailure'
        : 'workbench.actions.view.problems';
      return { title, tooltip: reading.problem, command };
    }
    if (!stage) return undefined;
    if (reading?.step) {
      const { rule, remark, home } = reading.step;
      const title = withoutIcons(`${rule}: ${firstLine(remark)}`);
      return { title, tooltip: remark, command: home ? 'toy.goToRule' : 'toy.toggleSteps' };
    }
    if (stage.warnings?.length) {
      const title = `$(warning)\u00a0${withoutIcons(stage.warnings.map(firstLine).join(' · '))}`;
      return { title, tooltip: stage.warnings.join('\n'), command: 'toy.showWarnings' };
    }
    const summary = summaryOf(model.catalog, stage.name);
    if (model.showsDiff && isTranslation(stage)) {
      const title = `${stage.name}: No diff, since the stage before is in another language`;
      return { title, tooltip: summary, command: 'toy.toggleDiff' };
    }
    const title = summary ? `${stage.name}: ${summary.split('. ', 1).join('')}` : stage.name;
    return { title: withoutIcons(title), tooltip: summary, command: 'toy.pickStage' };
  }

  function controls(): vscode.Command[] {
    if (!model.uri || model.position === undefined) return [];
    const place = `${model.position} of ${model.route.length - 1}`;
    return [
      { title: '$(arrow-left)', tooltip: 'Previous stage (P)', command: 'toy.previousStage' },
      { title: place, tooltip: 'Go to another stage', command: 'toy.pickStage' },
      { title: '$(arrow-right)', tooltip: 'Next stage (N)', command: 'toy.nextStage' },
      { title: 'Diff', tooltip: 'What this pass changed (D)', command: 'toy.toggleDiff' },
      ...(model.stage && canUnfold(model.stage) ? [STEPS] : []),
    ];
  }

  function provideCodeLenses(): vscode.CodeLens[] {
    const commands = [...controls(), caption()];
    return commands.flatMap((command) => (command ? new vscode.CodeLens(TOP, command) : []));
  }

  const status = vscode.window.createStatusBarItem('stage', vscode.StatusBarAlignment.Left);
  status.name = 'Toy Stage';
  return vscode.Disposable.from(
    status,
    vscode.commands.registerCommand('toy.showWarnings', () => {
      const { name, warnings } = model.stage ?? {};
      const detail = warnings?.join('\n\n');
      if (name) void vscode.window.showWarningMessage(name, { modal: true, detail });
    }),
    model.onDidChange(() => {
      const shown = caption();
      status.text = shorten(shown?.title ?? '');
      status.tooltip = shown?.tooltip;
      status.command = shown?.command;
      if (shown) status.show();
      else status.hide();
    }),
    vscode.languages.registerCodeLensProvider(
      { scheme: STAGE_SCHEME },
      { onDidChangeCodeLenses: model.onDidChange, provideCodeLenses },
    ),
  );
}
