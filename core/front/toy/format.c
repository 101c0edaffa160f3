// Statements get a line each, unless their whole item is on one. Inside a statement the author's
// line breaks stay, since they are a matrix's rows, and the next line lines up under its bracket.
#include "front/toy/format.h"

#include "front/toy/tokens.h"
#include "support/source.h"
#include "support/unicode.h"

enum { CONTINUATION_LEVELS = 2 };

// The two are apart so that lines stay aligned whatever the width of a tab.
typedef struct {
  size_t levels, spaces;
} Indent;

typedef struct {
  Indent content;     // where a line inside it starts
  Indent line_indent; // where its closing bracket stands, if that starts a line
} Bracket;

typedef struct {
  Text *out;
  Str text;
  const char *line_end, *level;
  Indent line_indent;
  size_t levels_end; // the offset in `out` after this line's levels
  Vec(Bracket) brackets;
  bool is_in_body, is_one_line, is_in_statement;
  bool wants_line; // before the next token that is not a comment on the same line
  bool is_after_sign;
} Formatter;

static bool has_blank_line(Str gap) {
  size_t first = line_end_after(gap, 0);
  size_t next = first + 1 + (str_at(gap, first) == '\r' && str_at(gap, first + 1) == '\n');
  return next < gap.length && has_line_end(str_after(gap, next));
}

static void new_line(Formatter *self, Indent indent, bool leaves_blank) {
  text_add(self->out, self->line_end);
  text_add(self->out, leaves_blank ? self->line_end : "");
  for (size_t i = 0; i < indent.levels; i++)
    text_add(self->out, self->level);
  self->levels_end = self->out->count;
  self->line_indent = indent;
  text_add_repeated(self->out, ' ', indent.spaces);
}

static bool is_closing(int kind) {
  return kind == ')' || kind == ']' || kind == '}' || kind == '>';
}

static bool ends_operand(int kind) {
  return kind == TOY_NAME || kind == TOY_NUMBER || is_closing(kind);
}

// `open` is the `{` of an item's body.
static bool body_is_on_one_line(const ToyToken *open) {
  size_t depth = 1;
  for (const ToyToken *token = open + 1; depth; token++) {
    if (token->starts_line || token->kind == TOY_END)
      return false;
    depth += token->kind == '{';
    depth -= token->kind == '}';
  }
  return true;
}

static bool wants_space(const Formatter *self, int previous, int kind) {
  bool is_body_brace = !self->brackets.count;
  if (kind == '}' && is_body_brace)
    return previous != '{';
  if (previous == '{')
    return is_body_brace;
  if (previous == TOY_NUMBER && kind == '.') // `1 .a` is not `1. a`
    return true;
  if (self->is_after_sign || is_closing(kind) || kind == ',' || kind == ';' || kind == '.' ||
      kind == '<')
    return false;
  if (previous == '(' || previous == '[' || previous == '<' || previous == '.')
    return false;
  return kind != '(' || previous != TOY_NAME;
}

static Indent indent_for(const Formatter *self, int kind) {
  if (self->brackets.count)
    return is_closing(kind) ? vec_last(&self->brackets)->line_indent
                            : vec_last(&self->brackets)->content;
  Indent indent = {.levels = self->is_in_body && kind != '}'};
  if (self->is_in_statement && (kind != '{' || self->is_in_body))
    indent.levels += CONTINUATION_LEVELS;
  return indent;
}

// For the lines inside the bracket that was just written. It hangs if it ends its line.
static Indent content_indent(const Formatter *self, bool hangs) {
  Indent indent = self->line_indent;
  if (!hangs)
    indent.spaces = self->out->count - self->levels_end;
  else if (indent.spaces)
    indent.spaces += strlen(self->level);
  else
    indent.levels++;
  return indent;
}

static void separate(Formatter *self, const ToyToken *token) {
  int kind = token->kind, previous = token[-1].kind;
  bool closes_body = kind == '}' && !self->brackets.count;
  bool opens_body = kind == '{' && !self->is_in_body;
  if (kind == TOY_COMMENT && !token->starts_line) {
    text_add(self->out, "  ");
    return;
  }
  bool must_break = previous == TOY_COMMENT || kind == TOY_COMMENT;
  bool joins = opens_body || kind == ';' || kind == ',' || self->is_after_sign;
  bool breaks = self->wants_line || (closes_body && !self->is_one_line) ||
                (token->starts_line && self->is_in_statement);
  if (must_break || (breaks && !joins)) {
    bool is_padding = closes_body || (previous == '{' && !self->brackets.count);
    new_line(self, indent_for(self, kind),
             !is_padding &&
                 has_blank_line(str_slice(self->text, token[-1].range.end, token->range.start)));
  } else if (wants_space(self, previous, kind)) {
    text_add_char(self->out, ' ');
  }
}

// Notes what the token that was just written means for those after it.
static void pass(Formatter *self, const ToyToken *token, int previous_code) {
  int kind = token->kind;
  self->is_after_sign = (kind == '-' || kind == '+') && !ends_operand(previous_code);
  self->wants_line = false;
  self->is_in_statement = true;
  if (kind == '{' && !self->is_in_body) {
    self->is_in_body = true;
    self->is_one_line = body_is_on_one_line(token);
    self->wants_line = !self->is_one_line;
    self->is_in_statement = false;
  } else if (kind == '(' || kind == '[' || kind == '{' || kind == '<') {
    bool hangs = (token[1].starts_line && token[1].kind != ',') || token[1].kind == TOY_COMMENT;
    vec_push(&self->brackets, (Bracket){content_indent(self, hangs), self->line_indent});
  } else if (is_closing(kind) && self->brackets.count) {
    self->brackets.count--;
  } else if (kind == '}' || kind == ';') {
    self->is_in_body = kind == ';';
    self->wants_line = kind == '}' || !self->is_one_line;
    self->is_in_statement = false;
  }
}

void toy_format(Text *out, Str text) {
  toy_format_indented(out, text, TOY_INDENT);
}

void toy_format_indented(Text *out, Str text, const char *level) {
  text_add_str(out, str_slice(text, 0, unicode_bom_length(text)));
  text = str_after(text, unicode_bom_length(text));
  Formatter self = {.out = out,
                    .text = text,
                    .line_end = line_end_style(text),
                    .level = level,
                    .levels_end = out->count};
  ToyTokens tokens = toy_tokens(text, true);
  int previous_code = TOY_END;
  for (const ToyToken *token = tokens.items; token->kind != TOY_END; token++) {
    if (token > tokens.items)
      separate(&self, token);
    text_add_str(out, str_trim(str_range(text, token->range)));
    if (token->kind != TOY_COMMENT) {
      pass(&self, token, previous_code);
      previous_code = token->kind;
    }
  }
  text_add(out, tokens.count > 1 ? self.line_end : "");
  vec_free(&tokens);
  vec_free(&self.brackets);
}
