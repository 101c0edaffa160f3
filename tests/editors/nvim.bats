#!/usr/bin/env bats
# The Neovim plugin, in a real Neovim with the real server. The cases are in nvim/.

load ../helpers

setup() {
  nvim --clean --headless -c 'execute has("nvim-0.11") ? "quit" : "cquit"' &>/dev/null ||
    missing_tool "Neovim 0.11 or later" "nvim from conda-forge"
  export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache XDG_STATE_HOME=$BATS_TEST_TMPDIR/state
  cd "$BATS_TEST_TMPDIR" || return
}

cases() {
  LUA_PATH="$BATS_TEST_DIRNAME/nvim/?.lua;;" timeout 300 \
    nvim --clean --headless -l "$BATS_TEST_DIRNAME/nvim/$1.lua"
}

@test "opening a file gives highlights, folds, comments and indentation, or says what is missing" {
  cases opening
}

@test "the server's features work through Neovim's own keys" {
  cases features
}

@test "the explorer lists, steps, diffs, links and follows edits" {
  cases explorer
}

@test "steps, refusals, the graph, profiles and edited stages" {
  require_tool dot graphviz
  require_tool mlir-opt mlir-22-tools
  require_tool llvm-tblgen llvm-22
  cases explaining
}

@test "another tool's passes, lit tests and logs" {
  require_tool mlir-opt mlir-22-tools
  require_tool FileCheck llvm-22-tools
  cases tools
}

@test "dialects come from a project's .td files" {
  require_tool llvm-tblgen llvm-22
  require_tool tblgen-lsp-server mlir-22-tools
  cases dialects
}

@test "a buffer runs, fails, and can be stopped" {
  cases running
}

@test "toy-lsp shares a buffer with mlir-lsp-server" {
  require_tool mlir-lsp-server mlir-22-tools
  cases sharing
}

@test "the installed plugin works away from the checkout, with no C compiler" {
  cmake --install "$TOY_BUILD" --prefix prefix >/dev/null
  XDG_DATA_HOME=$PWD/prefix/share XDG_CONFIG_HOME=$PWD XDG_CACHE_HOME=$PWD CC=no-such-cc \
    PATH=$PWD/prefix/bin:$PATH nvim --headless -c 'checkhealth toy' -c 'write health' -c 'qall!'
  grep -F "OK server: $PWD/prefix/bin/toy-lsp" health
  [[ $(grep -c 'OK parser and queries' health) == 2 ]]
}

@test "the committed help tags are those of the help file" {
  cp "$ROOT/editors/nvim/doc/toy.txt" .
  nvim --clean --headless -c 'helptags .' -c quit
  diff "$ROOT/editors/nvim/doc/tags" tags
}
