#!/usr/bin/env bats
# The tree-sitter grammars: their corpus, their queries, and the parsers generated from them.

load helpers

setup() {
  require_tool tree-sitter "tree-sitter-cli from conda-forge"
  export XDG_CACHE_HOME=$BATS_FILE_TMPDIR
}

# What a parser does is in its tables; the rest changes with the version of tree-sitter.
tables() {
  sed -n '/^#define STATE_COUNT/,/^#ifdef __cplusplus/p' "$1"
}

# regenerates GRAMMAR
regenerates() {
  require_tool node nodejs
  local committed=$ROOT/grammar/$1
  cd "$BATS_TEST_TMPDIR" || return
  cp "$committed"/{grammar.js,tree-sitter.json} .
  tree-sitter generate --abi 14
  echo "If these differ, run in grammar/$1: tree-sitter generate --abi 14"
  [[ -n $(tables src/parser.c) ]]
  diff <(tables "$committed/src/parser.c") <(tables src/parser.c) >/dev/null
  grep -qx '#define LANGUAGE_VERSION 14' "$committed/src/parser.c"
}

# reads GRAMMAR: the corpus gives its trees, each example parses, and each query finds something.
reads() {
  local query
  cd "$ROOT/grammar/$1" || return
  tree-sitter test
  tree-sitter parse --quiet "$ROOT"/docs/examples/*."$1"
  for query in queries/*.scm; do
    run -0 tree-sitter query "$query" "$ROOT"/docs/examples/*."$1"
    [[ $output == *capture:* ]]
  done
}

@test "the committed Toy parser is the one that grammar.js gives" {
  regenerates toy
}

@test "the committed MLIR parser is the one that grammar.js gives" {
  regenerates mlir
}

@test "the committed parser of MLIR's structure is the one that grammar.js gives" {
  regenerates mlir_structure
}

@test "the grammar of MLIR's structure reads its corpus, and any bytes" {
  cd "$ROOT/grammar/mlir_structure"
  tree-sitter test
  tree-sitter parse --quiet "$ROOT"/docs/examples/*.* "$ROOT"/core/ir/text/*.c
}

@test "the highlighters know each built-in function" {
  names_are_highlighted "$ROOT"
}

@test "the Toy grammar and its queries read the corpus and the examples" {
  reads toy
}

@test "the MLIR grammar and its queries read the corpus and the examples" {
  reads mlir
}
