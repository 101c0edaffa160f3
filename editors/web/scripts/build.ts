// Builds the static site in dist/site.

import { build, type BuildOptions } from 'esbuild';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { MODULES, ROOT, SITE, WEB } from './folders';
import { POLICY } from './policy';

const read = (...parts: string[]) => fs.readFileSync(path.resolve(WEB, ...parts), 'utf8');
const write = (name: string, text: string) => fs.writeFileSync(path.join(SITE, name), text);

function exampleTexts(): Record<string, string> {
  const examples = path.join(ROOT, 'docs/examples');
  const names = fs
    .readdirSync(examples, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(toy|mlir)$/.test(name));
  return Object.fromEntries(names.sort().map((name) => [name, read(examples, name)]));
}

/** Returns the files that went into it. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: WEB,
    outdir: SITE,
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    charset: 'utf8',
    logLevel: 'warning',
    ...options,
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

function licenceOf(folder: string): string {
  const about = JSON.parse(read(folder, 'package.json')) as { name: string; version: string };
  // The extension keeps the licences of the packages that come without theirs.
  const texts = [`../vscode/licenses/${about.name}-${about.version}`, folder]
    .filter((home) => fs.existsSync(path.join(WEB, home)))
    .flatMap((home) => fs.readdirSync(path.join(WEB, home)).map((name) => path.join(home, name)))
    .filter((file) => /^licen[cs]e/i.test(path.basename(file)))
    .map((file) => read(file));
  if (texts.length === 0) throw new Error(`no licence was found for ${about.name}`);
  return `${'='.repeat(80)}\n${about.name} ${about.version}\n\n${texts.join('\n')}`;
}

fs.rmSync(SITE, { recursive: true, force: true });
const inputs = await Promise.all([
  bundle({
    entryPoints: ['src/main.ts'],
    loader: { '.css': 'text' },
    define: { EXAMPLE_TEXTS: JSON.stringify(exampleTexts()) },
  }),
  bundle({ entryPoints: ['../wasm/src/browser/worker.ts'], format: 'iife' }),
  bundle({
    entryPoints: { graph: '../vscode/src/graph/page.mts' },
    inject: ['src/graph/host.ts'],
    alias: { '@viz-js/viz': '@viz-js/viz' }, // ours, so that the extension's need not be installed
  }),
  bundle({ entryPoints: ['site/page.css', 'site/graph.css'] }),
]);

for (const page of ['index.html', 'graph.html']) {
  write(page, read('site', page).replace('POLICY', POLICY));
}
write('icon.svg', read('site/icon.svg'));
for (const module of ['toy-lsp.wasm', 'toyc.wasm']) {
  fs.copyFileSync(path.join(MODULES, module), path.join(SITE, module));
}
const packages = inputs
  .flat()
  .flatMap((file) => /.*node_modules\/(@.+?\/)?[^/]+/.exec(file)?.[0] ?? []);
const licences = [...new Set(packages)].sort().map(licenceOf);
write('notices.txt', [read(MODULES, 'notices.txt'), ...licences].join('\n'));
