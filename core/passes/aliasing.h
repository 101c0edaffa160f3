// What ops do to buffers, and which buffers may be the same memory.
#pragma once

#include "ir/symbol.h"

typedef enum { USE_READS, USE_WRITES, USE_VIEWS, USE_FREES, USE_ESCAPES } BufferUse;

BufferUse buffer_use(const Use *use);

// The answers are kept, so they hold for the IR as it was when first asked.
typedef struct {
  const SymbolTable *symbols;
  Map identities;
} Aliasing;

void aliasing_free(Aliasing *self);
// Buffers that may overlap have the same identity. All that nothing is known of share one.
const void *buffer_identity(Aliasing *self, Value *memref);

typedef Vec(const void *) Identities;

// Adds what the op, and all inside it, may write to or free.
void aliasing_add_writes(Aliasing *self, const Op *root, Identities *writes);
