#include "support/map.h"

#include <stdlib.h>

// An integer key has no text: hash_combine is one-to-one, so its hash alone identifies it.
typedef struct MapEntry {
  uint64_t hash;
  const char *text;
  void *value;
  uint32_t length;
  bool used;
} MapEntry;

void map_free(Map *self) {
  free(self->entries);
  *self = (Map){0};
}

void map_clear(Map *self) {
  if (self->count)
    memset(self->entries, 0, self->capacity * sizeof(MapEntry));
  self->count = 0;
}

static MapEntry *find(const Map *self, uint64_t hash, Str text) {
  for (size_t at = (size_t)hash;; at++) {
    MapEntry *entry = &self->entries[at & (self->capacity - 1)];
    if (!entry->used || (entry->hash == hash && str_equal((Str){entry->text, entry->length}, text)))
      return entry;
  }
}

void map_reserve(Map *self, size_t count) {
  Map old = *self;
  while (count * 4 > self->capacity * 3)
    self->capacity = MAX(self->capacity * 2, 16);
  if (self->capacity == old.capacity)
    return;
  self->entries = NEW_ARRAY(MapEntry, self->capacity);
  for (size_t i = 0; i < old.capacity; i++) {
    MapEntry *entry = &old.entries[i];
    if (entry->used)
      *find(self, entry->hash, (Str){entry->text, entry->length}) = *entry;
  }
  map_free(&old);
}

static void put(Map *self, uint64_t hash, Str text, const void *value) {
  if (self->count * 4 >= self->capacity * 3)
    map_reserve(self, self->count + 1);
  MapEntry *entry = find(self, hash, text);
  self->count += !entry->used;
  *entry = (MapEntry){hash, text.data, (void *)value, (uint32_t)text.length, true};
}

void *map_get(const Map *self, Str key) {
  return self->count ? find(self, str_hash(key), key)->value : NULL;
}

void map_put(Map *self, Str key, const void *value) {
  put(self, str_hash(key), key, value);
}

void *map_get_id(const Map *self, uint64_t key) {
  return self->count ? find(self, hash_combine(0, key), (Str){0})->value : NULL;
}

void map_put_id(Map *self, uint64_t key, const void *value) {
  put(self, hash_combine(0, key), (Str){0}, value);
}
