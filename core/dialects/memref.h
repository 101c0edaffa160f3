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
  X(MEMREF_COLLAPSE_SHAPE) \
  X(MEMREF_EXPAND_SHAPE) \
  X(MEMREF_METADATA) \
  X(MEMREF_ADDRESS)
// clang-format on

MEMREF_OPS(DECLARE_OP)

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
Value *build_load(Builder *builder, Value *memref, Values indices);
Op *build_store(Builder *builder, Value *value, Value *memref, Values indices);
// A constant where the type tells.
Value *build_dim(Builder *builder, Value *memref, size_t dimension);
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
