// Gathers the licences of the npm packages that esbuild has put into the bundles.

import * as fs from 'node:fs';
import * as path from 'node:path';

const NOTICE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)\b/i;

function readJson(file: string): unknown {
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

function bundledPackages(metafile: string): string[] {
  const { inputs } = readJson(metafile) as { inputs: Record<string, unknown> };
  const folders = Object.keys(inputs).flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  );
  return [...new Set(folders)].sort();
}

function noticeOf(folder: string): string {
  const manifest = path.join(folder, 'package.json');
  const { name, version } = readJson(manifest) as { name: string; version: string };
  // For a package that comes without them. What it contains may change with its version.
  const kept = path.join('licenses', `${name}-${version}`);
  const home = fs.existsSync(kept) ? kept : folder;
  const files = fs.readdirSync(home).filter((file) => NOTICE_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be shipped`);
  const texts = files.sort().map((file) => fs.readFileSync(path.join(home, file), 'utf8').trim());
  return ['='.repeat(80), `${name} ${version}`, ...texts].join('\n\n');
}

const notices = ['dist/bundle.json', 'dist/graph.json'].flatMap(bundledPackages).map(noticeOf);
const heading = 'extension.js and graph.js contain the following packages, under these terms.';
fs.writeFileSync('dist/ThirdPartyNotices.txt', `${[heading, ...notices].join('\n\n')}\n`);
