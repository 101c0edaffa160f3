// Buffers that can live inside a larger one.
#pragma once

#include "ir/builder.h"

// A `memref.alloc` of static size, freed in its own block, that nothing keeps a reference to.
bool alloc_is_poolable(const Op *op);
// Rounded up, so that the next buffer is aligned too.
int64_t alloc_pooled_size(const Op *alloc);
// Of bytes. `info` is `memref.alloc` or `memref.alloca`.
Value *build_pool(Builder *builder, const OpInfo *info, int64_t size);
// Makes the buffer a view of the pool, built where the builder is, and never freed by itself.
void alloc_move_to_pool(Builder *builder, Op *alloc, Value *pool, int64_t offset);
// The ops that reach the buffer's memory, through any views, but for the one that frees it.
OpList alloc_users(const Op *alloc);
