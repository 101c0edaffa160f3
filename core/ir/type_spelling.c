#include "ir/type_spelling.h"

void type_spell_size(Text *out, int64_t size) {
  if (size == DYNAMIC)
    text_add_char(out, '?');
  else
    text_add_integer(out, size);
}

void types_print(Text *out, Types types) {
  for (size_t i = 0; i < types.count; i++) {
    text_add_comma(out, i);
    text_add(out, types.items[i]->name);
  }
}

void types_print_results(Text *out, Types types) {
  bool is_bare = types.count == 1 && types.items[0]->kind != TYPE_FUNCTION;
  text_add(out, is_bare ? "" : "(");
  types_print(out, types);
  text_add(out, is_bare ? "" : ")");
}

void type_spell_strides(Text *out, const Type *type) {
  text_add(out, "strided<[");
  for (size_t i = 0; i < type->rank; i++) {
    text_add_comma(out, i);
    type_spell_size(out, type->strides[i]);
  }
  text_add_char(out, ']');
  if (type->offset) {
    text_add(out, ", offset: ");
    type_spell_size(out, type->offset);
  }
  text_add_char(out, '>');
}

static void spell_shaped(Text *out, const Type *type) {
  text_add(out, type->kind == TYPE_TENSOR   ? "tensor<"
                : type->kind == TYPE_MEMREF ? "memref<"
                                            : "vector<");
  if (type->is_unranked)
    text_add(out, "*x");
  for (size_t i = 0; i < type->rank; i++) {
    type_spell_size(out, type->dims[i]);
    text_add_char(out, 'x');
  }
  text_add(out, type->element->name);
  if (type->layout_map) {
    text_printf(out, ", %s", type->layout_map);
  } else if (type->strides) {
    text_add(out, ", ");
    type_spell_strides(out, type);
  }
  if (type->extra)
    text_printf(out, ", %s", type->extra);
  text_add_char(out, '>');
}

// Whether the character is an `x` between dimensions, as in `2 x f32`.
static bool is_times(Str name, size_t at) {
  Str before = str_trim(str_slice(name, 0, at));
  return name.data[at] == 'x' && before.length &&
         char_is_one_of(before.data[before.length - 1], "0123456789?*]");
}

// We cannot parse an opaque type, but its dialect does. So spaces do not tell two of them apart,
// unless they keep words apart, and neither does the dialect's name before a type inside another.
static void spell_opaque(Text *out, const Type *type) {
  Str name = str_from(type->name), dialect = type_dialect(type);
  Str prefix = str_slice(name, 0, MIN(dialect.length + 2, name.length));
  bool is_quoted = false;
  for (size_t at = 0; at < name.length; at++) {
    char c = name.data[at], last = at ? name.data[at - 1] : c, next = str_at(name, at + 1);
    is_quoted ^= c == '"' && last != '\\';
    bool parts_words = c == ' ' && char_is_word(last) && char_is_word(next) &&
                       !is_times(name, at - 1) && !is_times(name, at + 1);
    if (!is_quoted && at && c == '!' && dialect.length && at + prefix.length < name.length &&
        str_equal(str_slice(name, at, at + prefix.length), prefix))
      at += prefix.length - 1;
    else if (is_quoted || c != ' ' || parts_words)
      text_add_char(out, c);
  }
}

void spell_with_dialect(Text *out, const char *name, Str body) {
  size_t dot = strcspn(name, ".");
  if (!body.length || (body.data[0] == '<' && str_ends_with(body, ">")))
    text_printf(out, "%s%.*s", name, STR_ARG(body));
  else
    text_printf(out, "%.*s<%s%.*s>", (int)dot, name, name + dot + 1, STR_ARG(body));
}

Str body_after_name(Str spelling, const char *name) {
  size_t dot = strcspn(name, "."), length = strlen(name);
  char next = str_at(spelling, length);
  if (spelling.length < length || memcmp(spelling.data, name, dot) != 0 ||
      !char_is_one_of(spelling.data[dot], ".<") ||
      memcmp(spelling.data + dot + 1, name + dot + 1, length - dot - 1) != 0 ||
      char_is_word(next) || next == '.')
    return (Str){0};
  return str_slice(spelling, length, MAX(spelling.length - (spelling.data[dot] == '<'), length));
}

void type_spell(Text *out, const Type *type) {
  switch (type->kind) {
  case TYPE_OPAQUE:
    spell_opaque(out, type);
    break;
  case TYPE_UNKNOWN:
  case TYPE_INDEX:
  case TYPE_INTEGER:
  case TYPE_FLOAT:
    if (type->name) {
      text_add(out, type->name);
    } else {
      text_add_char(out, type->kind == TYPE_FLOAT ? 'f' : 'i');
      text_add_integer(out, type->width);
    }
    break;
  case TYPE_TENSOR:
  case TYPE_MEMREF:
  case TYPE_VECTOR:
    spell_shaped(out, type);
    break;
  case TYPE_FUNCTION:
    text_add_char(out, '(');
    types_print(out, type->members);
    text_add(out, ") -> ");
    types_print_results(out, type->results);
    break;
  case TYPE_DIALECT:
    if (type->info->home.path) {
      spell_with_dialect(out, type->info->name, str_from(type->extra ? type->extra : ""));
      break;
    }
    text_add(out, type->info->name);
    if (type->info->spell)
      type->info->spell(out, type);
    break;
  }
}
