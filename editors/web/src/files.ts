// Opening, dropping and saving files.

import type { Desk } from './desk';
import { download, find, onClick } from './dom';
import { showNotice } from './notice';
import { reasonOf } from './server';
import { workFrom } from './work';

const MIB = 1 << 20;
const MOST_SOURCE_MIB = 16;
// The page, the server and the compiler each hold a copy.
const MOST_LOG_MIB = 128;
const DUMP_HEADING = /^\/\/ (-+\/\/|\*\*\*) IR Dump /m;

async function open(desk: Desk, file: File): Promise<void> {
  const start = await file.slice(0, MIB).text();
  const isLog = !/\.toy$/i.test(file.name) && DUMP_HEADING.test(start);
  if (!isLog && !/\.(toy|mlir)$/i.test(file.name)) {
    throw new Error('it is no .toy or .mlir file, and no log of --mlir-print-ir-after-all');
  }
  if (start.includes('\0')) throw new Error('it is not text in UTF-8');
  const most = isLog ? MOST_LOG_MIB : MOST_SOURCE_MIB;
  if (file.size > most * MIB) throw new Error(`it is larger than ${most} MiB`);
  if (isLog) desk.openLog(file.name, new Uint8Array(await file.arrayBuffer()));
  else desk.open(workFrom({ name: file.name, text: await file.text() }));
}

export function addFiles(desk: Desk): void {
  const chooser = find('chooser', HTMLInputElement);
  const take = (file: File | undefined) => {
    if (!file) return;
    open(desk, file).catch((error: unknown) =>
      showNotice(`${file.name} cannot be opened: ${reasonOf(error)}.`),
    );
  };
  onClick('open', () => chooser.click());
  onClick('save', () => download(desk.work.name, desk.work.text));
  chooser.addEventListener('change', () => {
    take(chooser.files?.[0]);
    chooser.value = ''; // or the same file could not be chosen again
  });
  for (const kind of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const isInside = kind === 'dragover' || (kind === 'dragleave' && !!event.relatedTarget);
      document.body.classList.toggle('dropping', isInside);
      if (kind === 'drop') take(event.dataTransfer.files[0]);
    });
  }
}
