#!/usr/bin/env node
// toyc under Node.

import * as fs from 'node:fs';
import * as os from 'node:os';

import { spelling } from './paths';
import { exitAs, Supervisor } from './supervisor';

const supervisor = new Supervisor(__dirname);
const words = [supervisor.compiler, ...process.argv.slice(2).map((word) => spelling.ownWord(word))];
supervisor.startWorker(
  { words, input: new Uint8Array(), joinsErrors: false, folder: supervisor.folder },
  { output: (stream, bytes) => void fs.writeSync(stream, bytes), end: exitAs },
  true,
);

// Exiting would wait for a worker that is reading a terminal, so the signal is raised again.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
  process.once(signal, () => {
    supervisor.cleanUp();
    process.kill(process.pid, os.constants.signals[signal]);
  });
