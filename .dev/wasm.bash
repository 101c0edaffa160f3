# ./dev wasm: toy-lsp and toyc as WebAssembly modules, and the npm package that runs them.

WASM=$BUILD/wasm

want_wasm_tools() {
  want_version_22 bin/clang clang-22
  want_version_22 bin/wasm-ld lld-22
  want_version_22 lib/clang/22/lib/wasi/libclang_rt.builtins-wasm32.a libclang-rt-22-dev-wasm32
  want_file /usr/lib/wasm32-wasi/libc.a wasi-libc
  want dpkg-source dpkg-dev
  want_node
}

# Debian has no WebAssembly build of tree-sitter and cJSON, but it has their sources. apt gets lists
# of its own for them, so that this needs no root and changes nothing.
fetch_library_sources() {
  local folder=$1 work=$1.partial options
  [[ ! -d $folder ]] || return 0
  say "fetching the sources of tree-sitter and cJSON with apt"
  rm -rf "$work"
  mkdir -p "$work/lists/partial"
  # shellcheck disable=SC2016 # apt's own variables
  local format='deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)'
  apt-get indextargets --no-release-info --format "$format" 'Created-By: Packages' |
    sort -u >"$work/sources.list"
  options=(-qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User=root)
  apt-get "${options[@]}" update >&2 || true # a repository may have no sources
  (cd "$work" && apt-get "${options[@]}" source tree-sitter cjson >/dev/null) || return
  mkdir "$work/sources"
  mv "$work"/tree-sitter-*/ "$work/sources/tree-sitter"
  mv "$work"/cjson-*/ "$work/sources/cjson"
  mv "$work/sources" "$folder"
  rm -rf "$work"
}

# Fails where the tools are not to be had.
configure_wasm() {
  local sources=$TOOLS/sources options=()
  want_recent CMake 3.25 cmake cmake
  want ninja ninja-build
  want_wasm_tools
  install_wanted || return
  if [[ ! -f $WASM/build.ninja ]]; then
    [[ -n ${TOY_TREE_SITTER_SOURCE:-} ]] || fetch_library_sources "$sources" || return
    options=(--toolchain "$ROOT/.cmake/WasiToolchain.cmake" -DCMAKE_BUILD_TYPE=MinSizeRel
      -DCMAKE_C_COMPILER=/usr/lib/llvm-22/bin/clang -DTOY_WERROR=ON
      "-DTOY_TREE_SITTER_SOURCE=${TOY_TREE_SITTER_SOURCE:-$sources/tree-sitter}"
      "-DTOY_CJSON_SOURCE=${TOY_CJSON_SOURCE:-$sources/cjson}")
  fi
  configure_in "$WASM" "${options[@]}"
}

build_wasm_modules() {
  configure_wasm && build_in "$WASM"
}

dev_wasm() {
  (($# == 0)) || wrong_usage "wasm takes no arguments"
  build_wasm_modules || die "cannot build the WebAssembly modules: see docs/install.md"
  need_node_modules editors/wasm || die "cannot install the packages of editors/wasm"
  local package
  package=$(cd "$ROOT/editors/wasm" &&
    TOY_WASM=$WASM/bin PATH=$TOOLS/bin:$PATH npm pack --silent --pack-destination "$WASM")
  say "made $WASM/$package"
}
