; For Helix.

[
  (block)
  (struct_definition)
  (parameters)
  (arguments)
  (parenthesized_expression)
  (tensor_literal)
  (struct_literal)
] @indent

[")" "]" "}"] @outdent
