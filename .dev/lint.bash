# ./dev lint: one function per check. All of them run, so that one pass shows every finding.

LINT_CHECKS=(format tidy warnings shell lua node python)
C_CHECK='^(format|tidy|warnings)$'

# The project's files that match the patterns, new ones included, without generated parsers.
sources() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" ':!grammar/*/src/*' |
    while read -r file; do [[ ! -f $file ]] || echo "$file"; done
}

each_source() {
  xargs -r -d '\n' "$@"
}

# The main build does if it takes warnings for errors.
strict_build() {
  grep -sq '^TOY_WERROR:BOOL=ON' "$BUILD/CMakeCache.txt" && echo "$BUILD" || echo "$BUILD/lint"
}

build_for_lint() {
  if [[ $(strict_build) == "$BUILD" ]]; then
    build_in "$BUILD"
    return
  fi
  build_in "$BUILD/lint" -DTOY_WERROR=ON -DTOY_STATIC_LLVM=OFF -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS_DEBUG=
}

lint_format() {
  sources '*.c' '*.h' | each_source clang-format-22 --dry-run --Werror
}

# tidy BUILD_FOLDER PATTERN...: files that CMake does not build borrow their nearest neighbour's flags.
tidy() {
  sources "${@:2}" |
    each_source -n 8 -P "$JOBS" clang-tidy-22 --quiet -p "$1" \
      --extra-arg="-I$ROOT/core" --extra-arg="-I$ROOT/core/include" 2>&1 |
    sed -E '/^[0-9]+ warnings? generated|Processing file /d'
}

lint_tidy() {
  local status=0
  build_for_lint &>/dev/null || true # for the generated header; `warnings` reports a failure
  tidy "$(strict_build)" '*.c' ':!docs/examples' ':!core/platform/wasm' || status=1
  configure_wasm && tidy "$WASM" 'core/platform/wasm/*.c' || status=1
  return "$status"
}

lint_warnings() {
  build_for_lint
}

lint_shell() {
  sources dev .ci/run '*.sh' '*.bash' '*.bats' | each_source shellcheck --external-sources
}

lint_lua() {
  sources '*.lua' | each_source luacheck --quiet --config editors/nvim/.luacheckrc &&
    VIMRUNTIME=$(nvim --clean --headless -c 'lua io.write(vim.env.VIMRUNTIME)' -c quit) \
    lua-language-server --check editors/nvim --checklevel=Warning --logpath="$BUILD/lint/lua" \
      --metapath="$BUILD/lint/lua/meta"
}

lint_node() {
  local folder status=0
  # One may import another's sources.
  for folder in editors/{vscode,wasm,web}; do need_node_modules "$folder" || return; done
  for folder in editors/{vscode,wasm,web}; do npm --prefix "$folder" run --silent lint || status=1; done
  return "$status"
}

lint_python() {
  sources '*.py' | each_source /usr/bin/python3 -m flake8 --max-line-length=100 &&
    sources '*.py' | each_source /usr/bin/python3 -m mypy --cache-dir="$BUILD/lint/mypy" \
      --ignore-missing-imports
}

want_lint_tools() {
  want git
  case $1 in
  format) want_version_22 bin/clang-format clang-format-22 ;;
  tidy)
    want_version_22 bin/clang-tidy clang-tidy-22
    want_wasm_tools
    ;;
  shell) want shellcheck ;;
  lua)
    want luacheck lua-check
    want_conda nvim
    want_conda lua-language-server
    ;;
  node) want_node ;;
  python)
    want_python
    want_file /usr/bin/flake8 flake8
    want_file /usr/bin/mypy mypy
    ;;
  esac
}

# Its findings come in one piece, since another check runs meanwhile.
run_check() {
  local started=$SECONDS findings
  findings=$("lint_$1" 2>&1) || echo "$1" >>"$FAILED_CHECKS"
  [[ -z $findings ]] || echo "$findings"
  say "$1 took $((SECONDS - started)) s"
}

run_c_checks() {
  local check
  for check; do [[ ! $check =~ $C_CHECK ]] || run_check "$check"; done
}

# Each of these keeps only one core busy.
run_other_checks() {
  local check
  for check; do [[ $check =~ $C_CHECK ]] || run_check "$check"; done
}

dev_lint() {
  local check
  (($#)) || set -- "${LINT_CHECKS[@]}"
  for check; do
    [[ " ${LINT_CHECKS[*]} " == *" $check "* ]] || wrong_usage "unknown check '$check'"
  done
  [[ " $* " != *" tidy "* && " $* " != *" warnings "* ]] || want_build_tools
  for check; do
    want_lint_tools "$check"
  done
  install_wanted || say "the checks that need these will fail"

  cd "$ROOT" || exit
  export PATH=$TOOLS/bin:$PATH
  git rev-parse --git-dir >/dev/null || die "the checks find their files through git"
  FAILED_CHECKS=$(mktemp)
  trap 'rm -f "$FAILED_CHECKS"' EXIT
  together run_c_checks run_other_checks "$@"
  [[ ! -s $FAILED_CHECKS ]] || die "failed: $(xargs <"$FAILED_CHECKS")"
  say "all checks passed"
}
