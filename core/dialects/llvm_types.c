#include "dialects/llvm_types.h"

#include "ir/text/reader.h"

#define PREFIX "!llvm."
#define WITHOUT_RECORD "void token label metadata ppc_fp128 x86_amx x86_mmx target"

const Type *llvm_pointer_type(Context *context) {
  return type_plain(context, &LLVM_POINTER_TYPE);
}

const Type *llvm_struct_type(Context *context, Types members) {
  return type_struct(context, &LLVM_STRUCT_TYPE, members);
}

const Type *llvm_array_type(Context *context, int64_t length, const Type *element) {
  return type_get(context,
                  (Type){.info = &LLVM_ARRAY_TYPE, .element = element, .rank = 1, .dims = &length});
}

const Type *llvm_function_type(Context *context, Types inputs, Types results, bool is_variadic) {
  return type_get(context, (Type){.info = &LLVM_FUNCTION_TYPE,
                                  .members = inputs,
                                  .results = results,
                                  .is_variadic = is_variadic});
}

bool llvm_struct_is_packed(const Type *type) {
  return type->extra && str_ends_with(str_from(type->extra), "packed ");
}

const Type *llvm_member_type(const Type *type, const int64_t *position, size_t depth) {
  for (size_t i = 0; type && i < depth; i++) {
    if (type->info == &LLVM_STRUCT_TYPE && (uint64_t)position[i] < type->members.count)
      type = type->members.items[position[i]];
    else
      type = type->info == &LLVM_ARRAY_TYPE && position[i] >= 0 && position[i] < type->dims[0]
                 ? type->element
                 : NULL;
  }
  return type;
}

const Type *llvm_read_member(Reader *reader) {
  if (!reader_at(reader, TOKEN_WORD) || reader_at_type(reader))
    return read_type(reader);
  Str name =
      str_from(arena_printf(reader->builder.arena, PREFIX "%.*s", STR_ARG(reader_text(reader))));
  if (!map_get(&reader->builder.context->registry->types, name) &&
      !str_is_one_of(reader_text(reader), WITHOUT_RECORD))
    return read_type(reader);
  Range range = reader_advance(reader);
  const Type *type = reader_enter(reader) ? read_dialect_type(reader, name, range)
                                          : type_unknown(reader->builder.context);
  reader->depth--;
  return type;
}

// Any other type, such as `!llvm.index`, would be taken for another without its prefix.
static const char *short_name(const Type *type) {
  if (!str_starts_with(str_from(type->name), PREFIX))
    return type->name;
  const char *rest = type->name + strlen(PREFIX);
  Str mnemonic = {rest, strcspn(rest, "<")};
  return str_is_one_of(mnemonic, "ptr struct array func " WITHOUT_RECORD) ? rest : type->name;
}

static void spell_members(Text *out, Types types) {
  for (size_t i = 0; i < types.count; i++) {
    text_add_comma(out, i);
    text_add(out, short_name(types.items[i]));
  }
}

// A pointer into another address space, `ptr<3>`, is opaque. `ptr<f32>` is an old spelling.
static const Type *read_pointer(Reader *reader, const TypeInfo *info, Range name) {
  const Type *type = type_plain(reader->builder.context, info);
  if (!reader_at(reader, '<'))
    return type;
  if (reader_peek(reader, 1)->kind == TOKEN_NUMBER) {
    bool is_default = str_is(str_range(reader->text, reader_peek(reader, 1)->range), "0");
    const Type *spelled = read_opaque_type(reader, str_from(info->name));
    return is_default ? type : spelled;
  }
  reader_enter_old(reader);
  reader_advance(reader);
  llvm_read_member(reader);
  int64_t space = reader_accept(reader, ',') ? read_integer(reader) : 0;
  if (space)
    type = type_opaque(
        reader->builder.context,
        str_from(arena_printf(reader->builder.arena, "%s<%lld>", info->name, (long long)space)));
  reader_expect(reader, '>');
  reader_leave_old(reader, name.start, type->name);
  return type;
}

const TypeInfo LLVM_POINTER_TYPE = {
    .name = PREFIX "ptr",
    .summary = "An address. What lies there is for each load and store to say.",
    .read = read_pointer,
    .width = 64,
};

const Constraint T_POINTER = {CONSTRAINT_RECORD, "a pointer", .record = &LLVM_POINTER_TYPE};

// '<' (string ',')? 'packed'? '(' members ')' '>'. With a name and no members it is opaque.
static const Type *read_struct(Reader *reader, const TypeInfo *info, Range name) {
  bool is_named = reader_peek(reader, 1)->kind == TOKEN_STRING;
  if (is_named && (reader_peek(reader, 2)->kind != ',' ||
                   str_is(str_range(reader->text, reader_peek(reader, 3)->range), "opaque")))
    return read_opaque_type(reader, str_from(info->name));
  Text before = {0};
  reader_expect(reader, '<');
  if (is_named) {
    attr_print(&before, read_string(reader));
    reader_expect(reader, ',');
    text_add(&before, ", ");
  }
  text_add(&before, reader_accept_word(reader, "packed") ? "packed " : "");
  reader_expect(reader, '(');
  Type type = {.info = info,
               .members = read_type_list(reader, ')', llvm_read_member, NULL),
               .extra = before.count ? text_string(&before) : NULL};
  reader_expect(reader, '>');
  const Type *read = reader_finish_type(reader, type, name.start);
  text_free(&before);
  return read;
}

static void spell_struct(Text *out, const Type *type) {
  text_add_char(out, '<');
  text_add(out, type->extra ? type->extra : "");
  text_add_char(out, '(');
  spell_members(out, type->members);
  text_add(out, ")>");
}

const TypeInfo LLVM_STRUCT_TYPE = {
    .name = PREFIX "struct",
    .summary = "Members that lie one after another, as in C.",
    .read = read_struct,
    .spell = spell_struct,
};

static const Type *read_array(Reader *reader, const TypeInfo *info, Range name) {
  Shape shape = {0};
  Type type = {.info = info};
  reader_expect(reader, '<');
  read_dimensions_and_element(reader, &type, &shape, llvm_read_member);
  if (shape.rank != 1 || shape.dims[0] == DYNAMIC)
    reader_fail(reader, CODE_SYNTAX, name, "expected a length, as in !llvm.array<4 x i8>");
  reader_expect(reader, '>');
  return reader_finish_type(reader, type, name.start);
}

static void spell_array(Text *out, const Type *type) {
  text_add_char(out, '<');
  text_add_integer(out, type->dims[0]);
  text_add(out, " x ");
  spell_members(out, TYPES(type->element));
  text_add_char(out, '>');
}

const TypeInfo LLVM_ARRAY_TYPE = {
    .name = PREFIX "array",
    .summary = "A fixed number of elements.",
    .read = read_array,
    .spell = spell_array,
};

static const Type *read_function(Reader *reader, const TypeInfo *info, Range name) {
  reader_expect(reader, '<');
  const Type *result = reader_accept_word(reader, "void") ? NULL : llvm_read_member(reader);
  Type type = {.info = info,
               .results = {&result, result && !str_is(str_from(result->name), PREFIX "void")}};
  reader_expect(reader, '(');
  type.members = read_type_list(reader, ')', llvm_read_member, &type.is_variadic);
  reader_expect(reader, '>');
  return reader_finish_type(reader, type, name.start);
}

static void spell_function(Text *out, const Type *type) {
  text_add(out, type->results.count ? "<" : "<void");
  spell_members(out, type->results);
  text_add(out, " (");
  spell_members(out, type->members);
  if (type->is_variadic) {
    text_add_comma(out, type->members.count);
    text_add(out, "...");
  }
  text_add(out, ")>");
}

const TypeInfo LLVM_FUNCTION_TYPE = {
    .name = PREFIX "func",
    .summary = "The type of a function: its result, and then its arguments.",
    .read = read_function,
    .spell = spell_function,
};

const Type *llvm_innermost(const Type *type, int64_t *count) {
  for (*count = 1; type->info == &LLVM_ARRAY_TYPE || type->kind == TYPE_VECTOR;
       type = type->element)
    *count = dynamic_multiply(*count, type->dims[0]);
  return type;
}
