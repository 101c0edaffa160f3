// libFuzzer target: the MLIR reader, verifier and printer.
#include "properties.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Unit *unit = check_front_end(LANGUAGE_MLIR, (Str){(const char *)data, size});
  unit_delete(unit);
  if (failed_checks)
    abort();
  return 0;
}
