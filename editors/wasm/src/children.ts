// An instance's children, by the numbers that it knows them by.

import { ByteQueue, join } from './bytes';
import { ChildEnd, KILLED, SystemError } from './system';
import type { Finisher, FunctionCall, Limits, Outcome, ProgramCall } from './system';
import type { Starter, Status, Stop, Stream } from './system';

interface Child {
  call: ProgramCall | FunctionCall | undefined;
  streams: Record<Stream, ByteQueue>;
  status?: Status;
  stop?: Stop;
}

/** The server's children run in the background. Any other instance waits for each. */
export type Parenting = { start: Starter; wake: () => void } | { finish: Finisher };

export class Children {
  private readonly all = new Map<number, Child>();
  private lastNumber = 0;

  constructor(private readonly parenting: Parenting) {}

  start(call: ProgramCall | FunctionCall): number {
    const child: Child = { call, streams: { 1: new ByteQueue(), 2: new ByteQueue() } };
    if ('start' in this.parenting) {
      const { start, wake } = this.parenting;
      child.call = undefined;
      child.stop = start(call, {
        output(stream, bytes) {
          child.streams[stream].add(bytes);
          wake();
        },
        end(status) {
          child.status ??= status;
          wake();
        },
      });
    }
    this.all.set(++this.lastNumber, child);
    return this.lastNumber;
  }

  finish(number: number, limits: Limits): ChildEnd {
    const child = this.find(number);
    if (!('finish' in this.parenting) || !child.call || !('words' in child.call))
      throw new Error('this instance cannot wait for a child');
    const { how, output, errors, status } = this.parenting.finish(child.call, limits);
    child.streams[1].add(output);
    child.streams[2].add(errors);
    child.status = status;
    return how;
  }

  read(number: number, stream: Stream): Uint8Array {
    return this.find(number).streams[stream].take();
  }

  status(number: number): Status | undefined {
    return this.find(number).status;
  }

  stop(number: number): void {
    this.find(number).stop?.();
  }

  forget(number: number): void {
    this.stop(number);
    this.all.delete(number);
  }

  private find(number: number): Child {
    const child = this.all.get(number);
    if (!child) throw new SystemError('ESRCH');
    return child;
  }
}

/** Runs a child in the background for an instance that waits, and keeps it to the limits. */
export function supervise(
  start: Starter,
  call: ProgramCall,
  limits: Limits,
  done: (outcome: Outcome) => void,
): Stop {
  const streams: Record<Stream, Uint8Array[]> = { 1: [], 2: [] };
  const sizes = { 1: 0, 2: 0 };
  let isOver = false;
  const end = (how: ChildEnd, status: Status): void => {
    if (isOver) return;
    isOver = true;
    clearTimeout(timer);
    stop();
    done({ how, status, output: join(streams[1]), errors: join(streams[2]) });
  };
  const timer = setTimeout(() => end(ChildEnd.WasLate, KILLED), limits.seconds * 1000);
  const stop = start(call, {
    output(stream, bytes) {
      streams[stream].push(bytes);
      sizes[stream] += bytes.length;
      if (sizes[stream] > limits.bytes) end(ChildEnd.Flooded, KILLED);
    },
    end: (status) => end(ChildEnd.Ended, status),
  });
  return () => end(ChildEnd.Ended, KILLED);
}
