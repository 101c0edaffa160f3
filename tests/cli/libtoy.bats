#!/usr/bin/env bats
# The C API. The cases are in callers/libtoy.c.

load cli

setup_file() {
  cc ${TOY_SANITIZED:+-fsanitize=address,undefined} -I"$ROOT/core/include" \
    "$BATS_TEST_DIRNAME/callers/libtoy.c" -L"$TOY_BUILD/lib" -ltoy -Wl,-rpath,"$TOY_BUILD/lib" \
    -o "$BATS_FILE_TMPDIR/cases"
}

@test "libtoy gives diagnostics, types and stages" {
  LC_ALL=C run -0 "$BATS_FILE_TMPDIR/cases"
  [[ $output == "$(toyc --version) 0.5" ]]
}

@test "libtoy does the same in a locale with a decimal comma, and leaves that locale in place" {
  [[ -e /usr/share/i18n/locales/de_DE ]] || missing_tool "the German locale's source" locales
  localedef -i de_DE -f ISO-8859-1 ./comma
  # glibc never frees its copy of LOCPATH.
  echo leak:__argz_add_sep >known-leaks
  run -0 env LSAN_OPTIONS=suppressions=known-leaks LOCPATH=. LC_ALL=comma "$BATS_FILE_TMPDIR/cases"
  [[ $output == "$(toyc --version) 0,5" ]]
}
