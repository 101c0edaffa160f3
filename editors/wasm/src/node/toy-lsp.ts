#!/usr/bin/env node
// toy-lsp under Node.

import * as fs from 'node:fs';

import { codeOf } from '../errno';
import { Server } from '../server';
import { RealDisk } from './disk';
import { exitAs, Supervisor } from './supervisor';

const MOST_UNREAD_BYTES = 1 << 20;
const FAREWELL_MILLISECONDS = 2000;

function hasEnded(id: number): boolean {
  try {
    process.kill(id, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

const { stdin, stdout } = process;
const supervisor = new Supervisor(__dirname);
const server = new Server({
  module: supervisor.module('toy-lsp'),
  words: [supervisor.pathOf('toy-lsp'), ...process.argv.slice(2)],
  environment: supervisor.environment,
  disk: new RealDisk(supervisor.folder, supervisor.compiler, supervisor.noteTemporary),
  start: supervisor.start,
  write(stream, bytes) {
    if (stream === 1) stdout.write(bytes.slice());
    else fs.writeSync(stream, bytes);
  },
  hasRoom: () => !stdout.writableNeedDrain,
  soon: setImmediate,
  end(status) {
    // What Node still holds gets the time that the server gives a client to read its last replies.
    setTimeout(() => exitAs(status), FAREWELL_MILLISECONDS);
    stdout.write('', () => exitAs(status));
  },
  hasEnded,
  wantsInput: () => stdin.resume(),
  isTerminal: stdin.isTTY,
});

const note = (what: keyof Server['state']) => (): void => {
  server.state[what] = true;
  server.wake();
};

stdin.on('data', (bytes: Buffer) => {
  server.input.add(bytes);
  if (server.input.length > MOST_UNREAD_BYTES) stdin.pause();
  server.wake();
});
stdin.on('end', note('inputHasEnded')).on('error', note('inputHasEnded'));
stdout.on('drain', () => server.wake()).on('error', note('outputHasClosed'));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, note('mustEnd'));
