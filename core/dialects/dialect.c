#include "dialects/dialect.h"

// clang-format off
#define DIALECTS(X) \
  X(TOY) X(TINY) X(HELLO) X(BUILTIN) X(FUNC) X(ARITH) X(MATH) X(TENSOR) X(LINALG) X(MEMREF) \
  X(AFFINE) X(SCF) X(CF) X(VECTOR) X(LLVM)
// clang-format on

#define X(name) extern const Dialect name##_DIALECT;
DIALECTS(X)
#undef X

Context *dialects_new_context(void) {
#define X(name) &name##_DIALECT,
  static const Dialect *const ALL[] = {DIALECTS(X) NULL};
#undef X
  return context_new(ALL);
}
