// Memory that is handed out in pieces and freed in bulk. A zeroed arena is empty.
#pragma once

#include "support/str.h"

#include <stdarg.h>

typedef struct {
  struct ArenaChunk *chunks;
  char *next;
  size_t available;
  size_t size; // of all chunks
} Arena;

void arena_free(Arena *self);

// Zeroed, and aligned for pointers and 64-bit numbers.
void *arena_allocate(Arena *self, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *self, const void *data, size_t size) __attribute__((returns_nonnull));
// These three end their result with a NUL.
char *arena_string(Arena *self, Str text) __attribute__((returns_nonnull));
char *arena_printf(Arena *self, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *self, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

static inline Str arena_str(Arena *self, Str text) {
  return (Str){arena_string(self, text), text.length};
}

#define ARENA_NEW(arena, T) ((T *)arena_allocate(arena, sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (count)))
#define ARENA_COPY(arena, items, count) \
  arena_copy(arena, items, sizeof(__typeof__(*(items))) * (count))

// Like vec_push, for a vector that lives in an arena and is never freed by itself.
#define arena_push(arena, vec, ...)                                               \
  ((vec)->items = arena_grow(arena, (vec)->items, (vec)->count, &(vec)->capacity, \
                             sizeof(__typeof__(*(vec)->items))),                  \
   (vec)->items[(vec)->count++] = (__VA_ARGS__))

void *arena_grow(Arena *self, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));
