// The box for a pipeline, which completes passes and their options.

import { plainSummary } from '../../../vscode/src/explorer/catalog';
import { choicesFor, type Choice } from '../../../vscode/src/explorer/typed-pipeline';
import { find, make, onClick, scrollWithin } from '../dom';
import type { Model } from './model';

export class PipelineBox {
  private readonly input = find('pipeline', HTMLInputElement);
  private readonly list = find('pipeline-choices');
  private choices: Choice[] = [];
  private active = 0;
  private shown: string | undefined;

  constructor(private readonly model: Model) {
    const { input } = this;
    const optimize = find('optimize', HTMLInputElement);
    optimize.addEventListener('change', () => model.setPasses({ optimize: optimize.checked }));
    onClick('standard', () => {
      this.take({ pipeline: '' });
      optimize.focus();
    });
    input.addEventListener('input', () => this.suggest());
    input.addEventListener('click', () => this.suggest());
    input.addEventListener('blur', () => {
      if (document.hasFocus()) this.take({ pipeline: this.typed });
    });
    input.addEventListener('keydown', (event) => {
      if (this.press(event.key)) event.preventDefault();
    });
    // The box keeps the focus through a click on a choice.
    this.list.addEventListener('mousedown', (event) => event.preventDefault());
    model.changed.on(() => {
      const { pipeline } = model.outlook;
      if (pipeline !== this.shown) input.value = this.shown = pipeline;
      optimize.checked = model.outlook.optimize;
      find('optimize-label').hidden = pipeline !== '';
      find('standard').hidden = pipeline === '';
    });
  }

  private get typed(): string {
    return this.input.value.trim().replace(/,$/, '');
  }

  private press(key: string): boolean {
    const { length } = this.choices;
    if (key === 'Enter') {
      this.take(this.choices[this.active] ?? { pipeline: this.typed });
    } else if (key === 'Escape') {
      if (length === 0) this.input.value = this.model.outlook.pipeline;
      this.offer([]);
    } else if (key === 'ArrowDown' || key === 'ArrowUp') {
      const next = this.active + (key === 'ArrowDown' ? 1 : length - 1);
      if (length > 0) this.offer(this.choices, next % length);
      else this.suggest();
    } else {
      return false;
    }
    return true;
  }

  private suggest(): void {
    this.offer(choicesFor(this.input.value, this.model.catalog));
  }

  private take({ pipeline, completion }: Choice): void {
    this.input.value = pipeline;
    if (completion) {
      this.suggest();
      return;
    }
    this.offer([]);
    if (pipeline !== this.model.outlook.pipeline) this.model.setPasses({ pipeline });
  }

  private offer(choices: Choice[], active = 0): void {
    this.choices = choices;
    this.active = active;
    const rows = choices.map((choice, at) => {
      const { completion, pipeline } = choice;
      const final = pipeline ? 'Use this pipeline' : 'Use the standard pipeline';
      const ariaSelected = String(at === active);
      return make(
        'li',
        { id: `choice-${at}`, role: 'option', ariaSelected, onclick: () => this.take(choice) },
        make('span', { className: 'name' }, completion?.name ?? final),
        make('span', { className: 'detail' }, completion ? plainSummary(completion) : pipeline),
      );
    });
    this.list.replaceChildren(...rows);
    this.input.ariaExpanded = String(rows.length > 0);
    this.input.setAttribute('aria-activedescendant', rows[active]?.id ?? '');
    scrollWithin(this.list, rows[active]);
  }
}
