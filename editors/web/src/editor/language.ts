// Colours and indentation from the VS Code extension's grammars. Of TextMate's format they use
// only `match`, and a `begin` that ends on its line, so no engine for it has to be downloaded.

import { StreamLanguage, type StringStream } from '@codemirror/language';
import mlirSettings from '../../../vscode/languages/mlir.json';
import toySettings from '../../../vscode/languages/toy.json';
import mlirGrammar from '../../../vscode/syntaxes/mlir.tmLanguage.json';
import toyGrammar from '../../../vscode/syntaxes/toy.tmLanguage.json';

type Captures = Record<string, { name: string } | undefined>;

interface Rule {
  name?: string;
  match?: string;
  captures?: Captures;
  begin?: string;
  beginCaptures?: Captures;
  end?: string;
  patterns?: Rule[];
}

interface State {
  /** The rule whose `begin` has been read. */
  inside?: Rule | undefined;
  /** What is left of the last match. */
  pieces: { end: number; scope?: string | undefined }[];
  depth: number;
}

// From the start of a TextMate scope to CodeMirror's tag.
const TAGS = Object.entries({
  comment: 'comment',
  string: 'string',
  'constant.character': 'string',
  constant: 'number',
  'keyword.operator': 'operator',
  keyword: 'keyword',
  storage: 'keyword',
  'entity.name.type': 'typeName',
  'entity.name.label': 'labelName',
  'entity.name.function': 'macroName',
  'support.function': 'macroName',
  'entity.other': 'propertyName',
  'variable.other.property': 'propertyName',
  variable: 'variableName',
});

const compiled = new Map<string, RegExp>();

function matchAt({ string, pos }: StringStream, source: string): RegExpExecArray | null {
  const pattern = compiled.get(source) ?? new RegExp(source.replaceAll('\\h', '[\\da-fA-F]'), 'dy');
  compiled.set(source, pattern);
  pattern.lastIndex = pos;
  return pattern.exec(string);
}

function piecesOf(match: RegExpExecArray, { name, captures, beginCaptures }: Rule) {
  const pieces = Object.entries(captures ?? beginCaptures ?? {}).flatMap(([group, capture]) => {
    const [start, end] = match.indices?.[Number(group)] ?? [0, 0];
    return [
      { end: start, scope: name },
      { end, scope: capture?.name },
    ];
  });
  return [...pieces, { end: match.index + match[0].length, scope: name }];
}

function nextPieces(stream: StringStream, state: State, rules: Rule[]): State['pieces'] {
  const { inside } = state;
  const end = inside?.end && matchAt(stream, inside.end);
  if (end) {
    state.inside = undefined;
    return [{ end: stream.pos + end[0].length, scope: inside.name }];
  }
  for (const rule of inside?.patterns ?? rules) {
    const match = matchAt(stream, rule.match ?? rule.begin ?? '');
    if (!match?.[0]) continue;
    if (rule.begin) state.inside = rule;
    return piecesOf(match, rule);
  }
  const character = inside ? '' : stream.string.charAt(stream.pos);
  if (/[{[(]/.test(character)) state.depth++;
  if (/[}\])]/.test(character)) state.depth = Math.max(state.depth - 1, 0);
  return [{ end: stream.pos + 1, scope: inside?.name }];
}

function define(name: string, rules: Rule[], settings: typeof toySettings | typeof mlirSettings) {
  const closes = new RegExp(settings.indentationRules.decreaseIndentPattern);
  return StreamLanguage.define<State>({
    name,
    startState: () => ({ pieces: [], depth: 0 }),
    token(stream, state) {
      if (stream.sol()) Object.assign(state, { inside: undefined, pieces: [] });
      for (;;) {
        const piece = state.pieces.shift();
        if (!piece) {
          state.pieces = nextPieces(stream, state, rules);
        } else if (piece.end > stream.pos) {
          stream.pos = piece.end;
          return TAGS.find(([start]) => piece.scope?.startsWith(start))?.[1] ?? null;
        }
      }
    },
    indent: ({ depth }, line, { unit }) => Math.max(depth - Number(closes.test(line)), 0) * unit,
    languageData: {
      commentTokens: { line: settings.comments.lineComment },
      closeBrackets: { brackets: settings.autoClosingPairs.map(({ open }) => open) },
      indentOnInput: /^\s*[}\])]$/,
    },
  });
}

export const LANGUAGES = {
  toy: define('toy', toyGrammar.patterns, toySettings),
  mlir: define('mlir', mlirGrammar.patterns, mlirSettings),
};
