// What a worker does for its parent: a run of toyc, or a call in a copy of the server.

import { ByteQueue } from './bytes';
import { Instance, type Surroundings } from './instance';
import { ABORTED, type ChildListener, type FunctionCall, type ProgramCall } from './system';
import type { Status, Stream, Streams } from './system';

export interface Task {
  module: WebAssembly.Module;
  call: ProgramCall | FunctionCall;
  environment: Record<string, string>;
}

export type Report = { stream: Stream; bytes: Uint8Array } | { status: Status };

export function tell(listener: ChildListener, report: Report): void {
  if ('status' in report) listener.end(report.status);
  else listener.output(report.stream, report.bytes);
}

/** Streams that read a call's input, and report what is written. */
export function reportedStreams({ call }: Task, report: (report: Report) => void): Streams {
  const input = new ByteQueue();
  if ('input' in call) input.add(call.input);
  const isJoined = 'input' in call && call.joinsErrors;
  return {
    read: (most) => input.take(most),
    write(stream, bytes) {
      report({ stream: isJoined ? 1 : stream, bytes: bytes.slice() });
      return true;
    },
    isTerminal: () => false,
  };
}

export function runTask(
  { module, call, environment }: Task,
  around: Pick<Surroundings, 'disk' | 'streams' | 'parenting'>,
): Status {
  const words = 'words' in call ? call.words : [];
  const instance = new Instance({ ...around, words, environment }).link(module);
  return ('words' in call ? instance.runMain() : instance.runFunction(call)) ?? ABORTED;
}
