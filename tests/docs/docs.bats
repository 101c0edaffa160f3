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

@test "a page that shows the wrong output is caught" {
  sed 's/^5.000000 26.000000/5.000000 27.000000/' "$ROOT/docs/tutorial.md" >wrong.md
  run -1 session wrong.md
  [[ $output == *'toyc run first.toy'* ]]
}

@test "the page of passes and dialects is current (./dev docs writes it)" {
  { toyc --list-passes && toyc --list-ops; } | awk -f "$ROOT/.dev/reference.awk" >dialects.md
  diff "$ROOT/docs/dialects.md" dialects.md
}

# The changed files are linked ahead of the built library, which spares a second build.
@test "following the walk-through gives a toyc with abs" {
  require_tool git git
  require_tool ninja ninja-build
  local page=$ROOT/docs/adding-an-op.md file link
  cp -r "$ROOT/core" .
  awk '/^```/ { inside = $0 == "```diff"; next } inside' "$page" >abs.patch
  awk '/^```/ { inside = $0 == "```toy"; next } inside' "$page" >abs.toy
  git apply abs.patch
  for file in dialects/toy passes/toy_to_affine front/toy_expression; do
    # shellcheck disable=SC2046
    cc -std=c17 -D_GNU_SOURCE -Icore $(pkg-config --cflags tree-sitter) -c "core/$file.c"
  done
  link=$(ninja -C "$TOY_BUILD" -t commands toyc | tail -n 1 | sed 's/ -Wl,--dependency-file=[^ ]*//')
  link=${link/ -o bin\/toyc / -o $PWD/toyc $PWD/*.o }
  [[ $link == *"$PWD/toyc"* ]]
  (cd "$TOY_BUILD" && bash -c "$link")

  run -0 ./toyc run abs.toy
  [[ $output == $'1.000000 2.000000 \n3.000000 4.000000 ' ]]
  [[ $(./toyc abs.toy -opt | grep -c toy.abs) == 1 ]]
}

@test "every link between pages and to source leads somewhere" {
  local page target count=0
  for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    while read -r target; do
      [[ -e $(dirname "$page")/$target ]] || {
        echo "$page links to $target"
        return 1
      }
      count=$((count + 1))
    done < <(grep -oE '\]\([^)#:]+[)#]' "$page" | sed 's/^..//; s/.$//')
  done
  ((count > 20))
}
