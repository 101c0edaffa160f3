// Runs in the page for bench.ts: times edits through the site's own worker, as the native
// server's are timed through its pipe.

import type { Range } from 'vscode-languageserver-protocol';
import { startServer } from '../../wasm/src/browser/connection';

export interface Edits {
  language: string;
  text: string;
  /** They take turns, each undoing the other. */
  changes: { range: Range; text: string }[];
  count: number;
}

/** In milliseconds, from sending each edit to having read its diagnostics. */
export async function timeEdits({ language, text, changes, count }: Edits): Promise<number[]> {
  let waiting: PromiseWithResolvers<unknown[]>;
  const server = startServer({
    workerUrl: 'worker.js',
    serverUrl: 'toy-lsp.wasm',
    compilerUrl: 'toyc.wasm',
    onMessage(json) {
      const { params } = JSON.parse(json) as { params?: { diagnostics?: unknown[] } };
      if (params?.diagnostics) waiting.resolve(params.diagnostics);
    },
    onDeath: (reason) => waiting.reject(new Error(reason)),
  });
  const send = (message: object) => server.send(JSON.stringify({ jsonrpc: '2.0', ...message }));
  const diagnose = async (method: string, params: object) => {
    waiting = Promise.withResolvers();
    send({ method, params });
    if ((await waiting.promise).length > 0) throw new Error('The text has diagnostics.');
  };
  const uri = `file:///bench.${language}`;
  send({ id: 1, method: 'initialize', params: { capabilities: {} } });
  await diagnose('textDocument/didOpen', {
    textDocument: { uri, languageId: language, version: 0, text },
  });
  const times = [];
  for (let at = 0; at < count; at++) {
    const start = performance.now();
    await diagnose('textDocument/didChange', {
      textDocument: { uri, version: at + 1 },
      contentChanges: [changes[at % 2]],
    });
    times.push(performance.now() - start);
  }
  server.stop();
  return times;
}
