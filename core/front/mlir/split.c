// Functions do not nest, so a function keyword starts an item even where a brace was lost. Where
// the braces leave it open whose `}` something is, indentation decides.
#include "front/mlir/split.h"

static bool is_name_char(char c) {
  return char_is_word(c) || c == '.' || c == '$';
}

static bool is_split_marker(Str text, size_t at) {
  return text.data[at] == '/' && str_starts_with(str_after(text, at), "// -----") &&
         starts_its_line(text, at) &&
         str_is(str_trim(str_slice(text, at, line_end_after(text, at))), "// -----");
}

size_t mlir_skip_lexeme(Str text, size_t at) {
  if (text.data[at] == '/' && str_at(text, at + 1) == '/')
    return line_end_after(text, at);
  if (text.data[at] != '"')
    return at + 1;
  size_t end = at + 1;
  for (; end < text.length && !char_is_line_end(text.data[end]); end++) {
    if (text.data[end] == '"')
      return end + 1;
    end += text.data[end] == '\\' && !char_is_line_end(str_at(text, end + 1));
  }
  return MIN(end, text.length);
}

static size_t skip_blanks(Str text, size_t at) {
  for (; at < text.length; at++) {
    if (text.data[at] == '/' && str_at(text, at + 1) == '/' && !is_split_marker(text, at))
      at = line_end_after(text, at) - 1;
    else if (!char_is_space(text.data[at]))
      break;
  }
  return at;
}

// The token that starts at an offset. A name takes its sigil along.
static Str token_at(Str text, size_t at) {
  if (at >= text.length)
    return (Str){"", 0};
  char c = text.data[at];
  size_t end = mlir_skip_lexeme(text, at);
  if (is_name_char(c) || c == '%' || c == '@' || c == '#' || c == '!' || c == '^')
    while (is_name_char(str_at(text, end)))
      end++;
  return str_slice(text, at, end);
}

static size_t after_token(Str text, size_t at) {
  return skip_blanks(text, at + token_at(text, at).length);
}

static size_t after_group(Str text, size_t at, char open, char close) {
  size_t depth = 0;
  do {
    depth += str_at(text, at) == open;
    depth -= str_at(text, at) == close;
    at = after_token(text, at);
  } while (depth && at < text.length && !is_split_marker(text, at));
  return at;
}

static size_t column_of(Str text, size_t at) {
  return starts_its_line(text, at) ? at - line_start_before(text, at) : SIZE_MAX;
}

static bool is_function_keyword(Str text, size_t at, Str token) {
  if (!str_ends_with(token, "func") && !str_ends_with(token, "func\""))
    return false;
  if (str_is(token, "func"))
    return str_at(text, after_token(text, at)) == '@' ||
           str_is(token_at(text, after_token(text, at)), "private");
  if (token.data[0] == '"' && str_at(text, after_token(text, at)) != '(')
    return false;
  return str_is_one_of(token,
                       "func.func toy.func llvm.func \"func.func\" \"toy.func\" \"llvm.func\"");
}

static bool is_alias_definition(Str text, size_t at) {
  return (text.data[at] == '#' || text.data[at] == '!') && token_at(text, at).length > 1 &&
         str_at(text, after_token(text, at)) == '=';
}

static bool is_module_keyword(Str token) {
  return str_is(token, "module") || str_is(token, "builtin.module");
}

// Where the body of the `module ... {` that starts here begins; 0 if none does.
static size_t module_body(Str text, size_t at) {
  if (!is_module_keyword(token_at(text, at)))
    return 0;
  at = after_token(text, at);
  if (str_at(text, at) == '@')
    at = after_token(text, at + (str_at(text, at + 1) == '"'));
  if (str_is(token_at(text, at), "attributes"))
    at = after_group(text, after_token(text, at), '{', '}');
  return str_at(text, at) == '{' ? after_token(text, at) : 0;
}

static size_t after_module_close(Str text, size_t at) {
  at = after_token(text, at);
  return str_is(token_at(text, at), "loc") ? after_group(text, after_token(text, at), '(', ')')
                                           : at;
}

static bool nothing_follows_in_module(Str text, size_t at) {
  at = after_module_close(text, at);
  return at >= text.length || is_split_marker(text, at) || is_alias_definition(text, at) ||
         is_module_keyword(token_at(text, at)) || str_starts_with(str_after(text, at), "{-#");
}

typedef struct {
  Str text;
  ItemKind kind;
  bool is_in_module;
  bool holds_module; // then it may hold functions too
  size_t column, depth;
  char previous;
} Scan;

static bool starts_next_item(const Scan *self, size_t at, Str token) {
  Str text = self->text;
  char c = token.data[0];
  bool is_flat = self->kind == ITEM_FUNCTION && !self->holds_module;
  if (c == '/')
    return is_split_marker(text, at);
  if (c == '}' && self->is_in_module) {
    bool is_outdented = self->column != SIZE_MAX && column_of(text, at) < self->column;
    return self->depth ? is_flat && is_outdented && nothing_follows_in_module(text, at)
                       : is_outdented || nothing_follows_in_module(text, at);
  }
  if (c == '#' || c == '!')
    return (!self->depth || (is_flat && column_of(text, at) == 0)) && is_alias_definition(text, at);
  if (!char_is_letter(c) && c != '"' && c != '%')
    return !self->depth && str_starts_with(str_after(text, at), "{-#");
  if (self->depth)
    return is_flat && is_function_keyword(text, at, token);
  if (is_function_keyword(text, at, token) || is_module_keyword(token))
    return true;
  bool starts_operation = c == '%' || memchr(token.data, '.', token.length);
  return self->kind != ITEM_OTHER && starts_operation && !char_is_one_of(self->previous, "=,(:") &&
         column_of(text, at) <= MIN(self->column, SIZE_MAX - 1);
}

// Nothing in a run of numbers matters here, and a large literal is little else.
static size_t skip_numbers(Str text, size_t at) {
  for (char c; (c = str_at(text, at)) && (char_is_digit(c) || (c >= '+' && c <= '.') || c == ' ');)
    at++;
  return at;
}

ItemExtent mlir_split(Str text, size_t start, bool is_in_module) {
  size_t at = skip_blanks(text, start);
  if (at > start)
    return (ItemExtent){ITEM_OTHER, at, is_in_module};
  if (is_split_marker(text, at))
    return (ItemExtent){ITEM_SPLIT, after_token(text, at), false};
  if (str_starts_with(str_after(text, at), "{-#")) // resources, which only opaque attributes use
    return (ItemExtent){
        ITEM_RESOURCES,
        skip_blanks(text, MIN(at + str_find(str_after(text, at), "#-}") + 3, text.length)),
        is_in_module};
  if (is_in_module && text.data[at] == '}')
    return (ItemExtent){ITEM_MODULE_CLOSE, after_module_close(text, at), false};
  size_t body = is_in_module ? 0 : module_body(text, at);
  if (body)
    return (ItemExtent){ITEM_MODULE_OPEN, body, true};

  Scan self = {.text = text, .is_in_module = is_in_module, .column = column_of(text, at)};
  self.kind = is_function_keyword(text, at, token_at(text, at)) ? ITEM_FUNCTION
              : is_alias_definition(text, at)                   ? ITEM_ALIAS
                                                                : ITEM_OTHER;
  while (at < text.length) {
    Str token = token_at(text, at);
    if (at > start && starts_next_item(&self, at, token))
      break;
    char c = self.previous = token.data[0];
    self.depth += c == '{';
    self.depth -= c == '}' && self.depth;
    self.holds_module |= str_ends_with(token, "module") && c != '%' && c != '@';
    at = skip_blanks(text, c == '[' ? skip_numbers(text, at + 1) : at + token.length);
  }
  return (ItemExtent){self.kind, at, is_in_module};
}
