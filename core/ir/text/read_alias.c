// Aliases, and the bracketed text and locations in which they are spelled out.
#include "ir/text/unknown_names.h"

bool reader_at_alias(const Reader *self) {
  Str name = reader_text(self);
  const Token *next = reader_peek(self, 1);
  bool has_body = next->kind == '<' && next->range.start == reader_peek(self, 0)->range.end;
  return (reader_at(self, TOKEN_ATTRIBUTE_NAME) || reader_at(self, TOKEN_TYPE_NAME)) &&
         !memchr(name.data, '.', name.length) && !has_body;
}

const Attr *read_alias_use(Reader *self) {
  if (!reader_at_alias(self))
    return NULL;
  Str name = reader_text(self);
  Range range = reader_advance(self);
  mentions_add(self->mentions, self->builder.arena, MENTION_ALIAS, range);
  const Alias *alias = map_get(self->aliases, name);
  if (!alias) {
    reader_fail(self, CODE_UNKNOWN_NAME, range, "undefined alias '%.*s'", STR_ARG(name));
    return attr_unit();
  }
  self->alias_bytes += alias->size;
  self->deepest = MAX(self->deepest, self->depth + alias->depth);
  if (!alias->value) // its definition has the error
    self->failed = true;
  else if (self->alias_bytes > 2 * (size_t)LIMIT_SOURCE_BYTES ||
           self->depth + alias->depth > LIMIT_NESTING + 1)
    reader_fail(self, CODE_LIMIT, range,
                "spelled out, this alias is past the limit of %d levels or of 32 MiB",
                LIMIT_NESTING);
  return self->failed ? attr_unit() : alias->value;
}

static bool is_location(const Attr *attr) {
  return attr->kind == ATTR_OPAQUE && str_starts_with(attr->string, "loc(");
}

// Inside a location, another one goes without its `loc(` and `)`.
static void spell_out_alias(Text *out, const Attr *value, bool is_in_location) {
  if (is_in_location && is_location(value))
    text_add_str(out, str_slice(value->string, strlen("loc("), value->string.length - 1));
  else
    attr_print(out, value);
}

// Debug information can make each op's location as long as the file.
static bool fits_in_location(const Reader *self, const Alias *alias, size_t length) {
  enum { LONGEST_LOCATION = 4096 };
  return alias && alias->value && length + alias->size <= LONGEST_LOCATION &&
         self->depth + alias->depth <= LIMIT_NESTING;
}

const char *read_bracketed(Reader *self, int open, int close, bool *has_alias) {
  Text text = {0};
  if (!reader_at(self, open))
    reader_expect(self, open);
  for (size_t depth = 0, inner = 0; !self->failed;) {
    const Token *token = reader_peek(self, 0);
    bool closes_inner =
        token->kind != close && (token->kind == ')' || token->kind == ']' || token->kind == '}');
    if (token->kind == TOKEN_END || token->kind == TOKEN_STRAY || (closes_inner && !inner) ||
        reader_at_operation(self)) {
      reader_expected(self, "'%c'", close);
      break;
    }
    if (depth && token->range.start > reader_previous_end(self))
      text_add_char(&text, ' ');
    if (has_alias && reader_at_alias(self) &&
        !fits_in_location(self, map_get(self->aliases, reader_text(self)), text.count)) {
      *has_alias = true;
      mentions_add(self->mentions, self->builder.arena, MENTION_ALIAS, token->range);
    } else if (reader_at_alias(self) && map_get(self->aliases, reader_text(self))) {
      spell_out_alias(&text, read_alias_use(self), has_alias);
      continue;
    }
    bool is_comparison = token[1].kind == '=' && token[1].range.start == token->range.end && inner;
    depth += token->kind == open && !is_comparison;
    depth -= token->kind == close && !is_comparison;
    inner +=
        token->kind != open && (token->kind == '(' || token->kind == '[' || token->kind == '{');
    inner -= closes_inner;
    for (Str raw = str_range(self->text, reader_advance(self)); raw.length; raw = str_after(raw, 1))
      text_add_char(&text, char_is_line_end(raw.data[0]) || !raw.data[0] ? (char)' ' : raw.data[0]);
    if (!depth)
      break;
  }
  return text_finish(&text, self->builder.arena);
}

const char *read_angled(Reader *self) {
  return read_bracketed(self, '<', '>', NULL);
}

// `(#loc7)`, which every op of an exported file has, needs no copy of what it stands for.
static const char *read_aliased_location(Reader *self) {
  const Token *name = reader_peek(self, 1);
  const Alias *alias = name->kind == TOKEN_ATTRIBUTE_NAME && name[1].kind == ')'
                           ? map_get(self->aliases, str_range(self->text, name->range))
                           : NULL;
  if (!alias || !fits_in_location(self, alias, 1) || !is_location(alias->value))
    return NULL;
  self->next += 3;
  self->alias_bytes += alias->size;
  self->deepest = MAX(self->deepest, self->depth + alias->depth);
  mentions_add(self->mentions, self->builder.arena, MENTION_ALIAS, name->range);
  return alias->value->string.data;
}

const char *read_location(Reader *self) {
  if (!reader_at_word(self, "loc") || reader_peek(self, 1)->kind != '(')
    return NULL;
  reader_advance(self);
  const char *shared = read_aliased_location(self);
  if (shared)
    return shared;
  bool has_alias = false;
  const char *body = read_bracketed(self, '(', ')', &has_alias);
  return has_alias ? NULL : arena_printf(self->builder.arena, "loc%s", body);
}

Alias read_alias_definition(Reader *self) {
  bool is_type = reader_at(self, TOKEN_TYPE_NAME);
  Mention *name =
      mentions_add(self->mentions, self->builder.arena, MENTION_ALIAS, reader_advance(self));
  name->defines = true;
  reader_expect(self, '=');
  if (is_type && reader_at_word(self, "type"))
    reader_warn_old(self, range_new(reader_previous_end(self) - 1, reader_advance(self).end), "=");
  const Attr *value = is_type ? attr_type(self->builder.arena, read_type(self)) : read_attr(self);
  if (!reader_at_operation_end(self) && !reader_at(self, TOKEN_ATTRIBUTE_NAME) &&
      !reader_at(self, TOKEN_TYPE_NAME))
    reader_expected(self, "the end of the alias");
  name->extent.end = (uint32_t)MAX(reader_previous_end(self), name->range.end);
  return (Alias){self->failed ? NULL : value, range_length(name->extent) + self->alias_bytes,
                 self->deepest};
}
