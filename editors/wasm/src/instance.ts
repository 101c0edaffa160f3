// A running module, and the functions that core/platform/wasm/host.h declares.

import { ByteQueue, decode, encode } from './bytes';
import { Children, type Parenting } from './children';
import { errnoOf } from './errno';
import { Memory } from './memory';
import { ABORTED, type Disk, type FunctionCall, type Status } from './system';
import type { Stream, Streams } from './system';
import { Exit, wasiImports, type Invocation } from './wasi';

export interface Surroundings extends Invocation {
  disk: Disk;
  streams: Streams;
  parenting: Parenting;
  hasEnded?: (process: number) => boolean;
  /** The flags of `host_stream_state`. */
  streamState?: () => number;
}

interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global<'i32'>;
  _initialize(): void;
  __main_void(): number;
  exit(status: number): void;
  call(callee: number, data: number): number;
}

/** Unwinds a server that is ready for its first turn. */
class Serving extends Error {
  constructor(
    readonly callee: number,
    readonly data: number,
  ) {
    super('serving');
  }
}

const PAGE = 1 << 16;

export class Instance {
  private exports!: Exports;
  private readonly memory = new Memory(() => this.exports.memory);
  private reply: Uint8Array = new Uint8Array();
  private gathered: ByteQueue | undefined;
  private serving: Serving | undefined;
  readonly imports: WebAssembly.Imports;

  constructor(private readonly around: Surroundings) {
    const { streams } = around;
    const write = (stream: Stream, bytes: Uint8Array): boolean => {
      if (stream !== 1 || !this.gathered) return streams.write(stream, bytes);
      this.gathered.add(bytes.slice());
      return true;
    };
    const calls = { ...this.diskCalls(), ...this.childCalls(), ...this.otherCalls() };
    this.imports = {
      wasi_snapshot_preview1: wasiImports(this.memory, around, {
        read: (most) => streams.read(most),
        isTerminal: (descriptor) => streams.isTerminal(descriptor),
        write,
      }),
      toy: Object.fromEntries(
        Object.entries(calls).map(([name, call]) => [name, this.answering(call)]),
      ),
    };
  }

  link(module: WebAssembly.Module): this {
    this.exports = new WebAssembly.Instance(module, this.imports).exports as unknown as Exports;
    return this;
  }

  /** Undefined if it goes on as a server, turn by turn. */
  runMain(): Status | undefined {
    return this.guarded(() => {
      this.exports._initialize();
      this.exports.exit(this.exports.__main_void());
      return undefined;
    });
  }

  /** How many milliseconds until the next at the latest, or else how it has ended. */
  takeTurn(): number | Status | undefined {
    const { serving } = this;
    return serving && this.guarded(() => this.exports.call(serving.callee, serving.data));
  }

  /** Becomes a copy of the instance that the call is from. */
  runFunction({ memory, stackPointer, callee, data }: FunctionCall): Status | undefined {
    return this.guarded(() => {
      this.exports.memory.grow((memory.byteLength - this.exports.memory.buffer.byteLength) / PAGE);
      this.memory.view(0).set(new Uint8Array(memory));
      this.exports.__stack_pointer.value = stackPointer;
      return { code: this.exports.call(callee, data), signal: 0 };
    });
  }

  private guarded<Result>(work: () => Result): Result | Status | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof Exit) return { code: error.status, signal: 0 };
      if (error instanceof Serving) {
        this.serving = error;
        return undefined;
      }
      this.around.streams.write(2, encode(`${String(error)}\n`));
      return ABORTED;
    }
  }

  // Text and bytes become the reply, and an error of the system an errno.
  private answering(call: (...values: number[]) => unknown): (...values: number[]) => number {
    return (...values) => {
      try {
        const result = call(...values);
        if (typeof result !== 'string' && !(result instanceof Uint8Array))
          return Number(result ?? 0);
        this.reply = typeof result === 'string' ? encode(result) : result;
        return this.reply.length;
      } catch (error) {
        return -errnoOf(error);
      }
    };
  }

  private diskCalls() {
    const { memory } = this;
    const { disk } = this.around;
    return {
      examine(path: number, out: number) {
        const facts = disk.examine(memory.string(path));
        const { kind, isProgram, isWritable, isShared } = facts;
        [facts.size, facts.changed, facts.device, facts.number].forEach((value, index) =>
          memory.numbers.setBigUint64(out + 8 * index, value, true),
        );
        const flags = [kind === 'regular', kind === 'folder', isProgram, isWritable, isShared];
        return flags.reduce((all, isSet, bit) => all | (Number(isSet) << bit), 0);
      },
      readFile: (path: number, most: number) => disk.read(memory.string(path), most),
      replaceFile: (path: number, bytes: number, length: number) =>
        disk.replace(memory.string(path), memory.view(bytes, length)),
      makeReadOnly: (path: number) => disk.makeReadOnly(memory.string(path)),
      list: (path: number) =>
        disk
          .list(memory.string(path))
          .map(({ name, isFolder }) => `${isFolder ? 'd' : 'f'}${name}\0`)
          .join(''),
      realPath: (path: number) => disk.realPath(memory.string(path)),
      ownSpelling: (path: number) => disk.ownSpelling(memory.string(path)),
      makeFolder: (path: number) => disk.makeFolder(memory.string(path)),
      makeTemporary: (start: number) => disk.makeTemporary(memory.string(start)),
      remove: (path: number) => disk.remove(memory.string(path)),
      enter: (path: number) => disk.enter(memory.string(path)),
    };
  }

  private childCalls() {
    const { memory } = this;
    const children = new Children(this.around.parenting);
    return {
      startProgram: (...[words, length, input, inputLength, joins, folder]: number[]) =>
        children.start({
          words: decode(memory.view(words ?? 0, length))
            .split('\0')
            .slice(0, -1),
          input: memory.view(input ?? 0, inputLength).slice(),
          joinsErrors: Boolean(joins),
          folder: this.around.disk.realPath(memory.string(folder ?? 0)),
        }),
      startFunction: (callee: number, data: number) =>
        children.start({
          memory: this.exports.memory.buffer.slice(0),
          stackPointer: this.exports.__stack_pointer.value,
          callee,
          data,
        }),
      readChild: (child: number, stream: number) => children.read(child, stream as Stream),
      childStatus(child: number) {
        const status = children.status(child);
        return status ? (status.code & 0xff) | (status.signal << 8) : -1;
      },
      finishChild: (child: number, bytes: number, seconds: number) =>
        children.finish(child, { bytes: bytes >>> 0, seconds }),
      stopChild: (child: number) => children.stop(child),
      forgetChild: (child: number) => children.forget(child),
    };
  }

  private otherCalls() {
    return {
      takeReply: (out: number) => {
        this.memory.view(out).set(this.reply);
        this.reply = new Uint8Array();
      },
      gatherOutput: (isOn: number) => {
        const gathered = this.gathered?.take();
        this.gathered = isOn ? new ByteQueue() : undefined;
        return gathered;
      },
      hasEnded: (process: number) => this.around.hasEnded?.(process),
      streamState: () => this.around.streamState?.(),
      serve(callee: number, data: number) {
        throw new Serving(callee, data);
      },
    };
  }
}
