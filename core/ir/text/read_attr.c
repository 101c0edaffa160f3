#include "ir/text/opaque.h"
#include "ir/text/read_number.h"
#include "ir/text/unknown_names.h"
#include "support/number.h"

static Arena *arena_of(const Reader *self) {
  return self->builder.arena;
}

static Str unquote(Reader *self, Range range) {
  Str text = str_slice(self->text, range.start + 1, range.end - 1);
  char *bytes = arena_allocate(arena_of(self), text.length + 1);
  size_t length = 0;
  for (size_t at = 0; at < text.length; at++) {
    char c = text.data[at];
    if (c == '\\') {
      const char digits[] = {'0', 'x', str_at(text, at + 1), str_at(text, at + 2)};
      uint64_t byte;
      c = text.data[++at];
      if (number_parse_unsigned((Str){digits, sizeof digits}, &byte)) {
        c = (char)byte;
        at++;
      } else if (c == 'n' || c == 't') {
        c = c == 'n' ? '\n' : '\t';
      } else if (c != '"' && c != '\\') {
        reader_fail(self, CODE_SYNTAX, range_new(range.start + at, range.start + at + 2),
                    "expected \\n, \\t, \\\\, \\\" or two hexadecimal digits");
      }
    }
    bytes[length++] = c;
  }
  return (Str){bytes, length};
}

const Attr *read_string(Reader *self) {
  if (!reader_at(self, TOKEN_STRING)) {
    reader_expected(self, "a string");
    return attr_string(arena_of(self), "");
  }
  return attr_text(arena_of(self), ATTR_STRING, unquote(self, reader_advance(self)));
}

const Attr *read_symbol(Reader *self, AttrKind kind) {
  if (!reader_at(self, TOKEN_SYMBOL)) {
    reader_expected(self, "a name such as '@main'");
    return attr_text(arena_of(self), kind, str_from(""));
  }
  Range range = reader_advance(self), name = range_new(range.start + 1, range.end);
  mentions_add(self->mentions, arena_of(self), MENTION_FUNCTION, range)->defines =
      kind == ATTR_STRING;
  Str text = self->text.data[name.start] == '"' ? unquote(self, name) : str_range(self->text, name);
  // MLIR allows these, but here an empty name stands for none, and a NUL ends a name.
  if (kind == ATTR_STRING && (!text.length || memchr(text.data, '\0', text.length)))
    reader_give_up(self);
  return attr_text(arena_of(self), kind, text);
}

int64_t read_integer(Reader *self) {
  bool is_negative = reader_accept(self, '-');
  uint64_t size = 0;
  if (!reader_at(self, TOKEN_NUMBER))
    reader_expected(self, "an integer");
  else if (!number_parse_unsigned(reader_text(self), &size) ||
           size > (uint64_t)INT64_MAX + is_negative)
    reader_expected(self, "an integer of at most 64 bits");
  reader_advance(self);
  return self->failed ? 0 : (int64_t)(is_negative ? -size : size);
}

static const Attr *read_integer_list(Reader *self, const Type *element, int close, Draft *draft) {
  Vec(int64_t) values = {0};
  while (reader_list_continues(self, values.count, close)) {
    bool is_value = draft && reader_at(self, TOKEN_VALUE);
    if (is_value)
      read_operand(self, draft);
    bool is_truth = element->width == 1 && !draft;
    if (is_truth && !reader_at_word(self, "true") && !reader_at_word(self, "false"))
      reader_expected(self, "'true' or 'false'");
    Range range = reader_peek(self, 0)->range;
    int64_t value = is_value   ? DYNAMIC
                    : is_truth ? self->text.data[reader_advance(self).start] == 't'
                               : read_integer(self);
    if (!is_value && element->width && element->width < 64 &&
        (value >= INT64_C(1) << element->width || value < -(INT64_C(1) << (element->width - 1))))
      reader_fail(self, CODE_LITERAL, range, "%lld does not fit in %s", (long long)value,
                  element->name);
    vec_push(&values, value);
  }
  const Attr *list = attr_integers(arena_of(self), element, values.items, values.count);
  vec_free(&values);
  return list;
}

const Attr *read_integers(Reader *self, unsigned width, Draft *draft) {
  reader_expect(self, '[');
  return read_integer_list(self, type_integer(self->builder.context, width), ']', draft);
}

// The type may be NULL.
static const Attr *kept_as_text(Reader *self, Str text, const Type *type) {
  const char *spelling = arena_printf(arena_of(self), "%.*s%s%s", STR_ARG(text), type ? " : " : "",
                                      type ? type->name : "");
  return ARENA_COPY(arena_of(self), (&(Attr){ATTR_OPAQUE, type, .string = str_from(spelling)}), 1);
}

// A type that is `given` is not read.
static const Attr *read_number(Reader *self, const Type *given) {
  Context *context = self->builder.context;
  size_t start = reader_peek(self, 0)->range.start;
  bool is_negative = reader_accept(self, '-');
  if (!reader_at(self, TOKEN_NUMBER))
    reader_expected(self, "a number");
  Str text = reader_text(self);
  Range range = range_new(start, reader_advance(self).end);
  uint64_t ignored;
  bool is_hexadecimal = str_starts_with(text, "0x");
  bool is_real = false;
  for (size_t i = 0; i < text.length && !is_hexadecimal; i++)
    is_real |= !char_is_digit(text.data[i]);
  const Type *type = is_real ? type_float(context, 64) : type_integer(context, 64);
  if (given)
    type = given;
  else if (reader_accept(self, ':'))
    type = read_type(self);
  if (!type_is_number(type) && !(type->info && type->info->is_integer))
    reader_fail(self, CODE_LITERAL, range, "a number cannot have the type %s", type->name);
  if (self->failed)
    return attr_unit();

  if (type->kind == TYPE_FLOAT && !is_hexadecimal && number_parse_unsigned(text, &ignored)) {
    Diagnostic *error =
        reader_report(self, CODE_LITERAL, range, "a number of type %s needs a point: '%.*s.0'",
                      type->name, STR_ARG(text));
    diagnostics_fix(self->diagnostics, error, range_at(range.end), str_from(".0"), "Add '.0'");
  }
  if (type->kind == TYPE_FLOAT && !number_holds(type))
    return kept_as_text(self, str_range(self->text, range), type);
  Number number = {0};
  const char *fault = number_from_text(text, is_negative, type, &number);
  if (!number_holds(type) && fault && !is_real)
    return kept_as_text(self, str_range(self->text, range), type);
  if (fault)
    reader_fail(self, CODE_LITERAL, range, "'%.*s' %s in %s", STR_ARG(str_range(self->text, range)),
                fault, type->name);
  return attr_number(arena_of(self), type, number);
}

static void read_entries(Reader *self, Draft *draft) {
  Map seen = {0};
  NamedAttrs earlier = {draft->attrs.items, draft->attrs.count};
  reader_expect(self, '{');
  while (reader_list_continues(self, seen.count, '}')) {
    Range range = reader_peek(self, 0)->range;
    if (!reader_at(self, TOKEN_WORD) && !reader_at(self, TOKEN_STRING))
      reader_expected(self, "the name of an attribute");
    if (self->failed)
      break;
    const char *name =
        reader_at(self, TOKEN_STRING)
            ? read_string(self)->string.data
            : arena_string(arena_of(self), str_range(self->text, reader_advance(self)));
    if (map_get(&seen, str_from(name)) || named_attrs_find(earlier, name) || !*name)
      reader_fail(self, CODE_REDEFINITION, range, "the attribute '%s' needs a name of its own",
                  name);
    if (opaque_is_reserved(name))
      reader_fail(self, CODE_INVALID_IR, range, "the attribute '%s' is reserved", name);
    map_put(&seen, str_from(name), name);
    bool has_value = reader_accept(self, '=');
    Range value = reader_peek(self, 0)->range;
    if (strcmp(name, "sym_name") == 0 && reader_at(self, TOKEN_STRING))
      mentions_add(self->mentions, arena_of(self), MENTION_FUNCTION, value)->defines = true;
    NamedAttr entry = {name, has_value ? read_attr(self) : attr_unit()};
    arena_push(draft->scratch, &draft->attrs, entry);
  }
  map_free(&seen);
}

void read_attrs(Reader *self, Draft *draft) {
  if (reader_at(self, '{'))
    read_entries(self, draft);
}

static const Attr *read_array(Reader *self) {
  Vec(const Attr *) items = {0};
  while (reader_list_continues(self, items.count, ']')) {
    const Attr *item = read_attr(self);
    vec_push(&items, item);
  }
  const Attr *array = attr_array(arena_of(self), items.items, items.count);
  vec_free(&items);
  return array;
}

static const Attr *of_dialect(Reader *self, const AttrInfo *info, const char *angled) {
  Str body = str_from(angled);
  return self->failed
             ? attr_unit()
             : attr_of_dialect(arena_of(self), info, str_trim(str_slice(body, 1, body.length - 1)));
}

// A loaded attribute, after its name.
static const Attr *read_loaded(Reader *self, const AttrInfo *info, bool is_enclosed,
                               const Type *type) {
  self->next += is_enclosed ? 2 : 0;
  Attr *attr = ARENA_COPY(arena_of(self), info->read_body(self, info), 1);
  if (is_enclosed)
    reader_expect(self, '>');
  // Only one with a parameter for its type keeps that.
  type = !type && reader_accept(self, ':') ? read_type(self) : NULL;
  attr->type = info->is_typed && type && strcmp(type->name, "none") != 0 ? type : NULL;
  return attr;
}

// A name with an optional `<...>` and type, such as `#arith.fastmath<fast>`. A `type` that is given
// is not read.
static const Attr *read_named(Reader *self, const Type *type) {
  Range range = reader_advance(self);
  Str name = str_range(self->text, range);
  Str enclosed = name.data[0] == '#' ? reader_peek_mnemonic(self, name) : (Str){0};
  const AttrInfo *info =
      map_get(&self->builder.context->registry->attrs, enclosed.length ? enclosed : name);
  if (!info && name.data[0] == '#')
    reader_meet_unknown_value(self, range, enclosed.length ? enclosed : name);
  if (info && info->read_body)
    return read_loaded(self, info, enclosed.length, type);
  if (info && info->kind == ATTR_DIALECT && !enclosed.length && reader_at(self, '<'))
    return of_dialect(self, info, read_angled(self));
  const char *index = str_is(name, "distinct") ? read_bracketed(self, '[', ']', NULL) : "";
  const char *body = reader_at(self, '<') ? read_angled(self) : "";
  if (!type && !str_is(name, "strided") && reader_accept(self, ':'))
    type = read_type(self);
  return kept_as_text(
      self, str_from(arena_printf(arena_of(self), "%.*s%s%s", STR_ARG(name), index, body)), type);
}

const Attr *read_elements(Reader *self, const Type *type) {
  if (reader_at(self, TOKEN_DENSE) || reader_at_word(self, "dense"))
    return read_dense(self, type);
  if (reader_at_word(self, "sparse") || reader_at_word(self, "dense_resource"))
    return read_named(self, type);
  if (!reader_at(self, TOKEN_ATTRIBUTE_NAME))
    reader_expected(self, "a value such as 'dense<1.0>'");
  return read_attr(self);
}

static const Attr *read_typed_string(Reader *self) {
  const Attr *string = read_string(self);
  if (!reader_accept(self, ':'))
    return string;
  Text quoted = {0};
  attr_print(&quoted, string);
  return kept_as_text(self, str_from(text_finish(&quoted, arena_of(self))), read_type(self));
}

// `@outer::@inner` is kept as text.
static const Attr *read_symbol_path(Reader *self) {
  size_t start = reader_peek(self, 0)->range.start;
  const Attr *symbol = read_symbol(self, ATTR_SYMBOL);
  while (reader_at(self, ':') && reader_peek(self, 1)->kind == ':' &&
         reader_peek(self, 2)->kind == TOKEN_SYMBOL) {
    self->next += 2;
    read_symbol(self, ATTR_SYMBOL);
    symbol = attr_text(arena_of(self), ATTR_OPAQUE,
                       str_slice(self->text, start, reader_previous_end(self)));
  }
  return symbol;
}

// An `array<...>` of what we do not hold is kept as text, which must still be right.
static void check_other_array(Reader *self) {
  size_t first = self->next, mentions = self->mentions->count;
  reader_advance(self);
  reader_expect(self, '<');
  Range range = reader_peek(self, 0)->range;
  const Type *element = read_type(self);
  if ((element->kind != TYPE_INTEGER && element->kind != TYPE_FLOAT) || element->width % 8)
    reader_fail(self, CODE_LITERAL, range, "expected an integer or float type of whole bytes");
  if (reader_accept(self, ':'))
    do
      read_number(self, element);
    while (reader_accept(self, ','));
  reader_expect(self, '>');
  self->next = self->failed ? self->next : first;
  self->mentions->count = mentions;
}

static const Attr *read_keyword_attr(Reader *self) {
  Str word = reader_text(self);
  Context *context = self->builder.context;
  if (reader_accept_word(self, "true") || reader_accept_word(self, "false"))
    return attr_integer(arena_of(self), type_integer(context, 1), word.data[0] == 't');
  if (reader_accept_word(self, "unit"))
    return attr_unit();
  if (reader_accept_word(self, "affine_map") || reader_accept_word(self, "affine_set"))
    return attr_map(arena_of(self), read_affine_map(self, str_is(word, "affine_set")));
  if (reader_at_word(self, "dense"))
    return read_dense(self, NULL);
  if (reader_at_word(self, "loc") && reader_peek(self, 1)->kind == '(') {
    const char *location = read_location(self);
    return attr_text(arena_of(self), ATTR_OPAQUE, str_from(location ? location : "loc(unknown)"));
  }
  if (reader_at_word(self, "array") &&
      str_is_one_of(str_range(self->text, reader_peek(self, 2)->range), "i1 i8 i16 i32 i64")) {
    reader_advance(self);
    reader_expect(self, '<');
    const Type *element = read_type(self);
    if (!reader_at(self, '>'))
      reader_expect(self, ':');
    return read_integer_list(self, element, '>', NULL);
  }
  if (self->is_exact && str_is(word, "array"))
    check_other_array(self);
  if (str_is_one_of(word, "array strided sparse dense_resource distinct opaque"))
    return read_named(self, NULL);
  return NULL;
}

static const Attr *read_any_attr(Reader *self) {
  const Attr *attr = read_alias_use(self);
  if (attr)
    return attr;
  switch (reader_peek(self, 0)->kind) {
  case '-':
  case TOKEN_NUMBER:
    return read_number(self, NULL);
  case TOKEN_STRING:
    return read_typed_string(self);
  case TOKEN_SYMBOL:
    return read_symbol_path(self);
  case TOKEN_DENSE:
    return read_dense(self, NULL);
  case TOKEN_ATTRIBUTE_NAME:
    return read_named(self, NULL);
  case '[':
    reader_advance(self);
    return read_array(self);
  case '{': {
    Draft holder = {.scratch = arena_of(self)};
    read_entries(self, &holder);
    return attr_dictionary(arena_of(self), (NamedAttrs){holder.attrs.items, holder.attrs.count});
  }
  default:
    attr = reader_at(self, TOKEN_WORD) ? read_keyword_attr(self) : NULL;
    if (!attr && !reader_at_type(self))
      reader_expected(self, "an attribute's value");
    return attr ? attr : attr_type(arena_of(self), read_type(self));
  }
}

const Attr *read_attr(Reader *self) {
  const Attr *attr = reader_enter(self) ? read_any_attr(self) : attr_unit();
  self->depth--;
  return attr;
}

const Attr *read_attr_of_type(Reader *self, const Type *type) {
  if (reader_at(self, TOKEN_NUMBER) || reader_at(self, '-'))
    return read_number(self, type);
  if (reader_at(self, TOKEN_STRING))
    return read_string(self);
  if (reader_at(self, TOKEN_ATTRIBUTE_NAME) && !reader_at_alias(self))
    return read_named(self, type);
  bool is_dense = reader_at(self, TOKEN_DENSE) || reader_at_word(self, "dense");
  return is_dense && type_is_shaped(type) ? read_dense(self, type) : read_attr(self);
}

// A case may stand in quotes.
static Str case_at_cursor(const Reader *self) {
  Str word = reader_text(self);
  return reader_at(self, TOKEN_STRING) ? str_slice(word, 1, word.length - 1) : word;
}

bool reader_at_short_attr(const Reader *self, const AttrInfo *info) {
  if (info->is_next)
    return info->is_next(self, info);
  if (info->kind == ATTR_DIALECT)
    return reader_at(self, '<') || str_is(reader_text(self), info->name);
  if (info->cases)
    return !self->failed && str_is_one_of(case_at_cursor(self), info->cases);
  switch (info->kind) {
  case ATTR_STRING:
  case ATTR_SYMBOL:
    return reader_at(self, info->kind == ATTR_SYMBOL || info->is_symbol_name ? TOKEN_SYMBOL
                                                                             : TOKEN_STRING);
  case ATTR_INTEGER:
  case ATTR_FLOAT:
    return reader_at(self, TOKEN_NUMBER) || reader_at(self, '-');
  case ATTR_ARRAY:
  case ATTR_INTEGERS:
    return reader_at(self, '[');
  case ATTR_TYPE:
    return reader_at_type(self);
  default: {
    Reader trial = reader_start_trial(self);
    read_attr(&trial);
    reader_end_trial(&trial);
    return !trial.failed;
  }
  }
}

static const Attr *read_case(Reader *self, const AttrInfo *info) {
  const Attr *attr =
      attr_from_case(self->builder.context, arena_of(self), info, case_at_cursor(self));
  if (!attr)
    reader_expected(self, "one of: %s", info->cases);
  reader_advance(self);
  return attr ? attr : attr_unit();
}

const Attr *read_short_attr(Reader *self, const AttrInfo *info) {
  if (info->read)
    return info->read(self, info);
  if (info->kind == ATTR_UNIT)
    return attr_unit();
  if (reader_at(self, TOKEN_ATTRIBUTE_NAME))
    return read_attr(self);
  if (info->kind == ATTR_DIALECT)
    return of_dialect(self, info, read_angled(self));
  if (info->cases)
    return read_case(self, info);
  if (info->is_symbol_name)
    return read_symbol(self, ATTR_STRING);
  if (info->kind == ATTR_INTEGER && info->width)
    return attr_integer(arena_of(self), type_integer(self->builder.context, info->width),
                        read_integer(self));
  switch (info->kind) {
  case ATTR_STRING:
    return read_string(self);
  case ATTR_SYMBOL:
    return read_symbol(self, ATTR_SYMBOL);
  case ATTR_INTEGERS:
    return read_integers(self, info->width, NULL);
  case ATTR_TYPE:
    return attr_type(arena_of(self), read_type(self));
  default:
    return read_attr(self);
  }
}
