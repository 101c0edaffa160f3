// Diagnostics with their fixes: in the text, and in a list below it.

import { setDiagnostics, type Diagnostic as Underline } from '@codemirror/lint';
import type { Diagnostic } from 'vscode-languageserver-protocol';
import { button, find, make } from '../dom';
import type { Server } from '../server';
import { actionsAt, type Action } from './actions';
import type { Source } from './source';
import { spanOf } from './view';

const MOST_LISTED = 20;
// The server tries each fix before it offers it, which is wasted while the user types.
const FIX_PAUSE_MS = 150;
const UNNECESSARY = 1;

function severityOf({ severity = 1 }: Diagnostic): Underline['severity'] {
  return (['error', 'warning'] as const)[severity - 1] ?? 'info';
}

function textOf({ message }: Diagnostic): string {
  return typeof message === 'string' ? message : message.value;
}

function summaryOf(all: Diagnostic[]): string {
  const counts = ['error', 'warning'].flatMap((kind) => {
    const count = all.filter((each) => severityOf(each) === kind).length;
    return count > 0 ? `${count} ${kind}${count > 1 ? 's' : ''}` : [];
  });
  return counts.join(', ') || 'No problems';
}

function rowOf(source: Source, diagnostic: Diagnostic, fixes: Action[]): HTMLElement {
  const { range } = diagnostic;
  return make(
    'li',
    { className: severityOf(diagnostic) },
    button(`Line ${range.start.line + 1}`, () => source.goTo(range), 'place'),
    make('span', { className: 'message' }, textOf(diagnostic)),
    ...fixes.map(({ title, apply }) => button(title, apply, 'fix')),
  );
}

function show(source: Source, all: Diagnostic[], fixes: Action[][]): void {
  const { view } = source;
  const underlines = all.map((each, at): Underline => ({
    ...spanOf(view.state.doc, each.range),
    severity: severityOf(each),
    message: textOf(each),
    markClass: each.tags?.includes(UNNECESSARY) ? 'unnecessary' : '',
    actions: fixes[at]?.map(({ title, apply }) => ({ name: title, apply })),
  }));
  view.dispatch(setDiagnostics(view.state, underlines));
  const rows = all.slice(0, MOST_LISTED).map((each, at) => rowOf(source, each, fixes[at] ?? []));
  if (all.length > rows.length) rows.push(make('li', {}, `and ${all.length - rows.length} more`));
  find('problems').replaceChildren(...rows);
  const verdict = find('verdict');
  if (verdict.textContent !== summaryOf(all)) verdict.textContent = summaryOf(all);
  verdict.className = all.some((each) => severityOf(each) === 'error') ? 'error' : '';
}

export function addProblems(source: Source, server: Server): void {
  let latest: Diagnostic[] = [];

  async function addFixes(all: Diagnostic[], version: number | undefined): Promise<void> {
    const isCurrent = () => all === latest && version === source.version;
    if (!isCurrent()) return;
    const fixes = await Promise.all(
      all.slice(0, MOST_LISTED).map(({ range }) => actionsAt(source, range, ['quickfix'])),
    );
    if (isCurrent() && fixes.flat().length > 0) show(source, all, fixes);
  }

  source.opened.on(() => {
    latest = [];
    find('problems').replaceChildren();
    find('verdict').textContent = 'Checking…';
  });
  server.diagnostics.on(({ uri, version, diagnostics }) => {
    if (uri !== source.uri || version !== source.version) return;
    latest = diagnostics;
    show(source, diagnostics, []);
    setTimeout(() => void addFixes(diagnostics, version), FIX_PAUSE_MS);
  });
}
