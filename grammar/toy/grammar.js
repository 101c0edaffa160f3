/**
 * Toy, the tensor language of the MLIR tutorial.
 */

const PRECEDENCE = { sum: 1, product: 2, negation: 3, field: 4 };

const NUMBER = /(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?/;
const SIGNED_NUMBER = seq(optional(/[-+][ \t\r\n\f\v]*/), NUMBER);
const PLUS_NUMBER = seq(/\+[ \t\r\n\f\v]*/, NUMBER);

const commaSeparated = (rule) => seq(rule, repeat(seq(',', rule)), optional(','));

module.exports = grammar({
  name: 'toy',

  extras: ($) => [/[ \t\r\n\f\v\uFEFF]/, $.comment],

  word: ($) => $.identifier,

  rules: {
    source_file: ($) => repeat(choice($.function_definition, $.struct_definition)),

    function_definition: ($) =>
      seq('def', field('name', $.identifier), $.parameters, field('body', $.block)),

    parameters: ($) => seq('(', optional(commaSeparated($.parameter)), ')'),

    parameter: ($) =>
      choice(
        $._struct_binding,
        seq(field('name', $.identifier), optional(alias($.named_shape, $.shape))),
      ),

    named_shape: ($) =>
      seq('<', optional(commaSeparated(choice($.number, alias($.identifier, $.dimension)))), '>'),

    struct_definition: ($) =>
      seq('struct', field('name', $.identifier), '{', repeat(choice($.field, ';')), '}'),

    field: ($) => seq(choice($._struct_binding, seq('var', $._tensor_binding)), ';'),

    _struct_binding: ($) => seq(alias($.identifier, $.type_name), field('name', $.identifier)),

    _tensor_binding: ($) => seq(field('name', $.identifier), optional($.shape)),

    shape: ($) => seq('<', optional(commaSeparated($.number)), '>'),

    block: ($) =>
      seq('{', repeat(choice($.declaration, $.return_statement, $.expression_statement, ';')), '}'),

    declaration: ($) =>
      seq(
        choice($._struct_binding, seq('var', $._tensor_binding)),
        '=',
        field('value', $._expression),
        ';',
      ),

    return_statement: ($) => seq('return', optional($._expression), ';'),

    expression_statement: ($) => seq($._expression, ';'),

    _expression: ($) =>
      choice(
        $.identifier,
        $.number,
        $.tensor_literal,
        $.struct_literal,
        $.call,
        $.field_access,
        $.negation,
        $.binary_expression,
        $.parenthesized_expression,
      ),

    call: ($) => seq(field('function', $.identifier), $.arguments),

    arguments: ($) => seq('(', optional(commaSeparated($._expression)), ')'),

    field_access: ($) =>
      prec(PRECEDENCE.field, seq($._expression, '.', alias($.identifier, $.field_name))),

    negation: ($) => prec(PRECEDENCE.negation, seq('-', $._expression)),

    binary_expression: ($) => {
      const operation = (operator) => seq($._expression, field('operator', operator), $._expression);
      return choice(
        prec.left(PRECEDENCE.sum, operation(choice('+', '-'))),
        prec.left(PRECEDENCE.product, operation(choice('*', '/'))),
      );
    },

    parenthesized_expression: ($) => seq('(', $._expression, ')'),

    tensor_literal: ($) =>
      seq('[', optional(commaSeparated(choice($.numbers, $.tensor_literal))), ']'),

    struct_literal: ($) =>
      seq(
        '{',
        optional(commaSeparated(choice($._expression, alias(token(PLUS_NUMBER), $.number)))),
        '}',
      ),

    // One token per run of numbers: a node for each would make large literals seven times slower.
    numbers: () => token(seq(SIGNED_NUMBER, repeat(seq(/[ \t\r\n]*,[ \t\r\n]*/, SIGNED_NUMBER)))),

    number: () => NUMBER,

    identifier: () => /[A-Za-z_][A-Za-z0-9_]*/,

    // One token per run of lines: tree-sitter 0.20 overflows on 65,536 comments in a row.
    comment: () => /#[^\r\n]*([\r\n][ \t\r\n\f\v]*#[^\r\n]*)*/,
  },
});
