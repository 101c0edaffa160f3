// The main thread starts every worker and program, so that it can end them whatever they are doing.

import * as fs from 'node:fs';
import * as path from 'node:path';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';

import { encode } from '../bytes';
import { supervise } from '../children';
import { ABORTED, KILLED, type ChildListener, type Limits, type ProgramCall } from '../system';
import type { Starter, Status, Stop } from '../system';
import { tell, type Report, type Task } from '../task';
import { removeTree } from './disk';
import { moduleEnvironment } from './environment';
import { spelling } from './paths';
import { startProgram } from './programs';

export interface Assignment {
  task: Task;
  compiler: string;
  folder: string;
  /** It has the process's own streams, and does not report what it writes. */
  isForeground: boolean;
  /** The outcome of a child comes here, and then `doorbell` rings. */
  outcomes: MessagePort;
  doorbell: Int32Array;
}

export type FromWorker = Report | { finish: ProgramCall; limits: Limits } | { temporary: string };

const STACK_MEGABYTES = 16;

/** As a shell would report it. */
export const exitAs = ({ code, signal }: Status): never =>
  process.exit(signal ? 128 + signal : code);

export class Supervisor {
  readonly environment = moduleEnvironment();
  readonly folder = spelling.own(process.cwd());
  /** The path that the modules take for toyc. */
  readonly compiler: string;
  private readonly modules = new Map<string, WebAssembly.Module>();
  private readonly running = new Set<Stop>();
  private readonly temporaries = new Set<string>();

  /** `home` holds the modules, and `worker.js`. */
  constructor(private readonly home: string) {
    this.compiler = this.pathOf('toyc');
    process.on('exit', () => this.cleanUp());
  }

  cleanUp(): void {
    for (const stop of this.running) stop();
    for (const folder of this.temporaries) removeTree(folder);
  }

  pathOf(name: string): string {
    return spelling.own(path.join(this.home, name));
  }

  module(name: string): WebAssembly.Module {
    const module =
      this.modules.get(name) ??
      new WebAssembly.Module(fs.readFileSync(path.join(this.home, `${name}.wasm`)));
    this.modules.set(name, module);
    return module;
  }

  readonly noteTemporary = (folder: string): void => void this.temporaries.add(folder);

  readonly start: Starter = (call, listener) => {
    const isProgram = 'words' in call && call.words[0] !== this.compiler;
    const noted: ChildListener = {
      output: (stream, bytes) => listener.output(stream, bytes),
      end: (status) => {
        this.running.delete(stop);
        listener.end(status);
      },
    };
    const stop = isProgram ? startProgram(call, noted) : this.startWorker(call, noted, false);
    this.running.add(stop);
    return stop;
  };

  startWorker(call: Task['call'], listener: ChildListener, isForeground: boolean): Stop {
    const { port1: outcomes, port2 } = new MessageChannel();
    const doorbell = new Int32Array(new SharedArrayBuffer(4));
    const module = this.module('words' in call ? 'toyc' : 'toy-lsp');
    const workerData: Assignment = {
      task: { module, call, environment: this.environment },
      compiler: this.compiler,
      folder: 'words' in call ? call.folder : this.folder,
      isForeground,
      outcomes: port2,
      doorbell,
    };
    const worker = new Worker(path.join(this.home, 'worker.js'), {
      workerData,
      transferList: 'memory' in call ? [port2, call.memory] : [port2],
      resourceLimits: { stackSizeMb: STACK_MEGABYTES },
      // Or Node would take hold of the process's own, and make them stop blocking.
      stdout: true,
      stderr: true,
    });
    const temporaries: string[] = [];
    let stopChild: Stop | undefined;
    let status: Status | undefined;
    worker.on('message', (message: FromWorker) => {
      if ('temporary' in message) {
        temporaries.push(message.temporary);
        this.noteTemporary(message.temporary);
      } else if ('status' in message) {
        status = message.status;
        tell(listener, message);
      } else if (!('finish' in message)) {
        tell(listener, message);
      } else if (!status) {
        const messages = message.finish.joinsErrors ? 'output' : 'errors';
        stopChild = supervise(this.start, message.finish, message.limits, (outcome) => {
          outcomes.postMessage({ ...outcome, [messages]: spelling.ownMessages(outcome[messages]) });
          Atomics.add(doorbell, 0, 1);
          Atomics.notify(doorbell, 0);
        });
      }
    });
    worker.on('error', (error) => listener.output(2, encode(`${error.message}\n`)));
    worker.on('exit', () => {
      outcomes.close();
      for (const folder of temporaries) if (this.temporaries.delete(folder)) removeTree(folder);
      listener.end(status ?? ABORTED);
    });
    return () => {
      status ??= KILLED;
      void worker.terminate();
      stopChild?.();
    };
  }
}
