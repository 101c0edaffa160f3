// How each form of attribute, property or parameter is read and printed within a format.
#include "ir/type_spelling.h"
#include "support/number.h"
#include "tablegen/loader.h"

static const Form *form_of(const AttrInfo *info) {
  return (const Form *)info;
}

static bool at_attr(const Reader *reader) {
  return reader_at_short_attr(reader, &A_ANY);
}

static const AttrInfo *defined_attr(const Reader *reader, const Form *form) {
  return map_get(&reader->builder.context->registry->attrs, str_from(form->name));
}

static bool is_next(const Reader *reader, const AttrInfo *info) {
  const Form *form = form_of(info);
  bool at_number = reader_at(reader, TOKEN_NUMBER) || reader_at(reader, '-');
  switch (form->kind) {
  case FORM_SYMBOL_NAME:
    return reader_at(reader, TOKEN_SYMBOL);
  case FORM_INTEGERS:
    return reader_at(reader, '[') || reader_at(reader, TOKEN_ATTRIBUTE_NAME);
  case FORM_ENUM:
    return enumeration_is_next(form->enumeration, reader);
  case FORM_DEFINED:
    return reader_at(reader, '<') || reader_at(reader, TOKEN_ATTRIBUTE_NAME) ||
           (form->enumeration && enumeration_is_next(form->enumeration, reader));
  case FORM_INTEGER:
  case FORM_BOOL:
    return at_number || reader_at_word(reader, "true") || reader_at_word(reader, "false");
  case FORM_REAL:
    return at_number;
  case FORM_STRING:
    return reader_at(reader, TOKEN_STRING);
  case FORM_TYPE:
    return reader_at_type(reader) || (form->name && reader_at(reader, '<'));
  case FORM_LIST:
    return is_next(reader, &form->element->info);
  default:
    if (form->first_token && !reader_at(reader, form->first_token))
      return false;
    // A dictionary that comes next is the op's, and a string that starts a line names the next op.
    return !reader_at(reader, '{') &&
           !(reader_at_line_start(reader) && reader_at_operation_end(reader) &&
             reader_peek(reader, 1)->kind == '(') &&
           at_attr(reader);
  }
}

static const Attr *read_defined(Reader *reader, const Form *form) {
  if (reader_at(reader, TOKEN_ATTRIBUTE_NAME))
    return read_attr(reader);
  const AttrInfo *info = defined_attr(reader, form);
  if (info && info->read_body)
    return info->read_body(reader, info);
  if (info && !info->home.path)
    return read_short_attr(reader, info);
  if (!reader_at(reader, '<')) {
    reader_give_up_on_syntax(reader);
    return attr_unit();
  }
  Arena *arena = reader->builder.arena;
  return attr_text(arena, ATTR_OPAQUE,
                   str_from(arena_printf(arena, "%s%s", form->name, read_angled(reader))));
}

static const Attr *read_cpp_integer(Reader *reader, const Form *form) {
  Range start = reader_peek(reader, 0)->range;
  unsigned width = MAX(form->info.width, 1);
  const Type *type = type_integer(reader->builder.context, width);
  uint64_t large;
  int64_t value;
  if (reader_at_word(reader, "true") || reader_at_word(reader, "false"))
    value = -(reader->text.data[reader_advance(reader).start] == 't'); // one bit, sign-extended
  else if (form->is_unsigned && width == 64 && reader_at(reader, TOKEN_NUMBER) &&
           number_parse_unsigned(reader_text(reader), &large) &&
           reader_accept(reader, TOKEN_NUMBER))
    value = (int64_t)large;
  else
    value = read_integer(reader);
  // Without a sign, MLIR takes whatever has that many bits.
  bool is_truth = char_is_letter(reader->text.data[start.start]);
  int64_t most =
      width == 64 ? INT64_MAX : (INT64_C(1) << (width - (!form->is_unsigned && width > 1))) - 1;
  int64_t least = width == 64 ? INT64_MIN : width == 1 ? 0 : -(INT64_C(1) << (width - 1));
  if (!is_truth && (value > most || value < least))
    reader_fail(reader, CODE_LITERAL, start, "integer value too large");
  return attr_integer(reader->builder.arena, type, number_fit(type, (Number){value}).integer);
}

static const Attr *read_type_parameter(Reader *reader, const Form *form) {
  bool is_stripped = form->name && !form->is_qualified && !reader_at(reader, TOKEN_TYPE_NAME);
  return attr_type(reader->builder.arena, is_stripped
                                              ? read_dialect_type(reader, str_from(form->name),
                                                                  reader_peek(reader, 0)->range)
                                              : read_type(reader));
}

static const Attr *read_form(Reader *reader, const AttrInfo *info);

static const Attr *read_list(Reader *reader, const Form *form) {
  Vec(const Attr *) items = {0};
  do {
    const Attr *item = read_form(reader, &form->element->info);
    vec_push(&items, item);
  } while (reader_accept(reader, ','));
  const Attr *list = attr_array(reader->builder.arena, items.items, items.count);
  vec_free(&items);
  return list;
}

static const Attr *read_unchecked(Reader *reader, const Form *form) {
  Context *context = reader->builder.context;
  switch (form->kind) {
  case FORM_UNIT:
    return attr_unit();
  case FORM_TYPED: {
    const Type *type = loaded_constraint_build(form->value_type, context);
    if (!type)
      reader_give_up_on_syntax(reader);
    return type ? read_attr_of_type(reader, type) : attr_unit();
  }
  case FORM_SYMBOL_NAME:
    return read_symbol(reader, ATTR_STRING);
  case FORM_INTEGERS:
    return reader_at(reader, TOKEN_ATTRIBUTE_NAME) ? read_attr(reader)
                                                   : read_integers(reader, form->info.width, NULL);
  case FORM_ENUM: {
    const Type *type = type_integer(context, form->enumeration->width);
    Number value = {enumeration_read(form->enumeration, reader, form->place)};
    return attr_number(reader->builder.arena, type, number_fit(type, value));
  }
  case FORM_DEFINED:
    return form->is_qualified ? read_attr(reader) : read_defined(reader, form);
  case FORM_INTEGER:
  case FORM_BOOL:
    return read_cpp_integer(reader, form);
  case FORM_REAL:
    return read_attr_of_type(reader, type_float(context, form->info.width));
  case FORM_STRING:
    return read_string(reader);
  case FORM_TYPE:
    return read_type_parameter(reader, form);
  case FORM_LIST:
    return read_list(reader, form);
  default:
    return read_attr(reader);
  }
}

// What an op's attribute must be is left to its verifier, which can name it.
static const Attr *read_form(Reader *reader, const AttrInfo *info) {
  const Form *form = form_of(info);
  size_t start = reader_peek(reader, 0)->range.start;
  const Attr *attr = reader_enter(reader) ? read_unchecked(reader, form) : attr_unit();
  reader->depth--;
  if (form->is_parameter && !reader->failed && form_accepts(form, attr) == VERDICT_NO)
    reader_fail(reader, CODE_INVALID_IR, range_new(start, reader_previous_end(reader)),
                "this parameter must be %s",
                *form->condition.summary ? form->condition.summary : "of another kind");
  return attr;
}

// If nothing would be left, it is printed in full.
static void print_stripped(Text *out, const Attr *attr, const char *name) {
  Text full = {0};
  attr_print(&full, attr);
  Str spelling = text_str(&full);
  if (attr->kind == ATTR_DIALECT && attr->type)
    spelling.length -= strlen(" : ") + attr->type->name_length;
  Str body = name ? body_after_name(spelling, name) : (Str){0};
  text_add_str(out, body.length ? body : text_str(&full));
  text_free(&full);
}

static void print_without_type(Text *out, const Attr *attr) {
  if (attr->kind == ATTR_INTEGER || attr->kind == ATTR_FLOAT)
    attr_print_number(out, attr->type, attr->number);
  else if (attr->kind == ATTR_DENSE)
    attr_print_elements(out, attr);
  else if (attr->kind == ATTR_OPAQUE)
    text_add_str(out, attr_text_without_type(attr));
  else
    attr_print(out, attr);
}

static void print_form(Text *out, const Attr *attr, const AttrInfo *info) {
  const Form *form = form_of(info);
  if (form->kind == FORM_ENUM && attr->kind == ATTR_INTEGER) {
    enumeration_print(form->enumeration, out, attr->number.integer, form->place);
  } else if (form->kind == FORM_INTEGER && form->is_unsigned && attr->kind == ATTR_INTEGER) {
    text_printf(out, "%llu",
                (unsigned long long)attr->number.integer & (UINT64_MAX >> (64 - info->width)));
  } else if (form->kind == FORM_SYMBOL_NAME && attr->kind == ATTR_STRING) {
    attr_print_symbol(out, attr->string);
  } else if (form->kind == FORM_INTEGERS && attr->kind == ATTR_INTEGERS) {
    attr_print_short(out, attr, &A_I64_ARRAY);
  } else if (form->kind == FORM_LIST && attr->kind == ATTR_ARRAY) {
    for (size_t i = 0; i < attr->count; i++) {
      text_add_comma(out, i);
      print_form(out, attr->items[i], &form->element->info);
    }
  } else if (form->kind == FORM_DEFINED || form->kind == FORM_TYPE) {
    print_stripped(out, attr, form->is_qualified ? NULL : form->name);
  } else {
    (form->kind == FORM_ANY ? attr_print : print_without_type)(out, attr);
  }
}

void form_connect(Form *self) {
  self->info.kind = self->kind == FORM_UNIT ? ATTR_UNIT : ATTR_ANY;
  self->info.is_symbol_name = self->kind == FORM_SYMBOL_NAME;
  self->info.summary = self->condition.summary;
  self->info.keywords = self->enumeration ? self->enumeration->keywords : NULL;
  self->info.read = read_form;
  self->info.print = print_form;
  self->info.is_next = is_next;
}
