// The environment that the modules see.

import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';

import { isWindows, spelling } from './paths';

const PATH_VARIABLES = ['TMPDIR', 'HOME', 'XDG_CACHE_HOME', 'TOY_TBLGEN', 'TOY_MLIR_INCLUDE'];
const HOMEBREW_LLVM = ['/opt/homebrew/opt/llvm', '/usr/local/opt/llvm'];

/** Debian's, newest first. */
function versionedLlvms(parent: string): string[] {
  return (fs.existsSync(parent) ? fs.readdirSync(parent) : [])
    .filter((name) => /^llvm-\d+$/.test(name))
    .sort((a, b) => parseInt(b.slice('llvm-'.length)) - parseInt(a.slice('llvm-'.length)))
    .map((name) => path.join(parent, name));
}

/** Debian and Homebrew keep LLVM's programs off PATH. One that comes with MLIR is preferred. */
function llvmPrograms(): string[] {
  const all = isWindows ? [] : [...versionedLlvms('/usr/lib'), ...HOMEBREW_LLVM];
  const having = (part: string) => all.find((llvm) => fs.existsSync(path.join(llvm, part)));
  const llvm = having('include/mlir') ?? having('bin/mlir-opt') ?? having('bin/llvm-tblgen');
  return llvm ? [path.join(llvm, 'bin')] : [];
}

/** The process's, with paths as the modules spell them. */
export function moduleEnvironment(): Record<string, string> {
  const { env } = process;
  const all = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value ?? '']));
  all.PATH = [...(env.PATH ?? '').split(path.delimiter), ...llvmPrograms()]
    .map((each) => spelling.own(each))
    .join('\n');
  all.TMPDIR = os.tmpdir();
  if (isWindows) all.XDG_CACHE_HOME = env.XDG_CACHE_HOME ?? env.LOCALAPPDATA ?? '';
  for (const name of PATH_VARIABLES) if (all[name]) all[name] = spelling.own(all[name]);
  return all;
}
