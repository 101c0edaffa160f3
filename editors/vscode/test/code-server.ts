// A private code-server on the loopback interface, with the packaged extension installed.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { name, version } from '../package.json';
import { locate } from '../src/locate';

export const EXTENSION_FOLDER = path.resolve(__dirname, '../..');
export const VSIX = path.join(EXTENSION_FOLDER, `${name}-${version}.vsix`);
export const TOY_BIN = process.env.TOY_BIN ?? path.resolve(EXTENSION_FOLDER, '../../build/bin');

export type Settings = Record<string, unknown>;

// Nothing that pops up, moves or reaches the network by itself.
const QUIET: Settings = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'editor.cursorBlinking': 'solid',
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.hover.delay': 600_000,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

export function findProgram(program: string): string {
  const searchPath = process.env.PATH ?? '';
  const found = locate(program, { searchPath, home: os.homedir(), trustedFolder: undefined });
  if (found === undefined) throw new Error(`${program} is not on PATH`);
  return found;
}

/** conda-forge's launcher splits arguments at spaces and takes any `node`, so it is left out. */
function launcher(): [string, ...string[]] {
  const script = findProgram('code-server');
  const prefix = path.resolve(fs.realpathSync(script), '../..');
  const entry = path.join(prefix, 'share/code-server/out/node/entry.js');
  return fs.existsSync(entry) ? [path.join(prefix, 'bin/node'), entry] : [script];
}

export class CodeServer {
  readonly home = fs.mkdtempSync(path.join(os.tmpdir(), 'toy-vscode-'));
  readonly workspace = path.join(this.home, 'toy');
  private readonly programs = path.join(this.home, 'programs');
  private settings = QUIET;
  private terminate: (() => Promise<unknown>) | undefined;

  /** Resolves to the address of the workspace. */
  async start(flags: string[]): Promise<string> {
    const [program, ...common] = launcher();
    common.push('--user-data-dir', path.join(this.home, 'data'));
    common.push('--extensions-dir', path.join(this.home, 'extensions'));
    this.offerNativeServer(true);
    const others = (process.env.PATH ?? '')
      .split(path.delimiter)
      .filter(
        (folder) => !['toy-lsp', 'toyc'].some((own) => fs.existsSync(path.join(folder, own))),
      );
    const env = {
      HOME: this.home,
      PATH: [this.programs, ...others].join(path.delimiter),
      EXTENSIONS_GALLERY: '{}',
      VSCODE_CLI: '1', // or it would take PATH from a login shell
    };
    execFileSync(program, [...common, '--install-extension', VSIX], { env });

    common.push('--bind-addr', '127.0.0.1:0', '--auth', 'none');
    common.push('--disable-telemetry', '--disable-update-check', '--disable-proxy');
    const child = spawn(program, [...common, ...flags], {
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const exited = once(child, 'exit');
    this.terminate = () => {
      // Its own process group: this takes the extension host and toy-lsp along.
      if (child.pid !== undefined && child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
      return exited;
    };
    return new Promise((resolve, reject) => {
      let log = '';
      child.stderr.on('data', (chunk) => (log += String(chunk)));
      child.stdout.on('data', (chunk) => {
        log += String(chunk);
        const address = /listening on (http:\S+)\s/.exec(log)?.[1];
        if (address) resolve(`${address}?folder=${encodeURIComponent(this.workspace)}`);
      });
      void exited.then(() => reject(new Error(`code-server ended:\n${log}`)));
    });
  }

  /** Puts the native programs on the editor's PATH, or leaves it with none. */
  offerNativeServer(isOffered: boolean): void {
    fs.rmSync(this.programs, { force: true });
    if (isOffered) fs.symlinkSync(TOY_BIN, this.programs);
  }

  read(file: string): string {
    return fs.readFileSync(path.resolve(this.workspace, file), 'utf8');
  }

  write(file: string, text: string, mode?: number): void {
    const target = path.resolve(this.workspace, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    // In one step, or the editor may read half of it.
    fs.writeFileSync(`${target}.new`, text, { mode });
    fs.renameSync(`${target}.new`, target);
  }

  /** Adds to the user's settings; a running editor picks them up. */
  configure(settings: Settings): void {
    this.settings = { ...this.settings, ...settings };
    // In a browser, settings that name a path count only among those of the machine.
    for (const owner of ['User', 'Machine']) {
      this.write(
        path.join(this.home, 'data', owner, 'settings.json'),
        JSON.stringify(this.settings),
      );
    }
  }

  async stop(): Promise<void> {
    await this.terminate?.();
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
