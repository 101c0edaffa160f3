// The bar that says what went wrong outside the program's text.

import { button, find, make } from './dom';

export function clearNotice(): void {
  find('notice').replaceChildren();
}

export function showNotice(text: string, ...actions: HTMLElement[]): void {
  find('notice').replaceChildren(
    make('span', {}, text),
    ...actions,
    button('Dismiss', clearNotice),
  );
}
