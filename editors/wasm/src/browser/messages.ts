import type { Task } from '../task';
import type { Entries } from './disk';

export interface Addresses {
  /** Of the bundled `worker.ts`. */
  workerUrl: string;
  /** Of toy-lsp.wasm. */
  serverUrl: string;
  /** Of toyc.wasm, which is fetched when it is first needed. */
  compilerUrl: string;
}

/** A worker's first message makes it the server, or a child of the server. */
export type ToWorker =
  | { serve: Addresses }
  | { json: string }
  | { path: string; bytes: Uint8Array }
  | { task: Task; entries: Entries };

export type FromServer = { json: string } | { death: string };
