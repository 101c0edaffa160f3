// In a browser, toyc is the only program, and a child is a worker.

import { encode, join } from '../bytes';
import { ABORTED, ChildEnd, KILLED, type Starter, type Status, type Stream } from '../system';
import { reportedStreams, runTask, tell, type Report, type Task } from '../task';
import { MemoryDisk, type Entries } from './disk';
import type { Addresses, ToWorker } from './messages';

// Not `compileStreaming`, which fails where a host serves the file under another media type.
export async function fetchModule(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export function workerStarter(
  addresses: Addresses,
  server: WebAssembly.Module,
  entries: Entries,
): Starter {
  let compiler: Promise<WebAssembly.Module> | undefined;
  let idle: Worker | undefined; // starting one takes longer than most tasks
  return (call, listener) => {
    let worker: Worker | undefined = idle ?? new Worker(addresses.workerUrl);
    idle = undefined;
    const end = (status: Status, isReusable = false): void => {
      if (!worker) return;
      worker.onmessage = worker.onerror = null;
      if (isReusable && !idle) idle = worker;
      else worker.terminate();
      worker = undefined;
      listener.end(status);
    };
    const fail = (reason: unknown): void => {
      listener.output('words' in call && call.joinsErrors ? 1 : 2, encode(`${String(reason)}\n`));
      end(ABORTED);
    };
    worker.onerror = (event) => {
      event.preventDefault(); // or it would count as the server's own
      fail(event.message);
    };
    worker.onmessage = ({ data }: MessageEvent<Report>) =>
      'status' in data ? end(data.status, true) : tell(listener, data);
    const module =
      'words' in call ? (compiler ??= fetchModule(addresses.compilerUrl)) : Promise.resolve(server);
    module.then(
      (module) => {
        const message: ToWorker = { task: { module, call, environment: {} }, entries };
        worker?.postMessage(message, 'memory' in call ? [call.memory] : []);
      },
      (reason: unknown) => {
        compiler = undefined;
        fail(reason);
      },
    );
    return () => end(KILLED);
  };
}

/** A worker cannot wait for another, so its own children run in its thread, with no limits. */
export function runInWorker(
  task: Task,
  entries: Entries,
  report: (report: Report) => void,
): Status {
  return runTask(task, {
    disk: new MemoryDisk(entries),
    streams: reportedStreams(task, report),
    parenting: {
      finish(call) {
        const streams: Record<Stream, Uint8Array[]> = { 1: [], 2: [] };
        const status = runInWorker({ ...task, call }, entries, (each) => {
          if ('stream' in each) streams[each.stream].push(each.bytes);
        });
        return { how: ChildEnd.Ended, status, output: join(streams[1]), errors: join(streams[2]) };
      },
    },
  });
}
