#!/usr/bin/env bats
# The VS Code extension. The tests themselves are TypeScript, in editors/vscode/test.

load ../helpers

setup_file() {
  require_tool npm "nodejs and npm"
  cd "$ROOT/editors/vscode" || return
  [[ -d node_modules ]] || missing_tool node_modules "them with 'npm ci' in editors/vscode"
  npm run --silent package
  npm run --silent build:tests
}

node_test() {
  node --test-reporter=spec "$ROOT/editors/vscode/dist/test/$1.test.js"
}

# A key or click can be lost while the window redraws. So a failed file gets one more try, in a new
# editor, and says so; a real fault fails both.
editor_test() {
  require_tool code-server "code-server from conda-forge"
  require_tool chromium chromium
  node_test "$1" >"$BATS_TEST_TMPDIR/first" && return
  echo "# a second try, after: $(grep -m 1 '✖' "$BATS_TEST_TMPDIR/first")" >&3
  node_test "$1"
}

@test "VS Code: the TextMate grammars" {
  node_test grammars
}

@test "VS Code: stages, origins and finding the server" {
  node_test logic
}

@test "VS Code: editing, the pass explorer and runs, with the packaged extension" {
  editor_test editor
}

@test "VS Code: Restricted Mode, a missing server and LLVM's extension" {
  editor_test restricted
}
