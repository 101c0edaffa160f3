#!/usr/bin/env bats
# The VS Code extension. The tests themselves are TypeScript, in editors/vscode/test.

load ../helpers

setup_file() {
  require_node_package editors/vscode
  cd "$ROOT/editors/vscode" || return
  npm run --silent package
  npm run --silent build:tests
}

node_test() {
  node --test-reporter=spec "$ROOT/editors/vscode/dist/test/$1.test.js"
}

editor_test() {
  require_tool code-server "code-server from conda-forge"
  require_tool chromium chromium
  node_test "$1"
}

@test "VS Code: the TextMate grammars" {
  node_test grammars
}

@test "VS Code: stages, origins and finding the server" {
  node_test logic
}

@test "VS Code: the package has the notices of what it bundles" {
  require_tool python3 python3
  node_test package
}

@test "VS Code: editing, the pass explorer and runs, with the native server and the bundled one" {
  require_tool mlir-opt mlir-22-tools
  require_tool FileCheck llvm-22-tools
  require_tool llvm-tblgen llvm-22
  editor_test editor
}

@test "VS Code: Restricted Mode, a missing or wrong server and LLVM's extension" {
  editor_test restricted
}
