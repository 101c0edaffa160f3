// Where the buffers that tensors have become are allocated and freed.
#pragma once

#include "passes/pass.h"

typedef struct {
  Value *buffer;
  bool is_shared, is_handed_on;
  bool is_exposed;  // the program has it as a memref too
  bool is_borrowed; // from the program, to be written to but neither freed nor handed on
} Owned;

typedef Vec(Owned *) OwnedList;

// Frees each that is not handed on.
bool free_buffers(PassRun *run, OwnedList owned);
