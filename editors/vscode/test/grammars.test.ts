// The TextMate grammars, through the tokenizer that VS Code uses.

import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { test } from 'node:test';
import * as oniguruma from 'vscode-oniguruma';
import * as textmate from 'vscode-textmate';
import { contributes } from '../package.json';
import { EXTENSION_FOLDER } from './code-server';

const wasm = fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm'));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async (scope) => {
    const entry = contributes.grammars.find(({ scopeName }) => scopeName === scope);
    const file = path.join(EXTENSION_FOLDER, entry?.path ?? scope);
    return textmate.parseRawGrammar(await fs.promises.readFile(file, 'utf8'), file);
  },
});

/** For each language: lines, and how the scope of some of their tokens begins. */
const CASES: Record<string, [string, Record<string, string>][]> = {
  toy: [
    [
      'def f(Layer l) { # def',
      { f: 'entity.name.function', Layer: 'entity.name.type', '# def': 'comment' },
    ],
    [
      'var x2<2> = [.5, 1e-3];',
      { x2: 'variable', '.5': 'constant.numeric', '1e-3': 'constant.numeric' },
    ],
    [
      'return matmul(a, l.w);',
      { return: 'keyword', matmul: 'support.function', w: 'variable.other.property' },
    ],
  ],
  'toy-mlir': [
    [
      '%0 = toy.add %a, %b#1 : tensor<2x?xf64>',
      {
        'toy.add': 'keyword',
        '%b#1': 'variable',
        '2': 'constant.numeric',
        '?': 'constant.numeric',
        f64: 'entity.name.type',
      },
    ],
    [
      '"a.b"() {s = "x // y"} // z',
      { '"a.b"': 'keyword', s: 'entity.other', 'x // y': 'string', '// z': 'comment' },
    ],
    [
      '^bb1(%i: index): call @f() : !toy.int<8>',
      {
        '^bb1': 'entity.name.label',
        index: 'entity.name.type',
        '@f': 'entity.name.function',
        '!toy.int': 'entity.name.type',
      },
    ],
    [
      'memref<0x4xvector<8xi1>> to tensor<',
      {
        '0': 'constant.numeric',
        vector: 'entity.name.type',
        i1: 'entity.name.type',
        to: 'keyword',
      },
    ],
    ['%s = "never closed', { 'never closed': 'string' }],
  ],
  'toy-llvm': [
    [
      '  %2 = fmul double %1, 2.0e+00 ; c',
      {
        fmul: 'keyword',
        double: 'entity.name.type',
        '2.0e+00': 'constant.numeric',
        '; c': 'comment',
      },
    ],
    ['define i32 @main() {', { define: 'keyword', '@main': 'entity.name.function' }],
  ],
  'toy-asm': [
    [
      '\tmovq\t$8, %rax # c',
      { movq: 'keyword', $8: 'constant.numeric', '%rax': 'variable', '# c': 'comment' },
    ],
    ['\tadd\tx0, x1, #16 // c', { x0: 'variable', '#16': 'constant.numeric', '// c': 'comment' }],
    ['.LBB0_1:', { '.LBB0_1:': 'entity.name.label' }],
  ],
};

for (const [language, cases] of Object.entries(CASES)) {
  test(`the ${language} grammar scopes its tokens, and leaves nothing open at a line end`, async () => {
    const grammar = await registry.loadGrammar(`source.${language}`);
    assert.ok(grammar);
    for (const [line, expected] of cases) {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, textmate.INITIAL);
      assert.equal(ruleStack.depth, 1, line);
      for (const [text, scope] of Object.entries(expected)) {
        const token = tokens.find((each) => line.slice(each.startIndex, each.endIndex) === text);
        const found = token?.scopes.at(-1) ?? 'no token';
        assert.ok(found.startsWith(scope), `'${text}' in '${line}' is ${found}, not ${scope}`);
      }
    }
  });
}
