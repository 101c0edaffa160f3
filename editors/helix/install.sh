#!/usr/bin/env bash
# Adds Toy and MLIR to Helix's configuration folder: parsers, queries and language settings.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
config=${XDG_CONFIG_HOME:-$HOME/.config}/helix
read -ra compiler <<<"${CC:-cc}"

if (($#)); then
  echo "usage: $0" >&2
  exit 2
elif ! command -v "${compiler[0]}" >/dev/null; then
  echo "error: no C compiler (${compiler[0]}) to build the parsers: install one, or set CC" >&2
  exit 1
fi

# install_language NAME GRAMMAR_FOLDER
install_language() {
  local library=$config/runtime/grammars/$1.so queries=$config/runtime/queries/$1
  mkdir -p "${library%/*}" "$queries"
  # A running Helix has the old library mapped, so it is replaced and not written over.
  "${compiler[@]}" -shared -fPIC -O1 "$here/../../grammar/$2/src/parser.c" -o "$library.new"
  mv "$library.new" "$library"
  cp "$here/queries/$1"/*.scm "$queries"
}

install_language toy toy
install_language toy_mlir mlir

if grep -qs 'language-server\.toy-lsp' "$config/languages.toml"; then
  echo "Updated the parsers and queries in $config/runtime; languages.toml already has toy-lsp."
else
  { echo && cat "$here/languages.toml"; } >>"$config/languages.toml"
  echo "Added Toy and MLIR to $config. Check with: hx --health toy"
fi

# A second table for a language would replace the servers of the user's own.
if ! grep -Eq "^[[:space:]]*name *= *[\"']tablegen[\"']" "$config/languages.toml"; then
  { echo && cat "$here/tablegen.toml"; } >>"$config/languages.toml"
elif ! grep -q '"toy-lsp", only-features' "$config/languages.toml"; then
  echo "Your table for tablegen is kept. To serve .td files too, add this to its language-servers:"
  grep -o '{ name.*}' "$here/tablegen.toml"
fi
