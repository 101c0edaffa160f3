// What the .vsix holds.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { test } from 'node:test';
import { packages } from '../package-lock.json';
import { EXTENSION_FOLDER, VSIX } from './code-server';

test('the licence of each package that the extension depends on is shipped', (context) => {
  const unpacked = fs.mkdtempSync(path.join(os.tmpdir(), 'toy-vsix-'));
  context.after(() => fs.rmSync(unpacked, { recursive: true }));
  execFileSync('python3', ['-m', 'zipfile', '-e', VSIX, unpacked]);
  const notices = fs.readFileSync(
    path.join(unpacked, 'extension/dist/ThirdPartyNotices.txt'),
    'utf8',
  );

  const shipped = Object.entries(packages).filter(([folder, entry]) => folder && !('dev' in entry));
  assert.ok(shipped.some(([folder]) => folder.endsWith('/vscode-languageclient')));
  for (const [folder, { version }] of shipped) {
    const name = folder.replace(/.*node_modules\//, '');
    const section = notices.split(/^=+$/m).find((text) => text.includes(`\n${name} ${version}\n`));
    const kept = path.join(EXTENSION_FOLDER, 'licenses', `${name}-${version}`);
    const installed = fs.existsSync(kept) ? kept : path.join(EXTENSION_FOLDER, folder);
    const licence = fs.readdirSync(installed).find((file) => /^licen[cs]e/i.test(file));
    assert.ok(section && licence, `no notice of ${name}`);
    const terms = fs.readFileSync(path.join(installed, licence), 'utf8').trim();
    assert.ok(section.includes(terms), `the notice of ${name} lacks its terms`);
  }
  assert.match(notices, /^Graphviz [^]*^Eclipse Public License/m);
  assert.match(notices, /^Expat /m);
  const modules = fs.readFileSync(path.join(unpacked, 'extension/dist/wasm/notices.txt'), 'utf8');
  assert.match(modules, /^tree-sitter$[^]*^cJSON$[^]*^wasi-libc$/m);
});
