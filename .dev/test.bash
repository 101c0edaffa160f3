# ./dev test: every bats suite, then the ones that exercise our C code again under sanitizers.
# That second build uses the plain POSIX side of core/platform, so that each run tests both sides.

SANITIZED_SUITES=(cli lsp passes programs tablegen unit)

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

# run_suites RESULTS LABEL BUILD_FOLDER FILE_OR_FOLDER...
run_suites() {
  local results=$1 label=$2 folder=$3
  shift 3
  export -f run_suite
  # The longest suites go first, and the rest fills the other cores.
  find_suites "$@" | awk '{ print !/\/(editors|lsp|random)\/[^\/]*$/, $0 }' |
    sort -s -k1,1 | cut -d' ' -f2- |
    ROOT=$ROOT TOY_BUILD=$folder TOY_BIN=$folder/bin \
      xargs -r -d '\n' -n 1 -P "$JOBS" bash -c 'run_suite "$@"' - "$results" "$label"
}

run_sanitized() {
  local results=$1 report
  say "building with AddressSanitizer and UndefinedBehaviorSanitizer, on plain POSIX"
  build_in "$BUILD/sanitize" -DTOY_SANITIZE=ON -DTOY_PLAIN_POSIX=ON -DTOY_STATIC_LLVM=OFF \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1'
  # Reports go to files, so that one counts even where a test expects its program to fail.
  TOY_SANITIZED=1 \
    ASAN_OPTIONS=detect_leaks=1:allocator_may_return_null=1:exitcode=99:log_path=$results/report \
    UBSAN_OPTIONS=print_stacktrace=1:exitcode=99 \
    run_suites "$results" "sanitized " "$BUILD/sanitize" "${SANITIZED_SUITES[@]/#/$ROOT/tests/}"
  while read -r report; do
    cat "$report"
    echo "not ok 0 $report" >>"$results/sanitizers.tap"
  done < <(grep -lrE --include='report.*' 'ERROR: |runtime error' "$results")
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
  need_node_modules editors/vscode || say "the VS Code extension's tests will be skipped"
  have bats || die "cannot run tests without bats"

  RESULTS=$(mktemp -d)
  trap 'rm -rf "$RESULTS"' EXIT
  if (($#)); then
    run_suites "$RESULTS" "" "$BUILD" "$@"
  else
    run_suites "$RESULTS" "" "$BUILD" "$ROOT/tests"
    run_sanitized "$RESULTS"
  fi
  summarize "$RESULTS"
}
