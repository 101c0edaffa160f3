import * as fs from 'node:fs';
import * as path from 'node:path';

import { join } from '../bytes';
import { codeOf } from '../errno';
import { SystemError, type Disk, type Facts } from '../system';
import { isWindows, spelling } from './paths';

const READ_SIZE = 1 << 20;

function may(file: string, mode: number): boolean {
  try {
    fs.accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}

const statOf = (file: string): fs.BigIntStats | undefined =>
  fs.statSync(file, { bigint: true, throwIfNoEntry: false });

// Windows' own would also turn a mapped drive into its network path, which we cannot spell.
const followLinks = isWindows ? fs.realpathSync : fs.realpathSync.native;

/** On Windows a program's name may leave out its extension. */
export const programFile = (file: string): string =>
  isWindows && !/\.exe$/i.test(file) && statOf(`${file}.exe`) ? `${file}.exe` : file;

export class RealDisk implements Disk {
  /**
   * `folder` is the working folder, since a worker cannot change the process's. `compiler` is the
   * path that stands for toyc.wasm. Both are in the modules' spelling.
   */
  constructor(
    private folder: string,
    private readonly compiler: string,
    private readonly onTemporary: (folder: string) => void,
  ) {}

  // Not `path.resolve`, which would drop a `..` before a link has been followed.
  private native(own: string): string {
    if (!own) throw new SystemError('ENOENT');
    const whole = spelling.own(own);
    return spelling.native(whole.startsWith('/') ? whole : `${this.folder}/${whole}`);
  }

  examine(own: string): Facts {
    const isCompiler = own === this.compiler;
    const named = this.native(isCompiler ? `${own}.wasm` : own);
    const file = isWindows && !statOf(named) ? programFile(named) : named;
    const stat = statOf(file);
    if (!stat) throw new SystemError('ENOENT');
    const isExecutable = isWindows ? /\.exe$/i.test(file) : Boolean(stat.mode & 0o111n);
    return {
      kind: stat.isFile() ? 'regular' : stat.isDirectory() ? 'folder' : 'other',
      isProgram: isCompiler || (stat.isFile() && isExecutable && may(file, fs.constants.X_OK)),
      isWritable: may(file, fs.constants.W_OK),
      isShared: !isWindows && Boolean(stat.mode & 0o2n),
      size: stat.size,
      changed: stat.mtimeNs,
      device: stat.dev,
      number: stat.ino,
    };
  }

  read(own: string, most: number): Uint8Array {
    const descriptor = fs.openSync(this.native(own), 'r');
    try {
      const pieces: Uint8Array[] = [];
      for (let left = most; left > 0;) {
        const piece = Buffer.allocUnsafe(Math.min(left, READ_SIZE));
        const count = fs.readSync(descriptor, piece);
        if (!count) break;
        pieces.push(piece.subarray(0, count));
        left -= count;
      }
      return join(pieces);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  replace(own: string, bytes: Uint8Array): void {
    const old = statOf(this.native(own));
    const file = old?.isFile() ? followLinks(this.native(own)) : this.native(own);
    // Renaming would make a device a file, and part a file from its other names.
    if (old && (!old.isFile() || old.nlink > 1n)) {
      fs.writeFileSync(file, bytes);
      return;
    }
    if (old) fs.accessSync(file, fs.constants.W_OK);
    const temporary = path.join(path.dirname(file), `.toyc-${crypto.randomUUID()}.tmp`);
    try {
      fs.writeFileSync(temporary, bytes, { flag: 'wx' });
      if (old) fs.chmodSync(temporary, Number(old.mode & 0o7777n));
      fs.renameSync(temporary, file);
    } catch (error) {
      fs.rmSync(temporary, { force: true });
      throw error;
    }
  }

  makeReadOnly(own: string): void {
    fs.chmodSync(this.native(own), 0o400);
  }

  list(own: string): { name: string; isFolder: boolean }[] {
    return fs
      .readdirSync(this.native(own), { withFileTypes: true })
      .map((entry) => ({ name: spelling.ownName(entry.name), isFolder: entry.isDirectory() }));
  }

  realPath(own: string): string {
    return spelling.own(followLinks(this.native(own))).replace(/(?<=:)\/$/, '');
  }

  ownSpelling(foreign: string): string {
    return spelling.own(foreign);
  }

  makeFolder(own: string): void {
    fs.mkdirSync(this.native(own), { recursive: true, mode: 0o700 });
  }

  makeTemporary(start: string): string {
    const folder = path.resolve(fs.mkdtempSync(this.native(start)));
    this.onTemporary(folder);
    return spelling.own(folder);
  }

  remove(own: string): void {
    removeTree(this.native(own));
  }

  enter(own: string): void {
    this.folder = this.realPath(own);
  }
}

/** Whatever cannot be removed stays, as when another program holds it open on Windows. */
export function removeTree(file: string): void {
  try {
    fs.rmSync(file, { recursive: true, force: true });
  } catch (error) {
    if (!codeOf(error)) throw error;
  }
}
