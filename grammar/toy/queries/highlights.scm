; Shared by Neovim and Helix. In both, a later pattern wins over an earlier one.

(identifier) @variable
(parameter name: (identifier) @variable.parameter)
(field name: (identifier) @variable.other.member)
(field_name) @variable.other.member

(dimension) @type.parameter
(type_name) @type
(struct_definition name: (identifier) @type)

(function_definition name: (identifier) @function)
(call function: (identifier) @function.call)
((call function: (identifier) @function.builtin)
  (#any-of? @function.builtin "matmul" "print" "transpose"
    "abs" "exp" "log" "sqrt" "tanh" "sin" "cos" "maximum" "minimum" "pow" "greater"
    "sum" "max" "mean" "broadcast" "repeat" "grad"))

"def" @keyword.function
"return" @keyword.return
["struct" "var"] @keyword

[(number) (numbers)] @constant.numeric
(comment) @comment

["+" "-" "*" "/" "="] @operator
["(" ")" "[" "]" "{" "}" "<" ">"] @punctuation.bracket
["," ";" "."] @punctuation.delimiter
