// A hash map to pointers. One map has one kind of key: borrowed strings, pointers or integers.
// A zeroed map is empty, and an absent key reads as NULL.
#pragma once

#include "support/str.h"

typedef struct {
  struct MapEntry *entries;
  size_t count, capacity;
} Map;

void map_free(Map *self);
// Empties the map but keeps its memory.
void map_clear(Map *self);
// Makes room for so many keys in all.
void map_reserve(Map *self, size_t count);

void *map_get(const Map *self, Str key);
void map_put(Map *self, Str key, const void *value);

void *map_get_id(const Map *self, uint64_t key);
void map_put_id(Map *self, uint64_t key, const void *value);

static inline void *map_get_pointer(const Map *self, const void *key) {
  return map_get_id(self, (uintptr_t)key);
}

static inline void map_put_pointer(Map *self, const void *key, const void *value) {
  map_put_id(self, (uintptr_t)key, value);
}
