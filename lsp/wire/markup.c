#include "wire/markup.h"

#include "support/source.h"

enum { LONGEST_BRACKETS = 200 };

static bool start_paragraph(Markup *self, const char *text) {
  if (!text || !*text)
    return false;
  if (self->text.count)
    text_add(&self->text, "\n\n");
  return true;
}

void markup_add_code(Markup *self, const char *language, const char *code) {
  if (!start_paragraph(self, code))
    return;
  if (!self->is_markdown) {
    text_add(&self->text, code);
    return;
  }
  size_t fence = 3;
  for (const char *at = code; (at = strchr(at, '`')); at += strspn(at, "`"))
    fence = MAX(fence, strspn(at, "`") + 1);
  text_add_repeated(&self->text, '`', fence);
  text_printf(&self->text, "%s\n%s\n", language, code);
  text_add_repeated(&self->text, '`', fence);
}

// Some editors show the backslashes, so only what could be taken for markup gets one.
static bool needs_escape(Str line, size_t at, size_t leading_digits) {
  char c = line.data[at], before = at ? line.data[at - 1] : (char)'\0',
       after = str_at(line, at + 1);
  if (at == leading_digits && char_is_one_of(c, at ? ".)" : "#>-+=*"))
    return true;
  switch (c) {
  case '_':
    return !char_is_word(before) || !char_is_word(after) || before == '_' || after == '_';
  case '*':
    return before != ' ' || after != ' ';
  case '<':
    return char_is_letter(after) || char_is_one_of(after, "/!?");
  case '&':
    return char_is_letter(after) || after == '#';
  case ']':
    return char_is_one_of(after, "([:");
  default:
    return char_is_one_of(c, "\\`~|");
  }
}

// Of a `code span` that starts a word, whose contents show as they are; 0 for anything else.
static size_t code_span_length(Str line, size_t at) {
  if (line.data[at] != '`' || (at && line.data[at - 1] != ' '))
    return 0;
  size_t end = at + 1 + str_find(str_after(line, at + 1), "`");
  return end > at + 1 && end < line.length && str_at(line, end + 1) != '`' ? end + 1 - at : 0;
}

// Of a word's start such as `[M, K]`, whose brackets some editors would hide as a link's; else 0.
static size_t bracketed_length(Str line, size_t at) {
  if (line.data[at] != '[' || (at && line.data[at - 1] != ' '))
    return 0;
  size_t depth = 0;
  for (size_t end = at; end < MIN(line.length, at + LONGEST_BRACKETS) && line.data[end] != '`';
       end++) {
    depth += line.data[end] == '[';
    depth -= line.data[end] == ']';
    if (!depth)
      return end + 1 - at;
  }
  return 0;
}

static void add_escaped(Text *out, Str line) {
  size_t leading_digits = strspn(line.data, "0123456789");
  for (size_t at = 0; at < line.length;) {
    size_t bracketed = bracketed_length(line, at), span = code_span_length(line, at);
    if (bracketed) {
      text_printf(out, "`%.*s`", STR_ARG(str_slice(line, at, at + bracketed)));
      at += bracketed;
      continue;
    }
    if (!span && needs_escape(line, at, leading_digits))
      text_add_char(out, '\\');
    text_add_str(out, str_slice(line, at, at + MAX(span, 1)));
    at += MAX(span, 1);
  }
}

void markup_add_text(Markup *self, const char *text) {
  if (!start_paragraph(self, text))
    return;
  if (!self->is_markdown) {
    text_add(&self->text, text);
    return;
  }
  for (Str rest = str_trim(str_from(text)); rest.length;) {
    size_t end = MIN(strcspn(rest.data, "\r\n"), rest.length);
    Str line = str_trim(str_slice(rest, 0, end));
    add_escaped(&self->text, line);
    rest = str_after(rest, MIN(end + 1, rest.length));
    if (rest.length)
      text_add(&self->text, line.length ? "  \n" : "\n"); // two spaces keep the line break
  }
}

void markup_add_description(Markup *self, const char *language, const char *text) {
  Arena arena = {0};
  Str rest = str_from(text ? text : "");
  for (size_t open; self->is_markdown && (open = str_find(rest, "```")) < rest.length;) {
    Str code = str_after(rest, MIN(line_end_after(rest, open) + 1, rest.length));
    size_t close = str_find(code, "```");
    if (!starts_its_line(rest, open) || close == code.length)
      break;
    markup_add_text(self, arena_string(&arena, str_trim(str_slice(rest, 0, open))));
    markup_add_code(self, language,
                    arena_string(&arena, str_slice(code, 0, close ? close - 1 : 0)));
    rest = str_trim(str_after(code, close + strlen("```")));
  }
  markup_add_text(self, arena_string(&arena, rest));
  arena_free(&arena);
}

Json *markup_finish(Markup *self) {
  Json *content = cJSON_CreateObject();
  json_set_string(content, "kind", self->is_markdown ? "markdown" : "plaintext");
  json_set_string(content, "value", text_string(&self->text));
  text_free(&self->text);
  return content;
}
