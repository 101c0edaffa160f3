// Which pane a narrow screen shows, and the colours.

import { find, onClick } from './dom';
import { Signal } from './signal';
import { readSetting, saveSetting } from './storage';

const PANES = ['source', 'stages', 'stage'] as const;

export const themeChanged = new Signal();
export const paneChanged = new Signal();

export function showPane(shown: (typeof PANES)[number]): void {
  if (document.body.dataset.pane === shown) return;
  document.body.dataset.pane = shown;
  for (const pane of PANES) find(`show-${pane}`).ariaPressed = String(pane === shown);
  paneChanged.fire();
}

function setTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  themeChanged.fire();
}

export function setUpLayout(isEmbedded: boolean): void {
  // An embedded playground has two panes, not three.
  const narrow = matchMedia(`(width < ${isEmbedded ? 640 : 900}px)`);
  const fit = () => document.body.classList.toggle('narrow', narrow.matches);
  narrow.addEventListener('change', fit);
  fit();
  document.body.classList.toggle('embedded', isEmbedded);
  for (const pane of PANES) onClick(`show-${pane}`, () => showPane(pane));
  showPane('source');
  setTheme(readSetting('theme') ?? '');
  onClick('theme', () => {
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    const now = document.documentElement.dataset.theme || system;
    const next = now === 'dark' ? 'light' : 'dark';
    // Going back to the system's colours also goes back to following them.
    const theme = next === system ? '' : next;
    saveSetting('theme', theme);
    setTheme(theme);
  });
}
