#!/usr/bin/env bats
# check, fmt and --verify-diagnostics. What the front end finds is tested in tests/front.
# shellcheck disable=SC2154 # bats' run sets $stderr

load cli

@test "a diagnostic has its place, code, marked line and notes" {
  write_wrong_toy
  fails 1 "tensor<2xf64> and tensor<3xf64>" check wrong.toy
  [[ ${#stderr_lines[@]} == 6 ]]
  [[ ${stderr_lines[0]} == "wrong.toy:2:10: error: "*" [shape-mismatch]" ]]
  [[ ${stderr_lines[1]} == "    2 |   return a + b;" ]]
  [[ ${stderr_lines[2]} == "      |          ^~~~~" ]]
  [[ ${stderr_lines[3]} == "wrong.toy:5:9: note: "* ]]
}

@test "check goes on after a file that is wrong or missing" {
  write_wrong_toy
  echo 'def main() { print(x); }' >other.toy
  fails 1 "cannot read 'absent.toy'" check wrong.toy absent.toy other.toy main.toy
  [[ $(grep -c 'error: ' <<<"$stderr") == 3 ]]
  run -0 toyc check main.toy "$EXAMPLES"/*.{toy,mlir}
  [[ -z $output ]]
}

@test "a warning does not change the status" {
  echo 'def main() { var unused = 1; print(2); }' >warns.toy
  fails 0 "warning: " check warns.toy
  run -0 --separate-stderr toyc run warns.toy
  [[ $output == "2.000000 " ]]
  has "$stderr" "[unused-variable]"
}

@test "--format=json gives one array for all files, whatever their names" {
  write_wrong_toy
  local name=$'a "b"\n\xff.toy'
  echo 'def main() { var x = 1; }' >"$name"
  fails 1 "" check --format=json wrong.toy "$name" -o report
  python - <<'PYTHON'
import json
error, warning = json.load(open("report", encoding="utf-8"))
assert "tensor<3xf64>" in error.pop("message")
(note,) = error.pop("notes")
assert error == dict(file="wrong.toy", line=2, column=10, endLine=2, endColumn=15,
                     severity="error", code="shape-mismatch"), error
assert (note["file"], note["line"], note["column"]) == ("wrong.toy", 5, 9), note
assert (warning["file"], warning["severity"]) == ('a "b"\n\ufffd.toy', "warning"), warning
PYTHON
  [[ $(toyc check --format=json main.toy) == "[]" ]]
}

@test "each kind of output needs only so much to be right" {
  write_wrong_toy
  toyc wrong.toy -emit=mlir | grep toy.add
  fails 1 "[shape-mismatch]" wrong.toy -emit=mlir-affine
  echo 'def main() { print(x); }' >unknown.toy
  toyc unknown.toy -emit=ast | grep 'var: x'
  fails 1 "[unknown-name]" unknown.toy -emit=mlir
}

@test "fmt rewrites, reports or filters" {
  printf 'def main(){print(1);} # kept\n' | tee untidy >a.toy
  toyc fmt - <a.toy >tidy
  grep -Fx 'def main() { print(1); }  # kept' tidy
  fails 1 "a.toy: not formatted" fmt --check main.toy a.toy
  lacks "$stderr" main.toy
  toyc fmt a.toy -o copy
  cmp copy tidy
  cmp a.toy untidy
  touch -d 2020-01-01 main.toy
  toyc fmt main.toy a.toy
  cmp a.toy tidy
  [[ $(date -r main.toy +%Y) == 2020 ]]
  toyc fmt --check a.toy
}

@test "fmt leaves what it cannot format, and does the rest" {
  echo 'def main({' | tee before >broken.toy
  cp "$EXAMPLES/hello.mlir" .
  echo 'def main(){}' >a.toy
  fails 1 "'hello.mlir' is MLIR" fmt broken.toy hello.mlir a.toy
  has "$stderr" "[syntax]"
  cmp broken.toy before
  cmp hello.mlir "$EXAMPLES/hello.mlir"
  toyc fmt --check a.toy
}

write_expectations() {
  cat >expects.mlir <<'MLIR'
func.func @same_line() -> i32 {
  return %absent : i32 // expected-error {{%absent}}
}
// -----
func.func @next_line() -> i32 {
  // expected-error @+1 {{%gone}}
  return %gone : i32
}
// -----
func.func @pattern() -> i32 {
  // expected-error-re @below {{%lost{{[0-9]+}}}}
  return %lost12 : i32
}
// -----
func.func @above() -> i32 {
  return %away : i32
  // expected-error@above {{%away}}
}
// -----
func.func @right() {
  return
}
MLIR
}

@test "--verify-diagnostics succeeds when the errors are the expected ones" {
  write_expectations
  run -0 --separate-stderr toyc expects.mlir --split-input-file --verify-diagnostics
  has "$output" "@right"
  [[ -z $stderr ]]
  toyc check expects.mlir --verify-diagnostics
  write_wrong_toy
  sed -i '2s/$/ # expected-error {{tensor<3xf64>}}/; 5s/$/ # expected-note {{add}}/' wrong.toy
  toyc check wrong.toy --verify-diagnostics
}

@test "--verify-diagnostics names what is missing and what is unexpected" {
  write_expectations
  sed -i 's/{{%gone}}/{{other}}/; s/\[0-9\]/[a-z]/; s/@above {{/@+99999999999999999999 {{/' \
    expects.mlir
  fails 1 'expects.mlir:6:6: error: expected error "other" was not produced' \
    expects.mlir --verify-diagnostics -o out
  has "$stderr" "expects.mlir:7:10: error: unexpected error: "
  [[ $(grep -c 'error: .*\[expectation\]' <<<"$stderr") == 6 && ! -e out ]]
}

@test "--verify-diagnostics sees the errors of passes" {
  printf 'func.func @f() {\n  "my.op"() : () -> () // expected-error {{my.op}}\n  return\n}\n' >op.mlir
  toyc op.mlir --convert-to-llvm --verify-diagnostics
  run -1 toyc op.mlir --cse --verify-diagnostics
  has "$output" "was not produced"
}
