// NumPy's `.npy` files, as arrays of f64.
#pragma once

#include "ir/exchange.h"

typedef struct {
  Array array;       // with no block, its numbers lie in the bytes that were read
  const char *error; // instead: why the bytes are no such array
  bool has_rounded;  // it had an integer that no f64 is
} NpyFile;

// Versions 1 to 3, in either order and byte order, of floats and integers.
NpyFile npy_read(Arena *arena, Str bytes);
// The whole file, of an array from array_new. Its header goes in the room before the numbers.
Str npy_write(const Array *array);
