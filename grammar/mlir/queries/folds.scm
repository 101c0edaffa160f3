; For Neovim.

(braces) @fold
