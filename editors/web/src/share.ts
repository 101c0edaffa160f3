// A link to the open work, and the HTML that embeds it.

import type { Desk } from './desk';
import { find, onClick } from './dom';
import { linkTo } from './link';
import { showNotice } from './notice';
import { reasonOf } from './server';

async function showLinks({ work }: Desk): Promise<void> {
  const address = (await linkTo(work, true)).replaceAll('&', '&amp;');
  find('link', HTMLInputElement).value = await linkTo(work);
  find('embed', HTMLInputElement).value =
    `<iframe src="${address}" title="Toy playground" width="100%" height="420"></iframe>`;
  find('copied').textContent = '';
  find('share-dialog', HTMLDialogElement).showModal();
  find('copy-link').focus();
}

async function copy(id: string): Promise<void> {
  const field = find(id, HTMLInputElement);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    find('copied').textContent = 'Copied.';
  } catch {
    find('copied').textContent = 'It is selected: copy it with the keyboard.';
  }
}

export function addSharing(desk: Desk): void {
  const fail = (error: unknown) => showNotice(`No link can be made: ${reasonOf(error)}.`);
  onClick('share', () => showLinks(desk).catch(fail));
  onClick('expand', () => linkTo(desk.work).then((to) => open(to, '_blank', 'noopener'), fail));
  for (const id of ['link', 'embed']) onClick(`copy-${id}`, () => copy(id));
}
