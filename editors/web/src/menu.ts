// The menu of examples and drafts.

import type { Desk } from './desk';
import { button, find, make, onClick } from './dom';
import { EXAMPLES } from './examples';
import { deleteDraft, listDrafts, type Draft } from './storage';
import { workFrom } from './work';

const BLANKS = [
  { name: 'main.toy', text: 'def main() {\n  print([1, 2, 3]);\n}\n' },
  { name: 'main.mlir', text: 'func.func @main() {\n  return\n}\n' },
];

export function addMenu(desk: Desk): void {
  const dialog = find('menu-dialog', HTMLDialogElement);

  function item(name: string, detail: string, open: () => void): HTMLElement {
    const choice = button('', () => {
      dialog.close();
      open();
    });
    choice.append(make('span', {}, name), make('span', { className: 'detail' }, detail));
    return make('li', {}, choice);
  }

  function draftItem(draft: Draft): HTMLElement {
    const { name } = draft.work;
    const time = new Date(draft.time).toLocaleString([], {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const row = item(name, draft.key === desk.key ? 'open now' : time, () => desk.resume(draft));
    const remove = () => {
      if (!confirm(`Delete your ${name} of ${time}?`)) return;
      deleteDraft(draft);
      desk.forget(draft.key);
      row.remove();
      dialog.querySelector('button')?.focus();
    };
    row.append(Object.assign(button('×', remove, 'icon'), { ariaLabel: `Delete ${name}` }));
    return row;
  }

  function section(title: string, items: HTMLElement[]): HTMLElement[] {
    if (items.length === 0) return [];
    return [make('section', {}, make('h3', {}, title), make('ul', {}, ...items))];
  }

  onClick('menu', () => {
    desk.save();
    const examples = [...new Set(EXAMPLES.map(({ group }) => group))].flatMap((group) => {
      const members = EXAMPLES.filter((each) => each.group === group);
      const items = members.map(({ title, work }) => item(title, work.name, () => desk.open(work)));
      return section(group, items);
    });
    const blanks = BLANKS.map((it) => item(it.name, '', () => desk.open(workFrom(it))));
    find('menu-items').replaceChildren(
      ...examples,
      ...section('New', blanks),
      ...section('Your work, kept in this browser', listDrafts().map(draftItem)),
    );
    dialog.showModal();
  });
}
