#include "support/arena.h"

#include "platform/machine.h"

#include <stdio.h>
#include <stdlib.h>

struct ArenaChunk {
  struct ArenaChunk *previous;
  uint64_t data[];
};

// Chunks start small because every top-level item has an arena of its own.
enum { SMALLEST_CHUNK = 512, LARGEST_CHUNK = 256 << 10 };
// A walk over a large module would otherwise spend most of its time on address translation.
enum {
  HUGE_PAGE = 2 << 20,
  HUGE_ARENA = 2 * HUGE_PAGE,
  HUGE_CHUNK = HUGE_PAGE - sizeof(struct ArenaChunk)
};

void arena_free(Arena *self) {
  while (self->chunks) {
    struct ArenaChunk *chunk = self->chunks;
    self->chunks = chunk->previous;
    free(chunk);
  }
  *self = (Arena){0};
}

static void *new_huge_page(void) {
  void *page = aligned_alloc(HUGE_PAGE, HUGE_PAGE);
  if (!page)
    return NULL;
  machine_prefer_huge_page(page, HUGE_PAGE);
  return memset(page, 0, HUGE_PAGE);
}

static char *add_chunk(Arena *self, size_t size) {
  struct ArenaChunk *chunk = size == HUGE_CHUNK ? new_huge_page() : NULL;
  chunk = chunk ? chunk : memory_new(1, sizeof *chunk + size);
  chunk->previous = self->chunks;
  self->chunks = chunk;
  self->size += size;
  return (char *)chunk->data;
}

void *arena_allocate(Arena *self, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (size > self->available || !self->next) {
    size_t chunk_size = MIN(MAX(self->size / 2, SMALLEST_CHUNK), LARGEST_CHUNK);
    if (size > chunk_size / 2)
      return add_chunk(self, size);
    chunk_size = self->size >= HUGE_ARENA ? HUGE_CHUNK : chunk_size;
    self->next = add_chunk(self, chunk_size);
    self->available = chunk_size;
  }
  void *memory = self->next;
  self->next += size;
  self->available -= size;
  return memory;
}

void *arena_copy(Arena *self, const void *data, size_t size) {
  void *copy = arena_allocate(self, size);
  memory_copy(copy, data, size);
  return copy;
}

char *arena_string(Arena *self, Str text) {
  char *copy = arena_allocate(self, text.length + 1);
  memory_copy(copy, text.data, text.length);
  return copy;
}

char *arena_vprintf(Arena *self, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, format, arguments);
  size_t size = (size_t)MAX(length, 0) + 1;
  char *text = arena_allocate(self, size);
  vsnprintf(text, size, format, again);
  va_end(again);
  return text;
}

char *arena_printf(Arena *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vprintf(self, format, arguments);
  va_end(arguments);
  return text;
}

void *arena_grow(Arena *self, void *items, size_t count, size_t *capacity, size_t size) {
  if (items && count < *capacity)
    return items;
  *capacity = MAX(count * 2, 2);
  void *grown = arena_allocate(self, *capacity * size);
  memory_copy(grown, items, count * size);
  return grown;
}
