#include "driver/tool_messages.h"

enum { LONGEST_MESSAGE = 400, MOST_WARNINGS = 20 };

static size_t take_last_number(Str *place) {
  size_t start = place->length;
  while (start && char_is_digit(place->data[start - 1]))
    start--;
  if (start == place->length || !start || place->data[start - 1] != ':')
    return 0;
  size_t number = strtoul(place->data + start, NULL, 10);
  place->length = start - 1;
  return number;
}

// Before MLIR 19, a place in a part of a split file was `within split at FILE:FIRST offset :L:C`.
static void read_place(ToolMessage *self, Str place) {
  self->column = take_last_number(&place);
  self->line = take_last_number(&place);
  if (str_starts_with(place, "within split at ") && str_ends_with(place, " offset ")) {
    place = str_slice(place, strlen("within split at "), place.length - strlen(" offset "));
    self->line += take_last_number(&place) - 1;
  }
  self->path = place;
}

static ToolMessage read_message(Str line) {
  static const char *const KINDS[] = {"error: ", "warning: ", "note: ", "remark: "};
  ToolMessage self = {.text = line};
  size_t first = line.length;
  for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
    size_t at = str_find(line, KINDS[i]), length = strlen(KINDS[i]);
    if (at < first && (!at || str_ends_with(str_slice(line, 0, at), ": "))) {
      first = at;
      self.kind = str_slice(line, at, at + length - strlen(": "));
      self.text = str_after(line, at + length);
    }
  }
  if (self.kind.length && first)
    read_place(&self, str_slice(line, 0, first - strlen(": ")));
  return self;
}

static Str take_line(Str *rest) {
  size_t end = line_end_after(*rest, 0);
  Str line = str_slice(*rest, 0, end);
  *rest = str_after(*rest, MIN(end + 1, rest->length));
  return line;
}

ToolMessage tool_message_take(Str *rest) {
  return read_message(take_line(rest));
}

// Tools give no end, so it is the rest of the line's code.
static Range range_of(const ToolMessage *message, const Source *source) {
  Range line = source_line(source, MIN(message->line, source->line_starts.count) - 1);
  size_t start = line.start + MIN(MAX(message->column, 1) - 1, range_length(line));
  Str rest = str_slice(source_str(source), start, line.end);
  rest.length = str_find(rest, " //");
  while (rest.length && char_is_space(rest.data[rest.length - 1]))
    rest.length--;
  return range_new(start, start + rest.length);
}

size_t tool_messages_read(Diagnostics *out, Str errors, const char *path, const Source *source) {
  size_t before = diagnostics_error_count(out);
  Diagnostic *last = NULL;
  while (errors.length) {
    ToolMessage message = tool_message_take(&errors);
    bool is_here = message.line && str_is(message.path, path);
    if (str_is(message.kind, "note") && last && is_here) {
      if (!str_starts_with(message.text, "see current operation"))
        diagnostics_note(out, last, range_of(&message, source), "%.*s", STR_ARG(message.text));
    } else if (str_is(message.kind, "note") && last && message.line) {
      Str quoted = str_trim(take_line(&errors));
      diagnostics_note(out, last, last->range, "%.*s: %.*s", STR_ARG(message.text),
                       (int)MIN(quoted.length, LONGEST_MESSAGE), quoted.data);
    } else if (message.kind.length) {
      DiagnosticCode code = str_is(message.kind, "error") ? CODE_TOOL_ERROR : CODE_TOOL_WARNING;
      last = is_here && str_is_one_of(message.kind, "error warning")
                 ? diagnostics_add(out, code, range_of(&message, source), "%.*s",
                                   STR_ARG(message.text))
                 : NULL;
    }
  }
  return diagnostics_error_count(out) - before;
}

static const char *in_one_line(Arena *arena, Str line) {
  line.length = MIN(line.length, LONGEST_MESSAGE);
  ToolMessage message = read_message(line);
  if (!message.line || !str_is(message.path, "<stdin>"))
    return arena_string(arena, line);
  return arena_printf(arena, "%zu:%zu: %.*s", message.line, message.column, STR_ARG(message.text));
}

Words tool_messages_warnings(Arena *arena, Str errors) {
  Words warnings = {0};
  while (errors.length && warnings.count < MOST_WARNINGS) {
    Str line = take_line(&errors);
    if (str_is(read_message(line).kind, "warning"))
      arena_push(arena, &warnings, in_one_line(arena, line));
  }
  return warnings;
}

const char *tool_messages_complaint(Arena *arena, Str errors) {
  errors = str_trim(errors);
  size_t at = str_find(errors, "error: ");
  Str rest = str_after(errors, at < errors.length ? line_start_before(errors, at) : 0);
  return errors.length ? in_one_line(arena, take_line(&rest)) : NULL;
}
