#!/usr/bin/env bats
# The product away from the checkout: installed and then moved, and unpacked from its packages.

load ../helpers

setup_file() {
  export PREFIX="$BATS_FILE_TMPDIR/moved"
  cmake --install "$TOY_BUILD" --prefix "$BATS_FILE_TMPDIR/first place" --strip >/dev/null
  mv "$BATS_FILE_TMPDIR/first place" "$PREFIX"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

# works_in PREFIX: runs an example, builds a library, and answers a hover and a pass view.
works_in() {
  local examples=$1/share/doc/toy/examples
  [[ $(env -i "$1/bin/toyc" run "$examples/matmul.toy" | xargs) == \
    "58.000000 64.000000 139.000000 154.000000" ]]
  cp -r "$examples/library" .
  [[ $(make -s -C library run-c TOYC="$1/bin/toyc" | xargs) == "4.5 5.5 9.5 10.5" ]]
  /usr/bin/python3 -B "$BATS_TEST_DIRNAME/ask_server.py" "$1/bin/toy-lsp"
}

# has_notices PREFIX: each is the installed package's own, and comes with the licences that it names.
has_notices() {
  local notices=$1/share/doc/toy/notices licence
  cmp "$notices/tree_sitter.txt" /usr/share/doc/libtree-sitter-dev/copyright
  grep -q 'GCC Runtime Library Exception' "$notices/libgcc.txt"
  grep -q 'GNU C Library' "$notices/libc.txt"
  if ! readelf -d "$1/bin/toyc" | grep -q libLLVM; then
    grep -q 'LLVM Exceptions' "$notices/llvm.txt"
    grep -q 'TERMS AND CONDITIONS' "$notices/Apache-2.0"
    grep -q 'libstdc++' "$notices/libstdcxx.txt"
  fi
  for licence in /usr/share/common-licenses/*; do
    if grep -qE "$licence([^A-Za-z0-9.-]|\.?$)" "$notices"/*.txt; then
      cmp "$licence" "$notices/${licence##*/}"
    fi
  done
  [[ -z $(find "$notices" -type l -o ! -perm -444) ]]
}

check_consumer() {
  [[ ${lines[0]} == "1:20: shape-mismatch" && ${lines[1]} == "tensor<2xf64>" ]]
  [[ $output == *arith.addf* ]]
}

@test "a moved installation works, and toy-lsp finds toyc beside itself" {
  works_in "$PREFIX"
  ln -s "$PREFIX/bin/toy-lsp" linked
  /usr/bin/python3 -B "$BATS_TEST_DIRNAME/ask_server.py" ./linked
}

@test "no installed file names the prefix, the checkout or the build folder" {
  run -1 grep -rlF -e "$BATS_FILE_TMPDIR" -e "$(realpath "$TOY_BUILD")/" -e "$ROOT/core" "$PREFIX"
  [[ -z $(find "$PREFIX" -type l \( -lname '/*' -o -xtype l \)) ]]
}

@test "the manual, completion and the Neovim plugin are where their programs look" {
  cd "$PREFIX/share"
  ls man/man1/{toyc,toy-lsp}.1 doc/toy/toyc.md bash-completion/completions/toyc \
    zsh/{site-functions,vendor-completions}/_toyc \
    nvim/site/pack/toy/start/toy/parser/{toy,toy_mlir}.so \
    nvim/site/pack/toy/start/toy/queries/{toy,toy_mlir}/highlights.scm
}

@test "libtoy exports what its header declares, and neither it nor the server needs LLVM" {
  local library
  library=$(find "$PREFIX" -name libtoy.so)
  diff <(nm -D --defined-only "$library" | awk '$2 == "T" { print $3 }' | sed 's/@.*//' | sort) \
    <(grep -oE '\btoy_[a-z_]+\(' "$PREFIX/include/toy.h" | tr -d '(' | sort)
  run -0 readelf -d "$library" "$PREFIX/bin/toy-lsp"
  [[ $output != *LLVM* && $output != *libstdc++* ]]
}

@test "a program builds against libtoy through the CMake package" {
  cmake -S "$BATS_TEST_DIRNAME/consumer" -B . -G Ninja -DCMAKE_PREFIX_PATH="$PREFIX"
  cmake --build .
  run -0 ./consumer
  check_consumer
}

@test "a program builds against libtoy through pkg-config, as C and as C++" {
  local flags language
  PKG_CONFIG_LIBDIR=$(find "$PREFIX" -name pkgconfig)
  export PKG_CONFIG_LIBDIR
  [[ "toyc $(pkg-config --modversion toy)" == "$(toyc --version)" ]]
  read -ra flags < <(pkg-config --cflags --libs toy)
  for language in c c++; do
    cc -x $language -Wall -Wextra -pedantic -Werror "$BATS_TEST_DIRNAME/consumer/main.c" "${flags[@]}"
    LD_LIBRARY_PATH=$(pkg-config --variable=libdir toy) run -0 ./a.out
    check_consumer
  done
}

@test "the tarball works where it is unpacked" {
  require_tool dpkg-query dpkg
  cpack --config "$TOY_BUILD/CPackConfig.cmake" -G TGZ -B .
  mkdir prefix
  tar -xf toy-*.tar.gz -C prefix --strip-components=1
  works_in "$PWD/prefix"
  has_notices prefix
}

@test "no package is made without a notice, which can be given by hand" {
  local pack=(cpack --config "$TOY_BUILD/CPackConfig.cmake" -G TGZ -B . -D CPACK_TOY_NOTICES=own
    -D "CPACK_TOY_ORIGIN_own=$PWD/libown.a" -D CPACK_INSTALL_CMAKE_PROJECTS=
    -D "CPACK_INSTALLED_DIRECTORIES=$BATS_TEST_DIRNAME/consumer;/")
  touch libown.a
  run -1 "${pack[@]}"
  [[ $output == *-DCPACK_TOY_NOTICE_own=* && -z $(find . -maxdepth 1 -name '*.tar.gz') ]]
  echo 'Some terms' >terms
  "${pack[@]}" -D "CPACK_TOY_NOTICE_own=$PWD/terms"
  [[ $(tar -xOf toy-*.tar.gz --wildcards '*/notices/own.txt') == 'Some terms' ]]
}

@test "the .deb works, and depends on exactly the packages of the libraries that it loads" {
  require_tool dpkg-shlibdeps dpkg-dev
  cpack --config "$TOY_BUILD/CPackConfig.cmake" -G DEB -B .
  dpkg-deb --extract toy_*.deb root
  works_in "$PWD/root/usr"
  has_notices root/usr
  [[ -z $(dpkg-deb --contents toy_*.deb | awk '$2 != "root/root"') ]]
  find root -type f \( -name '*.so*' -o -path '*/bin/*' \) -exec readelf -d {} + |
    sed -nE 's|.*NEEDED.*\[(.*)\]|*/\1|p' | sort -u >loaded
  xargs -d '\n' dpkg --search <loaded | grep -F ":$(dpkg --print-architecture): " | cut -d: -f1 |
    sort -u >owners
  dpkg-deb --field toy_*.deb Depends | sed 's/, /\n/g' | cut -d' ' -f1 | sort -u | diff - owners
}
