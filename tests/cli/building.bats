#!/usr/bin/env bats
# toyc build, and C programs that use what it makes. Those are in callers/.
# shellcheck disable=SC2154 # bats' run sets $stderr

load cli

CALLERS=$ROOT/tests/cli/callers

# write_square NAME: large enough for -opt to use threads. callers/square.h knows the shape.
write_square() {
  printf 'def helper(a) { return a + 1; }\n' >"$1.toy"
  printf 'def %s(a<320, 320>) { return matmul(helper(a), transpose(a)) * 2; }\n' "$1" >>"$1.toy"
}

needed_libraries() {
  readelf -d "$1" | sed -nE 's/.*NEEDED.*\[(lib[^.]*).*/\1/p' | grep -vxE 'lib(m|pthread)' | xargs
}

@test "an executable needs only the C library" {
  local level
  for level in -O0 -opt; do
    toyc build main.toy $level -o main
    run -0 env -i ./main
    [[ $output == "$PRINTED" && $(needed_libraries main) == libc ]]
  done
}

@test "an executable prints what the JIT does, for MLIR and for another entry" {
  local name
  for name in hello integers tiny; do
    toyc build "$EXAMPLES/$name.mlir" -o program
    ./program >printed
    toyc run "$EXAMPLES/$name.mlir" | cmp - printed
  done
  echo 'def other() { return 5; }' >>main.toy
  toyc build main.toy -e other -o program
  [[ $(./program) == "5.000000 " ]]
}

@test "the example library works from C" {
  cp "$EXAMPLES"/library/{Makefile,model.toy,main.c} .
  [[ $(make -s run-c) == $'4.5 5.5\n9.5 10.5' ]]
  [[ $(nm -D --defined-only libmodel.so | awk '$2 == "T" { print $3 }' | xargs) == \
    "toy_covariance toy_dense" ]]
  [[ $(needed_libraries libmodel.so) == libc ]]
}

@test "the example library agrees with NumPy" {
  python -c 'import numpy' || missing_tool NumPy python3-numpy
  cp "$EXAMPLES"/library/{Makefile,model.toy,covariance.py} .
  [[ $(make -s run-python PYTHON=/usr/bin/python3) == "Toy and NumPy agree" ]]
}

@test "a header is valid C and C++ whatever the parameters are called, and matches its object" {
  cat >names.toy <<'TOY'
struct Pair { var first; var second; }
def sum(int<2>, class<2>, result<2>, I<2>, arg0<2>, static_cast<2>, fine<2>) {
  return int + class + result + I + arg0 + static_cast + fine;
}
def pair() { Pair p = {[1, 2], 3}; return p; }
def show(a<1>) { print(a); }
def generic(a) { return a; }
TOY
  cat >use.c <<'C'
#include "names.h"
#include "names.h"
int main(void) {
  double a[2] = {1, 2}, sum[2], first[2], second;
  return toy_sum(a, a, a, a, a, a, a, sum) || toy_pair(first, &second) || toy_show(a + 1) ||
         sum[1] != 14 || first[1] != 2 || second != 3;
}
C
  toyc build names.toy -c -o names.o --header names.h
  grep -F 'const double *fine, double *result);' names.h
  run -1 grep generic names.h
  toyc build names.toy --header - | cmp - names.h
  cc -std=c89 -pedantic -Wall -Wextra -Wstrict-prototypes -Werror -include complex.h use.c names.o
  run -0 ./a.out
  [[ $output == "2.000000 " ]]
  c++ -std=c++20 -pedantic -Wall -Wextra -Werror -x c++ use.c -x none names.o
  ./a.out
}

@test "a library with nothing to export is an error" {
  echo 'def f(a) { return a; }' >generic.toy
  fails 1 "give all parameters of one a shape" build generic.toy --shared -o out
  fails 1 "the header would be empty" build "$EXAMPLES/hello.mlir" -c -o out --header out.h
  [[ ! -e out && ! -e out.h ]]
}

@test "an MLIR function keeps its own name and types in an object" {
  printf 'func.func @add(%%a: i32, %%b: i32) -> i32 {
    %%c = arith.addi %%a, %%b : i32\n  return %%c : i32\n}\n' >add.mlir
  toyc build add.mlir -c -o add.o
  cc -x c - -x none add.o <<<'int add(int, int); int main(void) { return add(40, 2); }'
  run -42 ./a.out
}

@test "two objects with threads link together, and threads may call them at once" {
  write_square first
  write_square second
  toyc build first.toy -c -opt --threads=3 -o first.o
  toyc build second.toy -c -opt -o second.o
  nm first.o | grep pthread_create
  cc -O1 "$CALLERS/threads.c" first.o second.o -pthread
  timeout 120 ./a.out
}

@test "a library with threads survives fork, and leaves none behind when it is closed" {
  write_square first
  toyc build first.toy --shared -opt --threads=3 -o libfirst.so
  cc -O1 "$CALLERS/lifetime.c" -ldl
  timeout 120 ./a.out ./libfirst.so
}

@test "whichever allocation fails, the function returns 1 and leaks nothing" {
  write_square first
  local flags
  for flags in -O0 '-opt --threads=1'; do
    # shellcheck disable=SC2086
    toyc build first.toy -c $flags -o first.o
    cc -O1 "$CALLERS/allocation.c" first.o -Wl,--wrap=malloc,--wrap=aligned_alloc,--wrap=free
    ./a.out
  done
}

@test "--cpu decides the instructions" {
  [[ $(uname -m) == x86_64 ]] || skip "the names are those of x86-64"
  echo 'def f(a<32, 32>) { return matmul(a, a); }' >f.toy
  widest() {
    toyc build f.toy -opt -c --cpu="$1" -o f.o
    objdump -d f.o | grep -oE '%[xyz]mm' | sort -u | tail -n 1
  }
  [[ $(widest baseline) == %xmm && $(widest haswell) == %ymm && $(widest x86-64-v4) == %zmm ]]
}

@test "LLVM knows every processor that is listed" {
  local cpu
  for cpu in $(toyc --list-cpus); do
    toyc -emit=asm --cpu="$cpu" -o out <<<'def main() {}'
  done 2>warnings
  diff /dev/null warnings
  [[ -s out ]]
}

@test "CC may have flags; if it is missing or fails, that is said and nothing is left" {
  mkdir temporary
  export TMPDIR=$PWD/temporary
  echo old >out
  CC=no-such-cc fails 1 "the C compiler 'no-such-cc' did not start" build main.toy -o out
  CC='cc -lno-such-library' fails 1 "linking with 'cc' failed" build main.toy -o out
  has "$stderr" no-such-library
  CC=true fails 1 "'true' made no file" build main.toy -o out
  TMPDIR=absent fails 1 "cannot make 'absent/" build main.toy -o out
  [[ $(<out) == old ]]
  CC=no-such-cc toyc build main.toy -c -o main.o
  CC='cc -static' toyc build main.toy -o 'a; b'
  [[ $('./a; b') == "$PRINTED" && -z $(needed_libraries 'a; b') && -z $(ls temporary) ]]
}

@test "with -g, gdb stops on a Toy line, after the lines before it, and steps on in order" {
  require_tool gdb gdb
  toyc build main.toy -g -o main
  mkdir elsewhere
  cd elsewhere
  run -0 gdb -nx -batch -iex 'set debuginfod enabled off' -ex 'break main.toy:9' \
    -ex 'break main.toy:2' -ex run -ex continue -ex next -ex next ../main
  diff - <(grep -P '^\d+\t' <<<"$output") <<'LINES'
2	  return a + a;
9	  var c = matmul(b, a);
10	  print(c);
11	}
LINES
}

@test "C and MLIR agree on structs, narrow integers, conventions, threads and several results" {
  [[ $(uname -m) == x86_64 ]] || skip "the test names a calling convention of x86-64"
  local level
  for level in -O0 -opt; do
    toyc build -c $level "$CALLERS/conventions.mlir" -o conventions.o
    cc -pthread "$CALLERS/conventions.c" conventions.o -o caller
    ./caller
  done
}

@test "flags work in every combination" {
  local kind debug level threads
  echo 'def pair(a<2>) { return a * 2; }' >>main.toy
  for kind in '' -c --shared; do
    for debug in '' -g; do
      for level in -O0 -opt; do
        for threads in --threads=1 --cpu=baseline; do
          rm -f made
          # shellcheck disable=SC2086 # an empty flag is none
          toyc build main.toy $kind $debug $level $threads -o made
          if [[ $kind ]]; then has "$(nm made)" 'T toy_pair'; else [[ $(./made) == "$PRINTED" ]]; fi
          [[ -z $debug ]] || has "$(readelf --debug-dump=decodedline made)" main.toy
        done
      done
    done
  done
}

@test "bf16 needs no help from the C compiler's library" {
  cat >half.mlir <<'MLIR'
memref.global @inputs : memref<f64> = dense<1.00390625001>
func.func @main() {
  %place = memref.get_global @inputs : memref<f64>
  %x = memref.load %place[] : memref<f64>
  %a = arith.truncf %x : f64 to bf16
  %b = arith.addf %a, %a : bf16
  %c = arith.extf %b : bf16 to f32
  vector.print %c : f32
  return
}
MLIR
  # Just above a tie: rounding through f32 would give 2.
  [[ $(toyc run --cpu=baseline half.mlir) == 2.01562 ]]
  toyc build --cpu=baseline half.mlir -o half
  [[ $(./half) == 2.01562 ]]
}

@test "an executable fails if its output cannot be written" {
  toyc build main.toy -o main
  run -1 --separate-stderr bash -c './main >/dev/full'
  has "$stderr" 'cannot write'
}

@test "TMPDIR may start with a dash" {
  mkdir ./-scratch
  TMPDIR=-scratch toyc build main.toy -o main
  [[ $(./main) == "$PRINTED" && -z $(ls ./-scratch) ]]
}
