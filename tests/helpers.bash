# Shared by every suite: where the checkout and the programs are, and what a missing tool means.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOY_BIN=${TOY_BIN:-$ROOT/build/bin}
TOY_BUILD=${TOY_BUILD:-$(dirname "$TOY_BIN")}
TOY_WASM=${TOY_WASM:-$TOY_BUILD/wasm/bin}
export ROOT TOY_BIN TOY_BUILD TOY_WASM
export XDG_CACHE_HOME=$TOY_BUILD/test-cache # and not the cache of whoever runs the tests

# Debian keeps FileCheck, lli and MLIR's tools out of PATH, in a folder per version.
LLVM_BIN=${LLVM_BIN:-/usr/lib/llvm-22/bin}
if [[ ! -x $LLVM_BIN/llvm-config ]]; then
  LLVM_BIN=$(printf '%s\n' /usr/lib/llvm-*/bin | sort -V | tail -n 1)
fi
export PATH=$TOY_BIN:$LLVM_BIN:$ROOT/.tools/bin:$PATH

# require_tool NAME PACKAGE: skips the test when NAME is missing; under CI=true, fails it.
require_tool() {
  command -v "$1" >/dev/null || missing_tool "$1" "$2"
}

# missing_tool NAME PACKAGE: the same verdict, for what is not a command on PATH.
missing_tool() {
  if [[ ${CI:-} == true ]]; then
    echo "$1 is missing: install $2" >&2
    return 1
  fi
  skip "$1 is missing: install $2"
}

# require_node_package FOLDER: of those in editors/, each of which bundles the WebAssembly modules.
require_node_package() {
  require_tool npm "nodejs and npm" || return
  [[ -d $ROOT/$1/node_modules ]] || missing_tool node_modules "them with 'npm ci' in $1" || return
  [[ -e $TOY_WASM/toyc.wasm ]] || missing_tool toyc.wasm "it with './dev wasm'"
}

# names_are_highlighted CHECKOUT: editors colour Toy without the server too, from lists of their own.
names_are_highlighted() {
  local names name file
  names=$(sed -n '/TOY_BUILTINS\[\] =/,/^}/s/^ *{"\([a-z_0-9]*\)".*/\1/p' "$1/core/front/toy/builtins.c")
  [[ $names == *transpose* ]] || return
  for name in $names; do
    for file in grammar/toy/queries/highlights.scm editors/vscode/syntaxes/toy.tmLanguage.json; do
      grep -E -A 4 'print.*transpose' "$1/$file" | grep -qw "$name" || {
        echo "add the built-in function '$name' to $file"
        return 1
      }
    done
  done
}

# python_cases NAME...: runs unittest cases from beside the suite. They may use NumPy, and the
# modules that other suites share.
python_cases() {
  /usr/bin/python3 -c 'import numpy' 2>/dev/null || missing_tool numpy python3-numpy || return
  PYTHONPATH=$BATS_TEST_DIRNAME:$ROOT/tests/random:$ROOT/tests/programs:$ROOT/tests/lsp:$ROOT/tests/bench \
    OPENBLAS_NUM_THREADS=1 /usr/bin/python3 -B -m unittest "$@"
}
