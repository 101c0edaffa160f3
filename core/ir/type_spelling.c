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
  if (type->strides) {
    text_add(out, ", ");
    type_spell_strides(out, type);
  }
  if (type->extra)
    text_printf(out, ", %s", type->extra);
  text_add_char(out, '>');
}

// Inside one of the llvm dialect's types, the others go without their prefix.
static void spell_llvm_members(Text *out, Types types) {
  for (size_t i = 0; i < types.count; i++) {
    const char *name = types.items[i]->name;
    text_add_comma(out, i);
    text_add(out, types.items[i]->kind >= TYPE_LLVM_POINTER ? name + strlen("!llvm.") : name);
  }
}

static void spell_llvm_function(Text *out, const Type *type) {
  text_add(out, type->results.count ? "!llvm.func<" : "!llvm.func<void");
  spell_llvm_members(out, type->results);
  text_add(out, " (");
  spell_llvm_members(out, type->members);
  if (type->is_variadic) {
    text_add_comma(out, type->members.count);
    text_add(out, "...");
  }
  text_add(out, ")>");
}

void type_spell(Text *out, const Type *type) {
  switch (type->kind) {
  case TYPE_UNKNOWN:
  case TYPE_OPAQUE:
  case TYPE_INDEX:
  case TYPE_LLVM_POINTER:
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
  case TYPE_TOY_STRUCT:
    text_add(out, "!toy.struct<");
    types_print(out, type->members);
    text_add_char(out, '>');
    break;
  case TYPE_TOY_INT:
    text_printf(out, "!toy.int<%u>", type->width);
    break;
  case TYPE_LLVM_STRUCT:
    text_add(out, "!llvm.struct<(");
    spell_llvm_members(out, type->members);
    text_add(out, ")>");
    break;
  case TYPE_LLVM_ARRAY:
    text_add(out, "!llvm.array<");
    text_add_integer(out, type->dims[0]);
    text_add(out, " x ");
    spell_llvm_members(out, TYPES(type->element));
    text_add_char(out, '>');
    break;
  case TYPE_LLVM_FUNCTION:
    spell_llvm_function(out, type);
    break;
  }
}
