// The spellings of Windows, which can be tested on any system.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { WINDOWS } from '../src/node/paths';

function spells(method: 'own' | 'native' | 'ownWord' | 'nativeWord' | 'ownName', rows: string[][]) {
  assert.deepEqual(
    rows.map(([from = '']) => [from, WINDOWS[method](from)]),
    rows,
  );
}

test("a drive's paths have one spelling, wherever they come from", () => {
  const ways = ['C:\\a\\b c', 'c:/a/b c', '/C:/a/b c', '/c:/a/b c', '\\\\?\\C:\\a\\b c'];
  assert.deepEqual(new Set(ways.map((path) => WINDOWS.own(path))), new Set(['/c:/a/b c']));
  spells('own', [
    ['D:', '/d:'],
    ['..\\include', '../include'],
    ['toy:3', 'toy:3'],
  ]);
});

test('the root of a drive is not its working folder', () => {
  spells('native', [
    ['/c:/a/b', 'c:/a/b'],
    ['/c:', 'c:/'],
    ['/dev/null', '\\\\.\\nul'],
  ]);
});

test('a path may follow a flag', () => {
  spells('ownWord', [
    ['--td=C:\\a\\Ops.td', '--td=/c:/a/Ops.td'],
    ['-IC:\\a', '-I/c:/a'],
    ['.\\a.toy', './a.toy'],
    ['--pass-pipeline=builtin.module(cse)', '--pass-pipeline=builtin.module(cse)'],
    ['-', '-'],
  ]);
  spells('nativeWord', [
    ['/c:/a.mlir', 'c:/a.mlir'],
    ['-I/c:/a', '-Ic:/a'],
    ['--tile{from=/c:/a to=/d:/b}', '--tile{from=c:/a to=d:/b}'],
  ]);
});

test('a program is listed without its extension', () => {
  spells('ownName', [
    ['mlir-opt.EXE', 'mlir-opt'],
    ['a.exe.td', 'a.exe.td'],
    ['.exe', '.exe'],
  ]);
});

test("a tool's messages name files as we do, and keep all other bytes", () => {
  const printed = 'c:/a.mlir:3:1: error: no\r\n// c:/a \xff\nc:/a.mlir:4:1: note: here\n';
  assert.equal(
    Buffer.from(WINDOWS.ownMessages(Buffer.from(printed, 'latin1'))).toString('latin1'),
    '/c:/a.mlir:3:1: error: no\r\n// c:/a \xff\n/c:/a.mlir:4:1: note: here\n',
  );
});
