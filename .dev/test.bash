# ./dev test: every bats suite; those that exercise our C code run under sanitizers.
# That second build uses the plain POSIX side of core/platform, so that each run tests both sides.

SANITIZED_SUITES=(cli fuzz lsp passes programs tablegen unit)
# These test nothing of the platform, so a whole run has them only under the sanitizers.
ONLY_SANITIZED='/tests/(fuzz|passes|programs|tablegen|unit)/[^/]*$'

find_suites() {
  find "$@" -name node_modules -prune -o -name '*.bats' -print | sort
}

# run_suite RESULTS LABEL FILE: keeps the TAP output in RESULTS, and shows all but the passes.
run_suite() {
  local results=$1 name=$2${3#"$ROOT"/} file=$3 started=$SECONDS tap verdict=ok
  tap=$(mktemp "$results/XXXXXX.tap")
  if ! bats --tap --print-output-on-failure "$file" </dev/null >"$tap" 2>&1; then
    verdict=FAILED
    grep -q '^not ok' "$tap" || echo "not ok 0 $name did not run to its end" >>"$tap"
  fi
  printf '%-6s %s (%d tests, %d s)\n%s' "$verdict" "$name" \
    "$(grep -acE '^(not )?ok ' "$tap")" $((SECONDS - started)) \
    "$(awk '/^ok .* # skip/ || !/^(ok |1\.\.)/ { print "       " $0 }' "$tap")" | awk 1
}

# run_suites AT_ONCE LABEL BUILD_FOLDER: of those that standard input lists.
run_suites() {
  export -f run_suite
  # The longest suites go first, and the rest fills the other cores.
  awk '{ print !/\/(lsp|random|wasm)\/[^\/]*$/, $0 }' | sort -s -k1,1 | cut -d' ' -f2- |
    ROOT=$ROOT TOY_BUILD=$3 TOY_BIN=$3/bin \
      xargs -r -d '\n' -n 1 -P "$1" bash -c 'run_suite "$@"' - "$RESULTS" "$2"
}

run_sanitized() {
  local report
  say "building with AddressSanitizer and UndefinedBehaviorSanitizer, on plain POSIX"
  build_in "$BUILD/sanitize" -DTOY_SANITIZE=ON -DTOY_PLAIN_POSIX=ON -DTOY_STATIC_LLVM=OFF \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1'
  # Reports go to files, so that one counts even where a test expects its program to fail.
  find_suites "${SANITIZED_SUITES[@]/#/$ROOT/tests/}" | TOY_SANITIZED=1 \
    ASAN_OPTIONS=detect_leaks=1:allocator_may_return_null=1:exitcode=99:log_path=$RESULTS/report \
    UBSAN_OPTIONS=print_stacktrace=1:exitcode=99 \
    run_suites "$JOBS" "sanitized " "$BUILD/sanitize"
  while read -r report; do
    cat "$report"
    echo "not ok 0 $report" >>"$RESULTS/sanitizers.tap"
  done < <(grep -lrE --include='report.*' 'ERROR: |runtime error' "$RESULTS")
}

# An editor spends much of its time waiting. So these run beside all others, which yield to them.
EDITOR_SUITE='(^|/)editors/[^/]*$'

run_editor_suites() {
  find_suites "${@:-$ROOT/tests}" | sed -nE "\,$EDITOR_SUITE,p" | run_suites 1 "" "$BUILD"
}

run_other_suites() {
  renice -n 5 -p "$BASHPID" &>/dev/null || true
  local elsewhere=$EDITOR_SUITE
  (($#)) || elsewhere+="|$ONLY_SANITIZED"
  find_suites "${@:-$ROOT/tests}" | sed -E "\,$elsewhere,d" | run_suites "$JOBS" "" "$BUILD"
  (($#)) || run_sanitized
}

# Gets what the suites in TypeScript need, if any of them is to run. TOY_WASM may name a folder
# that has the modules already.
prepare_node_suites() {
  local name needs_modules=
  for name in vscode wasm web; do
    [[ $(find_suites "${@:-$ROOT/tests}") == *"$name.bats"* ]] || continue
    need_node_modules "editors/$name" || say "the tests of editors/$name will be skipped"
    needs_modules=yes
  done
  [[ -n $needs_modules && -z ${TOY_WASM:-} ]] || return 0
  export TOY_WASM=$WASM/bin
  if configure_wasm; then
    build_in "$WASM"
  else
    say "the tests that need the WebAssembly build will be skipped"
  fi
}

summarize() {
  cat "$1"/*.tap | awk '
    /^not ok / { failed++ }
    /^ok / { if (/ # skip/) skipped++; else passed++ }
    END {
      printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
      exit failed || !(passed + skipped)
    }'
}

dev_test() {
  local suite
  for suite; do
    [[ -e $suite && -n $(find_suites "$suite") ]] || wrong_usage "no test suite at '$suite'"
  done
  dev_build
  want_test_tools
  install_wanted || say "tests that need these will be skipped"
  prepare_node_suites "$@"
  have bats || die "cannot run tests without bats"

  RESULTS=$(mktemp -d)
  trap 'rm -rf "$RESULTS"' EXIT
  together run_editor_suites run_other_suites "$@"
  summarize "$RESULTS"
}
