#include "dialects/dialect.h"

#include "ir/verifier.h"

// clang-format off
#define DIALECTS(X) \
  X(TOY) X(TINY) X(HELLO) X(BUILTIN) X(FUNC) X(ARITH) X(MATH) X(TENSOR) X(LINALG) X(MEMREF) \
  X(BUFFERIZATION) X(AFFINE) X(SCF) X(CF) X(INDEX) X(UB) X(VECTOR) X(LLVM)
// clang-format on

#define X(name) extern const Dialect name##_DIALECT;
DIALECTS(X)
#undef X

const Constraint T_BOOLS = ELEMENTWISE(&T_BOOL);
const Constraint T_INTEGERS = ELEMENTWISE(&T_INTEGER, &T_INDEX);
const Constraint T_FIXED_INTEGERS = ELEMENTWISE(&T_INTEGER);
const Constraint T_FLOATS = ELEMENTWISE(&T_FLOAT);

Value *fold_same_type(Builder *builder, Op *op) {
  (void)builder;
  return op_operand_type(op, 0) == op_result(op)->type ? op_operand(op, 0) : NULL;
}

void from_elements_verify(Check *check, const Op *op) {
  const Type *type = op_result(op)->type;
  if (type->kind == TYPE_UNKNOWN)
    return;
  check_that(check, type_is_static(type), "needs a result of static shape");
  check_that(check, type_element_count(type) == op->operand_count,
             "has %u elements, which is not the number in %s", op->operand_count, type->name);
  for (size_t i = 0; i < op->operand_count; i++)
    check_type(check, "an element", op_operand_type(op, i), type->element);
}

void check_in_module(Check *check, const Op *op) {
  check_that(check, !op_parent(op) || op_has_trait(op_parent(op), OP_MODULE | OP_FOREIGN),
             "must stand directly in a module");
}

const Type *first_operand_type(Context *context, const Op *op) {
  (void)context;
  return op_operand_type(op, 0);
}

const Type *second_operand_type(Context *context, const Op *op) {
  (void)context;
  return op_operand_type(op, 1);
}

Registry *dialects_new_registry(void) {
  Registry *registry = registry_new();
#define X(name) registry_add(registry, &name##_DIALECT);
  DIALECTS(X)
#undef X
  return registry;
}
