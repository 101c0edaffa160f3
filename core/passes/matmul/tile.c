// for each block of C:           in parallel, if the product is large
//   for each stretch of k:
//     block of C += part of A * part of B
//   the kernel that follows the product, on that block, while it is in the cache
#include "dialects/arith.h"
#include "dialects/scf.h"
#include "passes/matmul/matmul.h"

#include <inttypes.h>

typedef struct {
  const Product *whole;
  Blocking blocking;
  Stretch rows, columns;
} Tiler;

static void build_block(const Tiler *self, Builder builder) {
  const Product *whole = self->whole;
  Product block = *whole;
  Builder outside = builder;
  product_cut_result(&builder, &block, self->rows, self->columns);
  Product piece = block;
  int64_t step = self->blocking.depth;
  Stretch depth = stretch_new(&builder, NULL, step);
  if (step < whole->k) {
    piece.epilogue.op = NULL;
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
  blocking_record(&builder, build_product(&builder, &piece), &self->blocking);
  if (!piece.epilogue.op)
    build_epilogue(&outside, &block);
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

static void explain(Builder *builder, const Tiler *self, const Target *target, bool is_asked) {
  const Blocking *blocking = &self->blocking;
  int64_t bytes =
      blocking->depth * blocking->block_columns * type_byte_size(self->whole->c->type->element);
  bool fits_l1 = bytes <= target->l1_bytes;
  rewrite_remark(builder,
                 "blocks of %" PRId64 "x%" PRId64 ", %" PRId64 " deep%s%s: their part of B takes "
                 "%" PRId64 " KiB, and the %s cache has %" PRId64,
                 blocking->block_rows, blocking->block_columns, blocking->depth,
                 is_asked ? ", as asked" : "", blocking->is_parallel ? ", in parallel" : "",
                 divide_up(bytes, 1024), fits_l1 ? "L1" : "L2",
                 (int64_t)(fits_l1 ? target->l1_bytes : target->l2_bytes) / 1024);
  rewrite_remark(builder, "tiles of %" PRId64 "x%" PRId64 " fit the %" PRId64 " vector registers",
                 blocking->rows, blocking->columns, (int64_t)target->vector_registers);
}

static void tile(PassRun *run, const Product *product) {
  if (blocking_is_recorded(product->op))
    return;
  OptionNumbers sizes = pass_option_numbers(run, "tile-sizes");
  Tiler self = {product, .blocking = sizes.count
                                         ? blocking_with_sizes(product, run->settings, sizes)
                                         : blocking_choose(product, run->settings)};
  int64_t down = divide_up(product->m, self.blocking.block_rows);
  int64_t across = divide_up(product->n, self.blocking.block_columns);
  Builder builder = builder_new(run->module);
  builder_move_after(&builder, product->op);
  explain(&builder, &self, &run->settings->target, sizes.count);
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
    .options = SPAN(PassOption, {"tile-sizes",
                                 "The rows, columns and depth of a block, as in 64,256,128. The "
                                 "depth decides how the sums round.",
                                 OPTION_NUMBERS, .least = 1}),
};
