// Buffers that can live inside a larger one.
#pragma once

#include "ir/rewriter.h"

// A `memref.alloc` of static size that nothing keeps a reference to. It is used and freed in its
// own block, or else freed in `exit`, if one is given.
bool alloc_is_poolable(const SymbolTable *symbols, const Op *op, const Block *exit);
// Rounded up, so that the next buffer is aligned too.
int64_t alloc_pooled_size(const Op *alloc);
// Of bytes. `info` is `memref.alloc` or `memref.alloca`.
Value *build_pool(Builder *builder, const OpInfo *info, int64_t size);
// A part of the pool with the type of an allocation.
Value *build_pool_view(Builder *builder, const Op *alloc, Value *pool, int64_t offset);
// Erases the allocation and what frees it.
void alloc_replace(Builder *builder, Op *alloc, Value *view);
// The ops that reach the buffer's memory, through any views, but for the one that frees it.
OpList alloc_users(const Op *alloc);
