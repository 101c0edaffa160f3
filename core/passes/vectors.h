// Builds the vector dialect's ops for the passes that vectorize.
#pragma once

#include "ir/builder.h"

enum { MOST_LANES = 16, LINE_BYTES = 64, TO_L2 = 2, TO_L1 = 3 };

// At the edge of a matrix only the first few lanes of a vector are used; a mask guards the rest.
typedef struct {
  int64_t count, used;
} Lanes;

const Type *vector_type(Context *context, const Type *element, int64_t lanes);
Value *build_lane_mask(Builder *builder, Lanes lanes);
Value *build_vector_extract(Builder *builder, Value *vector, int64_t lane);
Value *build_vector_load(Builder *builder, Value *memref, Values indices, Lanes lanes);
void build_vector_store(Builder *builder, Value *vector, Value *memref, Values indices,
                        Lanes lanes);
// Its indices may lie past the buffer's end.
void build_prefetch(Builder *builder, Value *memref, Values indices, bool is_write,
                    int64_t nearness);
// Lane `i` of the result is all lanes of vector `i`, joined by the op. The last vectors may be
// NULL.
Value *build_lane_totals(Builder *builder, const OpInfo *join, Value **vectors, int64_t size);
// Transposes a square of vectors in place. Its size is a power of two.
void build_vector_transpose(Builder *builder, Value **rows, int64_t size);
