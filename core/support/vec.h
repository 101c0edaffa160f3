// A growable array of any type. A zeroed one is empty.
#pragma once

#include "support/memory.h"

#include <stdlib.h>

#define Vec(T)              \
  struct {                  \
    T *items;               \
    size_t count, capacity; \
  }

#define vec_reserve(vec, extra)                                                    \
  ((vec)->items = vec_grow((vec)->items, &(vec)->capacity, (vec)->count + (extra), \
                           sizeof(__typeof__(*(vec)->items))))

// The item must not read the vector that it joins.
#define vec_push(vec, ...) (vec_reserve(vec, 1), (vec)->items[(vec)->count++] = (__VA_ARGS__))
#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) (&(vec)->items[(vec)->count - 1])
#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

// Replaces `removed` items at `index` with `added` ones from `source`.
#define vec_splice(vec, index, removed, source, added)                                      \
  (vec_reserve(vec, added),                                                                 \
   vec_move((vec)->items, &(vec)->count, sizeof(__typeof__(*(vec)->items)), index, removed, \
            source, added))

#define vec_sort(vec, compare)                                                         \
  ((vec)->count > 1                                                                    \
       ? qsort((vec)->items, (vec)->count, sizeof(__typeof__(*(vec)->items)), compare) \
       : (void)0)

// Points `item` at each element of anything with `items` and `count`, which must not grow
// meanwhile.
#define VEC_EACH(item, vec)                                                                        \
  for (__typeof__(*(vec)->items) *item = (vec)->items; item && item < (vec)->items + (vec)->count; \
       item++)

__attribute__((returns_nonnull)) static inline void *vec_grow(void *items, size_t *capacity,
                                                              size_t needed, size_t size) {
  if (items && needed <= *capacity)
    return items;
  *capacity = MAX(MAX(needed, *capacity * 2), 4);
  return memory_resize(items, *capacity, size);
}

void vec_move(void *items, size_t *count, size_t size, size_t index, size_t removed,
              const void *source, size_t added);

// For comparison functions: -1, 0 or 1.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
