// Text for hovers, as Markdown or plain. What is added always shows as it is: a
// comment cannot become a link, an image or HTML.
#pragma once

#include "wire/json.h"

typedef struct {
  bool is_markdown;
  Text text;
} Markup;

// Each adds a paragraph, unless its text is NULL or empty.
void markup_add_code(Markup *self, const char *language, const char *code);
void markup_add_text(Markup *self, const char *text);
// Text in which only fenced blocks are markup: they become code.
void markup_add_description(Markup *self, const char *language, const char *text);
// A MarkupContent. Frees the text.
Json *markup_finish(Markup *self);
