# What each command of ./dev needs, and how it is installed: with apt, or from conda-forge into
# .tools. The want_* functions note what is missing; install_wanted gets it all in one go.

TOOLS=$ROOT/.tools
OLDEST_NODE=20
APT_WANTED=()
CONDA_WANTED=()
VERSIONS_WANTED=() # each is "NAME OLDEST"
APT_UPDATED=

have() {
  PATH=$TOOLS/bin:$PATH command -v "$1" >/dev/null
}

# Runs the program from .tools if it is there, and else the system's.
tool() {
  "$(PATH=$TOOLS/bin:$PATH command -v "$1" || echo "$1")" "${@:2}"
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    return 1
  fi
}

# A fresh machine has no package lists, and an old one has stale ones.
apt_update() {
  have apt-get || return 1
  [[ -z $APT_UPDATED ]] || return 0
  APT_UPDATED=yes
  say "updating apt's package lists"
  as_root apt-get update -qq >&2
}

# is_at_least OLDEST VERSION: an empty version is older than any.
is_at_least() {
  printf '%s\n' "$1" "$2" | sort --version-sort --check=quiet
}

# apt_offers PACKAGE [OLDEST]
apt_offers() {
  have apt-cache && [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ ([0-9]+:)?([0-9][0-9.]*) ]] &&
    is_at_least "${2:-0}" "${BASH_REMATCH[2]}"
}

# Prints nothing for what is not installed.
installed_version() {
  case $1 in
  CMake) tool cmake --version ;;
  Node) have npm && tool node --version ;;
  cJSON) pkg-config --modversion libcjson ;;
  esac 2>/dev/null | sed -nE '1s/^[^0-9]*([0-9.]+).*/\1/p' || true
}

# want COMMAND [PACKAGE...]
want() {
  have "$1" || APT_WANTED+=("${@:$# > 1 ? 2 : 1}")
}

want_file() {
  [[ -e $1 ]] || APT_WANTED+=("$2")
}

want_library() {
  pkg-config --exists "$1" 2>/dev/null || APT_WANTED+=("$2")
}

want_conda() {
  have "$1" || CONDA_WANTED+=("${2:-$1}")
}

# want_recent NAME OLDEST APT_PACKAGES [CONDA_PACKAGE]: the first apt package has the version.
want_recent() {
  local packages
  ! is_at_least "$2" "$(installed_version "$1")" || return 0
  VERSIONS_WANTED+=("$1 $2")
  read -ra packages <<<"$3"
  apt_offers "${packages[0]}" "$2" || apt_update || true
  if apt_offers "${packages[0]}" "$2"; then
    APT_WANTED+=("${packages[@]}")
  elif (($# > 3)); then
    CONDA_WANTED+=("$4>=$2")
  fi
}

# An older copy that comes first on PATH can hide even what was just installed.
check_versions() {
  local entry name oldest found status=0
  for entry; do
    read -r name oldest <<<"$entry"
    found=$(installed_version "$name")
    is_at_least "$oldest" "$found" && continue
    say "$name $oldest or newer is needed, and this system has ${found:-none}: see docs/install.md"
    status=1
  done
  return "$status"
}

# install_each INSTALLER PACKAGE...: an installer refuses a whole list for one bad package, so after
# a refusal the others are installed one by one. Prints those that failed.
install_each() {
  local installer=$1 package
  shift
  (($#)) || return 0
  "$installer" "$@" >/dev/null && return
  for package; do
    (($# > 1)) && "$installer" "$package" >/dev/null || echo "$package"
  done
}

run_apt() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "$@"
}

install_apt() {
  local package offered=() failed=()
  if ! have apt-get || ! as_root true; then
    say "missing: $*. As root, install them with apt-get or its equivalent"
    return 1
  fi
  apt_update || true
  for package; do
    if apt_offers "$package"; then offered+=("$package"); else failed+=("$package"); fi
  done
  ((${#offered[@]} == 0)) || say "installing with apt: ${offered[*]}"
  mapfile -t -O "${#failed[@]}" failed < <(install_each run_apt "${offered[@]}")
  ((${#failed[@]})) || return 0
  say "apt could not install: ${failed[*]}"
  return 1
}

run_micromamba() {
  local verb=create
  [[ ! -d $TOOLS/conda-meta ]] || verb=install
  micromamba "$verb" --yes --quiet --prefix "$TOOLS" --channel conda-forge "$@"
}

install_conda() {
  local failed
  if ! have micromamba; then
    say "missing: $*. These come from conda-forge: put micromamba on PATH and run this again,"
    say "or install them another way"
    return 1
  fi
  say "installing from conda-forge into .tools: $*"
  mapfile -t failed < <(install_each run_micromamba "$@")
  ((${#failed[@]})) || return 0
  say "micromamba could not install: ${failed[*]}"
  return 1
}

install_wanted() {
  local status=0 conda_job=
  if ((${#CONDA_WANTED[@]})); then
    install_conda "${CONDA_WANTED[@]}" &
    conda_job=$!
  fi
  ((${#APT_WANTED[@]} == 0)) || install_apt "${APT_WANTED[@]}" || status=1
  [[ -z $conda_job ]] || wait "$conda_job" || status=1
  check_versions "${VERSIONS_WANTED[@]}" || status=1
  APT_WANTED=()
  CONDA_WANTED=()
  VERSIONS_WANTED=()
  return "$status"
}

# 22 is the version that the tests are judged by; any other from 19 on builds, newest first.
llvm_versions() {
  echo 22 {40..23} 21 20 19
}

# Sets LLVM_BIN to the programs of the LLVM to use, and wants that LLVM if it is not installed.
want_llvm() {
  local version
  for version in $(llvm_versions); do
    LLVM_BIN=/usr/lib/llvm-$version/bin
    [[ ! -e /usr/lib/llvm-$version/include/llvm-c/Core.h ]] || return 0
  done
  version=$(llvm-config --version 2>/dev/null) || version=0
  if ((${version%%.*} >= 19)); then
    LLVM_BIN=$(llvm-config --bindir)
    return
  fi
  apt_update || true
  for version in $(llvm_versions); do
    if apt_offers "llvm-$version-dev"; then
      LLVM_BIN=/usr/lib/llvm-$version/bin
      APT_WANTED+=("llvm-$version-dev")
      return
    fi
  done
  die "LLVM 19 or newer is needed, and apt offers none here: see docs/install.md"
}

# want_version_22 FILE PACKAGE: for tools whose verdict differs between LLVM's releases.
want_version_22() {
  [[ ! -e /usr/lib/llvm-22/$1 ]] || return 0
  apt_offers "$2" || apt_update || true
  if apt_offers "$2"; then
    APT_WANTED+=("$2")
  else
    say "this distribution does not have $2"
  fi
}

want_build_tools() {
  want cc gcc
  want c++ g++
  want_file /usr/include/stdio.h libc6-dev
  want_recent CMake 3.25 cmake cmake
  want ninja ninja-build
  want pkg-config
  want_library tree-sitter libtree-sitter-dev
  want_recent cJSON 1.7.13 libcjson-dev
  want_library zlib zlib1g-dev
  want_library libzstd libzstd-dev
  want_llvm
}

need_build_tools() {
  want_build_tools
  install_wanted || die "cannot build without these"
}

want_package_tools() {
  want dpkg-shlibdeps dpkg-dev
  want file
}

want_python() {
  /usr/bin/python3 -c 'import numpy' 2>/dev/null || APT_WANTED+=(python3-numpy)
}

want_node() {
  want_recent Node "$OLDEST_NODE" "nodejs npm" nodejs
}

want_test_tools() {
  want bats
  want git
  want gdb
  want tmux
  want zsh
  want groff groff-base
  want make
  want script bsdutils
  want_file /usr/share/i18n/locales/de_DE locales
  want chromium
  want dot graphviz
  want_node
  want_python
  want_package_tools
  [[ $LLVM_BIN != /usr/lib/llvm-*/bin ]] ||
    want_file "$LLVM_BIN/FileCheck" "$(basename "${LLVM_BIN%/bin}")-tools"
  want_version_22 bin/mlir-opt mlir-22-tools
  want_version_22 lib/libmlir_runner_utils.so libmlir-22-dev
  want_version_22 bin/lli llvm-22-runtime
  # Distributions often have a Neovim that is too old for the plugin.
  PATH=$TOOLS/bin:$PATH nvim --clean --headless \
    -c 'execute has("nvim-0.11") ? "quit" : "cquit"' &>/dev/null || CONDA_WANTED+=(nvim)
  want_conda tree-sitter tree-sitter-cli
  want_conda hx helix
  want_conda code-server
}

need_bench_tools() {
  want_python
  want_version_22 bin/mlir-opt mlir-22-tools
  [[ -e $TOOLS/lib/libopenblas.so ]] || CONDA_WANTED+=(openblas)
  install_wanted || say "going on without these"
  # In a folder of its own, since it brings a Python, and another OpenBLAS.
  [[ -x $TOOLS/jax/bin/python ]] || TOOLS=$TOOLS/jax install_conda jax || say "going on without JAX"
}

# need_node_modules FOLDER: installs its packages when its lock file is newer than they are.
need_node_modules() {
  local folder
  folder=$(cd "$ROOT" && realpath "$1")
  [[ $folder/package-lock.json -nt $folder/node_modules/.package-lock.json ]] || return 0
  is_at_least "$OLDEST_NODE" "$(installed_version Node)" || return 1
  say "installing the packages of ${folder#"$ROOT"/} with npm"
  (cd "$folder" && PATH=$TOOLS/bin:$PATH npm ci --no-audit --no-fund --loglevel=error >/dev/null)
}
