// NumPy's `.npy` files, as arrays of f64.
#pragma once

#include "dialects/exchange.h"

typedef struct {
  Array array;       // the caller frees its numbers
  const char *error; // instead: why the bytes are no such array
  bool has_rounded;  // it had an integer that no f64 is
} NpyFile;

// Versions 1 to 3, in either order and byte order, of floats and integers.
NpyFile npy_read(Arena *arena, Str bytes);
void npy_write(Text *out, const Array *array);
