/**
 * The structure of MLIR text, for the core: what may start a top-level item, braces, and runs of
 * all else. Editors highlight with the finer grammar in ../mlir.
 *
 * Nodes are this coarse because each costs far more than reading its text does. Braces are not
 * nested, so that any text parses and error recovery, which is quadratic, never runs.
 */

const CLOSED_STRING = /"([^"\\\r\n]|\\[^\r\n])*"/;
const OPEN_STRING = /"([^"\\\r\n]|\\[^\r\n])*/;
const NAME = /[A-Za-z_][A-Za-z0-9_$.]*/;

const PLAIN = choice(/[^{}"/\r\n]/, /\/[^/{}"\r\n]/, CLOSED_STRING);

// Up to a brace, a comment or the end of the line.
const REST = seq(repeat(PLAIN), optional(OPEN_STRING));

// The same, past attributes: braces that close on their line, with none inside.
const OPERATION = seq(
  '%',
  repeat(choice(PLAIN, seq(/\{[A-Za-z_]/, repeat(PLAIN), '}'))),
  optional(OPEN_STRING),
);

const head = (start) => token(prec(1, seq(start, REST)));

module.exports = grammar({
  name: 'toy_mlir_structure',

  extras: () => [/[ \t\r\n\f\v]/],

  rules: {
    source_file: ($) =>
      repeat(
        choice(
          $.split,
          $.dump,
          $.comment,
          $.resources,
          $.open,
          $.close,
          $.function,
          $.module,
          $.alias,
          $.results,
          $.text,
        ),
      ),

    split: () => /\/\/ -----[ \t]*/,

    // What mlir-opt prints before each stage, today and before 2021.
    dump: () => /\/\/ (-----\/\/|\*\*\*) IR Dump [^\r\n]*/,

    comment: () => /\/\/[^\r\n]*/,

    resources: () => /\{-#([^#]|#[^-]|#-[^}])*(#-\})?/,

    open: () => '{',

    close: () => '}',

    function: () =>
      head(
        choice(
          /(func|toy|llvm)\.func[ \t@]/,
          /"(func|toy|llvm)\.func"[ \t]*\(/,
          /func[ \t]+(@|private)/,
        ),
      ),

    // Of any dialect.
    module: () => head(choice(/([a-z_]+\.)?module/, /"[a-z_]+\.module"/)),

    alias: () => head(seq(/[#!]/, NAME, /[ \t]*=/)),

    // Lines that start with a value, as most of a function's do.
    results: () => token(seq(OPERATION, repeat(seq(/[\r\n][ \t\r\n]*/, OPERATION)))),

    text: () =>
      token(choice(seq(choice(/[^{}"/% \t\r\n\f\v]/, CLOSED_STRING), REST), OPEN_STRING, '/')),
  },
});
