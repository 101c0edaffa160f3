// A worker's script: it becomes the server, or does the server's tasks.

import { ByteQueue, decode, encode } from '../bytes';
import { Server } from '../server';
import type { Report } from '../task';
import { fetchModule, runInWorker, workerStarter } from './children';
import { firstEntries, MemoryDisk } from './disk';
import type { Addresses, FromServer, ToWorker } from './messages';

const post = (message: FromServer | Report): void => postMessage(message);

/** Takes the messages out of the server's output, in which each follows its length. */
function unframer(): (bytes: Uint8Array) => void {
  const waiting = new ByteQueue();
  let header = '';
  return (bytes) => {
    waiting.add(bytes.slice());
    for (;;) {
      while (waiting.length && !header.endsWith('\r\n\r\n')) header += decode(waiting.take(1));
      const length = Number(/(\d+)\r\n\r\n$/.exec(header)?.[1] ?? Infinity);
      if (waiting.length < length) return;
      post({ json: decode(waiting.take(length)) });
      header = '';
    }
  };
}

// A timer would wait for some milliseconds.
function scheduler(): (call: () => void) => void {
  const { port1, port2 } = new MessageChannel();
  return (call) => {
    port1.onmessage = call;
    port2.postMessage(null);
  };
}

async function startServer(addresses: Addresses, disk: MemoryDisk): Promise<Server> {
  const module = await fetchModule(addresses.serverUrl);
  const takeOutput = unframer();
  let complaint = '';
  return new Server({
    module,
    words: ['/bin/toy-lsp'],
    environment: {},
    disk,
    start: workerStarter(addresses, module, disk.entries),
    write(stream, bytes) {
      if (stream === 1) takeOutput(bytes);
      else complaint = decode(bytes).trim();
    },
    soon: scheduler(),
    end: ({ code }) => post({ death: complaint || `it has ended with status ${code}` }),
  });
}

const disk = new MemoryDisk(firstEntries());
let server: Promise<Server> | undefined;

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ('task' in data) {
    post({ status: runInWorker(data.task, data.entries, post) });
  } else if ('serve' in data) {
    server = startServer(data.serve, disk);
    server.catch((reason: unknown) => post({ death: String(reason) }));
  } else if ('path' in data) {
    disk.makeFolder(`${data.path}/..`);
    disk.replace(data.path, data.bytes);
  } else {
    const body = encode(data.json);
    void server?.then((running) => {
      running.input.add(encode(`Content-Length: ${body.length}\r\n\r\n`));
      running.input.add(body);
      running.wake();
    });
  }
};
