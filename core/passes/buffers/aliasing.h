// Which buffers may be the same memory.
#pragma once

#include "ir/symbol.h"

// The answers are kept, so they hold for the IR as it was when first asked.
typedef struct {
  const SymbolTable *symbols;
  Map identities, roots;
  bool has_looked_for_views, has_byte_views;
} Aliasing;

void aliasing_free(Aliasing *self);
// Buffers that may overlap have the same identity. All that nothing is known of share one.
const void *buffer_identity(Aliasing *self, Value *memref);
bool buffers_are_apart(Aliasing *self, Value *a, Value *b);
// Whether an op, or a function that is called, may keep a way to the buffer's memory. A function
// with no body may.
bool buffer_may_be_kept(const SymbolTable *symbols, Value *buffer);
// Whether two buffers of one static, row-major type are either the same memory or apart.
bool buffers_never_half_overlap(Aliasing *self, const Value *a, const Value *b);

typedef Vec(const void *) Identities;

// Adds what the op, and all inside it, may write to or free.
void aliasing_add_writes(Aliasing *self, const Op *root, Identities *writes);
