# Shared by the suites of the front end.
# shellcheck disable=SC2154  # bats sets $output

load ../helpers

setup() {
  export FRONT=$BATS_TEST_DIRNAME
  cd "$BATS_TEST_TMPDIR" || return
}

# repeat COUNT TEXT
repeat() {
  awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

# numbered COUNT LINE: the line for each number from 1, with THIS as it and LAST as the one before.
numbered() {
  local line=${2//THIS/\\2}
  paste <(seq 0 $(($1 - 1))) <(seq "$1") | sed -E "s/(.*)\t(.*)/${line//LAST/\\1}/"
}

# The limit on processor time turns a hang, or quadratic work, into a failure.
check() {
  (ulimit -t 20 && exec toyc check "$@") 2>&1
}

accepts() {
  run -0 check "$1"
}

# refuses FILE TEXT: there is exactly one error, and it has this text.
refuses() {
  run -1 check "$1"
  [[ $(grep -ac ': error: ' <<<"$output") == 1 && $(grep -a ': error: ' <<<"$output") == *"$2"* ]]
}
