#include "support/diagnostic.h"

#include "support/limits.h"
#include "support/unicode.h"

static const struct {
  const char *name;
  Severity severity;
  Phase phase;
} CODES[] = {
#define X(id, name, severity, phase) {name, SEVERITY_##severity, PHASE_##phase},
    DIAGNOSTIC_CODES(X)
#undef X
};

const char *diagnostic_code_name(DiagnosticCode code) {
  return CODES[code].name;
}

Severity diagnostic_severity(const Diagnostic *self) {
  return CODES[self->code].severity;
}

const char *diagnostic_severity_name(const Diagnostic *self) {
  if (self->code == CODE_SKIPPED_RULE)
    return "remark";
  return diagnostic_severity(self) == SEVERITY_ERROR ? "error" : "warning";
}

Phase diagnostic_phase(const Diagnostic *self) {
  return CODES[self->code].phase;
}

void diagnostics_free(Diagnostics *self) {
  arena_free(&self->arena);
  *self = (Diagnostics){0};
}

static Diagnostic *store(Diagnostics *self, DiagnosticCode code, Range range) {
  Diagnostic *added = ARENA_NEW(&self->arena, Diagnostic);
  *added = (Diagnostic){.code = code, .range = range};
  arena_push(&self->arena, &self->list, added);
  return added;
}

// Names and types are as long as the input makes them, so a long message loses its middle.
static const char *format_message(Arena *arena, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

static const char *format_message(Arena *arena, const char *format, va_list arguments) {
  enum { KEPT_AT_EACH_END = 1000 };
  char *message = arena_vprintf(arena, format, arguments);
  size_t length = strlen(message);
  if (length <= 3 * (size_t)KEPT_AT_EACH_END)
    return message;
  return arena_printf(arena, "%.*s...%s", KEPT_AT_EACH_END, message,
                      message + length - KEPT_AT_EACH_END);
}

Diagnostic *diagnostics_vadd(Diagnostics *self, DiagnosticCode code, Range range,
                             const char *format, va_list arguments) {
  Severity severity = CODES[code].severity;
  if (self->counts[severity]++ >= LIMIT_DIAGNOSTICS) {
    self->dropped[severity]++;
    return NULL;
  }
  Diagnostic *added = store(self, code, range);
  added->message = format_message(&self->arena, format, arguments);
  return added;
}

Diagnostic *diagnostics_add(Diagnostics *self, DiagnosticCode code, Range range, const char *format,
                            ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *added = diagnostics_vadd(self, code, range, format, arguments);
  va_end(arguments);
  return added;
}

void diagnostics_note(Diagnostics *self, Diagnostic *to, Range range, const char *format, ...) {
  if (!to)
    return;
  va_list arguments;
  va_start(arguments, format);
  Note note = {range, format_message(&self->arena, format, arguments)};
  va_end(arguments);
  arena_push(&self->arena, &to->notes, note);
}

void diagnostics_fix(Diagnostics *self, Diagnostic *to, Range range, Str text, const char *title,
                     ...) {
  if (!to)
    return;
  va_list arguments;
  va_start(arguments, title);
  to->fix_title = arena_vprintf(&self->arena, title, arguments);
  va_end(arguments);
  to->fix = (Edit){range, arena_string(&self->arena, text)};
}

void diagnostics_fix_look_alikes(Diagnostics *self, Diagnostic *to, Str text, const char *comment) {
  enum { FARTHEST = 1 << 16 }; // every error holds a fix, so each has to be short
  const char *first =
      to ? unicode_look_alike(unicode_next(text, &(size_t){to->range.start})) : NULL;
  if (!first)
    return;
  Text mended = {0};
  size_t start = to->range.start, end = start, count = 0;
  bool is_in_string = false;
  for (size_t next = start; next < MIN(text.length, start + FARTHEST);) {
    size_t at = next;
    uint32_t character = unicode_next(text, &next);
    const char *ascii = unicode_look_alike(character);
    if (is_in_string) {
      is_in_string = character != '"' && !char_is_line_end(text.data[at]);
      next += character == '\\';
    } else if (str_starts_with(str_after(text, at), comment)) {
      next = line_end_after(text, at);
    } else if (ascii) {
      text_add_str(&mended, str_slice(text, end, at));
      text_add(&mended, ascii);
      end = next;
      count++;
    } else {
      is_in_string = character == '"';
    }
  }
  if (count > 1)
    diagnostics_fix(self, to, range_new(start, end), text_str(&mended),
                    "Change %zu look-alikes to ASCII", count);
  else
    diagnostics_fix(self, to, range_new(start, end), str_from(first), "Change to '%s'", first);
  text_free(&mended);
}

void diagnostics_suggest(Diagnostics *self, Diagnostic *to, Range range, Str name) {
  if (!to || !name.length)
    return;
  to->message = arena_printf(&self->arena, "%s; did you mean '%.*s'?", to->message, STR_ARG(name));
  diagnostics_fix(self, to, range, name, "Change to '%.*s'", STR_ARG(name));
}

void diagnostics_append(Diagnostics *self, const Diagnostics *other, size_t shift) {
  if (!other->list.count)
    return;
  VEC_EACH (entry, &other->list) {
    const Diagnostic *from = *entry;
    Diagnostic *copy =
        diagnostics_add(self, from->code, range_shift(from->range, shift), "%s", from->message);
    if (!copy)
      continue;
    copy->is_echo = from->is_echo;
    VEC_EACH (note, &from->notes)
      diagnostics_note(self, copy, range_shift(note->range, shift), "%s", note->message);
    if (from->fix_title)
      diagnostics_fix(self, copy, range_shift(from->fix.range, shift), str_from(from->fix.text),
                      "%s", from->fix_title);
  }
  for (size_t severity = 0; severity < COUNT_OF(self->counts); severity++) {
    self->counts[severity] += other->dropped[severity];
    self->dropped[severity] += other->dropped[severity];
  }
}

static Range follow_edit(Range range, Range replaced, size_t new_length) {
  if (range.start >= replaced.end)
    return range_shift(range, new_length - range_length(replaced));
  return range_new(MIN(range.start, replaced.start), MIN(range.end, replaced.start));
}

void diagnostics_follow_edit(Diagnostics *self, Range replaced, size_t new_length) {
  size_t kept = 0;
  VEC_EACH (each, &self->list) {
    Diagnostic *diagnostic = *each;
    if (range_overlaps(diagnostic->range, replaced)) {
      self->counts[diagnostic_severity(diagnostic)]--;
      continue;
    }
    diagnostic->range = follow_edit(diagnostic->range, replaced, new_length);
    VEC_EACH (note, &diagnostic->notes)
      note->range = follow_edit(note->range, replaced, new_length);
    self->list.items[kept++] = diagnostic;
  }
  self->list.count = kept;
}

static int by_position(const void *left, const void *right) {
  const Diagnostic *a = *(Diagnostic *const *)left, *b = *(Diagnostic *const *)right;
  if (a->range.start != b->range.start)
    return COMPARE(a->range.start, b->range.start);
  return a->code != b->code ? COMPARE(a->code, b->code) : strcmp(a->message, b->message);
}

void diagnostics_finish(Diagnostics *self) {
  vec_sort(&self->list, by_position);
  size_t errors = MIN(diagnostics_error_count(self), LIMIT_DIAGNOSTICS);
  size_t warnings_left = LIMIT_DIAGNOSTICS - errors, kept = 0;
  VEC_EACH (entry, &self->list) {
    bool is_warning = diagnostic_severity(*entry) == SEVERITY_WARNING;
    if (is_warning && !warnings_left) {
      self->dropped[SEVERITY_WARNING]++;
      continue;
    }
    warnings_left -= is_warning;
    self->list.items[kept++] = *entry;
  }
  self->list.count = kept;

  size_t dropped = self->dropped[SEVERITY_ERROR] + self->dropped[SEVERITY_WARNING];
  if (!dropped)
    return;
  DiagnosticCode code = self->dropped[SEVERITY_ERROR] ? CODE_MORE_ERRORS : CODE_MORE_WARNINGS;
  Range last = (*vec_last(&self->list))->range;
  store(self, code, last)->message =
      arena_printf(&self->arena, "%zu more diagnostic%s not shown: the limit is %d per file",
                   dropped, dropped == 1 ? " is" : "s are", LIMIT_DIAGNOSTICS);
}

bool diagnostics_have_one_at(const Diagnostics *self, Range range) {
  VEC_EACH (each, &self->list)
    if ((*each)->range.start == range.start && (*each)->range.end == range.end)
      return true;
  return false;
}

const Diagnostic *diagnostics_first_error(const Diagnostics *self, Phase last_phase) {
  VEC_EACH (entry, &self->list)
    if (diagnostic_severity(*entry) == SEVERITY_ERROR && diagnostic_phase(*entry) <= last_phase)
      return *entry;
  return NULL;
}
