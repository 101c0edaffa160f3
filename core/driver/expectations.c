#include "driver/expectations.h"

#include <regex.h>

typedef struct {
  const Source *source;
  Expectations list;
  Diagnostics differences;
} Verifier;

bool expectations_fill_line(const Source *source, size_t line) {
  Str text = source_line_text(source, line);
  return str_find(text, "expected-") < text.length &&
         char_is_one_of(str_at(str_trim(text), 0), "/#");
}

// `@+1`, `@-2`, `@above`, `@below`, or nothing for the comment's own line.
static size_t target_line(const Source *source, size_t line, Str place) {
  if (!str_is_one_of(place, "@above @below"))
    return place.length ? line + (size_t)strtoll(place.data + 1, NULL, 10) : line;
  do
    line += str_is(place, "@below") ? 1 : SIZE_MAX;
  while (line < source->line_starts.count && expectations_fill_line(source, line));
  return line;
}

static void read_line(Expectations *list, Arena *arena, const Source *source, size_t line) {
  Str text = source_line_text(source, line);
  size_t start = str_find(text, "expected-"), open = start + str_find(str_after(text, start), "{{");
  size_t close = text.length;
  while (close > open && !str_ends_with(str_slice(text, open, close), "}}"))
    close--;
  if (close < open + strlen("{{}}"))
    return;
  Str head = str_slice(text, start + strlen("expected-"), open);
  size_t at = str_find(head, "@");
  Expectation found = {str_trim(str_slice(head, 0, at)), str_slice(text, open + 2, close - 2),
                       range_shift(range_new(start, close), source_line(source, line).start),
                       .line = target_line(source, line, str_trim(str_after(head, at)))};
  found.is_pattern = str_ends_with(found.kind, "-re");
  found.kind.length -= found.is_pattern ? strlen("-re") : 0;
  if (str_is_one_of(found.kind, "error warning note remark"))
    arena_push(arena, list, found);
}

Expectations expectations_read(const Source *source, Arena *arena) {
  Expectations list = {0};
  Str text = source_str(source);
  for (size_t at = 0; (at += str_find(str_after(text, at), "expected-")) < text.length;
       at = line_end_after(text, at))
    read_line(&list, arena, source, source_line_of(source, at));
  return list;
}

// Plain text, with regular expressions in `{{ }}`.
static bool matches_pattern(Str text, const char *message) {
  Text pattern = {0};
  bool is_plain = true;
  for (size_t i = 0; i < text.length; i++) {
    if (str_starts_with(str_after(text, i), is_plain ? "{{" : "}}")) {
      text_add_char(&pattern, is_plain ? '(' : ')');
      is_plain = !is_plain;
      i++;
      continue;
    }
    text_add(&pattern, is_plain && char_is_one_of(text.data[i], "\\^$.|?*+()[{") ? "\\" : "");
    text_add_char(&pattern, text.data[i]);
  }
  regex_t compiled;
  bool is_valid = regcomp(&compiled, text_string(&pattern), REG_EXTENDED | REG_NOSUB) == 0;
  bool matches = is_valid && regexec(&compiled, message, 0, NULL, 0) == 0;
  if (is_valid)
    regfree(&compiled);
  text_free(&pattern);
  return matches;
}

bool expectation_matches(const Expectation *self, const char *message) {
  return self->is_pattern
             ? matches_pattern(self->text, message)
             : memmem(message, strlen(message), self->text.data, self->text.length) != NULL;
}

static bool meet(Verifier *self, const char *kind, Range range, const char *message) {
  size_t line = source_line_of(self->source, range.start);
  VEC_EACH (each, &self->list) {
    if (!each->is_met && each->line == line && str_is(each->kind, kind) &&
        expectation_matches(each, message))
      return each->is_met = true;
  }
  return false;
}

static void compare(Verifier *self, const Diagnostics *diagnostics) {
  VEC_EACH (each, &diagnostics->list) {
    const Diagnostic *found = *each;
    if (found->is_echo)
      continue;
    if (!meet(self, diagnostic_severity_name(found), found->range, found->message))
      diagnostics_add(&self->differences, CODE_EXPECTATION, found->range, "unexpected %s: %s",
                      diagnostic_severity_name(found), found->message);
    VEC_EACH (note, &found->notes)
      meet(self, "note", note->range, note->message);
  }
}

bool expectations_verify(const Unit *unit, Diagnostics *diagnostics) {
  Verifier self = {.source = unit_source(unit)};
  self.list = expectations_read(self.source, &self.differences.arena);
  compare(&self, &unit->diagnostics);
  compare(&self, diagnostics);
  VEC_EACH (each, &self.list)
    if (!each->is_met)
      diagnostics_add(&self.differences, CODE_EXPECTATION, each->range,
                      "expected %.*s \"%.*s\" was not produced", STR_ARG(each->kind),
                      STR_ARG(each->text));

  diagnostics_finish(&self.differences);
  diagnostics_free(diagnostics);
  *diagnostics = self.differences;
  return !diagnostics_error_count(diagnostics);
}
