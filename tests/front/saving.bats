#!/usr/bin/env bats
# Files as people save them, and the formatter.

load front

# saved_as WAY: filters a clean file.
saved_as() {
  case $1 in
  bom) printf '\xEF\xBB\xBF' && cat ;;
  crlf) sed 's/$/\r/' ;;
  cr) tr '\n' '\r' ;;
  tabs) sed 's/^  /\t/' ;;
  unfinished) head -c -1 ;;
  bytes) LC_ALL=C sed -E 's/^(#|\/\/) /\1 \xFF\x00\xE2\x80\xA8 /' ;;
  esac
}

@test "every way of saving gives the clean file's IR" {
  local file way
  for file in layers.toy sgemm.mlir; do
    toyc "$ROOT/docs/examples/$file" >wanted
    for way in bom crlf cr tabs unfinished bytes; do
      saved_as "$way" <"$ROOT/docs/examples/$file" >"$file"
      run -1 cmp -s "$file" "$ROOT/docs/examples/$file"
      toyc "$file" | diff wanted -
    done
  done
}

@test "every way of saving gives the clean file's report" {
  local way
  run -1 toyc check - <"$FRONT/errors/names.toy"
  local wanted=$output
  for way in bom crlf cr unfinished; do
    saved_as "$way" <"$FRONT/errors/names.toy" >saved
    run -1 toyc check - <saved
    [[ $output == "$wanted" ]]
  done
}

@test "the caret stands under its character after tabs and wide ones" {
  printf 'func.func private @f() attributes {a = "漢é",\tb = ?}\n' >wide.mlir
  refuses wide.mlir "wide.mlir:1:50: "
  [[ ${lines[2]} == "      | $(repeat 53 ' ')^" ]]
}

@test "an extension in capitals names the language too" {
  cp "$ROOT/docs/examples/tiny.mlir" TINY.MLIR
  accepts TINY.MLIR
}

@test "UTF-16 is refused by name" {
  local encoding
  for encoding in UTF-16 UTF-16LE UTF-16BE; do
    iconv -f UTF-8 -t "$encoding" "$ROOT/docs/examples/matmul.toy" >wide.toy
    refuses wide.toy "encoded as UTF-16"
  done
}

@test "look-alike characters are refused by name" {
  echo 'def main() { print([1，2]); }' >comma.toy
  refuses comma.toy "full-width comma"
  echo 'def main() { print(1 − 2); }' >minus.toy
  refuses minus.toy "only looks like '-'"
  printf 'func.func\xC2\xA0private @f()\n' >space.mlir
  refuses space.mlir "no-break space"
}

@test "the formatter keeps comments and rows, and is idempotent" {
  toyc fmt - <"$FRONT/format/messy.toy" | diff "$FRONT/format/tidy.toy" -
  toyc fmt --check "$FRONT/format/tidy.toy"
}

@test "the formatter keeps line ends, a byte order mark and permissions" {
  local way
  for way in bom crlf cr; do
    saved_as "$way" <"$FRONT/format/messy.toy" >file.toy
    chmod 640 file.toy
    toyc fmt file.toy
    saved_as "$way" <"$FRONT/format/tidy.toy" | cmp - file.toy
    [[ $(stat -c %a file.toy) == 640 ]]
  done
}

@test "the formatter leaves a file with a syntax error alone" {
  cp "$FRONT/errors/syntax.toy" .
  run -1 toyc fmt syntax.toy
  cmp "$FRONT/errors/syntax.toy" syntax.toy
}
