/**
 * MLIR text, free of dialects: tokens and balanced brackets.
 *
 * Only an operation's own syntax says where it ends (a line end does not), so operations are not
 * nodes here. Their records read them from this tree's tokens.
 */

const NAME = /[A-Za-z_][A-Za-z0-9_$]*/;
const SUFFIX = /(\d+|[A-Za-z_$.-][A-Za-z0-9_$.-]*)/;
const DOTTED = /[A-Za-z_][A-Za-z0-9_$.]*/;
const STRING = /"([^"\\\r\n]|\\[^\r\n])*"/;

module.exports = grammar({
  name: 'toy_mlir',

  extras: ($) => [/[ \t\r\n\f\v\uFEFF]/, $.comment],

  rules: {
    source_file: ($) => repeat($._element),

    _element: ($) =>
      choice(
        $.parentheses,
        $.brackets,
        $.braces,
        $.value,
        $.symbol,
        $.label,
        $.attribute_name,
        $.type_name,
        $.dense_literal,
        $.qualified_name,
        $.word,
        $.dimensions,
        $.number,
        $.string,
        $.arrow,
        $.punctuation,
      ),

    parentheses: ($) => seq('(', repeat($._element), ')'),

    brackets: ($) => seq('[', repeat($._element), ']'),

    braces: ($) => seq('{', repeat($._element), '}'),

    value: () => token(seq('%', SUFFIX, optional(/#\d+/))),

    symbol: () => token(seq('@', choice(DOTTED, STRING))),

    label: () => token(seq('^', SUFFIX)),

    attribute_name: () => token(seq('#', DOTTED)),

    type_name: () => token(seq('!', DOTTED)),

    // One token for all of the numbers: a node for each would make large literals slow. It takes
    // typos along, but stops at a comment, a string, or what must belong to the rest of the op.
    dense_literal: () => /dense<[^<>{}"\/:=%]*>/,

    qualified_name: () => token(seq(NAME, '.', DOTTED)),

    word: () => NAME,

    // The `2x?x` of `memref<2x?xf32>`.
    dimensions: () => /((\d+|\?|\*)x)+/,

    number: () => /0x[0-9a-fA-F]+|\d+(\.\d*)?([eE][-+]?\d+)?/,

    string: () => STRING,

    arrow: () => '->',

    // Any other character, or a string that is not closed, so that text with balanced brackets
    // always parses.
    punctuation: () => /[^A-Za-z0-9_()\[\]{} \t\r\n\f\v\uFEFF]|"([^"\\\r\n]|\\[^\r\n])*/,

    // One token per run of lines: tree-sitter 0.20 overflows on 65,536 comments in a row.
    comment: () => /\/\/[^\r\n]*([\r\n][ \t\r\n\f\v]*\/\/[^\r\n]*)*/,
  },
});
