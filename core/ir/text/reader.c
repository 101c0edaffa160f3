// The reader's cursor over tokens, and its errors.
#include "ir/text/reader.h"

#include "support/unicode.h"

enum { LONGEST_QUOTE = 40, MOST_NAMES_AHEAD = 64 };

Reader reader_start_trial(const Reader *self) {
  Reader trial = *self;
  trial.diagnostics = NEW(Diagnostics);
  trial.mentions = NEW(Mentions);
  trial.troubles = NULL;
  trial.uncovered = NULL;
  trial.is_tentative = false;
  trial.is_trial = true;
  return trial;
}

void reader_end_trial(Reader *trial) {
  diagnostics_free(trial->diagnostics);
  free(trial->diagnostics);
  free(trial->mentions);
}

const OpInfo *reader_find_op(const Reader *self, Str name) {
  const Registry *registry = self->builder.context->registry;
  const OpInfo *info = NULL;
  if (self->default_dialect && !memchr(name.data, '.', name.length)) {
    Text full = {0};
    text_printf(&full, "%s.%.*s", self->default_dialect, STR_ARG(name));
    info = map_get(&registry->ops, text_str(&full));
    text_free(&full);
  }
  return info ? info : registry_find_op(registry, name);
}

Str reader_peek_mnemonic(const Reader *self, Str dialect) {
  const Token *word = reader_peek(self, 1);
  if (!reader_at(self, '<') || word->kind != TOKEN_WORD ||
      memchr(dialect.data, '.', dialect.length))
    return (Str){0};
  return str_from(arena_printf(self->builder.arena, "%.*s.%.*s", STR_ARG(dialect),
                               STR_ARG(str_range(self->text, word->range))));
}

static bool is_op_name(const Reader *self, Str word) {
  const Registry *registry = self->builder.context->registry;
  return memchr(word.data, '.', word.length) || reader_find_op(self, word) ||
         registry_find_bare_op(registry, word).length;
}

const Token *reader_peek(const Reader *self, size_t ahead) {
  const Token *token = &self->tokens[self->next];
  for (; ahead && token->kind != TOKEN_END; ahead--)
    token++;
  return token;
}

Str reader_text(const Reader *self) {
  return str_range(self->text, reader_peek(self, 0)->range);
}

Range reader_advance(Reader *self) {
  const Token *token = reader_peek(self, 0);
  self->next += !self->failed && token->kind != TOKEN_END;
  return token->range;
}

size_t reader_previous_end(const Reader *self) {
  return self->next ? self->tokens[self->next - 1].range.end : 0;
}

bool reader_at(const Reader *self, int kind) {
  return !self->failed && self->tokens[self->next].kind == kind;
}

bool reader_at_word(const Reader *self, const char *word) {
  return reader_at(self, TOKEN_WORD) && str_is(reader_text(self), word);
}

bool reader_at_line_start(const Reader *self) {
  return !self->next || has_line_end(str_slice(self->text, reader_previous_end(self),
                                               reader_peek(self, 0)->range.start));
}

bool reader_at_operation(const Reader *self) {
  const Token *token = reader_peek(self, 0);
  for (size_t names = 0; token->kind == TOKEN_VALUE && names < MOST_NAMES_AHEAD; names++) {
    token += token[1].kind == ':' && token[2].kind == TOKEN_NUMBER ? 3 : 1;
    if (token->kind == '=') {
      if (token[1].kind == TOKEN_WORD)
        return is_op_name(self, str_range(self->text, token[1].range));
      return token[1].kind == TOKEN_STRING && token[2].kind == '(';
    }
    if (token++->kind != ',')
      break;
  }
  return false;
}

size_t reader_indentation_at(const Reader *self, size_t offset) {
  size_t start = line_start_before(self->text, offset), end = start;
  while (char_is_one_of(str_at(self->text, end), " \t"))
    end++;
  return start ? end - start : self->first_indentation;
}

bool reader_at_block_label(const Reader *self) {
  int after = reader_peek(self, 1)->kind;
  return reader_at(self, TOKEN_LABEL) && self->next && reader_at_line_start(self) &&
         self->tokens[self->next - 1].kind != ',' && (after == ':' || after == '(');
}

bool reader_at_operation_end(const Reader *self) {
  int kind = reader_peek(self, 0)->kind, after = reader_peek(self, 1)->kind;
  Str word = reader_text(self);
  return kind == TOKEN_END || kind == '}' || reader_at_line_start(self) ||
         reader_at_operation(self) || (kind == TOKEN_STRING && after == '(') ||
         (kind == TOKEN_LABEL && (after == ':' || after == '(')) ||
         (kind == TOKEN_WORD && is_op_name(self, word));
}

bool reader_accept(Reader *self, int kind) {
  bool found = reader_at(self, kind);
  if (found)
    reader_advance(self);
  return found;
}

bool reader_accept_word(Reader *self, const char *word) {
  return reader_at_word(self, word) && reader_accept(self, TOKEN_WORD);
}

void reader_expect(Reader *self, int kind) {
  if (reader_accept(self, kind))
    return;
  if (kind == TOKEN_ARROW)
    reader_expected(self, "'->'");
  else
    reader_expected(self, "'%c'", kind);
}

void reader_expect_word(Reader *self, const char *word) {
  if (!reader_accept_word(self, word) &&
      !(strcmp(word, "to") == 0 && reader_accept(self, TOKEN_ARROW)))
    reader_expected(self, "'%s'", word);
}

bool reader_list_continues(Reader *self, size_t entries, int close) {
  if (reader_accept(self, close))
    return false;
  if (entries && !reader_accept(self, ','))
    reader_expected(self, "',' or '%c'", close);
  return !self->failed;
}

bool reader_check_depth(Reader *self, size_t depth) {
  // The innermost type, and a function's own body, do not count as nesting.
  if (depth > LIMIT_NESTING + 1) {
    reader_fail(self, CODE_LIMIT, reader_peek(self, 0)->range,
                "nesting is deeper than the limit of %d levels", LIMIT_NESTING);
    self->reports_once = true;
  }
  return !self->failed;
}

bool reader_enter(Reader *self) {
  self->depth++;
  self->deepest = MAX(self->deepest, self->depth);
  return reader_check_depth(self, self->depth);
}

void reader_note_trouble(Reader *self, size_t offset) {
  if (self->troubles)
    vec_push(self->troubles, (uint32_t)offset);
}

static Diagnostic *report(Reader *self, DiagnosticCode code, Range range, const char *format,
                          va_list arguments) PRINTF_LIKE(4, 0);

static Diagnostic *report(Reader *self, DiagnosticCode code, Range range, const char *format,
                          va_list arguments) {
  if (self->failed)
    return NULL;
  reader_note_trouble(self, range.start);
  if (self->reports_once && self->syntax_errors)
    return NULL;
  return diagnostics_vadd(self->diagnostics, code, range, format, arguments);
}

Diagnostic *reader_report(Reader *self, DiagnosticCode code, Range range, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *diagnostic = report(self, code, range, format, arguments);
  va_end(arguments);
  return diagnostic;
}

Diagnostic *reader_fail(Reader *self, DiagnosticCode code, Range range, const char *format, ...) {
  self->is_foreign |= self->is_tentative && !self->failed;
  if (self->is_tentative)
    reader_give_up(self);
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *diagnostic = report(self, code, range, format, arguments);
  va_end(arguments);
  self->syntax_errors += !self->failed;
  self->failed = true;
  return diagnostic;
}

void reader_fail_at_stray(Reader *self, Range range) {
  Str rest = str_after(self->text, range.start);
  size_t length = 0;
  unicode_next(rest, &length);
  range = range_new(range.start, range.start + length);
  Diagnostic *error = reader_fail(self, CODE_ENCODING, range, "%s",
                                  unicode_explain_stray(self->builder.arena, rest));
  diagnostics_fix_look_alikes(self->diagnostics, error, self->text, "//");
}

void reader_give_up(Reader *self) {
  self->has_given_up |= !self->failed;
  self->failed = true;
}

void reader_give_up_on_syntax(Reader *self) {
  if (self->may_give_up)
    reader_give_up(self);
  else
    reader_fail(self, CODE_SYNTAX, reader_peek(self, 0)->range,
                "only the dialect's C++ can read this short form; write its name too");
}

void reader_expected(Reader *self, const char *format, ...) {
  if (str_is_one_of(reader_text(self), self->uncovered))
    reader_give_up(self);
  if (self->failed)
    return;
  va_list arguments;
  va_start(arguments, format);
  const char *wanted = arena_vprintf(self->builder.arena, format, arguments);
  va_end(arguments);

  const Token *found = reader_peek(self, 0);
  Str text = reader_text(self);
  text.length = MIN(line_end_after(text, 0), LONGEST_QUOTE);
  if (found->kind == TOKEN_STRAY) {
    reader_fail_at_stray(self, found->range);
  } else if (found->kind == '"') {
    reader_fail(self, CODE_SYNTAX, found->range, "expected a closing '\"' on this line");
  } else if (self->next && (found->kind == TOKEN_END || reader_at_line_start(self))) {
    // What is missing belongs at the end of the line before, not at the start of the next op.
    Range last = self->tokens[self->next - 1].range;
    text = str_range(self->text, last);
    text.length = MIN(line_end_after(text, 0), LONGEST_QUOTE);
    reader_fail(self, CODE_SYNTAX, last, "expected %s after '%.*s'", wanted, STR_ARG(text));
  } else {
    reader_fail(self, CODE_SYNTAX, found->range, "expected %s, found '%.*s'", wanted,
                STR_ARG(text));
  }
}

void reader_warn_old(Reader *self, Range range, const char *today) {
  if (self->old_spellings)
    return;
  Str old = str_range(self->text, range);
  old.length = MIN(line_end_after(old, 0), LONGEST_QUOTE);
  Diagnostic *warning =
      reader_report(self, CODE_OLD_SPELLING, range, "'%.*s%s' is an old spelling; today it is '%s'",
                    STR_ARG(old), old.length < range_length(range) ? "..." : "", today);
  diagnostics_fix(self->diagnostics, warning, range, str_from(today), "Change to '%s'", today);
}

void reader_enter_old(Reader *self) {
  self->old_spellings++;
}

void reader_leave_old(Reader *self, size_t start, const char *today) {
  self->old_spellings--;
  if (!self->failed)
    reader_warn_old(self, range_new(start, reader_previous_end(self)), today);
}
