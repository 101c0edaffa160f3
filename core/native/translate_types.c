// Types and constants.
#include "dialects/llvm.h"
#include "native/translator.h"

enum { MOST_LISTED_ELEMENTS = 4096, LARGEST_CONSTANT = 1 << 28, WIDEST_VALUE = 1 << 16 };

static LLVMTypeRef translate_float(LLVMContextRef context, Str name) {
  return str_is(name, "f64")    ? LLVMDoubleTypeInContext(context)
         : str_is(name, "f32")  ? LLVMFloatTypeInContext(context)
         : str_is(name, "f16")  ? LLVMHalfTypeInContext(context)
         : str_is(name, "bf16") ? LLVMBFloatTypeInContext(context)
                                : NULL;
}

static LLVMTypeRef translate_llvm_type(Translator *self, const Op *op, const Type *type) {
  LLVMContextRef context = self->native->context;
  if (type->info == &LLVM_POINTER_TYPE)
    return LLVMPointerTypeInContext(context, 0);
  if (type->info == &LLVM_ARRAY_TYPE)
    return LLVMArrayType2(translate_type(self, op, type->element), (uint64_t)type->dims[0]);
  if (type->info != &LLVM_STRUCT_TYPE)
    return NULL;
  LLVMTypeRef *members = ARENA_ARRAY(&self->native->arena, LLVMTypeRef, type->members.count);
  for (size_t i = 0; i < type->members.count; i++)
    members[i] = translate_type(self, op, type->members.items[i]);
  return LLVMStructTypeInContext(context, members, (unsigned)type->members.count,
                                 llvm_struct_is_packed(type));
}

static LLVMTypeRef translate_new_type(Translator *self, const Op *op, const Type *type) {
  LLVMContextRef context = self->native->context;
  self->native->has_bfloats |= type->kind == TYPE_FLOAT && type->name[0] == 'b';
  self->native->needs_compiler_library |=
      type->width > 64 || (type->kind == TYPE_FLOAT && type->width < 32);
  switch (type->kind) {
  case TYPE_INTEGER:
    return type->width && type->width <= WIDEST_VALUE ? LLVMIntTypeInContext(context, type->width)
                                                      : NULL;
  case TYPE_FLOAT:
    return translate_float(context, str_from(type->name));

  case TYPE_VECTOR:
    return type->rank == 1 && type->dims[0] > 0 && type->dims[0] <= WIDEST_VALUE
               ? LLVMVectorType(translate_type(self, op, type->element), (unsigned)type->dims[0])
               : NULL;
  case TYPE_DIALECT:
    return translate_llvm_type(self, op, type);
  default:
    return NULL;
  }
}

// After an error it gives a stand-in, so that callers need no checks of their own.
LLVMTypeRef translate_type(Translator *self, const Op *op, const Type *type) {
  LLVMTypeRef translated = map_get_pointer(&self->types, type);
  translated = translated ? translated : translate_new_type(self, op, type);
  if (!translated) {
    translator_fail(self, op, "LLVM has no type like %s", type->name);
    return LLVMInt8TypeInContext(self->native->context);
  }
  map_put_pointer(&self->types, type, translated);
  return translated;
}

static LLVMValueRef translate_number(LLVMTypeRef translated, const Type *type, Number number) {
  if (type->kind == TYPE_FLOAT && !__builtin_isnan(number.real))
    return LLVMConstReal(translated, number.real);
  if (type->kind == TYPE_FLOAT) // converting a NaN would change its payload
    return LLVMConstBitCast(
        LLVMConstInt(LLVMIntTypeInContext(LLVMGetTypeContext(translated), type->width),
                     number_bits(type, number), false),
        translated);
  uint64_t bits = (uint64_t)number.integer;
  return LLVMConstInt(translated,
                      type->width < 64 ? bits & ((UINT64_C(1) << type->width) - 1) : bits,
                      type->width > 64);
}

static LLVMValueRef translate_elements(Translator *self, const Op *op, const Attr *dense,
                                       const Type *type, size_t *next) {
  if (type_is_number(type))
    return translate_number(translate_type(self, op, type), type, attr_element(dense, (*next)++));
  size_t count = (size_t)type->dims[0];
  LLVMValueRef *parts = NEW_ARRAY(LLVMValueRef, count);
  for (size_t i = 0; i < count; i++)
    parts[i] = translate_elements(self, op, dense, type->element, next);
  LLVMValueRef whole = type->kind == TYPE_VECTOR
                           ? LLVMConstVector(parts, (unsigned)count)
                           : LLVMConstArray2(translate_type(self, op, type->element), parts, count);
  free((void *)parts);
  return whole;
}

static bool is_all_zero(const Attr *dense) {
  return dense->count == 1 && dense->elements[0].integer == 0;
}

static bool dense_fits(const Attr *value, const Type *type) {
  int64_t count;
  const Type *element = llvm_innermost(type, &count);
  return value->kind == ATTR_DENSE && type_is_number(element) &&
         (element->kind == TYPE_FLOAT) == (value->type->element->kind == TYPE_FLOAT) &&
         count == type_element_count(value->type) &&
         (count <= LARGEST_CONSTANT / 8 || is_all_zero(value));
}

LLVMValueRef translate_constant(Translator *self, const Op *op, const Attr *value,
                                const Type *type) {
  LLVMTypeRef translated = translate_type(self, op, type);
  if (self->failed)
    return LLVMGetPoison(translated);
  if ((value->kind == ATTR_INTEGER && type->kind == TYPE_INTEGER) ||
      (value->kind == ATTR_FLOAT && type->kind == TYPE_FLOAT))
    return translate_number(translated, type, value->number);
  if (value->kind == ATTR_STRING && type->info == &LLVM_ARRAY_TYPE && type->element->width == 8 &&
      type->dims[0] == (int64_t)value->string.length)
    return LLVMConstStringInContext2(self->native->context, value->string.data,
                                     value->string.length, true);
  if (dense_fits(value, type))
    return is_all_zero(value) ? LLVMConstNull(translated)
                              : translate_elements(self, op, value, type, &(size_t){0});
  translator_fail(self, op, "its value does not fit %s, or is larger than 256 MiB", type->name);
  return LLVMGetPoison(translated);
}

// LLVM would otherwise keep an object for each distinct number.
LLVMValueRef translate_initializer(Translator *self, const Op *op, const Attr *value,
                                   const Type *type) {
  if (!dense_fits(value, type) || value->count <= MOST_LISTED_ELEMENTS ||
      type->info != &LLVM_ARRAY_TYPE || type->element->width != 64)
    return translate_constant(self, op, value, type);
  return LLVMConstStringInContext2(self->native->context, (const char *)value->elements,
                                   value->count * sizeof(Number), true);
}
