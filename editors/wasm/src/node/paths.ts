// Between the system's paths and the modules', which have POSIX's form: `C:\a` is `/c:/a`.

export interface Spelling {
  own(path: string): string;
  native(path: string): string;
  /** Of a program's argument, in which a path may follow a flag. */
  ownWord(word: string): string;
  nativeWord(word: string): string;
  /** Of an entry in a folder. A program goes by its name without `.exe`. */
  ownName(name: string): string;
  /** Of what a program prints, in which a message may begin with a path that we gave it. */
  ownMessages(bytes: Uint8Array): Uint8Array;
}

const same = <Value>(value: Value): Value => value;

export const POSIX: Spelling = {
  own: same,
  native: same,
  ownWord: same,
  nativeWord: same,
  ownName: same,
  ownMessages: same,
};

// Editors disagree on the case of a drive's letter.
const own = (path: string): string =>
  path
    .replaceAll('\\', '/')
    .replace(
      /^(?:\/\/\?\/|\/)?([a-z]):(?=\/|$)/i,
      (_, drive: string) => `/${drive.toLowerCase()}:`,
    );

export const WINDOWS: Spelling = {
  own,
  native: (path) =>
    path === '/dev/null' ? '\\\\.\\nul' : path.replace(/^\/([a-z]:)(\/|$)/i, '$1/'),
  ownWord(word) {
    const [, flag = '', value = ''] = /^(--?[\w-]+=|-I)?(.*)$/s.exec(word) ?? [];
    return value.startsWith('-') ? word : flag + own(value);
  },
  nativeWord: (word) => word.replace(/(^|=|^-I)\/([a-z]:)(\/|$)/gi, '$1$2/'),
  ownName: (name) => name.replace(/(?<=.)\.exe$/i, ''),
  ownMessages(bytes) {
    const text = Buffer.from(bytes).toString('latin1'); // which keeps any byte
    return Buffer.from(text.replace(/^(?=[a-z]:\/)/gm, '/'), 'latin1');
  },
};

export const isWindows = process.platform === 'win32';
export const spelling = isWindows ? WINDOWS : POSIX;
