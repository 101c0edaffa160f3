#!/usr/bin/env bats
# A file for each pass, under its name: what it does, and what it must leave alone. As in LLVM's
# tests, each `RUN:` line is a command that must succeed, and %s is the file.

load ../helpers

@test "each pass does what its file says" {
  require_tool FileCheck llvm-22-tools
  cd "$BATS_TEST_DIRNAME"
  local file command failed=()
  for file in *.mlir *.toy; do
    grep -q 'RUN: ' "$file"
    while read -r command; do
      if [[ $command == *--cpu=x86-64* && $(uname -m) != x86_64 ]]; then
        echo "# skipped a line of $file: it names a processor of x86-64" >&3
        continue
      fi
      bash -o pipefail -c "${command//%s/$file}" </dev/null || failed+=("$file: $command")
    done < <(sed -n 's/^\(\/\/\|#\) RUN: //p' "$file")
  done
  printf 'failed: %s\n' "${failed[@]}"
  ((${#failed[@]} == 0))
}

@test "each pass has a file" {
  local name
  for name in $(toyc --list-passes | awk '/^  / { print $1 }'); do
    compgen -G "$BATS_TEST_DIRNAME/$name.*" >/dev/null || {
      echo "tests/passes has nothing for $name"
      return 1
    }
  done
}
