// The parts that need no editor.

import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { test } from 'node:test';
import { originsAt, originsOf, runsOf, withClosingBraces } from '../src/explorer/origins';
import {
  carryOver,
  describe,
  identify,
  neighbor,
  placeOf,
  routeOf,
  type Stage,
} from '../src/explorer/stages';
import { pageOf, pagesIn, stopAfter, type Stop } from '../src/explorer/steps';
import { choicesFor, pipelineOf, toolFlag, toolOf } from '../src/explorer/typed-pipeline';
import { locate } from '../src/locate';
import type { Origin } from '../src/protocol';
import { duration } from '../src/text';

/** A name that ends in `!` failed. */
function stages(names: string): Stage[] {
  return identify(
    names.split(' ').map((name, index) => ({
      index,
      name: name.replace('!', ''),
      changed: name !== 'cse',
      operations: 10 - index,
      microseconds: 12,
      error: name.endsWith('!') ? 'no' : undefined,
    })),
  );
}

function span(line: number, start: number, end: number, endLine = line): Origin['range'] {
  return { start: { line, character: start }, end: { line: endLine, character: end } };
}

test('a pass that is used again gets an id of its own', () => {
  const ids = stages('input cse inline cse').map((stage) => stage.id);
  assert.deepEqual(ids, ['input', 'cse', 'inline', 'cse (2)']);
});

test('a stage is described by its count, its growth and its time', () => {
  assert.deepEqual(stages('input inline cse llvm-ir assembly!').map(describe), [
    '10 ops · 12 µs',
    '9 ops (−1) · 12 µs',
    'no change · 12 µs',
    '7 ops · 12 µs',
    'failed',
  ]);
  assert.deepEqual([999, 1000, 999_900].map(duration), ['999 µs', '1.00 ms', '1.00 s']);
});

test('a log has no times', () => {
  assert.deepEqual(stages('inline cse').map(describe), ['10 ops', 'no change']);
});

test('stepping goes over stages that are not listed, and stops at the ends', () => {
  const listed = stages('input cse inline').filter((stage) => stage.changed);
  assert.equal(neighbor(listed, 0, 1)?.id, 'inline');
  assert.equal(neighbor(listed, 2, -1)?.id, 'input');
  assert.equal(neighbor(listed, 2, 1), undefined);
  assert.equal(neighbor(listed, 0, -1), undefined);
});

test("stepping goes through an unfolded stage's steps, both ways", () => {
  const ids = ['input', 'inline', 'cse'];
  const walk = (from: Stop | undefined, direction: 1 | -1): string[] => {
    if (!from) return [];
    const next = ids[ids.indexOf(from.id) + direction];
    const stop = stopAfter(from, direction, next, (id) => (id === 'inline' ? 2 : 0));
    return [`${from.id}${from.step ?? ''}`, ...walk(stop, direction)];
  };
  const way = ['input', 'inline', 'inline1', 'inline2', 'cse'];
  assert.deepEqual(walk({ id: 'input' }, 1), way);
  assert.deepEqual(walk({ id: 'cse' }, -1), way.toReversed());
});

test('steps come in pages of 500', () => {
  assert.deepEqual([1, 500, 501, 100_000].map(pageOf), [1, 1, 501, 99_501]);
  assert.deepEqual([0, 500, 1001].map(pagesIn), [[], [1], [1, 501, 1001]]);
});

test("passes are joined into a pipeline, which beside a tool's flag is quoted", () => {
  assert.equal(pipelineOf(['a{b=1 c=2}', 'd'], []), 'a{b=1 c=2},d');
  assert.equal(
    pipelineOf(["a{b='%s'}"], ['--tool=x']),
    `--tool=x --pass-pipeline='builtin.module(a{b='"'"'%%s'"'"'})'`,
  );
});

test('the view keeps its place when the list changes', () => {
  const old = stages('input inline fuse lower');
  const trail = old.map((stage) => stage.id);
  assert.equal(carryOver(trail, stages('input inline lower')), 'lower');
  assert.equal(carryOver(trail.slice(0, 3), stages('input inline lower')), 'inline');
  assert.equal(carryOver(trail, stages('input inline!')), undefined);
  assert.equal(carryOver(['unknown'], old), 'input');
});

test('the way goes on past a failure, if it is the same pipeline', () => {
  const route = (names: string) =>
    routeOf(stages(names), stages('input inline fuse lower'))
      .map((stage) => stage.id)
      .join(' ');
  assert.equal(route('input inline!'), 'input inline fuse lower');
  assert.equal(route('input cse!'), 'input cse');
  assert.equal(route('input inline'), 'input inline');
});

test('a typed pipeline may have commas, flags and aliases', () => {
  const passes = [
    { name: 'cse', summary: '', aliases: [], options: [] },
    { name: 'convert-scf-to-cf', summary: '', aliases: ['convert-loop-to-std'], options: [] },
  ];
  const first = (typed: string) => choicesFor(typed, { passes, stages: [] })[0];
  assert.deepEqual(first(' cse , cse,'), { pipeline: 'cse,cse' });
  assert.deepEqual(first('--cse  -cse\t--convert-loop-to-std'), {
    pipeline: 'cse,cse,convert-loop-to-std',
  });
  assert.deepEqual(first('--cse --loop'), {
    pipeline: 'cse,convert-scf-to-cf,',
    completion: passes[1],
  });
  assert.deepEqual(first('cse{a=1 b=2}'), { pipeline: 'cse{a=1 b=2}' });
  assert.deepEqual(first('--'), { pipeline: '' });
});

test("a pass's options are completed in braces and in flags, and values are left alone", () => {
  const options = ['deep', 'wide'].map((name) => ({ name, summary: '' }));
  const catalog = { passes: [{ name: 'cse', summary: '', aliases: [], options }], stages: [] };
  const offered = (typed: string) => choicesFor(typed, catalog).map(({ pipeline }) => pipeline);
  assert.deepEqual(offered('cse'), ['cse', 'cse{deep=', 'cse{wide=']);
  assert.deepEqual(offered('cse{deep=1 w'), ['cse{deep=1 wide=', 'cse{deep=1 w}']);
  assert.deepEqual(offered('cse{deep=c'), ['cse{deep=c}']);
  assert.deepEqual(offered('--tool=c'), ['--tool=c']);
  assert.deepEqual(offered('--tool=a cs'), ['--tool=a --cse ']);
  assert.deepEqual(offered('--tool=a --cs'), ['--tool=a --cse ']);
  assert.equal(offered('--tool=a --cse')[1], '--tool=a --cse=deep=');
  assert.equal(offered("--tool=a --cse='deep=1 w")[0], "--tool=a --cse='deep=1 wide=");
});

test('a pipeline says whose passes it has, whatever the path of its tool', () => {
  for (const tool of ['my-opt', `/a b/it's "100%s"/opt`]) {
    assert.deepEqual(toolOf(`--run-line=1 ${toolFlag(tool)} --cse`), { tool });
  }
  assert.deepEqual(toolOf('--run-line=12 --part=2'), { runLine: 12 });
  assert.equal(toolOf('--part=2 --cse'), undefined);
});

test("a failure's place is read from its message", () => {
  assert.deepEqual(placeOf('2:8: no\n3:1: note'), { line: 1, column: 7, message: 'no\n3:1: note' });
  assert.equal(placeOf('my-opt crashed at 2:8: no'), undefined);
});

test('a place in the source picks the lines that came from it', () => {
  // def main() {
  //   var c = f(a) * b;
  //
  // }
  const [whole, call, product] = [span(0, 0, 1, 3), span(1, 10, 14), span(1, 10, 18)];
  const origins = [whole, call, product, call].map((range, line) => ({ line, range }));
  const lines = (found: Origin[]) => found.map(({ line }) => line);
  assert.deepEqual(lines(originsAt(origins, span(1, 11, 11))), [1, 3]);
  assert.deepEqual(lines(originsAt(origins, span(1, 15, 15))), [2]);
  assert.deepEqual(lines(originsAt(origins, span(1, 2, 2))), [1, 2, 3]);
  assert.deepEqual(lines(originsAt(origins, span(1, 0, 0, 2))), [1, 2, 3]);
  assert.deepEqual(lines(originsAt(origins, span(2, 0, 0))), [0]);
  assert.deepEqual(lines(originsAt(origins, span(9, 0, 0))), []);
  assert.deepEqual(lines(originsOf(origins, product)), [2]);
  assert.deepEqual(lines(originsOf(origins, span(1, 17, 18))), [2]);
  assert.equal(runsOf([10, 2, 1, 2, 3]).join(' '), '1,3 10,10');
});

test('a closing brace belongs where its opening one does', () => {
  const origins = [1, 2].map((line) => ({ line, range: span(line * 10, 0, 1) }));
  const found = withClosingBraces('module {\n  if {\n    op\n  } else {\n  }\n}', origins);
  const pairs = found.map(({ line, range }) => `${line}:${range.start.line}`);
  assert.deepEqual(pairs, ['1:10', '2:20', '3:10', '4:10']);
});

test('programs are found, but never in a workspace that is not trusted', (context) => {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'toy-locate-')));
  context.after(() => fs.rmSync(home, { recursive: true }));
  const create = (file: string, mode = 0o755) => {
    fs.mkdirSync(path.dirname(path.join(home, file)), { recursive: true });
    fs.writeFileSync(path.join(home, file), '', { mode });
    return path.join(home, file);
  };
  const [installed, built] = [create('.local/bin/toy-lsp'), create('work/bin/toy-lsp')];
  const trusted = { home, searchPath: '', trustedFolder: path.join(home, 'work') };
  const restricted = { ...trusted, trustedFolder: undefined };

  assert.equal(locate('toy-lsp', trusted), installed);
  assert.equal(locate('toy-lsp', { ...trusted, searchPath: path.dirname(built) }), built);
  assert.equal(locate('~/work/bin/toy-lsp', restricted), built);
  assert.equal(locate('bin/toy-lsp', trusted), built);
  assert.equal(locate('${workspaceFolder}/bin/toy-lsp', trusted), built);
  assert.equal(locate('bin/toy-lsp', restricted), undefined);
  const searchPath = path.relative('.', path.dirname(built));
  assert.equal(locate('toy-lsp', { ...restricted, searchPath }), installed);
  assert.equal(locate(create('text', 0o644), trusted), undefined);
  assert.equal(locate(home, trusted), undefined);

  const windows = { ...trusted, isWindows: true };
  assert.equal(locate('toy-lsp', windows), undefined);
  const program = create('work/bin/toy-lsp.exe');
  assert.equal(locate('bin\\toy-lsp', windows), program);
  assert.equal(locate('~\\work\\bin\\toy-lsp.exe', windows), program);
});

test("a stage's description has the options of its pass", () => {
  const summary = { index: 1, changed: true, operations: 3, microseconds: 5 };
  const stages = identify([
    { ...summary, name: 'input' },
    { ...summary, name: 'cse', spelling: 'cse{deep=true}' },
  ]);
  assert.deepEqual(stages.map(describe), ['3 ops · 5 µs', '{deep=true} · 3 ops · 5 µs']);
});
