#!/usr/bin/env bats
# toy-lsp over real standard input and output. The cases are in the Python modules beside this
# file; one of them runs alone as `python3 -m unittest protocol.Sync`.

load ../helpers

cases() {
  require_tool python3 python3
  cd "$BATS_TEST_DIRNAME" || return
  python3 -B -m unittest "$@"
}

@test "--version and --help" {
  run -0 toy-lsp --version
  [[ $output =~ ^toy-lsp\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
  run -0 toy-lsp --help
  [[ $output == 'usage: toy-lsp'* ]]
}

@test "an unknown argument is wrong usage" {
  run -2 --separate-stderr toy-lsp --socket=1
  # shellcheck disable=SC2154 # set by run
  [[ -z $output && $stderr == *"unknown argument '--socket=1'"* ]]
}

@test "--stdio serves a file of messages into a file" {
  cd "$BATS_TEST_TMPDIR"
  for body in '{"id":1,"method":"initialize","params":{}}' '{"id":2,"method":"shutdown"}'; do
    printf 'Content-Length: %d\r\n\r\n%s' "${#body}" "$body"
  done >messages
  toy-lsp --stdio <messages >replies
  [[ $(<replies) == *hoverProvider*'"id":2,"result":null}' ]]
}

@test "of the system's headers, the server includes only ISO C's" {
  local iso='assert|ctype|errno|float|inttypes|limits|math|std[a-z]+|string'
  run -0 grep -rhoE --include='*.[ch]' '#\s*include\s*<.*>' "$ROOT/lsp"
  run -1 grep -vE "<($iso|cJSON)\.h>" <<<"$output"
}

@test "the fallbacks for processes, events and folders need nothing beyond POSIX" {
  cc -std=c17 -D_XOPEN_SOURCE=700 -DTOY_PLAIN_POSIX -Wall -Wextra -Wconversion -Werror \
    -fsyntax-only -I "$ROOT/core" "$ROOT"/core/platform/{,posix/}*.c
}

@test "the protocol, capabilities and settings" {
  cases protocol
}

@test "files that are not open, and the spellings of their URIs" {
  cases disk
}

@test "each feature on Toy" {
  cases toy_features
}

@test "each feature on MLIR" {
  cases mlir_features
}

@test "runs and pass views" {
  cases compiling checked_runs steps_and_profiles
}

@test "a stage takes another's names, so that their diff is short" {
  cases aligning
}

@test "a missing, slow, noisy or killed toyc leaves nothing behind" {
  cases children
}

@test "after any series of edits, every answer equals that of a fresh open" {
  cases fresh_open
}

@test "a soak, and a client that stops reading" {
  cases soak
}

@test "another compiler's passes, with the user's consent" {
  require_tool mlir-opt mlir-22-tools
  cases consent
}

@test "a lit test: its verdicts, announced errors, CHECK lines and its tool's passes" {
  require_tool mlir-opt mlir-22-tools
  require_tool FileCheck llvm-22-tools
  cases lit_tests
}
