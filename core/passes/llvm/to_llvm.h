// What the parts of convert-to-llvm share.
//
// A memref of static shape and plain layout becomes a bare pointer. Any other becomes MLIR's
// descriptor, `{allocated, aligned, offset, sizes, strides}`, and an unranked one `{rank,
// pointer}`.
#pragma once

#include "dialects/llvm.h"
#include "ir/conversion.h"

extern const Pattern LLVM_FUNCTION_PATTERNS[], LLVM_ARITH_PATTERNS[], LLVM_MEMREF_PATTERNS[],
    LLVM_VIEW_PATTERNS[], LLVM_VECTOR_PATTERNS[], LLVM_TRANSFER_PATTERNS[], LLVM_PRINT_PATTERNS[];

// The conversion's state: what it has added to the module.
typedef struct {
  Map helpers, strings;
  Map allocating; // the exported functions that have an allocation
} LlvmSupport;

static inline bool replace_by_value(Conversion *conversion, Op *op, Value *value) {
  conversion_replace(conversion, op, VALUES(value));
  return true;
}

// to_llvm_support.c

Value *build_i64(Builder *builder, int64_t value);
// These two fold constants.
Value *build_i64_sum(Builder *builder, Value *a, Value *b);
Value *build_i64_product(Builder *builder, Value *a, Value *b);
Value *build_llvm_comparison(Builder *builder, int64_t predicate, Value *a, Value *b);
Value *build_llvm_poison(Builder *builder, const Type *type);
// A loop from 0, before the op that the builder is at. Moves the builder into it.
Value *enter_llvm_loop(Builder *builder, Value *count);
// At the function's start, so that a loop does not use up the stack.
Value *build_stack_slots(const Builder *builder, const Type *element, int64_t count);
Value *build_on_stack(Builder *builder, Value *value);
Value *build_string(Conversion *conversion, Builder *builder, Str text);

// Calls a function of the C library, declaring it first. `fixed` counts the arguments before `...`.
Op *build_library_call(Conversion *conversion, Builder *builder, const char *name, Types results,
                       Values arguments, size_t fixed);
// The function of this name that the pass adds. If it is new, `body` is placed before its return.
Op *helper_function(Conversion *conversion, const char *name, Types parameters, Builder *body);
// Ends the program with the message unless the condition holds.
void build_check(Conversion *conversion, Value *condition, Str message);

// to_llvm_descriptor.c

typedef struct {
  Value *allocated, *aligned, *offset;
  Value *sizes[LIMIT_RANK], *strides[LIMIT_RANK];
} Descriptor;

const Type *llvm_type_of(Context *context, const Type *type);
bool memref_is_bare(const Type *type);
const Type *descriptor_type(Context *context, size_t rank);
// Takes a ranked memref that is not converted yet. What its type tells is a constant.
Descriptor descriptor_of(Conversion *conversion, Value *memref);
Value *descriptor_build_struct(Builder *builder, const Descriptor *self, size_t rank);
// As the value that a memref of the type converts to.
Value *descriptor_pack(Builder *builder, const Descriptor *self, const Type *type);
// A struct of descriptor_type, likewise.
Value *descriptor_adapt(Builder *builder, Value *whole, const Type *type);
// Sets the strides of the row-major layout, and returns the number of elements.
Value *descriptor_set_plain_strides(Builder *builder, Descriptor *self, size_t rank);
// Of the element that the op's operands select: a memref, and then its indices.
Value *build_element_address(Conversion *conversion, const Op *op, size_t memref);

// to_llvm_vector.c. A vector of any rank becomes one of LLVM's, with its rows one after another.

// The lanes from `first` on.
Value *build_lanes(Builder *builder, Value *vector, int64_t first, int64_t count);
// The vector, with `part` in place of its lanes from `first` on.
Value *build_with_lanes(Builder *builder, Value *vector, Value *part, int64_t first);
Value *build_splat(Builder *builder, Value *number, int64_t lanes);
// Picks the lanes whose index in each dimension of the type is below its limit, if it has one.
// NULL if none has.
Value *build_limit_mask(Builder *builder, const Type *type, Value *const *limits);
// A lane's index in one dimension.
int64_t lane_index(const Type *type, int64_t lane, size_t dimension);
