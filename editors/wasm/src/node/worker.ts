// A worker's script: it does one task.

import * as fs from 'node:fs';
import * as tty from 'node:tty';
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';

import { codeOf } from '../errno';
import type { Finisher, Outcome, Streams } from '../system';
import { reportedStreams, runTask } from '../task';
import { Exit } from '../wasi';
import { RealDisk } from './disk';
import type { Assignment, FromWorker } from './supervisor';

const BROKEN_PIPE = 141;

const { task, compiler, folder, isForeground, outcomes, doorbell } = workerData as Assignment;
const post = (message: FromWorker): void => parentPort?.postMessage(message);

const finish: Finisher = (call, limits) => {
  const rings = Atomics.load(doorbell, 0);
  post({ finish: call, limits });
  Atomics.wait(doorbell, 0, rings);
  return receiveMessageOnPort(outcomes)?.message as Outcome;
};

// Whoever shares a stream with us may have made it stop blocking.
function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === 'EOF') return 0; // how Windows ends a pipe
      if (codeOf(error) === 'EPIPE') throw new Exit(BROKEN_PIPE); // its reader has had enough
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(doorbell, 0, Atomics.load(doorbell, 0), 1);
    }
  }
}

const ownStreams: Streams = {
  read(most) {
    const bytes = new Uint8Array(most);
    return bytes.subarray(
      0,
      blocking(() => fs.readSync(0, bytes)),
    );
  },
  write(stream, bytes) {
    for (let at = 0; at < bytes.length;) at += blocking(() => fs.writeSync(stream, bytes, at));
    return true;
  },
  isTerminal: (descriptor) => tty.isatty(descriptor),
};

post({
  status: runTask(task, {
    disk: new RealDisk(folder, compiler, (temporary) => post({ temporary })),
    streams: isForeground ? ownStreams : reportedStreams(task, post),
    parenting: { finish },
  }),
});
