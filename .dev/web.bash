# ./dev web: the playground, a static site in editors/web/dist/site.

# TOY_WASM may name a folder that has the two modules already.
build_playground() {
  want_node
  install_wanted || die "cannot build the playground without these"
  [[ -n ${TOY_WASM:-} ]] || dev_wasm
  need_node_modules editors/web || die "cannot install the playground's packages"
  TOY_WASM=$(realpath -m "${TOY_WASM:-$WASM/bin}") PATH=$TOOLS/bin:$PATH \
    npm --prefix "$ROOT/editors/web" run --silent build
}

dev_web() {
  [[ $* =~ ^([0-9]*|--build)$ ]] || wrong_usage "web takes a port, --build, or nothing"
  build_playground
  [[ $* != --build ]] || return 0
  PATH=$TOOLS/bin:$PATH exec node "$ROOT/editors/web/dist/tools/start.js" "$@"
}
