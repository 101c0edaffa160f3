#include "support/vec.h"

#include <string.h>

void vec_move(void *items, size_t *count, size_t size, size_t index, size_t removed,
              const void *source, size_t added) {
  char *at = (char *)items + index * size;
  memmove(at + added * size, at + removed * size, (*count - index - removed) * size);
  memory_copy(at, source, added * size);
  *count = *count - removed + added;
}
