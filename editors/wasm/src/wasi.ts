// The part of WASI that the modules use: arguments, environment, clock and standard streams.

import { encode, join } from './bytes';
import { errnoNamed, errnoOf } from './errno';
import type { Memory } from './memory';
import { SystemError, type Streams } from './system';

/** Unwinds a module that has called `exit`. */
export class Exit extends Error {
  constructor(readonly status: number) {
    super('exit');
  }
}

export interface Invocation {
  words: string[];
  environment: Record<string, string>;
}

const CHARACTER_DEVICE = 2;
const DESCRIPTOR_FACTS_SIZE = 24;

function listFunctions(memory: Memory, name: string, texts: string[]): WebAssembly.ModuleImports {
  const entries = texts.map((text) => encode(`${text}\0`));
  return {
    [`${name}_sizes_get`](count: number, size: number) {
      memory.numbers.setUint32(count, entries.length, true);
      memory.numbers.setUint32(size, join(entries).length, true);
      return 0;
    },
    [`${name}_get`](pointers: number, at: number) {
      entries.forEach((entry, index) => {
        memory.numbers.setUint32(pointers + 4 * index, at, true);
        memory.view(at).set(entry);
        at += entry.length;
      });
      return 0;
    },
  };
}

export function wasiImports(
  memory: Memory,
  { words, environment }: Invocation,
  streams: Streams,
): WebAssembly.ModuleImports {
  const pieces = (list: number, count: number): Uint8Array[] =>
    Array.from({ length: count }, (_, index) =>
      memory.view(
        memory.numbers.getUint32(list + 8 * index, true),
        memory.numbers.getUint32(list + 8 * index + 4, true),
      ),
    ).filter((piece) => piece.length);
  const transfer = (done: number, move: () => number | undefined): number => {
    try {
      const count = move();
      if (count === undefined) throw new SystemError('EAGAIN');
      memory.numbers.setUint32(done, count, true);
      return 0;
    } catch (error) {
      return errnoOf(error);
    }
  };
  const variables = Object.entries(environment).map(([name, value]) => `${name}=${value}`);
  return {
    ...listFunctions(memory, 'args', words),
    ...listFunctions(memory, 'environ', variables),
    clock_time_get(_clock: number, _precision: bigint, time: number) {
      memory.numbers.setBigUint64(time, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    fd_read: (_descriptor: number, list: number, count: number, done: number) =>
      transfer(done, () => {
        const [room] = pieces(list, count);
        const bytes = streams.read(room?.length ?? 0);
        if (bytes) room?.set(bytes);
        return bytes?.length;
      }),
    fd_write: (descriptor: number, list: number, count: number, done: number) =>
      transfer(done, () => {
        const all = pieces(list, count);
        const bytes = all.length === 1 && all[0] ? all[0] : join(all);
        return streams.write(descriptor === 2 ? 2 : 1, bytes) ? bytes.length : undefined;
      }),
    fd_fdstat_get(descriptor: number, facts: number) {
      memory.view(facts, DESCRIPTOR_FACTS_SIZE).fill(0);
      memory.numbers.setUint8(facts, streams.isTerminal(descriptor) ? CHARACTER_DEVICE : 0);
      return 0;
    },
    fd_seek: () => errnoNamed('ESPIPE'),
    fd_close: () => 0,
    proc_exit(status: number) {
      throw new Exit(status);
    },
  };
}
