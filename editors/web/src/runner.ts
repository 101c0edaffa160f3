// Runs the program with the pipeline that is being explored, and shows what it prints.

import type { RunResult } from '../../vscode/src/protocol';
import { find, onClick } from './dom';
import type { Source } from './editor/source';
import type { Model } from './explorer/model';
import { reasonOf, type Server } from './server';

// Laying out a megabyte of lines would hold up the page.
const MOST_SHOWN = 100_000;

const AT_LIMIT = 137;

function failureOf(exitCode: number): string {
  return exitCode === AT_LIMIT ? 'Stopped at a limit' : `Exit code ${exitCode}`;
}

function shorten(output: string): string {
  if (output.length <= MOST_SHOWN) return output;
  const gap = `\n… ${output.length - MOST_SHOWN} characters are left out …\n`;
  return output.slice(0, MOST_SHOWN / 2) + gap + output.slice(-MOST_SHOWN / 2);
}

export function addRunner(server: Server, source: Source, model: Model): void {
  const text = find('output-text');
  let running: AbortController | undefined;

  function show(status: string, output = '', isError = false): void {
    find('output').hidden = status === '';
    find('run-status').textContent = status;
    find('run-status').className = isError ? 'error' : '';
    text.textContent = shorten(output);
    text.classList.remove('stale');
    text.scrollTop = isError ? text.scrollHeight : 0; // the reason comes last
    find('run').textContent = running ? 'Stop' : 'Run';
    find('run').classList.toggle('running', running !== undefined);
  }

  async function run(): Promise<void> {
    const mine = (running = new AbortController());
    const { pipeline, optimize } = model.params;
    const params = { command: 'toy.run', arguments: [source.uri, { pipeline, optimize }] };
    show('Running…');
    const outcome = await server
      .request<RunResult>('workspace/executeCommand', params, mine.signal)
      .then(
        ({ exitCode, output }): Parameters<typeof show> =>
          exitCode === 0 ? ['Finished', output] : [failureOf(exitCode), output, true],
        (error: unknown): Parameters<typeof show> =>
          mine.signal.aborted
            ? ['Stopped', (error as { data?: RunResult }).data?.output]
            : ['Failed', reasonOf(error), true],
      );
    if (running !== mine) return;
    running = undefined;
    show(...outcome);
  }

  function close(): void {
    running?.abort();
    running = undefined;
    show('');
  }

  onClick('run', async () => {
    if (running) running.abort();
    else if (model.log === undefined) await run();
  });
  onClick('close-output', () => {
    close();
    find('run').focus();
  });
  source.opened.on(close);
  source.edited.on(() => text.classList.add('stale'));
}
