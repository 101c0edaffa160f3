#!/usr/bin/env bats
# toyc run: entries, libraries, and programs that fail while they run.
# shellcheck disable=SC2154 # bats' run sets $stderr

load cli

# AddressSanitizer cannot start under a limit on address space, but has one of its own.
with_little_memory() (
  [[ -n ${TOY_SANITIZED:-} ]] || ulimit -v 2000000
  ASAN_OPTIONS=${ASAN_OPTIONS:-}:max_allocation_size_mb=2000 "$@"
)

# Wraps standard input in a main that has printed 7, and has %zero that no pass can see through.
write_mlir() {
  cat >main.mlir <<MLIR
func.func private @getpid() -> i32
func.func @main() {
  %seven = arith.constant 7 : i32
  %bits = arith.constant 30 : i32
  %pid = func.call @getpid() : () -> i32
  %zero = arith.shrui %pid, %bits : i32
  vector.print %seven : i32
$(cat)
  return
}
MLIR
}

crashes() {
  run -1 --separate-stderr toyc run main.mlir
  [[ $output == 7 ]]
  has "$stderr" "$1"
}

@test "run is -emit=jit, at every level" {
  [[ $(toyc run main.toy) == "$PRINTED" ]]
  [[ $(toyc main.toy -emit=jit -O1) == "$PRINTED" ]]
  [[ $(toyc run - -opt -g --threads=2 --cpu=baseline <main.toy) == "$PRINTED" ]]
}

@test "-e picks the entry, and its result is printed" {
  echo 'def other() { return [1, 2] * 3; }' >>main.toy
  [[ $(toyc run main.toy -e other) == "3.000000 6.000000 " ]]
  printf 'func.func @f() -> i32 {\n  %%c = arith.constant -3 : i32\n  return %%c : i32\n}\n' >f.mlir
  run -0 toyc run f.mlir -e f -entry-point-result=i32
  [[ $output == -3 ]]
  fails 1 "no function 'main' to start with; -e can name another: 'f'" run f.mlir
  fails 1 "since it has parameters" run main.toy -e twice
}

@test "--shared-libs supplies declared functions, and only a needed one must exist" {
  cat >calls.mlir <<'MLIR'
func.func private @answer() -> i64
func.func private @printI64(i64)
func.func private @printNewline()
func.func @main() {
  %0 = func.call @answer() : () -> i64
  func.call @printI64(%0) : (i64) -> ()
  func.call @printNewline() : () -> ()
  return
}
MLIR
  cc -shared -fPIC -x c - -o libanswer.so <<<'long answer(void) { return 42; }'
  [[ $(toyc run calls.mlir -shared-libs=./absent.so,./libanswer.so) == 42 ]]
  fails 1 "calls.mlir:1:1: error: '@answer' is declared, but" run calls.mlir -shared-libs=./absent.so
  has "$stderr" "absent.so: cannot open"
  [[ $(toyc run main.toy -shared-libs=./absent.so) == "$PRINTED" ]]
}

@test "an allocation that fails is a clean error, in the JIT and in an executable" {
  echo 'def main() { var a<40000, 40000> = 2; print(matmul(a, a)); }' >huge.toy
  toyc build huge.toy -o huge
  echo old >out
  local command
  for command in 'toyc run huge.toy' 'toyc run huge.toy -opt -o out'; do
    # shellcheck disable=SC2086
    run -1 with_little_memory $command
    [[ $output == "error: out of memory: a buffer could not be allocated" ]]
  done
  run -1 bash -c 'ulimit -v 2000000; ./huge'
  has "$output" "out of memory"
  [[ $(<out) == old ]]
}

@test "a wild access is reported, after what was printed before it" {
  write_mlir <<'MLIR'
  %address = arith.extui %zero : i32 to i64
  %pointer = llvm.inttoptr %address : i64 to !llvm.ptr
  llvm.store %seven, %pointer : i32, !llvm.ptr
MLIR
  crashes "the program crashed: it reached outside its buffers"
  echo old >out
  fails 1 "the program crashed" run main.mlir -o out
  [[ $(<out) == old ]]
}

@test "a division by zero is reported where the processor traps" {
  [[ $(uname -m) == x86_64 ]] || skip "only x86 traps"
  write_mlir <<<$'%q = arith.divsi %seven, %zero : i32\nvector.print %q : i32'
  crashes "divided an integer by zero"
}

@test "endless recursion is reported" {
  write_mlir <<<'func.call @down() : () -> ()'
  printf 'func.func @down() {\n  func.call @down() : () -> ()\n  return\n}\n' >>main.mlir
  ulimit -s 8192
  crashes "ran out of stack"
}

@test "a failed assertion gives its message" {
  write_mlir <<<$'%same = arith.cmpi eq, %zero, %seven : i32\ncf.assert %same, "100%s wrong"'
  crashes "error: 100%s wrong"
}

@test "a run that is stopped keeps what it has printed" {
  cat >stopped.mlir <<'MLIR'
func.func private @raise(i32) -> i32
func.func private @sleep(i32) -> i32
func.func @main() {
  %terminate = arith.constant 15 : i32
  vector.print %terminate : i32
  %status = call @raise(%terminate) : (i32) -> i32
  %long = arith.constant 100 : i32
  %left = call @sleep(%long) : (i32) -> i32
  return
}
MLIR
  run -143 toyc run stopped.mlir
  [[ $output == 15 ]]
}

@test "a function that the entry never reaches need not exist" {
  printf '%s\n' 'func.func private @nowhere()' 'func.func @main() { return }' \
    'func.func @other() { call @nowhere() : () -> () return }' >partly.mlir
  toyc run partly.mlir
  fails 1 nowhere run partly.mlir -e other
}

@test "a program's own exit status is kept, in the interpreter too" {
  cat >exits.mlir <<'MLIR'
func.func private @exit(i32)
func.func @main() {
  %status = arith.constant 3 : i32
  call @exit(%status) : (i32) -> ()
  return
}
MLIR
  run -3 toyc run exits.mlir
  run -3 toyc run exits.mlir --interpret
}

@test "the project of a run is the file's, and not the working folder's" {
  require_tool mlir-opt mlir-22-tools
  echo 'func.func @main() { vector.print str "ran" return }' >ran.mlir
  mkdir elsewhere && cd elsewhere && echo '{' >toy.json
  [[ $(toyc run ../ran.mlir --tool=mlir-opt --cse) == ran ]]
  run -0 toyc bisect ../ran.mlir --tool=mlir-opt --convert-func-to-llvm
}
