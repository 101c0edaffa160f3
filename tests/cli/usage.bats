#!/usr/bin/env bats
# Reading the command line, and what a wrong one is told.
# shellcheck disable=SC2154 # bats' run sets $stderr

load cli

@test "help and version go to standard output" {
  local form
  for form in --help -help -h help 'build --help'; do
    # shellcheck disable=SC2086
    run -0 --separate-stderr toyc $form
    has "$output" "toyc run FILE"
    [[ -z $stderr ]]
  done
  [[ $(toyc --version) =~ ^toyc\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "alone on a terminal, toyc shows its help instead of waiting for input" {
  has "$(on_terminal toyc)" "toyc run FILE"
}

@test "lists have a line for each entry, and wrap only on a terminal" {
  toyc --list-passes >passes
  grep -E '^  convert-scf-to-cf +Lowers .* Also: convert-loop-to-std' passes
  run -1 grep -v '^  [a-z]' passes
  on_terminal 'stty cols 80; toyc --list-passes' | tr -d '\r' >wrapped
  (($(wc -L <wrapped) <= 80))
  [[ $(tr -s ' \n' ' ' <wrapped) == "$(tr -s ' \n' ' ' <passes)" ]]
  toyc --list-ops | grep -A1 '^  toy.matmul ' | grep -F '= toy.matmul %'
}

@test "flags take one dash or two, and their value in either way" {
  toyc main.toy -emit=mlir-affine -opt >expected
  toyc --emit mlir-affine --opt main.toy | cmp - expected
  toyc -O3 -emit mlir-affine - <main.toy | cmp - expected
  toyc -O2 -O0 main.toy | cmp - <(toyc main.toy)
}

@test "a file may be called like a flag or a command" {
  cp main.toy ./-opt
  cp main.toy check
  [[ $(toyc run -- -opt) == "$PRINTED" ]]
  [[ $(toyc run check) == "$PRINTED" ]]
}

@test "the language comes from -x, the name, or the first words" {
  cp "$EXAMPLES/hello.mlir" hello.toy
  has "$(toyc run -x mlir hello.toy)" "Hello, World!"
  fails 1 "[syntax]" run hello.toy
  [[ $(toyc main.toy | toyc --inline | toyc run) == "$PRINTED" ]]
  run -1 toyc check --stdin-name=draft.toy <<<'def main() { print(x); }'
  has "$output" "draft.toy:1:20: error: "
}

@test "a mistyped word gets its near match" {
  fails 2 "unknown flag or pass '--inlin'; did you mean '--inline'?" main.toy --inlin
  fails 2 "unknown flag or pass '-emti'; did you mean '-emit'?" main.toy -emti=llvm
  fails 2 "did you mean '--convert-loop-to-std'?" main.toy --convert-loops-to-std
  fails 2 "unknown pass 'canonicalise'; did you mean 'canonicalize'?" --pass-pipeline=canonicalise
  fails 2 "did you mean 'cse'?" main.toy --mlir-print-ir-after=csee
  fails 2 "did you mean 'llvm'?" main.toy -emit=lvm
  fails 2 "did you mean 'baseline'?" main.toy --cpu=basline
  fails 2 "unknown command 'rnu'; did you mean 'run'?" rnu main.toy
  fails 2 "did you mean 'check'?" chek
}

@test "a word that is near nothing is told where to look" {
  fails 2 "'-z'; see toyc --help" main.toy -z
  fails 2 "it takes one of: toy mlir" main.toy -x fortran
  fails 2 "neither a file nor one of the commands: run check build bisect test fmt" compile main.toy
  fails 2 "the command comes before the file: toyc run main.toy" main.toy run
}

@test "values are checked" {
  fails 2 "'-o' needs a value" main.toy -o
  fails 2 "'-e=' needs a value" run main.toy -e=
  fails 2 "'-opt' takes no value" main.toy -opt=2
  fails 2 "do not match" main.toy '--pass-pipeline=builtin.module(cse'
  local count
  for count in 0 257 -1 two 18446744073709551617; do
    fails 2 "from 1 to 256, not '$count'" run main.toy --threads=$count
  done
}

@test "flags that contradict each other, or would do nothing, are refused" {
  fails 2 "only check and fmt take several files" run main.toy main.toy
  fails 2 "-emit cannot go with a command" run main.toy -emit=llvm
  fails 2 "build needs -o" build main.toy
  fails 2 "go with the command 'build'" main.toy -c
  fails 2 "exclude each other" build main.toy -c --shared -o out
  fails 2 "an executable has no header" build main.toy -o out --header out.h
  fails 2 "a library has no entry" build main.toy --shared -e main -o out
  fails 2 "--shared-libs goes with 'run'" build main.toy -o out --shared-libs=libm.so
  fails 2 "--check goes with" check main.toy --check
  fails 2 "--format goes with" main.toy --format=json
  fails 2 "only with --format=json" check main.toy -o out
  fails 2 "no result for -o" fmt --check main.toy -o out
  fails 2 "one file only" fmt main.toy main.toy -o out
  fails 2 "check runs no passes" check main.toy --inline
  fails 2 "--explore cannot go" run main.toy --explore
  fails 2 "--verify-diagnostics cannot go" build main.toy -o out --verify-diagnostics
  fails 2 "only Toy has an AST" "$EXAMPLES/hello.mlir" -emit=ast
  [[ ! -e out ]]
}

@test "an input that cannot be read is an error with its cause" {
  fails 1 "cannot read 'absent.toy': No such file" run absent.toy
  fails 1 "cannot read '.': Is a directory" check .
  fails 1 "limit of 16 MiB" run /dev/zero
}
