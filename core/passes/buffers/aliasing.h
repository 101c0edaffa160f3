// Which buffers may be the same memory.
#pragma once

#include "ir/symbol.h"

// The answers are kept, so they hold for the IR as it was when first asked.
typedef struct {
  const SymbolTable *symbols;
  Map identities;
  bool has_looked_for_views, has_byte_views;
} Aliasing;

void aliasing_free(Aliasing *self);
// Buffers that may overlap have the same identity. All that nothing is known of share one.
const void *buffer_identity(Aliasing *self, Value *memref);
// Whether two buffers of one static, row-major type are either the same memory or apart.
bool buffers_never_half_overlap(Aliasing *self, const Value *a, const Value *b);

typedef Vec(const void *) Identities;

// Adds what the op, and all inside it, may write to or free.
void aliasing_add_writes(Aliasing *self, const Op *root, Identities *writes);
