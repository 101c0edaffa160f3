// Finds toy-lsp.

import * as fs from 'node:fs';
import * as path from 'node:path';

export interface Surroundings {
  searchPath: string;
  home: string;
  isWindows?: boolean;
  /** Absent in a workspace that is not trusted, so that nothing in it can be chosen. */
  trustedFolder: string | undefined;
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

function candidates(name: string, { searchPath, home, trustedFolder }: Surroundings): string[] {
  if (name.startsWith('~/')) return [path.join(home, name.slice(2))];
  if (path.isAbsolute(name)) return [name];
  if (name.includes('/')) {
    const relative = name.replace(/^\$\{workspaceFolder\}\//, '');
    return trustedFolder === undefined ? [] : [path.join(trustedFolder, relative)];
  }
  // `./dev install` writes to ~/.local/bin, which a desktop session often lacks in its PATH.
  return [...searchPath.split(path.delimiter), path.join(home, '.local', 'bin')]
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, name));
}

/** `name` is a path, or a bare name to search for. */
export function locate(name: string, surroundings: Surroundings): string | undefined {
  // Windows calls any file executable, but starts npm's scripts only through a shell.
  const file = surroundings.isWindows
    ? name.replaceAll('\\', '/').replace(/(\.exe)?$/i, '.exe')
    : name;
  return candidates(file, surroundings).find(isProgram);
}

/** The script of the WebAssembly server, unless the extension was packaged without its modules. */
export function bundledServer(extension: string): string | undefined {
  const server = path.join(extension, 'dist', 'wasm', 'toy-lsp');
  return fs.existsSync(`${server}.wasm`) ? `${server}.js` : undefined;
}
