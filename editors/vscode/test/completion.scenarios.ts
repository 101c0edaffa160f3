// Suggestions while typing: they come unasked, and leave only what was meant.

import type { Locator } from 'playwright-core';
import { lacks, shows, type Scenario } from './suite';
import type { Workbench } from './workbench';

export const COMPLETION_FILES = {
  'typing.mlir': `func.func @main() {
  %one = arith.constant 1.0 : f32
  return
}
`,
};

function chosen(code: Workbench): Locator {
  return code.page.locator('.suggest-widget.visible .monaco-list-row.focused');
}

/** Types a word, and waits for the list to open with this entry chosen. */
async function typeWord(code: Workbench, word: string, entry: RegExp): Promise<void> {
  await code.type(word);
  await shows(chosen(code), entry);
}

async function newLineAfter(code: Workbench, text: string): Promise<void> {
  await code.source.click(text);
  await code.press('End', 'Enter');
}

export function completionScenarios(scenario: Scenario): void {
  scenario('completion and signature help open by themselves', async (code) => {
    await code.open('gram.toy');
    await newLineAfter(code, 'print(gram(wide');
    await typeWord(code, 'matmul', /^matmul/);
    await code.type('(');
    await shows(code.page.locator('.parameter-hints-widget'), /matmul\(/);
    await lacks(chosen(code), /./);
    await typeWord(code, 'ta', /^tall.*3, 2/);
  });

  scenario('accepted completions leave no stray bracket or semicolon', async (code) => {
    await code.open('gram.toy');
    await newLineAfter(code, 'print(gram(wide');
    await typeWord(code, 'va', /^var/);
    await code.press('Tab');
    await code.type(' two = 2;\n');
    await typeWord(code, 'pri', /^print/);
    await code.press('Enter');
    await code.type('(2);');
    await shows(code.source.lines, /^ {2}var two(<.*>)? = 2;$/m);
    await shows(code.source.lines, /^ {2}print\(2\);( = .*)?$/m);

    await code.source.click('(wide);');
    await code.press('Backspace', 'Backspace');
    await typeWord(code, 's', /^transpose/);
    await code.press('Tab');
    await shows(code.source.lines, /= transpose\(wide\);$/m);
    await shows(code.problems, /^\s*0\s/);
  });

  scenario('Enter starts a line after a finished word, and finishes any other', async (code) => {
    await code.open('typing.mlir');
    await newLineAfter(code, '%one');
    for (const type of ['f32', 'f16', 'i1', 'i4']) {
      // Pasted, so that the list that opens is this word's.
      await code.page.keyboard.insertText(`%${type} = "my.op"() : () -> `);
      await typeWord(code, type, new RegExp(`^${type}$`));
      await code.press('Enter');
    }
    await typeWord(code, 'vector.pri', /^vector\.print/);
    await code.press('Enter');
    await code.type(' ');
    for (const type of ['f32', 'f16', 'i1', 'i4']) {
      await shows(code.source.lines, new RegExp(`^ {2}%${type} = .* -> ${type}$`, 'm'));
    }
    await shows(code.source.lines, /^ {2}vector\.print $/m);
  });
}
