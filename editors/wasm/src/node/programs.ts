// Starts the system's own programs: llvm-tblgen, and the user's tools.

import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';

import { encode } from '../bytes';
import { codeOf } from '../errno';
import type { ChildListener, ProgramCall, Status, Stop } from '../system';
import { programFile } from './disk';
import { isWindows, spelling } from './paths';

const CANNOT_EXECUTE = 127;
const LOOK_MILLISECONDS = 20;
const READ_SIZE = 1 << 20;

/** Two pipes would not keep the order of what is written to them, so both streams get one file. */
function joinedOutput(listener: ChildListener): { descriptor: number; close(): void } {
  const file = path.join(os.tmpdir(), `toy-output-${crypto.randomUUID()}`);
  const descriptor = fs.openSync(file, 'wx', 0o600);
  const reader = fs.openSync(file, 'r');
  fs.unlinkSync(file);
  const buffer = Buffer.allocUnsafe(READ_SIZE);
  const look = (): void => {
    for (let left = fs.fstatSync(reader).size - read; left > 0; left -= READ_SIZE) {
      const count = fs.readSync(reader, buffer, 0, Math.min(left, READ_SIZE), read);
      read += count;
      listener.output(1, Uint8Array.from(buffer.subarray(0, count)));
    }
  };
  let read = 0;
  const timer = setInterval(look, LOOK_MILLISECONDS);
  return {
    descriptor,
    close() {
      clearInterval(timer);
      look();
      fs.closeSync(descriptor);
      fs.closeSync(reader);
    },
  };
}

export function startProgram(call: ProgramCall, listener: ChildListener): Stop {
  const [program = '', ...words] = call.words.map((word) => spelling.nativeWord(word));
  const joined = call.joinsErrors ? joinedOutput(listener) : undefined;
  const output = joined?.descriptor ?? 'pipe';
  // Where there are process groups, one lets us end what the program starts too.
  const child = spawn(programFile(program), words, {
    cwd: spelling.native(call.folder),
    stdio: ['pipe', output, output],
    detached: !isWindows,
    windowsHide: true,
  });
  let isRunning = true;
  const stop = (): void => {
    try {
      if (isRunning && child.pid) process.kill(isWindows ? child.pid : -child.pid, 'SIGKILL');
    } catch (error) {
      if (!codeOf(error)) throw error;
    }
  };
  let failure: Status | undefined;
  child.on('error', (error) => {
    listener.output(joined ? 1 : 2, encode(`cannot start ${program}: ${error.message}\n`));
    failure = { code: CANNOT_EXECUTE, signal: 0 };
  });
  child.on('exit', () => {
    stop(); // what it has left behind would hold its streams open
    isRunning = false;
  });
  child.on('close', (code, signal) => {
    joined?.close();
    const status = Math.min(code ?? 0, 0xff); // those of Windows are larger
    listener.end(failure ?? { code: status, signal: signal ? os.constants.signals[signal] : 0 });
  });
  child.stdout?.on('data', (bytes: Buffer) => listener.output(1, bytes));
  child.stderr?.on('data', (bytes: Buffer) => listener.output(2, bytes));
  child.stdin?.on('error', () => undefined); // a program need not read its input
  child.stdin?.end(call.input);
  return stop;
}
