; For Neovim.

[(function_definition) (struct_definition) (tensor_literal) (struct_literal)] @fold
