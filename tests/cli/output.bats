#!/usr/bin/env bats
# Where results go, and what happens when they cannot.

load cli

write_long_toy() {
  echo 'def main() { var a<300, 300> = 1; print(a); }' >long.toy
}

@test "-o holds what standard output would" {
  local kind
  for kind in ast mlir mlir-affine mlir-llvm llvm asm jit; do
    run -0 toyc main.toy -emit=$kind -o out
    [[ -z $output && -s out ]]
    toyc main.toy -emit=$kind -o - | cmp - out
  done
}

@test "a failed command leaves an existing file as it was, and makes no other" {
  write_wrong_toy
  mkdir out
  echo old | tee out/result >out/header
  fails 1 "[shape-mismatch]" wrong.toy -emit=llvm -o out/result
  fails 1 "[shape-mismatch]" run wrong.toy -o out/new
  fails 1 "[shape-mismatch]" build wrong.toy --shared -o out/result --header out/header
  fails 1 "cannot write 'absent/h'" build main.toy -c -o out/result --header absent/h
  fails 1 "cannot write 'absent/o'" build main.toy -c -o absent/o --header out/header
  fails 1 "Is a directory" main.toy -o out
  [[ $(cat out/*) == $'old\nold' ]]
}

@test "a write that fails half way leaves the old file, and no part of the new one" {
  write_long_toy
  mkdir out
  echo old >out/result
  run -1 bash -c 'ulimit -f 1; toyc main.toy -emit=mlir-llvm -o out/result'
  has "$output" "cannot write 'out/result': File too large"
  run -1 bash -c 'ulimit -f 1; toyc run long.toy -o out/result'
  has "$output" "File too large"
  [[ $(cat out/*) == old ]]
}

@test "the input is never overwritten, under any of its names" {
  cp main.toy original
  ln -s main.toy soft
  ln main.toy hard
  local name
  for name in main.toy "$PWD/./main.toy" soft hard; do
    fails 2 "is the input" main.toy -o "$name"
  done
  fails 2 "is the input" build main.toy -c -o main.o --header soft
  fails 2 "is the input" main.toy -o /dev/fd/7 7<soft
  run -2 toyc - -o soft <main.toy
  cmp main.toy original
  fails 2 "-o and --header both name" build main.toy -c -o new --header ./new
}

@test "a replaced file keeps its permissions, and a link stays one" {
  echo old >target
  chmod 640 target
  ln -s target link
  toyc main.toy -o link
  [[ -L link && $(stat -c %a target) == 640 ]]
  toyc main.toy | cmp - target
}

@test "a pipe or a device is written to, not replaced" {
  mkfifo pipe
  cat pipe >received &
  toyc main.toy -o pipe
  wait $!
  [[ -p pipe ]]
  toyc main.toy | cmp - received
  echo first >log
  toyc main.toy -o /dev/stdout >>log
  { echo first && cat received; } | cmp - log
}

@test "a full disk is an error" {
  local arguments
  for arguments in main.toy 'run main.toy' 'fmt -' 'check --format=json' --explore --help; do
    run -1 bash -c "toyc $arguments <main.toy >/dev/full"
    [[ $output == "toyc: error: cannot write to standard output: No space left on device" ]]
  done
}

@test "a closed pipe ends toyc quietly, even if its parent ignores the signal" {
  write_long_toy
  run -0 bash -c "trap '' PIPE; toyc run long.toy | head -c 8"
  [[ $output == 1.000000 ]]
  echo "def main() { print([$(seq -s, 20000)]); }" >wide.toy
  run -0 bash -c "trap '' PIPE; toyc wide.toy | head -c 6"
  [[ $output == module ]]
}

@test "colour appears only on a terminal that wants it" {
  write_wrong_toy
  run -1 on_terminal 'toyc check wrong.toy'
  has "$output" $'\e[1;31merror:'
  local command
  for command in 'NO_COLOR=1 toyc check wrong.toy' 'TERM=dumb toyc check wrong.toy' \
    'toyc check wrong.toy 2>&1 | cat'; do
    run on_terminal "$command"
    has "$output" "wrong.toy:2:10: error: "
    lacks "$output" $'\e'
  done
}

@test "fmt keeps a file's links and owner, and takes the longest name" {
  local long
  long=$(printf 'n%.0s' {1..251}).toy
  echo 'def main( ){}' | tee linked.toy owned.toy >"$long"
  ln linked.toy twin.toy
  ((EUID)) || chown 4321:4321 owned.toy
  local owner
  owner=$(stat -c %u:%g owned.toy)
  toyc fmt linked.toy owned.toy "$long"
  [[ linked.toy -ef twin.toy && $(stat -c %u:%g owned.toy) == "$owner" ]]
  [[ $(cat twin.toy owned.toy "$long" | uniq) == 'def main() {}' ]]
}

@test "a file that cannot be read leaves other files, and an earlier report, as they are" {
  fails 1 "cannot read 'missing.toy'" fmt main.toy missing.toy
  echo kept >report
  fails 1 "cannot read 'missing.toy'" bisect missing.toy -o report
  [[ $(<report) == kept ]]
}

@test "-o takes the place of neither an --input nor a --save" {
  echo kept >in.npy
  fails 2 'is an --input' run main.toy --input=in.npy -o in.npy
  fails 2 'both name' run main.toy --save=out.npy -o out.npy
  fails 2 'without another tool or --verify-diagnostics' run main.toy --save=out.npy --verify-diagnostics
  [[ $(<in.npy) == kept && ! -e out.npy ]]
}
