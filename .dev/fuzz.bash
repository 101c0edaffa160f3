# ./dev fuzz: the libFuzzer targets of tests/fuzz, one after another. Corpora grow from run to run.

dev_fuzz() {
  local seconds=${1:-} folder=$BUILD/fuzz target targets=("${@:2}") failed=()
  [[ $seconds =~ ^[1-9][0-9]*$ ]] || wrong_usage "fuzz needs the seconds to spend on each target"
  ((${#targets[@]})) || mapfile -t targets < <(basename -s .c "$ROOT"/tests/fuzz/*.c)
  for target in "${targets[@]}"; do
    [[ -f $ROOT/tests/fuzz/$target.c ]] || wrong_usage "no fuzz target '$target'"
  done
  dev_build
  want_python
  want_version_22 bin/clang clang-22
  want_version_22 lib/clang/22/include/fuzzer libclang-rt-22-dev
  want_version_22 bin/mlir-opt mlir-22-tools
  want_version_22 include/mlir/IR/OpBase.td libmlir-22-dev
  install_wanted || die "cannot fuzz without these"

  CC=clang-22 CXX=clang++-22 configure_in "$folder" -DTOY_FUZZ=ON -DTOY_STATIC_LLVM=OFF \
    -DCMAKE_C_FLAGS_RELWITHDEBINFO='-O1 -gline-tables-only'
  tool cmake --build "$folder" --parallel "$JOBS" --target "${targets[@]/#/fuzz_}" >/dev/null
  /usr/bin/python3 -B "$ROOT/tests/fuzz/seeds.py" "$folder/corpus" /usr/lib/llvm-22 "$BUILD/bin/toyc"
  for target in "${targets[@]}"; do
    say "fuzzing $target, with its log in $folder/$target.log"
    "$folder/tests/fuzz/$target" -max_total_time="$seconds" -timeout=20 -max_len=32768 \
      -artifact_prefix="$folder/$target-" "$folder/corpus/$target" &>"$folder/$target.log" ||
      failed+=("$target")
    tail -n 1 "$folder/$target.log"
  done
  ((${#failed[@]} == 0)) || die "found faults in: ${failed[*]}"
}
