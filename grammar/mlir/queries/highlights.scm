; Shared by Neovim and Helix. In both, a later pattern wins over an earlier one.

(value) @variable
(symbol) @function
(label) @label
(attribute_name) @attribute
(type_name) @type
(qualified_name) @keyword
(string) @string
[(number) (dimensions) (dense_literal)] @constant.numeric
(comment) @comment

((word) @keyword
  (#any-of? @keyword
    "module" "func" "return" "call" "attributes" "private" "public" "loc" "to" "step" "else"
    "ins" "outs" "iter_args" "into"))

((word) @type.builtin
  (#any-of? @type.builtin "tensor" "memref" "vector" "index" "complex" "tuple" "none" "ptr"))

((word) @type.builtin
  (#match? @type.builtin "^([su]?i|b?f)[0-9]+$"))

((word) @constant.builtin
  (#any-of? @constant.builtin
    "true" "false" "unit" "dense" "array" "affine_map" "affine_set" "strided"))

((word) @operator
  (#any-of? @operator "floordiv" "ceildiv" "mod"))

(punctuation) @punctuation.delimiter
(arrow) @operator
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
