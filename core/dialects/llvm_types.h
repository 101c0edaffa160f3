// The types of the llvm dialect.
#pragma once

#include "ir/constraint.h"

extern const TypeInfo LLVM_POINTER_TYPE, LLVM_STRUCT_TYPE, LLVM_ARRAY_TYPE, LLVM_FUNCTION_TYPE;
extern const TypeInfo LLVM_OLD_TYPES; // only read, as the types that they are today
extern const Constraint T_POINTER;

const Type *llvm_pointer_type(Context *context);
const Type *llvm_struct_type(Context *context, Types members);
const Type *llvm_array_type(Context *context, int64_t length, const Type *element);
const Type *llvm_function_type(Context *context, Types inputs, Types results, bool is_variadic);
bool llvm_struct_is_packed(const Type *type);
// The type at a position in nested structs and arrays, or NULL.
const Type *llvm_member_type(const Type *type, const int64_t *position, size_t depth);

// A type inside another of this dialect, where it may go without its `!llvm.`.
const Type *llvm_read_member(Reader *reader);
// Pointers once said what they point to. That, if such a pointer starts this many tokens ahead.
const Type *llvm_pointee_ahead(const Reader *reader, size_t ahead);
