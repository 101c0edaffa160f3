// libFuzzer target: NumPy's files. What is read must be written and read back as it is.
#include "driver/npy.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena arena = {0};
  NpyFile file = npy_read(&arena, (Str){(const char *)data, size});
  if (!file.error) {
    Array copy = array_new(file.array.shape);
    memcpy(copy.numbers, file.array.numbers, array_byte_size(&copy));
    NpyFile again = npy_read(&arena, npy_write(&copy));
    if (again.error || !shape_equal(again.array.shape, file.array.shape) ||
        memcmp(again.array.numbers, file.array.numbers, array_byte_size(&file.array)) != 0)
      abort();
    free(copy.block);
  }
  free(file.array.block);
  arena_free(&arena);
  return 0;
}
