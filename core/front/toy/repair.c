#include "front/toy/repair.h"

#include "front/toy/hints.h"
#include "support/spelling.h"
#include "support/unicode.h"

enum { LONGEST_QUOTE = 40 };

typedef struct {
  ToySyntax *syntax;
  Str text;
  const ToyToken *first, *at, *last_brace;
  const ToyToken *statement; // its first token; NULL outside a function's body
  bool failed;
  bool has_open_block; // the search for the end of one has failed, and is not repeated
  Diagnostic *error;
  Repair repair;
} Checker;

void repair_free(Repair *self) {
  text_free(&self->text);
  vec_free(&self->broken);
}

static Str spelling(const Checker *self, const ToyToken *token) {
  Str text = str_range(self->text, token->range);
  return (Str){text.data, MIN(text.length, LONGEST_QUOTE)};
}

static bool at(const Checker *self, int kind) {
  return !self->failed && self->at->kind == kind;
}

static bool accept(Checker *self, int kind) {
  bool found = at(self, kind);
  self->at += found;
  return found;
}

static void report_stray(Checker *self) {
  Diagnostics *diagnostics = &self->syntax->diagnostics;
  Str rest = str_after(self->text, self->at->range.start);
  self->error = diagnostics_add(diagnostics, CODE_ENCODING, self->at->range, "%s",
                                unicode_explain_stray(&self->syntax->arena, rest));
  diagnostics_fix_look_alikes(diagnostics, self->error, self->text, "#");
}

// `insertion` is the token to offer as a fix, or NULL.
static void expected(Checker *self, const char *what, const char *insertion) {
  if (self->failed)
    return;
  self->failed = true;
  Diagnostics *diagnostics = &self->syntax->diagnostics;
  const ToyToken *found = self->at;
  bool has_previous = found > self->first;
  if (found->kind == TOY_STRAY) {
    report_stray(self);
    return;
  }
  // What is missing belongs at the end of the line before, if that line is unfinished.
  bool is_unfinished = has_previous && found[-1].kind != ';' && found[-1].kind != '{' &&
                       found[-1].kind != '}' && found[-1].kind != ',';
  if (has_previous &&
      (found->kind == TOY_END || (found->starts_line && (is_unfinished || insertion))))
    self->error =
        diagnostics_add(diagnostics, CODE_SYNTAX, found[-1].range, "expected %s after '%.*s'", what,
                        STR_ARG(spelling(self, found - 1)));
  else
    self->error = diagnostics_add(
        diagnostics, CODE_SYNTAX, found->range, "expected %s, found '%.*s'%s", what,
        STR_ARG(spelling(self, found)), toy_hint(self->text, self->statement, found));
  if (insertion && has_previous) {
    Str text = str_from(insertion);
    if (insertion[0] == '\n')
      text = str_from(
          arena_printf(&self->syntax->arena, "%s%s", line_end_style(self->text), ++insertion));
    diagnostics_fix(diagnostics, self->error, range_at(found[-1].range.end), text, "Insert '%s'",
                    insertion);
  }
  toy_fix_habit(diagnostics, self->error, self->text, self->first, self->statement, found);
}

static void expect(Checker *self, char kind) {
  if (!accept(self, kind))
    expected(self, (char[]){'\'', kind, '\'', '\0'}, (char[]){kind, '\0'});
}

static void expect_name(Checker *self, const char *what) {
  if (!accept(self, TOY_NAME))
    expected(self, what, NULL);
}

// list: (entry (',' entry)* ','?)? close
static void check_list(Checker *self, void (*check_entry)(Checker *), char close) {
  const ToyToken *open = self->at - 1;
  while (!self->failed && !accept(self, close)) {
    check_entry(self);
    if (self->failed || at(self, close) || accept(self, ','))
      continue;
    bool is_entry =
        at(self, TOY_NUMBER) || at(self, '[') || (at(self, TOY_NAME) && !self->at->starts_line);
    expected(self, arena_printf(&self->syntax->arena, "',' or '%c'", close),
             (char[]){is_entry ? (char)',' : close, '\0'});
    if (!is_entry && self->error && self->error->code == CODE_SYNTAX)
      diagnostics_note(&self->syntax->diagnostics, self->error, open->range, "to close this '%c'",
                       open->kind);
  }
}

static void check_signed_number(Checker *self, const char *what) {
  bool has_sign = accept(self, '-') || accept(self, '+');
  // To the grammar a signed number is one token, so no comment can stand inside it.
  if (has_sign &&
      str_trim(str_slice(self->text, self->at[-1].range.end, self->at->range.start)).length)
    expected(self, "a number, not a comment,", NULL);
  if (!accept(self, TOY_NUMBER))
    expected(self, what, NULL);
}

// element: signed number | '[' list ']'
static void check_element(Checker *self) {
  if (accept(self, '['))
    check_list(self, check_element, ']');
  else
    check_signed_number(self, at(self, TOY_NAME) ? "a number (a literal holds nothing else)"
                                                 : "a number or '['");
}

static void check_expression(Checker *self);

// member: expression | '+' number
static void check_member(Checker *self) {
  if (at(self, '+'))
    check_signed_number(self, "a number");
  else
    check_expression(self);
}

// operand: '-'* (name | call | literal | '(' expression ')') ('.' name)*
static void check_operand(Checker *self) {
  while (accept(self, '-')) {
  }
  if (accept(self, TOY_NAME)) {
    if (accept(self, '('))
      check_list(self, check_expression, ')');
  } else if (accept(self, '(')) {
    check_expression(self);
    expect(self, ')');
  } else if (accept(self, '{')) {
    check_list(self, check_member, '}');
  } else if (at(self, '[') || at(self, TOY_NUMBER)) {
    check_element(self);
  } else {
    expected(self, "an expression", NULL);
  }
  while (accept(self, '.'))
    expect_name(self, "the name of a field");
}

static void check_expression(Checker *self) {
  do
    check_operand(self);
  while (accept(self, '+') || accept(self, '-') || accept(self, '*') || accept(self, '/'));
}

static void check_dimension(Checker *self) {
  if (!accept(self, TOY_NUMBER))
    expected(self,
             at(self, TOY_NAME)
                 ? "a dimension (a positive whole number; only a parameter's have names)"
                 : "a dimension (a positive whole number)",
             NULL);
}

// binding: name name | name shape?
static void check_tensor_binding(Checker *self, const char *what) {
  expect_name(self, what);
  if (accept(self, '<'))
    check_list(self, check_dimension, '>');
}

static bool accept_struct_binding(Checker *self) {
  bool found = at(self, TOY_NAME) && self->at[1].kind == TOY_NAME &&
               (!self->at[1].starts_line ||
                (self->at[2].kind < TOY_NAME && char_is_one_of((char)self->at[2].kind, "=,);")));
  self->at += found ? 2 : 0;
  return found;
}

static void check_named_dimension(Checker *self) {
  if (!accept(self, TOY_NAME) && !accept(self, TOY_NUMBER))
    expected(self, "a dimension (a positive whole number, or a name)", NULL);
}

static void check_parameter(Checker *self) {
  if (accept_struct_binding(self))
    return;
  expect_name(self, "the name of a parameter");
  if (accept(self, '<'))
    check_list(self, check_named_dimension, '>');
}

static bool suggest_keyword(Checker *self, const char *keyword) {
  NearName near = near_name_start(spelling(self, self->at));
  near_name_consider(&near, str_from(keyword));
  if (!at(self, TOY_NAME) || !near.best.length)
    return false;
  self->failed = true;
  self->error = diagnostics_add(&self->syntax->diagnostics, CODE_SYNTAX, self->at->range,
                                "expected a keyword, found '%.*s'", STR_ARG(near.wanted));
  diagnostics_suggest(&self->syntax->diagnostics, self->error, self->at->range, near.best);
  return true;
}

// All of a statement but its `;`.
static void check_statement(Checker *self) {
  bool is_assignment =
      at(self, TOY_NAME) && self->at[1].kind == TOY_NAME && self->at[2].kind == '=';
  if (!is_assignment && at(self, TOY_NAME) && self->at[1].kind == TOY_NAME &&
      (suggest_keyword(self, "return") || suggest_keyword(self, "var")))
    return;
  if (accept(self, TOY_RETURN_WORD)) {
    if (!at(self, ';') && !at(self, '}'))
      check_expression(self);
    return;
  }
  bool declares = accept(self, TOY_VAR_WORD);
  if (declares)
    check_tensor_binding(self, "the name of a variable");
  if (declares || (is_assignment && accept_struct_binding(self)))
    expect(self, '=');
  check_expression(self);
}

static void keep(Checker *self, const ToyToken *from, const ToyToken *end) {
  if (from < end) {
    size_t start = from->range.start;
    memcpy(self->repair.text.items + self->repair.shift + start, self->text.data + start,
           end[-1].range.end - start);
  }
}

static size_t column_of(const Checker *self, const ToyToken *token) {
  return token->starts_line ? token->range.start - line_start_before(self->text, token->range.start)
                            : SIZE_MAX;
}

// The token after the braces of an `if` or a loop; NULL if there are none, or they do not close.
static const ToyToken *after_block(const Checker *self, const ToyToken *start) {
  size_t depth = 0;
  for (const ToyToken *token = start + 1; token->kind != TOY_END && token != self->last_brace;
       token++) {
    bool is_else = str_is(spelling(self, token), "else");
    if (!depth && token->starts_line && token->kind != '{' && !is_else)
      break;
    depth += token->kind == '{';
    bool closes = token->kind == '}' && depth;
    depth -= closes;
    if (closes && !depth && !str_is(spelling(self, token + 1), "else"))
      return token + 1;
  }
  return NULL;
}

static void skip_statement(Checker *self, const ToyToken *start) {
  if (!self->has_open_block && toy_is_control_word(spelling(self, start))) {
    const ToyToken *end = after_block(self, start);
    self->has_open_block = !end;
    if (end) {
      self->at = MAX(self->at, end);
      return;
    }
  }
  size_t column = column_of(self, start);
  self->at = MAX(self->at, start + 1);
  for (; self->at->kind != TOY_END && self->at != self->last_brace; self->at++) {
    bool is_keyword = self->at->kind == TOY_VAR_WORD || self->at->kind == TOY_RETURN_WORD;
    if ((is_keyword || self->at->kind == TOY_NAME) && self->at[-1].kind == ';')
      break;
    if (self->at->starts_line &&
        (is_keyword || (self->at->kind == TOY_NAME && column_of(self, self->at) <= column)))
      break;
  }
}

// The name that a broken statement seems to declare: the one before its `=` or shape.
static Range declared_name(const ToyToken *start, const ToyToken *end) {
  for (const ToyToken *token = start; token < end && token < start + 3; token++)
    if (token->kind == TOY_NAME &&
        (token[1].kind == '=' || token[1].kind == '<' ||
         (token > start && token[-1].kind == TOY_VAR_WORD) ||
         (token == start + 1 && start->kind == TOY_NAME && token[1].kind == '{')))
      return token->range;
  return (Range){0};
}

static void mark_broken(Checker *self, const ToyToken *start) {
  vec_push(&self->repair.broken, (ToyNode){.kind = NODE_BROKEN,
                                           .range = {start->range.start, self->at[-1].range.end},
                                           .name = declared_name(start, self->at)});
}

// A statement that lacks only its `;` is still analysed, if there is room to put one.
static bool supply_semicolon(Checker *self) {
  size_t end = self->at[-1].range.end;
  bool is_complete =
      self->at->starts_line || self->at->kind == TOY_END || self->at == self->last_brace;
  bool starts_statement = at(self, TOY_NAME) || at(self, TOY_VAR_WORD) ||
                          at(self, TOY_RETURN_WORD) || at(self, '}') || at(self, TOY_END);
  expect(self, ';');
  if (is_complete && starts_statement)
    self->repair.text.items[self->repair.shift + end] = ';';
  return is_complete && starts_statement;
}

static void check_body(Checker *self) {
  bool follows_error = self->failed;
  for (self->failed = false; !at(self, TOY_END) && self->at != self->last_brace;
       self->failed = false) {
    const ToyToken *start = self->statement = self->at;
    if (accept(self, ';'))
      continue;
    if (at(self, '}') || at(self, ')') || at(self, ']'))
      expected(self, "a statement", NULL);
    check_statement(self);
    follows_error = self->failed || (!accept(self, ';') && !supply_semicolon(self));
    if (!follows_error) {
      keep(self, start, self->at);
      continue;
    }
    skip_statement(self, start);
    mark_broken(self, start);
  }
  self->statement = NULL;
  if (!accept(self, '}') && !follows_error && !self->syntax->has_broken_header)
    expected(self, "the function's closing '}'", "\n}");
}

static void check_end(Checker *self) {
  bool is_semicolon = at(self, ';');
  if (!self->failed && !at(self, TOY_END))
    expected(self, "'def' or 'struct'", NULL);
  if (is_semicolon)
    diagnostics_fix(&self->syntax->diagnostics, self->error, self->at->range, str_from(""),
                    "Remove ';'");
}

// The `}` that ends the item: the last one, unless it closes a struct literal.
static const ToyToken *find_last_brace(const Checker *self, const ToyToken *end) {
  for (const ToyToken *token = end; token > self->first; token--)
    if (token->kind == '}')
      return token[1].kind == ';' && !token->starts_line && token[-1].kind != ';' &&
                     token[-1].kind != '{'
                 ? NULL
                 : token;
  return NULL;
}

static void check_keyword_and_name(Checker *self, int keyword, const char *what) {
  if (!accept(self, keyword) && !suggest_keyword(self, "def") && !suggest_keyword(self, "struct"))
    expected(self, "'def' or 'struct'", NULL);
  expect_name(self, what);
  self->syntax->has_doubtful_name = !at(self, keyword == TOY_DEF_WORD ? '(' : '{');
  for (const ToyToken *token = self->first; token->kind != TOY_END && token < self->first + 3;
       token++) {
    bool is_name = token->kind == TOY_NAME && (token[1].kind == '(' || token[1].kind == '{' ||
                                               (token > self->first && token[-1].kind == keyword));
    if (is_name && !range_length(self->syntax->name_range))
      self->syntax->name_range = token->range;
    if (token->kind == '(' || token->kind == '{')
      break;
  }
}

// function: 'def' name '(' parameters ')' '{' statements '}'
static void check_function(Checker *self) {
  static const char HEADER[] = TOY_STAND_IN_HEADER;
  check_keyword_and_name(self, TOY_DEF_WORD, "the name of the function");
  expect(self, '(');
  check_list(self, check_parameter, ')');
  expect(self, '{');
  self->syntax->has_broken_header = self->failed;
  if (self->failed && self->first->kind != TOY_DEF_WORD && !range_length(self->syntax->name_range))
    return; // not a function at all

  Repair *repair = &self->repair;
  text_add(&repair->text, self->failed ? HEADER : "");
  repair->shift = repair->text.count;
  text_add_repeated(&repair->text, ' ', self->text.length + 1);
  text_add_char(&repair->text, '}');
  if (self->failed) {
    for (; self->at->kind != TOY_END && self->at != self->last_brace; self->at++)
      if (self->at > self->first &&
          (self->at[-1].kind == '{' ||
           (self->at->starts_line && self->at->kind != '{' && self->at[-1].kind != ',') ||
           self->at->kind == TOY_VAR_WORD || self->at->kind == TOY_RETURN_WORD))
        break;
    // `def f(var a)`: what looked like the body's start is still in the header.
    for (const ToyToken *token = self->at;
         token->kind != TOY_END && !token->starts_line && token->kind != ';' && token->kind != '=';
         token++)
      if (token->kind == '{')
        self->at = token + 1;
  } else {
    keep(self, self->first, self->at);
  }
  check_body(self);
  check_end(self);
}

// struct: 'struct' name '{' (('var' binding | name name)? ';')* '}'
static void check_struct(Checker *self) {
  check_keyword_and_name(self, TOY_STRUCT_WORD, "the name of the struct");
  expect(self, '{');
  while (!self->failed && !accept(self, '}')) {
    if (accept(self, TOY_VAR_WORD))
      check_tensor_binding(self, "the name of a field");
    else if (!at(self, ';') && !accept_struct_binding(self))
      expected(self, "a field ('var name;' or 'Struct name;') or '}'", NULL);
    expect(self, ';');
  }
  check_end(self);
  self->syntax->has_broken_header = true;
}

Repair toy_repair(ToySyntax *syntax, Str text, ItemKind kind, bool is_too_deep) {
  ToyTokens tokens = toy_tokens(text, false);
  Checker self = {.syntax = syntax,
                  .text = text,
                  .first = tokens.items,
                  .at = tokens.items,
                  .failed = is_too_deep};
  self.last_brace = find_last_brace(&self, vec_last(&tokens));
  syntax->range =
      range_new(tokens.items[0].range.start, tokens.items[MAX(tokens.count, 2) - 2].range.end);
  if (is_too_deep) {
    check_keyword_and_name(&self, kind == ITEM_STRUCT ? TOY_STRUCT_WORD : TOY_DEF_WORD, "");
    syntax->has_broken_header = true;
  } else if (tokens.count > 1) {
    (kind == ITEM_STRUCT ? check_struct : check_function)(&self);
  }
  vec_free(&tokens);
  return self.repair;
}
