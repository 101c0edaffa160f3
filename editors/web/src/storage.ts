// The user's work in the browser's storage. A browser may refuse any access to it.

import { workFrom, type Work } from './work';

const PREFIX = 'toy-playground/';
const DRAFT = `${PREFIX}draft/`;

type Area = 'localStorage' | 'sessionStorage';

export interface Draft {
  /** Empty for work that the user has not changed. */
  key: string;
  work: Work;
  /** When it was saved, in milliseconds. */
  time: number;
}

function attempt<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

function read(area: Area, place: string): Draft | undefined {
  return attempt(() => {
    const { key, work, time } = JSON.parse(window[area].getItem(place) ?? '') as Draft;
    return { key: key.startsWith(DRAFT) ? key : '', work: workFrom(work), time: time || 0 };
  });
}

function write(area: Area, place: string, value: string): boolean {
  const wrote = attempt(() => {
    window[area].setItem(place, value);
    return true;
  });
  return wrote === true;
}

/** The newest comes first. */
export function listDrafts(): Draft[] {
  return (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(DRAFT))
    .flatMap((key) => read('localStorage', key) ?? [])
    .sort((a, b) => b.time - a.time);
}

/** `last` is the draft as this tab knows it. If another tab has changed it since, both are kept. */
export function saveDraft(work: Work, last: Draft): Draft | undefined {
  const stored = read('localStorage', last.key)?.work;
  const isOurs = stored?.text === last.work.text && stored.pipeline === last.work.pipeline;
  const key = isOurs ? last.key : DRAFT + crypto.getRandomValues(new Uint32Array(2)).join('-');
  const draft = { key, work, time: Date.now() };
  return write('localStorage', key, JSON.stringify(draft)) ? draft : undefined;
}

export function deleteDraft({ key }: Draft): void {
  attempt(() => localStorage.removeItem(key));
}

/** What this tab shows. The embedded playgrounds of a page are told apart by their `slot`. */
export function readTab(slot: string): Draft | undefined {
  return read('sessionStorage', `${PREFIX}tab/${slot}`);
}

export function saveTab(slot: string, draft: Draft): boolean {
  const place = `${PREFIX}tab/${slot}`;
  if (write('sessionStorage', place, JSON.stringify(draft))) return true;
  attempt(() => sessionStorage.removeItem(place)); // or a reload would show an older text
  return false;
}

export function readSetting(name: string): string | undefined {
  return attempt(() => localStorage.getItem(PREFIX + name)) ?? undefined;
}

export function saveSetting(name: string, value: string): void {
  write('localStorage', PREFIX + name, value);
}
