// A page's end of toy-lsp, which runs in a worker.

import type { Addresses, FromServer, ToWorker } from './messages';

export interface ConnectionOptions extends Addresses {
  /** A whole JSON-RPC message. */
  onMessage(json: string): void;
  /** Called once, unless the server was stopped. */
  onDeath(reason: string): void;
}

export interface Connection {
  send(json: string): void;
  /** Puts a file on the server's disk, with the folders above it. */
  writeFile(path: string, bytes: Uint8Array): void;
  stop(): void;
}

export function startServer(options: ConnectionOptions): Connection {
  const worker = new Worker(options.workerUrl);
  const post = (message: ToWorker): void => worker.postMessage(message);
  const stop = (): void => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  };
  const die = (reason: string): void => {
    stop();
    options.onDeath(reason);
  };
  worker.onerror = (event) => die(event.message || 'its worker could not be loaded');
  worker.onmessage = ({ data }: MessageEvent<FromServer>) =>
    'json' in data ? options.onMessage(data.json) : die(data.death);
  const absolute = (url: string): string => new URL(url, location.href).href;
  post({
    serve: {
      workerUrl: absolute(options.workerUrl),
      serverUrl: absolute(options.serverUrl),
      compilerUrl: absolute(options.compilerUrl),
    },
  });
  return {
    send: (json) => post({ json }),
    writeFile: (path, bytes) => post({ path, bytes }),
    stop,
  };
}
