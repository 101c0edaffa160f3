// A tuned product reads and writes in another order than the plain loops, so it gives their result
// only if C overlaps neither A nor B. Where that cannot be proved, the program finds out:
//
//   scf.if %apart { the product, to be tuned } else { the product, to stay as it is }
#include "dialects/arith.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "passes/matmul/matmul.h"

#define GUARD "toy.apart"

bool op_is_overlap_guard(const Op *op) {
  return op_is(op, &SCF_IF) && op_attr(op, GUARD);
}

// The guard's branch that the op lies in: 0, 1, or -1 for none.
static int guarded_branch(const Op *op) {
  for (; op_parent(op); op = op_parent(op))
    if (op_is_overlap_guard(op_parent(op)))
      return op->block != op_body(op_parent(op));
  return -1;
}

// The addresses from a matrix's first byte to just past its last.
typedef struct {
  Value *start, *end;
} Extent;

static Value *sum(Builder *builder, Value *a, Value *b) {
  return build_arithmetic(builder, '+', a, b);
}

static Value *times(Builder *builder, Value *a, int64_t b) {
  return build_arithmetic(builder, '*', a, build_index(builder, b));
}

static Extent build_extent(Builder *builder, Value *matrix) {
  enum { OFFSET = 1, ROW_STRIDE = 4 };
  const Type *type = matrix->type, *index = type_index(builder->context);
  const Type *base = type_shaped(builder->context, TYPE_MEMREF, (Shape){0}, type->element);
  Op *layout = build_op(builder, &MEMREF_METADATA,
                        (OpParts){.operands = VALUES(matrix),
                                  .results = TYPES(base, index, index, index, index, index)});
  Value *first_row = &layout->results[OFFSET];
  Value *last_row =
      sum(builder, first_row, times(builder, &layout->results[ROW_STRIDE], type->dims[0] - 1));
  Value *low = build_value(builder, &ARITH_MINSI, NULL, VALUES(first_row, last_row));
  Value *high = sum(builder, build_value(builder, &ARITH_MAXSI, NULL, VALUES(first_row, last_row)),
                    build_index(builder, type->dims[1]));
  Value *address = build_value(builder, &MEMREF_ADDRESS, NULL, VALUES(matrix));
  int64_t size = type_byte_size(type->element);
  Value *start = sum(builder, address, times(builder, low, size));
  return (Extent){start, sum(builder, address, times(builder, high, size))};
}

static Value *build_are_apart(Builder *builder, Extent a, Extent b) {
  Value *is_before = build_comparison(builder, CMP_ULE, a.end, b.start);
  Value *is_after = build_comparison(builder, CMP_ULE, b.end, a.start);
  return build_value(builder, &ARITH_ORI, NULL, VALUES(is_before, is_after));
}

static void add_guard(Builder builder, const Product *product) {
  builder_move_after(&builder, product->op);
  rewrite_under(&builder, "check-overlap", product->op);
  Extent c = build_extent(&builder, product->c);
  Value *from_a = build_are_apart(&builder, build_extent(&builder, product->a), c);
  Value *from_b = build_are_apart(&builder, build_extent(&builder, product->b), c);
  Builder apart =
      build_if(&builder, build_value(&builder, &ARITH_ANDI, NULL, VALUES(from_a, from_b)));
  rewrite_set_attr(&builder, apart.block->region->op, GUARD, attr_unit());
  Builder overlapping = build_else(&apart);
  Op *ops[] = {product->fill, product->op};
  for (size_t i = !product->fill; i < COUNT_OF(ops); i++) {
    Map mapping = {0};
    build_clone(&overlapping, ops[i], &mapping);
    map_free(&mapping);
    rewrite_move(&builder, ops[i], apart.block, apart.before);
  }
}

bool product_make_apart(Builder *builder, Aliasing *aliasing, const Product *product) {
  int branch = guarded_branch(product->op);
  if (branch >= 0)
    return branch == 0;
  if (buffers_are_apart(aliasing, product->a, product->c) &&
      buffers_are_apart(aliasing, product->b, product->c))
    return true;
  if (product->k == DYNAMIC)
    return false;
  add_guard(*builder, product);
  return true;
}
