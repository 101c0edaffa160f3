// Fails each allocation of an exported function in turn. The linker's --wrap sends them here.
#include "square.h"

Square toy_first;

static int allocations, failing, live;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *memory);

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  if (allocations++ == failing)
    return NULL;
  live++;
  return __real_aligned_alloc(alignment, size);
}

void *__wrap_malloc(size_t size) {
  return __wrap_aligned_alloc(sizeof(double), size);
}

void __wrap_free(void *memory) {
  live -= memory != NULL;
  __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)

int main(void) {
  static Operands operands;
  for (;; failing++) {
    allocations = 0;
    int status = call_square(toy_first, &operands, 0);
    REQUIRE(live == 0);
    REQUIRE(status == (allocations > failing));
    if (status == 0)
      break;
  }
  REQUIRE(failing > 0);
  return 0;
}
