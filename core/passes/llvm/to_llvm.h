// What the parts of convert-to-llvm share.
//
// A memref of static shape and plain layout becomes a bare pointer. Any other becomes MLIR's
// descriptor, `{allocated, aligned, offset, sizes, strides}`, and an unranked one `{rank,
// pointer}`.
#pragma once

#include "dialects/llvm.h"
#include "ir/conversion.h"

extern const Pattern LLVM_FUNCTION_PATTERNS[], LLVM_ARITH_PATTERNS[], LLVM_MEMREF_PATTERNS[],
    LLVM_VIEW_PATTERNS[], LLVM_VECTOR_PATTERNS[], LLVM_TRANSFER_PATTERNS[], LLVM_PRINT_PATTERNS[],
    LLVM_VECTOR_BLOCK_PATTERNS[], LLVM_EXPANSION_PATTERNS[];

// The conversion's state: what it has added to the module.
typedef struct {
  Map helpers, strings;
  Map allocating;      // the exported functions that have an allocation
  bool is_interpreted; // then a division by zero is found with its line, and needs no check
} LlvmSupport;

// function.c. LLVM's functions have one result at most, so several are packed into a struct.

#define C_INTERFACE "llvm.emit_c_interface"

// These two give NULL for none.
const Type *packed_type(Context *context, Types types);
Value *build_packed(Builder *builder, Values values);
Values build_unpacked(Builder *builder, Value *packed, size_t count);
// The function's `res_attrs`, if they still fit once its results, those of `source`, are converted.
const Attr *scalar_result_attrs(const Op *function, const Type *source);

// external.c

// Those with `llvm.emit_c_interface` get the names under which they are linked.
void rename_c_declarations(Builder *builder, Op *module);
void lower_declaration(Conversion *conversion, Op *op);
// Gives the results as the values that their types convert to.
Values build_external_call(Conversion *conversion, const Op *call, const Op *callee);
// `source_function` is a copy of the function from before it was converted.
void add_c_interface(Conversion *conversion, const Op *function, const Op *source_function);

// support.c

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
void build_copy(Builder *builder, Value *to, Value *from, Value *bytes);
Value *build_is_allocated(Builder *builder, Value *pointer);
#define OUT_OF_MEMORY "out of memory: a buffer could not be allocated"
Value *build_string(Conversion *conversion, Builder *builder, Str text);

// Calls a function of the C library, declaring it first. `fixed` counts the arguments before `...`.
Op *build_library_call(Conversion *conversion, Builder *builder, const char *name, Types results,
                       Values arguments, size_t fixed);
// The function of this name that the pass adds. If it is new, `body` is placed before its return.
Op *helper_function(Conversion *conversion, const char *name, Types parameters, Builder *body);
// Ends the program with the message unless the condition holds.
void build_check(Conversion *conversion, Value *condition, Str message);

// descriptor.c

enum { ALLOCATED, ALIGNED, OFFSET, SIZES, STRIDES }; // its members; before the sizes, a word each

typedef struct {
  Value *allocated, *aligned, *offset;
  Value *sizes[LIMIT_RANK], *strides[LIMIT_RANK];
} Descriptor;

const Type *llvm_type_of(Context *context, const Type *type);
bool memref_is_bare(const Type *type);
const Type *descriptor_type(Context *context, size_t rank);
// Takes a memref that is not converted yet. What its type tells is a constant. Of an unranked one,
// only the pointers and the offset are set.
Descriptor descriptor_of(Conversion *conversion, Value *memref);
Value *descriptor_build_struct(Builder *builder, const Descriptor *self, size_t rank);
// As the value that a memref of the type converts to.
Value *descriptor_pack(Builder *builder, const Descriptor *self, const Type *type);
// A struct of descriptor_type, likewise.
Value *descriptor_adapt(Builder *builder, Value *whole, const Type *type);
// What to free for a bare pointer. Code of MLIR's may have aligned it inside its allocation, which
// is known only where the pointer comes straight from a descriptor.
Value *descriptor_allocation_of_bare(Builder *builder, Value *pointer);
// Sets the strides of the row-major layout, and returns the number of elements.
Value *descriptor_set_plain_strides(Builder *builder, Descriptor *self, size_t rank);
// A memref's element as it lies in memory, where each row of a vector is padded on its own.
const Type *llvm_stored_type(Context *context, const Type *element);
int64_t element_alignment(const Type *element);
// These two take the element's type from before it was converted.
Value *build_element_load(Builder *builder, Value *address, const Type *element);
void build_element_store(Builder *builder, Value *value, Value *address, const Type *element);
// Of the element that the op's operands select: a memref, and then its indices.
Value *build_element_address(Conversion *conversion, const Op *op, size_t memref);

// lanes.c. A vector of any rank becomes one of LLVM's, with its rows one after another.

int64_t *new_lane_list(Builder *builder, int64_t lanes);
Value *build_shuffle(Builder *builder, Value *a, Value *b, const int64_t *mask, int64_t lanes);
Value *build_lane(Builder *builder, Value *vector, int64_t lane);
Value *build_with_lane(Builder *builder, Value *vector, Value *number, int64_t lane);
// The lanes from `first` on.
Value *build_lanes(Builder *builder, Value *vector, int64_t first, int64_t count);
// The vector, with `part` in place of its lanes from `first` on.
Value *build_with_lanes(Builder *builder, Value *vector, Value *part, int64_t first);
Value *build_splat(Builder *builder, Value *number, int64_t lanes);
Value *build_numbers(Builder *builder, unsigned width, const Number *numbers, int64_t lanes);
// Picks the lanes whose index in each dimension of the type is below its limit, if it has one.
// NULL if none has.
Value *build_limit_mask(Builder *builder, const Type *type, Value *const *limits);
// The vector's lanes in the shape of `to`, whose dimension `places[i]` its own dimension `i` is.
Value *build_rearranged(Conversion *conversion, Value *vector, const Type *to,
                        const size_t *places);
Value *build_lane_indices(Builder *builder, const Type *type, size_t dimension);
// A lane's index in one dimension.
int64_t lane_index(const Type *type, int64_t lane, size_t dimension);

// vector.c

// What the op's `kind` is for such numbers; NULL if it does not suit them.
const OpInfo *combining_op(const Op *op, const Type *element);
