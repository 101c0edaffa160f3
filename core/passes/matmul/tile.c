// for each block of C:           in parallel, if the product is large
//   for each stretch of k:
//     block of C += part of A * part of B
#include "dialects/arith.h"
#include "dialects/scf.h"
#include "passes/matmul/matmul.h"

typedef struct {
  const Product *whole;
  Blocking blocking;
  Stretch rows, columns;
} Tiler;

static void build_block(const Tiler *self, Builder builder) {
  const Product *whole = self->whole;
  Product piece = *whole;
  int64_t step = self->blocking.depth;
  Stretch depth = stretch_new(&builder, NULL, step);
  if (step < whole->k) {
    Value *zero = depth.start, *end = build_index(&builder, whole->k);
    depth.start = enter_for(&builder, end, step);
    if (whole->k % step)
      depth.size =
          build_value(&builder, &ARITH_MINSI, NULL,
                      VALUES(depth.size, build_arithmetic(&builder, '-', end, depth.start)));
    piece.fills_if = build_comparison(&builder, CMP_EQ, depth.start, zero);
    if (whole->fills_if)
      piece.fills_if =
          build_value(&builder, &ARITH_ANDI, NULL, VALUES(whole->fills_if, piece.fills_if));
  }
  piece.a = build_matrix_part(&builder, whole->a, whole->transposes_a, self->rows, depth);
  piece.b = build_matrix_part(&builder, whole->b, whole->transposes_b, depth, self->columns);
  piece.c = build_matrix_part(&builder, whole->c, false, self->rows, self->columns);
  blocking_record(&builder, build_product(&builder, &piece), &self->blocking);
}

// The full blocks of a dimension, and then the shorter last one if there is one.
typedef struct {
  Builder builder;
  Stretch stretch;
} Case;

// So that every size stays a constant, a shorter last block gets code of its own.
static size_t build_cases(Builder *builder, Value *index, int64_t total, int64_t size,
                          Case cases[2]) {
  Value *start = build_arithmetic(builder, '*', index, build_index(builder, size));
  cases[0] = (Case){*builder, stretch_new(builder, size < total ? start : NULL, size)};
  if (total % size == 0)
    return 1;
  Value *full_blocks = build_index(builder, total / size);
  cases[1].stretch = stretch_new(builder, start, total % size);
  cases[0].builder = build_if(builder, build_comparison(builder, CMP_SLT, index, full_blocks));
  cases[1].builder = build_else(&cases[0].builder);
  return 2;
}

static void tile(PassRun *run, const Product *product) {
  if (blocking_is_recorded(product->op))
    return;
  Tiler self = {product, .blocking = blocking_choose(product, run->settings)};
  int64_t down = divide_up(product->m, self.blocking.block_rows);
  int64_t across = divide_up(product->n, self.blocking.block_columns);
  Builder builder = builder_new(run->module);
  builder_move_after(&builder, product->op);
  Value *height = build_index(&builder, down);
  Value *block = down * across == 1 ? build_index(&builder, 0)
                 : self.blocking.is_parallel
                     ? enter_parallel(&builder, down * across)
                     : enter_for(&builder, build_index(&builder, down * across), 1);
  Value *row = build_folded(&builder, &ARITH_REMSI, NULL, VALUES(block, height));
  Value *column = build_arithmetic(&builder, '/', block, height);

  Case columns[2], rows[2];
  size_t widths = build_cases(&builder, column, product->n, self.blocking.block_columns, columns);
  for (size_t i = 0; i < widths; i++) {
    size_t heights =
        build_cases(&columns[i].builder, row, product->m, self.blocking.block_rows, rows);
    for (size_t j = 0; j < heights; j++) {
      self.rows = rows[j].stretch;
      self.columns = columns[i].stretch;
      build_block(&self, rows[j].builder);
    }
  }
  product_erase(&builder, product);
}

static bool tile_products(PassRun *run) {
  return rewrite_products(run, tile);
}

const Pass MATMUL_TILE = {
    .name = "matmul-tile",
    .summary =
        "Cuts a `linalg.matmul` of static shape into blocks that fit the cache. Those of a large "
        "product may run in parallel.",
    .run = tile_products,
};
