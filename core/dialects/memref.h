// The memref dialect: buffers.
#pragma once

#include "dialects/dialect.h"

// clang-format off
#define MEMREF_OPS(X) \
  X(MEMREF_ALLOC) \
  X(MEMREF_ALLOCA) \
  X(MEMREF_DEALLOC) \
  X(MEMREF_LOAD) \
  X(MEMREF_STORE) \
  X(MEMREF_PREFETCH) \
  X(MEMREF_COPY) \
  X(MEMREF_DIM) \
  X(MEMREF_RANK) \
  X(MEMREF_CAST) \
  X(MEMREF_GLOBAL) \
  X(MEMREF_GET_GLOBAL) \
  X(MEMREF_SUBVIEW) \
  X(MEMREF_REINTERPRET_CAST) \
  X(MEMREF_VIEW) \
  X(MEMREF_RESHAPE) \
  X(MEMREF_ASSUME_ALIGNMENT) \
  X(MEMREF_COLLAPSE_SHAPE) \
  X(MEMREF_EXPAND_SHAPE) \
  X(MEMREF_METADATA) \
  X(MEMREF_ADDRESS)
// clang-format on

MEMREF_OPS(DECLARE_OP)

// What the prefetches of this dialect and of the affine dialect share.
extern const AttrInfo PREFETCH_ACCESS, PREFETCH_CACHE;
#define PREFETCH_ATTRS                                                     \
  REQUIRED("isWrite", &PREFETCH_ACCESS), REQUIRED("localityHint", &A_I32), \
      REQUIRED("isDataCache", &PREFETCH_CACHE)
#define FORMAT_PREFETCH                                                                \
  " `,` $isWrite `,` `locality` `<` $localityHint `>` `,` $isDataCache attr-dict `:` " \
  "type($memref)"
void check_locality(Check *check);

// Hooks that other dialects share.
const Type *element_result_type(Context *context, const Op *op);

// False, too, for a type that is not known.
bool check_index_count(Check *check, const Type *type, size_t count);
// That the op has an operand for each `?` of its result.
void dynamic_sizes_verify(Check *check, const Op *op);
void shape_cast_verify(Check *check, const Op *op);
Value *dim_fold(Builder *builder, Op *op);

// Of a static type. `info` is `memref.alloc` or `memref.alloca`.
Value *build_alloc(Builder *builder, const OpInfo *info, const Type *type);
// On the heap. `sizes` has one for each `?`.
Value *build_sized_alloc(Builder *builder, const Type *type, Values sizes);
Value *build_load(Builder *builder, Value *memref, Values indices);
Op *build_store(Builder *builder, Value *value, Value *memref, Values indices);
// Of a memref or a tensor. A constant where the type tells.
Value *build_dim(Builder *builder, Value *shaped, size_t dimension);
// The sizes of a value, in the dimensions in which the type has a `?`.
Values build_dynamic_dims(Builder *builder, Value *shaped, const Type *type);
// With unit strides. Constant offsets and sizes become part of the type; a NULL size drops the
// dimension.
Value *build_subview(Builder *builder, Value *memref, Values offsets, Values sizes);
// The part that an op on tensors names by its offsets, sizes and strides, with the shape of `part`.
Value *build_subview_like(Builder *builder, Value *memref, const Op *slice, const Type *part);
// The same elements, row by row, in another static shape.
Value *build_reshaped_view(Builder *builder, Value *memref, Shape shape);

// A bit for each dimension of its source that a subview keeps; -1 if its result does not fit.
int64_t memref_kept_dimensions(const Op *op);
// The buffer that a view looks at, through any number of views.
Value *memref_root(Value *memref);
// The same, for one who asks about many views. `known` keeps the answers.
Value *memref_root_with(Map *known, Value *memref);
