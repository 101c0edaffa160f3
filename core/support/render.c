#include "support/render.h"

#include "support/unicode.h"

// A long line is cut to a window around the range.
enum { BYTES_BEFORE = 100, BYTES_SHOWN = 200, TAB_WIDTH = 4 };

static const char BOLD[] = "\x1B[1m", RED[] = "\x1B[1;31m", YELLOW[] = "\x1B[1;33m",
                  CYAN[] = "\x1B[1;36m", BLUE[] = "\x1B[1;34m", PLAIN[] = "\x1B[0m";

typedef struct {
  Range range;
  const char *label, *colour, *message, *code;
} Entry;

static const char *paint(const RenderOptions *options, const char *colour) {
  return options->colour ? colour : "";
}

// Adds one character so that it cannot move the cursor or restyle the terminal; returns its width.
static size_t add_character(Text *out, Str text, size_t *offset) {
  size_t start = *offset;
  uint32_t character = unicode_next(text, offset);
  if (character == '\t') {
    text_add_repeated(out, ' ', TAB_WIDTH);
    return TAB_WIDTH;
  }
  bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
  if (is_control || character == UNICODE_REPLACEMENT)
    text_add_char(out, '?');
  else
    text_add_str(out, str_slice(text, start, *offset));
  return unicode_width(character);
}

static void add_excerpt(Text *out, const Entry *entry, size_t line, const RenderOptions *options) {
  Str text = source_str(options->source);
  Range whole = source_line(options->source, line), range = entry->range;
  size_t at = MAX(whole.start, line ? 0 : unicode_bom_length(text));
  size_t before = 0, marked = 0;

  int gutter = 5;
  for (size_t rest = (line + 1) / 100000; rest; rest /= 10)
    gutter++;
  text_printf(out, "%s%*zu |%s ", paint(options, BLUE), gutter, line + 1, paint(options, PLAIN));
  if (range.start > at + BYTES_BEFORE) {
    for (at = range.start - BYTES_BEFORE / 2; (text.data[at] & 0xC0) == 0x80 && at < range.start;)
      at++;
    text_add(out, "...");
    before = 3;
  }
  for (size_t end = MIN(whole.end, at + BYTES_SHOWN); at < end;) {
    size_t start = at, width = add_character(out, text, &at);
    if (start < range.start)
      before += width;
    else if (start < range.end)
      marked += width;
  }
  text_printf(out, "%s\n%s%*s |%s ", at < whole.end ? "..." : "", paint(options, BLUE), gutter, "",
              paint(options, PLAIN));
  text_add_repeated(out, ' ', before);
  text_printf(out, "%s^", paint(options, entry->colour));
  text_add_repeated(out, '~', marked ? marked - 1 : 0);
  text_printf(out, "%s\n", paint(options, PLAIN));
}

static void add_entry(Text *out, const Entry *entry, const RenderOptions *options) {
  Position position = source_position(options->source, entry->range.start);
  text_printf(out, "%s%s:%zu:%zu: %s%s:%s%s ", paint(options, BOLD), options->path,
              position.line + 1, position.column + 1, paint(options, entry->colour), entry->label,
              paint(options, PLAIN), paint(options, BOLD));
  Str message = str_from(entry->message);
  for (size_t at = 0; at < message.length;)
    add_character(out, message, &at);
  text_add(out, paint(options, PLAIN));
  if (entry->code)
    text_printf(out, " [%s]", entry->code);
  text_add_char(out, '\n');
  if (options->source->text.count)
    add_excerpt(out, entry, position.line, options);
}

void render_diagnostic(Text *out, const Diagnostic *diagnostic, const RenderOptions *options) {
  const char *colour = diagnostic_severity(diagnostic) == SEVERITY_ERROR ? RED : YELLOW;
  add_entry(out,
            &(Entry){diagnostic->range, diagnostic_severity_name(diagnostic), colour,
                     diagnostic->message, diagnostic_code_name(diagnostic->code)},
            options);
  VEC_EACH (note, &diagnostic->notes)
    add_entry(out, &(Entry){note->range, "note", CYAN, note->message, NULL}, options);
}
