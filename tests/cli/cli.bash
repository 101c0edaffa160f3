# Shared by the command line's suites. Each test starts in an empty folder with main.toy in it.
# shellcheck disable=SC2034,SC2154 # bats' run sets $stderr; the suites use the rest

load ../helpers

EXAMPLES=$ROOT/docs/examples
PRINTED=$'2.000000 4.000000 \n6.000000 8.000000 \n14.000000 20.000000 \n30.000000 44.000000 '

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  unset CC NO_COLOR
  cat >main.toy <<'TOY'
def twice(a) {
  return a + a;
}

def main() {
  var a = [[1, 2], [3, 4]];
  var b = twice(a);
  print(b);
  var c = matmul(b, a);
  print(c);
}
TOY
}

write_wrong_toy() {
  printf 'def add(a, b) {\n  return a + b;\n}\ndef main() {\n  print(add([1, 2], [1, 2, 3]));\n}\n' \
    >wrong.toy
}

# has TEXT PART
has() {
  [[ $1 == *"$2"* ]] || ! printf 'expected: %s\nin: %s\n' "$2" "$1"
}

lacks() {
  [[ $1 != *"$2"* ]] || ! printf 'did not expect: %s\nin: %s\n' "$2" "$1"
}

# fails STATUS MESSAGE ARGUMENT...: toyc says so on standard error, and prints no result.
fails() {
  run "-$1" --separate-stderr toyc "${@:3}" </dev/null
  has "$stderr" "$2"
  [[ -z $output ]]
}

# Debian's NumPy belongs to Debian's Python, which need not be the first on PATH.
python() {
  /usr/bin/python3 -B "$@"
}

# on_terminal COMMAND_LINE
on_terminal() {
  TERM=xterm script -qec "$1" /dev/null </dev/null
}
