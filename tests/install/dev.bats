#!/usr/bin/env bats
# How ./dev gets its tools, on a pretend system: PATH has only a few basic programs and our fakes.
# shellcheck disable=SC2016 # the fakes expand their own variables

load ../helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir bin offered broken
  touch installed
  local name
  for name in bash sed sort cat env true touch cp dirname realpath nproc mkdir; do
    ln -s "$(type -P "$name")" bin/
  done
  fake sudo 'exec "$@"'
  fake apt-cache 'echo "  Candidate: $(cat "offered/$2" 2>/dev/null || echo "(none)")"'
  # Like the real one, it installs all that it is given or nothing.
  fake apt-get '
    [[ $1 == install ]] || exit 0
    shift 6
    for package; do [[ -e offered/$package && ! -e broken/$package ]] || exit 100; done
    for package; do
      echo "$package" >>installed
      [[ ! -e new-$package ]] || cp "new-$package"/* bin/
    done'
}

# fake NAME SCRIPT [FOLDER]
fake() {
  mkdir -p "${3:-bin}"
  printf '#!%s\n%s\n' "$BASH" "$2" >"${3:-bin}/$1"
  chmod +x "${3:-bin}/$1"
}

# offer VERSION PACKAGE...
offer() {
  local package
  for package in "${@:2}"; do
    echo "$1" >"offered/$package"
  done
}

fake_micromamba() {
  fake micromamba '
    shift 7
    for package; do [[ ! -e broken/$package ]] || exit 1; done
    for package; do
      echo "conda $package" >>installed
      [[ ! -e "new-$package" ]] || { mkdir -p .tools/bin && cp "new-$package"/* .tools/bin/; }
    done'
}

# Runs commands with the functions of ./dev, and then installs what they want.
provide() {
  env PATH="$PWD/bin" ROOT="$PWD" "$BASH" -euo pipefail -c '
    say() { echo "dev: $*"; }
    source "$0"
    eval "$1"
    install_wanted' "$ROOT/.dev/tools.bash" "$1"
}

@test "a package that apt lacks or cannot install does not hold back the others" {
  offer 1.0 bats gdb zsh
  touch broken/gdb
  run -1 provide 'want bats; want chromium; want gdb; want zsh'
  [[ $(xargs <installed) == 'bats zsh' && ${lines[-1]} == *'could not install: chromium gdb' ]]
}

@test "nor does one of conda-forge's" {
  fake_micromamba
  touch broken/helix
  run -1 provide 'want_conda nvim; want_conda hx helix; want_conda code-server'
  [[ $(xargs <installed) == 'conda nvim conda code-server' ]]
  [[ ${lines[-1]} == *'could not install: helix' ]]
}

@test "recent enough versions are left alone, and compare as numbers" {
  fake cmake 'echo "cmake version 3.100.0"'
  fake pkg-config 'echo 1.7.13'
  fake node 'echo v20.0.0'
  fake npm ''
  run -0 provide 'want_recent CMake 3.25 cmake cmake; want_recent cJSON 1.7.13 libcjson-dev; want_node'
  [[ -z $output && ! -s installed ]]
}

@test "an old version is replaced by apt's, if that is recent" {
  fake cmake 'echo "cmake version 3.9.6"'
  fake cmake 'echo "cmake version 3.28.3"' new-cmake
  offer 1:3.28.3-1build7 cmake
  run -0 provide 'want_recent CMake 3.25 cmake cmake'
  [[ $(<installed) == cmake ]]
}

@test "where apt's is old too, conda-forge's is taken and used" {
  fake_micromamba
  fake node 'echo v18.20.4'
  fake npm 'echo old >used'
  fake node 'echo v22.1.0' 'new-nodejs>=20'
  fake npm 'echo new >used' 'new-nodejs>=20'
  offer 18.20.4+dfsg-1 nodejs npm
  mkdir -p editors/vscode
  touch editors/vscode/package-lock.json
  run -1 provide 'need_node_modules editors/vscode'
  run -0 provide 'want_node; install_wanted; need_node_modules editors/vscode'
  [[ $(<installed) == 'conda nodejs>=20' && $(<editors/vscode/used) == new ]]
}

@test "./dev build names each version that is too old, and builds nothing" {
  cp -r "$ROOT/dev" "$ROOT/.dev" .
  fake cmake '[[ $1 == --version ]] && echo "cmake version 3.22.1" || touch configured'
  fake pkg-config '[[ $1 == --exists ]] || echo 1.7.10'
  fake llvm-config 'echo 19.1.7'
  offer 3.22.1-1 cmake
  offer 1.7.10-1 libcjson-dev
  offer 1.0 gcc g++ ninja-build
  run -1 env PATH="$PWD/bin" ./dev build
  [[ $output == *'CMake 3.25 or newer is needed, and this system has 3.22.1'* ]]
  [[ $output == *'cJSON 1.7.13 or newer is needed, and this system has 1.7.10'* ]]
  [[ ! -e configured ]]
}
