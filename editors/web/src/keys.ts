// The keys that work all over the page. Each presses a button, so that none does more than it.

import { find } from './dom';

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

const WITH_MOD = new Map([
  ['Enter', 'run'],
  ['o', 'open'],
  ['s', 'save'],
]);

const OF_EXPLORER = new Map([
  ['n', 'next'],
  ['p', 'previous'],
  ['s', 'steps'],
  ['d', 'view-diff'],
  ['g', 'view-graph'],
  ['o', 'options'],
  ['e', 'edit'],
]);

/** Whether the key means anything. That of the open view goes back to the IR. */
export function pressInExplorer(key: string): boolean {
  const id = OF_EXPLORER.get(key);
  if (id === undefined) return false;
  find(id.startsWith('view-') && find(id).ariaPressed === 'true' ? 'view-ir' : id).click();
  return true;
}

function press(event: KeyboardEvent): boolean {
  const { key, code, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (shiftKey || document.querySelector('dialog[open]')) return false;
  // Option alone types letters on a Mac, and so do Ctrl and Alt together on Windows.
  if (altKey) return ctrlKey === IS_APPLE && pressInExplorer(code.replace('Key', '').toLowerCase());
  if (IS_APPLE ? metaKey : ctrlKey) {
    const id = WITH_MOD.get(key);
    if (id) find(id).click();
    return id !== undefined;
  }
  const path = event.composedPath();
  const isInExplorer = path.includes(find('stage-list')) || path.includes(find('stage-editor'));
  const isTyping = path[0] instanceof HTMLInputElement;
  return isInExplorer && !isTyping && !ctrlKey && !metaKey && pressInExplorer(key);
}

export function listenForKeys(frame: Window | null): void {
  const listener = (event: KeyboardEvent) => {
    if (!press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  frame?.addEventListener('keydown', listener, { capture: true });
}

export function setUpKeys(): void {
  listenForKeys(window);
  if (!IS_APPLE) return;
  for (const key of document.querySelectorAll('kbd')) {
    key.textContent = key.textContent.replace('Ctrl', '⌘').replace(/^Alt/, 'Control+Option');
  }
}
