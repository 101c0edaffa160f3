// What a module's surroundings provide. Paths are the module's: see `folder_own_spelling`.

/** An error that the module is told of as an errno. Node's own errors have such a `code` too. */
export class SystemError extends Error {
  constructor(readonly code: string) {
    super(code);
  }
}

export interface Facts {
  kind: 'regular' | 'folder' | 'other';
  isProgram: boolean;
  isWritable: boolean;
  isShared: boolean;
  size: bigint;
  changed: bigint;
  device: bigint;
  number: bigint;
}

/** Each of these throws when it fails. */
export interface Disk {
  examine(path: string): Facts;
  read(path: string, most: number): Uint8Array;
  /** Whole or not at all. */
  replace(path: string, bytes: Uint8Array): void;
  makeReadOnly(path: string): void;
  list(path: string): { name: string; isFolder: boolean }[];
  realPath(path: string): string;
  ownSpelling(path: string): string;
  makeFolder(path: string): void;
  makeTemporary(start: string): string;
  remove(path: string): void;
  enter(path: string): void;
}

export type Stream = 1 | 2;

export interface Streams {
  /** Empty at the end of the input, and undefined if none has come yet. */
  read(most: number): Uint8Array | undefined;
  /** The bytes are only lent. False if there is no room for them now. */
  write(stream: Stream, bytes: Uint8Array): boolean;
  isTerminal(descriptor: number): boolean;
}

export interface ProgramCall {
  words: string[];
  input: Uint8Array;
  joinsErrors: boolean;
  folder: string;
}

/** A function of an instance, to be called in a copy of it. */
export interface FunctionCall {
  memory: ArrayBuffer;
  stackPointer: number;
  callee: number;
  data: number;
}

export interface Status {
  code: number;
  signal: number;
}

export const ABORTED: Status = { code: 0, signal: 6 };
export const KILLED: Status = { code: 0, signal: 9 };

export interface ChildListener {
  output(stream: Stream, bytes: Uint8Array): void;
  end(status: Status): void;
}

/** Ends the child and all that it has started. Its listener may still hear of it. */
export type Stop = () => void;

/** Starts a child in the background. */
export type Starter = (call: ProgramCall | FunctionCall, listener: ChildListener) => Stop;

/** In the order of C's `ChildEnd`. */
export enum ChildEnd {
  Ended,
  WasLate,
  Flooded,
}

export interface Limits {
  bytes: number;
  seconds: number;
}

export interface Outcome {
  how: ChildEnd;
  output: Uint8Array;
  errors: Uint8Array;
  status: Status;
}

/** Runs a child to its end, while the caller's thread waits. */
export type Finisher = (call: ProgramCall, limits: Limits) => Outcome;
