#!/usr/bin/env bats
# The WebAssembly build, installed from its npm package. Most cases are those of the native one.
# Each start of Node costs, so they are a choice: what depends on the host, and a sample of the rest.

load ../helpers

setup_file() {
  require_node_package editors/wasm
  local prefix="$BATS_FILE_TMPDIR/npm prefix" package
  package=$(cd "$ROOT/editors/wasm" && npm pack --silent --pack-destination "$BATS_FILE_TMPDIR")
  npm install --silent --global --offline --prefix "$prefix" "$BATS_FILE_TMPDIR/$package"
  export TOY_BIN=$prefix/bin TOY_TESTS_WASM=1 # helpers.bash puts it first on each test's PATH
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export XDG_CACHE_HOME=$BATS_FILE_TMPDIR/cache
  [[ $(realpath "$(type -P toyc)") == */toyc.js ]]
}

# cases FOLDER NAME...: of another suite.
cases() {
  BATS_TEST_DIRNAME=$ROOT/tests/$1 python_cases "${@:2}"
}

@test "the package has its README and the notices, and the version of its programs" {
  cd "$TOY_BIN/../lib/node_modules/toy-mlir-tools"
  [[ -s README.md && $(grep -cxE 'tree-sitter|cJSON|wasi-libc' dist/notices.txt) == 3 ]]
  grep -qF "\"version\": \"$(toyc --version | cut -d' ' -f2)\"" package.json
}

@test "the spellings of Windows' paths" {
  npm --prefix "$ROOT/editors/wasm" test
}

@test "the server's protocol, and its files" {
  cases lsp protocol disk
}

@test "the server's runs, pass views and some features" {
  cases lsp compiling checked_runs toy_features.Actions mlir_features.Annotations
}

@test "each program prints its output" {
  python_cases hosting.Programs
}

@test "limits, deep nesting, signals and streams" {
  python_cases hosting.Limits hosting.Commands
}

@test "dialects from .td files, lit tests, logs and bisect" {
  require_tool llvm-tblgen llvm-22
  require_tool mlir-opt mlir-22-tools
  require_tool FileCheck llvm-22-tools
  cases tablegen td_server.Homework
  cases lsp lit_tests.Verdicts
  cases cli tools.Logs.test_a_log_and_a_folder_have_the_same_stages tools.Bisecting.test_our_own_passes
  python_cases hosting.Tools
}

@test "Neovim runs and explores with it, and says what it lacks" {
  require_tool nvim "nvim from conda-forge"
  XDG_STATE_HOME=$PWD/state LUA_PATH="$ROOT/tests/editors/nvim/?.lua;;" timeout 300 \
    nvim --clean --headless -l "$BATS_TEST_DIRNAME/portable.lua"
}
