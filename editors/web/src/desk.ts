// The work that is open, and its keeping. Whatever is opened becomes a new draft at its first
// change, so nothing that is opened can take the place of earlier work.

import { find, onClick, withCode } from './dom';
import type { Source } from './editor/source';
import { EXAMPLES, findExample } from './examples';
import type { Model } from './explorer/model';
import { showPane } from './layout';
import { isEmbedded, readLink } from './link';
import { clearNotice, showNotice } from './notice';
import { reasonOf } from './server';
import { listDrafts, readTab, saveDraft, saveTab, type Draft } from './storage';
import { workFrom, type Work } from './work';

const SAVE_PAUSE_MS = 300;

function untouched(work: Work): Draft {
  return { key: '', work, time: 0 };
}

export class Desk {
  /** An embedded playground keeps its work for the tab only, apart from the user's drafts. */
  readonly isEmbedded = isEmbedded(location.hash);
  private readonly slot = this.isEmbedded ? location.hash : '';
  /** As it was opened, or last saved. */
  private draft: Draft | undefined;
  /** Its text stays in the editor, behind a log. */
  private beforeLog: Work | undefined;
  private isUnsaved = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly source: Source,
    private readonly model: Model,
  ) {
    const saveSoon = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.save(), SAVE_PAUSE_MS);
    };
    source.edited.on(saveSoon);
    model.changed.on(saveSoon);
    document.addEventListener('visibilitychange', () => this.save());
    addEventListener('pagehide', () => this.save());
    addEventListener('beforeunload', (event) => {
      this.save();
      if (this.isUnsaved) event.preventDefault();
    });
    addEventListener('hashchange', ({ newURL }) => {
      const { hash } = new URL(newURL);
      if (this.isEmbedded || isEmbedded(hash)) location.reload();
      else if (hash) void this.openLink(hash);
    });
    onClick('close-note', () => (find('note').hidden = true));
    onClick('close-log', () => this.explore(this.work));
    onClick('reset', () => this.openLink(location.hash));
  }

  get work(): Work {
    const { name, view } = this.source;
    const [text, example] = [view.state.doc.toString(), this.draft?.work.example ?? ''];
    return this.beforeLog ?? { ...this.model.outlook, name, text, example };
  }

  get key(): string | undefined {
    return this.draft?.key;
  }

  async start(): Promise<void> {
    const ofTab = readTab(this.slot);
    if (location.hash && !(this.isEmbedded && ofTab)) await this.openLink(location.hash);
    if (this.draft) return;
    const latest = this.isEmbedded ? undefined : listDrafts()[0];
    this.show(ofTab ?? latest ?? untouched(EXAMPLES[0]?.work ?? workFrom({})));
  }

  open(work: Work): void {
    this.resume(untouched(work));
  }

  resume(draft: Draft): void {
    this.save();
    const question = `${this.source.name} could not be kept in this browser. Leave it anyway?`;
    if (this.isUnsaved && !this.isEmbedded && !confirm(question)) return;
    clearNotice();
    this.show(draft);
  }

  openLog(name: string, bytes: Uint8Array): void {
    this.save();
    clearNotice();
    this.beforeLog = this.work;
    this.model.openLog(name, bytes);
    this.label(name);
    showPane('stages');
  }

  /** The open text stays, but is not stored again until it is changed. */
  forget(key: string): void {
    if (this.draft?.key === key) this.draft = untouched(this.work);
  }

  save(): void {
    const { draft, work } = this;
    if (!draft) return;
    const isChanged = work.text !== draft.work.text || work.pipeline !== draft.work.pipeline;
    const isDraft = !this.isEmbedded && isChanged;
    const saved = isDraft ? saveDraft(work, draft) : { ...draft, work };
    const isInTab = saveTab(this.slot, saved ?? untouched(work));
    if (!saved && !this.isUnsaved) {
      showNotice('This browser cannot keep your work: its storage is full or off. Use Save.');
    }
    this.isUnsaved = !saved;
    this.draft = saved ?? draft;
    // The address would bring back the link's text, and not what has been made of it.
    if (location.hash && !isEmbedded(location.hash) && (isChanged || isInTab)) {
      history.replaceState(null, '', location.pathname + location.search);
    }
  }

  private async openLink(fragment: string): Promise<void> {
    try {
      this.open(await readLink(fragment));
      this.save(); // at once, since a reload has read the address before the page hears of it
    } catch (error) {
      showNotice(`This link cannot be opened: ${reasonOf(error)}.`);
    }
  }

  private show(draft: Draft): void {
    const { work } = draft;
    this.draft = draft;
    this.isUnsaved = false;
    this.source.open(work.name, work.text);
    this.explore(work);
  }

  private explore(work: Work): void {
    this.beforeLog = undefined;
    this.model.open(work);
    this.label(work.name, work.example);
    showPane('source');
  }

  private label(name: string, exampleId = ''): void {
    const example = findExample(exampleId);
    document.title = `${name} · Toy playground`;
    document.body.classList.toggle('log', this.beforeLog !== undefined);
    find('file-name').textContent = find('log-name').textContent = name;
    find('note').hidden = !example;
    find('note-title').textContent = example?.title ?? '';
    find('note-text').replaceChildren(...withCode(example?.note ?? ''));
  }
}
