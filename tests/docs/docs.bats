#!/usr/bin/env bats
# What the manual shows is what the product does.

load ../helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

session() {
  python3 -B "$BATS_TEST_DIRNAME/sessions.py" "$@"
}

@test "the README's commands print what it shows" {
  session "$ROOT/README.md"
}

@test "the tutorial's commands print what it shows" {
  session "$ROOT/docs/tutorial.md"
}

@test "the walk through a product prints what it shows" {
  [[ $(uname -m) == x86_64 ]] || skip "the page shows code for x86-64"
  session "$ROOT/docs/matmul.md"
}

@test "the page on other compilers prints what it shows" {
  require_tool mlir-opt mlir-22-tools
  session "$ROOT/docs/your-compiler.md"
}

@test "the page on MLIR text prints what it shows" {
  require_tool mlir-opt mlir-22-tools
  session "$ROOT/docs/mlir.md"
}

@test "a page that shows the wrong output is caught" {
  sed 's/^5.000000 26.000000/5.000000 27.000000/' "$ROOT/docs/tutorial.md" >wrong.md
  run -1 session wrong.md
  [[ $output == *'toyc run first.toy'* ]]
}

@test "the page of passes and dialects is current (./dev docs writes it)" {
  { toyc --list-passes && toyc --list-rules && toyc --list-ops; } | awk -f "$ROOT/.dev/reference.awk" >dialects.md
  diff "$ROOT/docs/dialects.md" dialects.md
}

@test "the walk through the chapters prints what it shows" {
  cp "$ROOT"/docs/examples/chapters/* .
  session "$ROOT/docs/chapters.md"
}

@test "the page on models prints what it shows" {
  /usr/bin/python3 -c 'import numpy' 2>/dev/null || missing_tool numpy python3-numpy
  cp "$ROOT"/docs/examples/models/* .
  PATH=/usr/bin:$PATH session "$ROOT/docs/models.md"
}

@test "the page on explanations prints what it shows" {
  session "$ROOT/docs/explain.md"
}

# The changed files are linked ahead of the built library, which spares a second build.
@test "following the walk-through gives a toyc with outer" {
  require_tool git git
  require_tool ninja ninja-build
  local page=$ROOT/docs/adding-an-op.md file link
  (cd "$ROOT" && cp -r --parents core tests/programs grammar/toy/queries editors/vscode/syntaxes "$OLDPWD")
  awk '/^```/ { inside = $0 == "```diff"; next } inside' "$page" >outer.patch
  git apply --include='core/*' outer.patch
  run -1 names_are_highlighted .
  git apply --exclude='core/*' outer.patch
  names_are_highlighted .

  for file in dialects/toy passes/toy/to_affine front/toy/builtins; do
    # shellcheck disable=SC2046
    cc -std=c17 -D_GNU_SOURCE -Wall -Wextra -Werror -Icore $(pkg-config --cflags tree-sitter) \
      -c "core/$file.c"
  done
  link=$(ninja -C "$TOY_BUILD" -t commands toyc | tail -n 1 | sed 's/ -Wl,--dependency-file=[^ ]*//')
  link=${link/ -o bin\/toyc / -o $PWD/toyc $PWD/*.o }
  [[ $link == *"$PWD/toyc"* ]]
  (cd "$TOY_BUILD" && bash -c "$link")

  # The runner must find the page's program among the others, and must judge it.
  local program=tests/programs/small/outer.toy
  find tests/programs -mindepth 2 -type f -delete
  awk '/^```/ { inside = $0 == "```toy"; next } inside' "$page" >$program
  PATH=$PWD:$PATH TOY_BIN=$PWD BATS_TEST_DIRNAME=$PWD/tests/programs python_cases programs.Running
  [[ $(./toyc $program -opt) != *toy.neg* ]]
  echo 'def main() { print(outer([[1]], [1])); }' >wrong.toy
  run -1 ./toyc check wrong.toy
  [[ $output == *'outer needs two vectors, but has tensor<1x1xf64> and tensor<1xf64>'* ]]
  sed -i 's/^# 3\./# 4./' $program
  PATH=$PWD:$PATH TOY_BIN=$PWD BATS_TEST_DIRNAME=$PWD/tests/programs run -1 python_cases programs.Running
}

# As GitHub names them.
anchors() {
  sed -nE '/^#+ /{ s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; p }' "$1" | tr '[:upper:]' '[:lower:]'
}

@test "every link between pages and to source leads somewhere" {
  local page link target count=0
  for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    while read -r link; do
      target=$(dirname "$page")/${link%%#*}
      [[ $link != '#'* ]] || target=$page
      [[ -e $target && ($link != *'#'* || " $(anchors "$target" | xargs) " == *" ${link#*#} "*) ]] || {
        echo "$page links to $link"
        return 1
      }
      count=$((count + 1))
    done < <(grep -oE '\]\([^): ]+\)' "$page" | sed 's/^..//; s/.$//')
  done
  ((count > 20))
}
