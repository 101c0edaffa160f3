#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory) {
  if (!memory) {
    fputs("error: out of memory\n", stderr);
    _Exit(1);
  }
  return memory;
}

void *memory_new(size_t count, size_t size) {
  return checked(calloc(MAX(count, 1), size));
}

void *memory_resize(void *memory, size_t count, size_t size) {
  size_t bytes;
  bool overflows = __builtin_mul_overflow(count, size, &bytes);
  return checked(overflows ? NULL : realloc(memory, MAX(bytes, 1)));
}

char *memory_copy_string(const char *string) {
  return checked(strdup(string));
}

void memory_copy(void *to, const void *from, size_t size) {
  if (size)
    memcpy(to, from, size);
}
