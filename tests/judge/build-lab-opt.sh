#!/usr/bin/env bash
# build-lab-opt.sh LLVM_FOLDER CACHE_FOLDER: prints the folder of a lab-opt that is made from the
# present sources, and builds it first if the cache has none.
set -euo pipefail

llvm=$1 sources=$(dirname "${BASH_SOURCE[0]}")/lab
key=$(stat -Lc '%s %Y' "$llvm/lib/libMLIR.so" | cat - "${BASH_SOURCE[0]}" "$sources"/* | sha256sum)
folder=$2/${key:0:16}

if [[ ! -x $folder/lab-opt ]]; then
  mkdir -p "$folder"
  work=$(mktemp -d "$folder/XXXXXX")
  trap 'rm -rf "$work"' EXIT
  for part in {dialect,enum,typedef,attrdef,op}-{decls,defs} rewriters; do
    "$llvm/bin/mlir-tblgen" "--gen-$part" -I "$sources" -I "$llvm/include" "$sources/LabOps.td" \
      -o "$work/$part.inc"
  done
  compiler=$(command -v "$llvm/bin/clang++" || echo c++)
  "$compiler" -std=c++17 -O0 -fno-exceptions -w -I "$work" -I "$llvm/include" \
    "$sources/lab-opt.cpp" -L "$llvm/lib" "-Wl,-rpath,$llvm/lib" -lMLIR -lLLVM -o "$work/lab-opt"
  mv "$work/lab-opt" "$folder"
fi
echo "$folder"
