// Which values may be the dimensions and symbols of an affine map. Our passes do not rely on these
// rules, so breaking one is only a warning: MLIR's tools would refuse the op.
#include "dialects/affine_syntax.h"
#include "dialects/memref.h"
#include "dialects/tensor.h"
#include "ir/verifier.h"

// What is not decided after this many steps is let pass.
enum { MOST_STEPS = 200 };

typedef bool Validity(const Value *value, size_t *steps);

// An op that we do not know may be pure, or may start a scope of its own.
static bool is_fixed(const Value *value) {
  const Block *block = value_block(value);
  return !block || op_has_trait(value->op, OP_FOREIGN) ||
         op_has_trait(block->region->op, OP_FUNCTION | OP_MODULE | OP_FOREIGN);
}

static bool all_operands(const Op *op, Validity *is_valid, size_t *steps) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (!is_valid(op_operand(op, i), steps))
      return false;
  return true;
}

// We do not follow a size back to where its buffer was made.
static bool is_size(const Op *op) {
  return op_is(op, &MEMREF_DIM) || op_is(op, &TENSOR_DIM);
}

static bool is_symbol(const Value *value, size_t *steps) {
  if (++*steps > MOST_STEPS || is_fixed(value) || is_size(value->op))
    return true;
  return value->op && (op_is_pure(value->op) || op_has_trait(value->op, OP_NESTED_EFFECTS)) &&
         all_operands(value->op, is_symbol, steps);
}

static bool is_dimension(const Value *value, size_t *steps) {
  if (is_symbol(value, steps))
    return true;
  if (value->op)
    return op_is(value->op, &AFFINE_APPLY) && all_operands(value->op, is_dimension, steps);
  return op_in_dialect(value->block->region->op, "affine");
}

void advise_on_map_operands(Check *check, const char *name, size_t first) {
  const Op *op = check->op;
  const AffineMap *map = op_attr(op, name)->map;
  // What is only computed with may be anything, but for a counter as a symbol.
  bool is_application = op_has_trait(op, OP_PURE);
  if (!check->gives_advice || check->failed || (is_application && !op_is(op, &AFFINE_APPLY)) ||
      !op_has_trait(op_enclosing(op, OP_FUNCTION | OP_FOREIGN), OP_FUNCTION))
    return;
  for (size_t i = 0; i < affine_map_input_count(map); i++) {
    const Value *value = op_operand(op, first + i);
    size_t steps = 0;
    bool is_dim = i < map->dim_count;
    if (is_symbol(value, &steps) || (is_application ? is_dim || !is_dimension(value, &steps)
                                                    : is_dim && is_dimension(value, &steps)))
      continue;
    Diagnostic *warning =
        diagnostics_add(check->diagnostics, CODE_NOT_AFFINE, op->range,
                        "'%s' op operand #%zu cannot be %s", op->info->name, first + i,
                        is_dim ? "a dimension: it is neither a symbol, the counter of an affine "
                                 "loop, nor an 'affine.apply' of those"
                               : "a symbol: it may change from one iteration to the next");
    diagnostics_note(check->diagnostics, warning,
                     (value->op ? value->op : value->block->region->op)->range,
                     "it is defined here");
    return;
  }
}
