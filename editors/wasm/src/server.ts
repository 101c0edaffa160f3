// Gives toy-lsp its turns: when input has come, a child has done something, or its time is up.

import { ByteQueue } from './bytes';
import { Instance } from './instance';
import type { Disk, Starter, Status, Stream } from './system';
import type { Invocation } from './wasi';

export interface ServerOptions extends Invocation {
  module: WebAssembly.Module;
  disk: Disk;
  start: Starter;
  /** The bytes are only lent. */
  write: (stream: Stream, bytes: Uint8Array) => void;
  /** Calls the function once what is waiting in the thread's queue has had its turn. */
  soon: (call: () => void) => void;
  end: (status: Status) => void;
  hasRoom?: () => boolean;
  hasEnded?: (process: number) => boolean;
  /** Called when all input has been read. */
  wantsInput?: () => void;
  isTerminal?: boolean;
}

export class Server {
  readonly input = new ByteQueue();
  readonly state = { inputHasEnded: false, outputHasClosed: false, mustEnd: false };
  private readonly instance: Instance;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isDue = false;
  private isOver = false;

  constructor(private readonly options: ServerOptions) {
    const { input, state } = this;
    const hasInput = (): boolean => input.length > 0 || state.inputHasEnded;
    const hasRoom = (): boolean => options.hasRoom?.() ?? true;
    this.instance = new Instance({
      ...options,
      parenting: { start: options.start, wake: () => this.wake() },
      streams: {
        read: (most) => (hasInput() ? input.take(most) : undefined),
        write(stream, bytes) {
          if (stream === 1 && !hasRoom()) return false;
          options.write(stream, bytes);
          return true;
        },
        isTerminal: (descriptor) => descriptor === 0 && Boolean(options.isTerminal),
      },
      streamState: () =>
        [hasInput(), hasRoom(), state.outputHasClosed, state.mustEnd].reduce(
          (all, isSet, bit) => all | (Number(isSet) << bit),
          0,
        ),
    }).link(options.module);
    this.settle(this.instance.runMain() ?? 0);
  }

  /** Gives it a turn now. */
  turn(): void {
    if (!this.isOver) this.settle(this.instance.takeTurn() ?? 0);
  }

  wake(): void {
    if (this.isDue) return;
    this.isDue = true;
    this.options.soon(() => {
      this.isDue = false;
      this.turn();
    });
  }

  private settle(next: number | Status): void {
    clearTimeout(this.timer);
    if (typeof next !== 'number') {
      this.isOver = true;
      this.options.end(next);
      return;
    }
    if (!this.input.length) this.options.wantsInput?.();
    if (next) this.timer = setTimeout(() => this.turn(), next);
    else this.wake();
  }
}
