// typos [--show] FILE...: deletes and doubles each token in turn. Of the typos that make an error,
// over 95% must make exactly one, on or next to their line. Prints the share.
#include "front/toy/tokens.h"
#include "harness.h"
#include "ir/text/lexer.h"

enum { LEAST_PERCENT = 95 };

typedef struct {
  size_t harmful, well_reported;
  bool shows_misses;
} Tally;

static bool is_in_mlir_name(char c) {
  return char_is_word(c) || c == '.' || c == '$';
}

// Empty at the end of the text. Comments are skipped.
static Range next_token(Language language, Str text, size_t at) {
  if (language == LANGUAGE_TOY) {
    ToyToken token = toy_next_token(text, at);
    return token.kind == TOY_COMMENT ? next_token(language, text, token.range.end) : token.range;
  }
  Token token = lex_mlir_token(text, at);
  if (token.kind == TOKEN_DENSE)
    token.range.end = token.range.start + (uint32_t)strlen("dense");
  while (is_in_mlir_name(text.data[token.range.start]) &&
         is_in_mlir_name(str_at(text, token.range.end)))
    token.range.end++;
  return token.range;
}

static void judge(Tally *self, const Unit *unit, size_t offset) {
  const Source *source = unit_source(unit);
  size_t line = source_line_of(source, offset), errors = 0;
  bool is_near = false;
  VEC_EACH (each, &unit->diagnostics.list) {
    if (diagnostic_severity(*each) != SEVERITY_ERROR || (*each)->is_echo)
      continue;
    size_t found = source_line_of(source, (*each)->range.start);
    is_near = found + 1 >= line && found <= line + 1;
    errors++;
  }
  self->harmful += errors > 0;
  self->well_reported += errors == 1 && is_near;
  if (self->shows_misses && errors && (errors > 1 || !is_near)) {
    Text out = {0};
    add_diagnostics(&out, unit);
    printf("=== %zu: %.*s\n%s", line + 1,
           STR_ARG(str_range(source_str(source), source_line(source, line))), text_string(&out));
    text_free(&out);
  }
}

static void try_typo(Tally *self, Unit *unit, Str original, Range range, Str replacement) {
  unit_edit(unit, range, replacement);
  unit_update(unit);
  judge(self, unit, range.start);
  unit_edit(unit, range_new(range.start, range.start + replacement.length),
            str_range(original, range));
}

static void try_sample(Tally *self, const char *path) {
  Text sample = read_sample(path), doubled = {0};
  Str text = text_str(&sample);
  Language language = language_of_path(str_from(path));
  Unit *unit = unit_open(language, text);
  CHECK(!diagnostics_error_count(&unit->diagnostics));
  for (Range token = next_token(language, text, 0); range_length(token);
       token = next_token(language, text, token.end)) {
    try_typo(self, unit, text, token, str_from(""));
    text_truncate(&doubled, 0);
    text_printf(&doubled, " %.*s", STR_ARG(str_range(text, token)));
    try_typo(self, unit, text, range_at(token.end), text_str(&doubled));
  }
  unit_delete(unit);
  text_free(&doubled);
  text_free(&sample);
}

int main(int count, char **arguments) {
  Tally tally = {.shows_misses = count > 1 && strcmp(arguments[1], "--show") == 0};
  for (int i = 1 + tally.shows_misses; i < count; i++)
    try_sample(&tally, arguments[i]);
  if (CHECK(tally.harmful > 0))
    printf("%zu of %zu typos (%.1f%%) give one error, on or next to their line\n",
           tally.well_reported, tally.harmful,
           100.0 * (double)tally.well_reported / (double)tally.harmful);
  CHECK(tally.well_reported * 100 > tally.harmful * LEAST_PERCENT);
  return test_status();
}
