// A disk in memory. Each worker has a copy of its parent's.

import { SystemError, type Disk, type Facts } from '../system';

/** By absolute path. A folder has no bytes. */
export type Entries = Map<string, { bytes?: Uint8Array; changed: number; isProgram?: boolean }>;

export const COMPILER = '/bin/toyc';

export function firstEntries(): Entries {
  const entries: Entries = new Map(
    ['/', '/bin', '/tmp'].map((path, changed) => [path, { changed }]),
  );
  entries.set('/dev/null', { bytes: new Uint8Array(), changed: entries.size });
  entries.set(COMPILER, { bytes: new Uint8Array(), changed: entries.size, isProgram: true });
  return entries;
}

const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 1));

export class MemoryDisk implements Disk {
  private folder = '/';
  private changes: number;

  constructor(readonly entries: Entries) {
    this.changes = Math.max(...[...entries.values()].map(({ changed }) => changed));
  }

  examine(path: string): Facts {
    const { bytes, changed, isProgram = false } = this.find(path);
    return {
      kind: bytes ? 'regular' : 'folder',
      isProgram,
      isWritable: true,
      isShared: false,
      size: BigInt(bytes?.length ?? 0),
      changed: BigInt(changed),
      device: 0n,
      number: BigInt(changed),
    };
  }

  read(path: string, most: number): Uint8Array {
    const { bytes } = this.find(path);
    if (!bytes) throw new SystemError('EISDIR');
    return bytes.subarray(0, most);
  }

  replace(path: string, bytes: Uint8Array): void {
    this.find(parentOf(this.resolve(path)));
    this.entries.set(this.resolve(path), { bytes: bytes.slice(), changed: ++this.changes });
  }

  // No editor can open these files, so none can change one.
  makeReadOnly(path: string): void {
    this.find(path);
  }

  list(path: string): { name: string; isFolder: boolean }[] {
    const folder = this.realPath(path);
    if (this.find(folder).bytes) throw new SystemError('ENOTDIR');
    return [...this.entries]
      .filter(([each]) => each !== folder && parentOf(each) === folder)
      .map(([each, { bytes }]) => ({
        name: each.slice(each.lastIndexOf('/') + 1),
        isFolder: !bytes,
      }));
  }

  realPath(path: string): string {
    this.find(path);
    return this.resolve(path);
  }

  ownSpelling(path: string): string {
    return path;
  }

  makeFolder(path: string): void {
    for (let each = this.resolve(path); !this.entries.has(each); each = parentOf(each))
      this.entries.set(each, { changed: ++this.changes });
  }

  makeTemporary(start: string): string {
    const path = `${start}${this.changes}`;
    this.makeFolder(path);
    return path;
  }

  remove(path: string): void {
    const start = `${this.resolve(path)}/`;
    for (const each of this.entries.keys())
      if (`${each}/`.startsWith(start)) this.entries.delete(each);
  }

  enter(path: string): void {
    this.folder = this.realPath(path);
  }

  resolve(path: string): string {
    const parts: string[] = [];
    for (const part of (path.startsWith('/') ? path : `${this.folder}/${path}`).split('/'))
      if (part === '..') parts.pop();
      else if (part && part !== '.') parts.push(part);
    return `/${parts.join('/')}`;
  }

  private find(path: string) {
    const entry = this.entries.get(this.resolve(path));
    if (!entry) throw new SystemError('ENOENT');
    return entry;
  }
}
