#!/usr/bin/env bats
# editors/helix, installed into an empty configuration and used in a real Helix under tmux.

load ../helpers

setup() {
  require_tool hx "helix from conda-forge"
  require_tool tmux tmux
  cd "$BATS_TEST_TMPDIR" || return
  export XDG_CONFIG_HOME=$PWD/config XDG_CACHE_HOME=$PWD/cache COLORTERM=truecolor LC_ALL=C.UTF-8
  "$ROOT/editors/helix/install.sh"
}

teardown() {
  [[ ! -S $BATS_TEST_TMPDIR/tmux ]] || terminal kill-server || true
}

terminal() {
  tmux -S "$BATS_TEST_TMPDIR/tmux" -f /dev/null "$@"
}

edit() {
  terminal new-session -d -x 140 -y 40 hx "$1" 3>&-
}

sees() {
  local deadline=$((SECONDS + 20))
  until terminal capture-pane -p | grep -qF -- "$1"; do
    if ((SECONDS > deadline)); then
      terminal capture-pane -p
      echo "gave up waiting for: $1"
      return 1
    fi
    sleep 0.05
  done
}

enter() {
  terminal send-keys -l "$1"
  terminal send-keys Enter
}

# choose_action TITLE [KEY...]: opens the menu, again if the server was not ready, and picks one.
choose_action() {
  local deadline=$((SECONDS + 20))
  until terminal capture-pane -p | grep -qF 'Show passes' || ((SECONDS > deadline)); do
    terminal send-keys Space a
    sleep 1
  done
  sees "$1"
  terminal send-keys "${@:2}" Enter
}

@test "a second install leaves the configuration as it is" {
  cp config/helix/languages.toml first.toml
  "$ROOT/editors/helix/install.sh"
  cmp first.toml config/helix/languages.toml
}

@test "the user's own table for TableGen is kept" {
  printf '%s\n' '[language-server.mine]' 'command = "mine"' \
    '[[language]]' 'name = "tablegen"' 'language-servers = ["mine"]' >config/helix/languages.toml
  run -0 "$ROOT/editors/helix/install.sh"
  [[ $output == *'add this to its language-servers:'*toy-lsp* ]]
  run -0 hx --health tablegen
  [[ $output == *mine* && $output != *toy-lsp* ]]
}

@test "Helix shows the error of a .td file" {
  require_tool llvm-tblgen llvm-22
  echo '{ "td": "Geo.td" }' >toy.json
  printf 'include "mlir/IR/OpBase.td"\ndef Geo : Dialekt { let name = "geo"; }\n' >Geo.td
  edit Geo.td
  sees 'def Geo'
  enter /Dialekt
  sees "Couldn't find class"
}

@test "Helix highlights Toy, shows an error and applies its fix" {
  printf 'def main() {\n  var tall = [[1], [2]];\n  print(tal);\n}\n' >a.toy
  edit a.toy
  sees 'def main'
  enter :tree-sitter-highlight-name
  sees keyword
  enter '/tal\)'
  sees "'tall'"
  choose_action "'tall'"
  sees 'print(tall);'
}

@test "Helix highlights MLIR and opens the passes from a code action" {
  printf 'func.func @main() {\n  hello.world\n  return\n}\n' >a.mlir
  edit a.mlir
  sees hello.world
  enter :tree-sitter-highlight-name
  sees keyword
  choose_action 'Show passes' Down Down
  sees llvm.func
}

@test "Helix runs a buffer from a code action" {
  echo 'def main() { print([[1, 2], [3, 4]] * 2); }' >a.toy
  edit a.toy
  sees 'def main'
  choose_action Run
  sees '2  6.000000 8.000000'
}

@test "Helix runs with checks from a code action, and shows the fault on its line" {
  printf '%s\n' 'func.func @main() {' '%m = memref.alloc() : memref<i32>' \
    '%x = memref.load %m[] : memref<i32>' 'vector.print %x : i32' return '}' >a.mlir
  edit a.mlir
  sees func.func
  choose_action 'Run with checks' Down
  sees 'a.mlir:3:'
  enter :buffer-close
  enter :3
  sees '●'
  sees 'never written'
}
