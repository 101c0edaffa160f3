// What the three matmul passes share: the products that they tune, and how those are cut up.
//
//   matmul-tile       blocks whose part of B fits the L2 cache, on several threads
//   matmul-pack       tiles whose part of C fits the registers, and B copied in their order
//   matmul-vectorize  a tile becomes a loop of fused multiply-adds
#pragma once

#include "passes/buffers/aliasing.h"
#include "passes/kernels/kernel.h"

// C[m, n] += A[m, k] B[k, n], on buffers of f32 or f64 whose rows are contiguous.
typedef struct {
  Op *op;
  Value *a, *b, *c;
  bool transposes_a, transposes_b;
  int64_t m, n, k; // only `k` can be DYNAMIC, and only in a piece of a larger product
  Op *fill;        // what sets C to zeros just before, or NULL
  Value *fills_if; // the condition under which it does; NULL for always
  Kernel epilogue; // what changes each element of C just after; its `op` is NULL if nothing does
} Product;

bool product_match(Op *op, Product *product);
bool op_fills_next_product(const Op *op);
// Whether C overlaps neither factor where the product stands, if need be under a new check.
bool product_make_apart(Builder *builder, Aliasing *aliasing, const Product *product);
bool op_is_overlap_guard(const Op *op);

typedef struct {
  int64_t rows, columns;                    // of a register tile
  int64_t block_rows, block_columns, depth; // of a cache block
  bool packs_a, packs_b, is_parallel;
  bool dots_edge; // the columns past the last full vector are dot products, along `k`
} Blocking;

// The order of additions, and so the result, follows from `depth` and `dots_edge`. Neither depends
// on the number of threads.
Blocking blocking_choose(const Product *product, const PassSettings *settings);
// The same, but with the user's rows, columns and depth of a block, as far as those are given.
Blocking blocking_with_sizes(const Product *product, const PassSettings *settings,
                             OptionNumbers sizes);
// What an earlier pass chose for the product that this is a piece of; failing that, a new choice.
Blocking blocking_of(const Product *product, const PassSettings *settings);
void blocking_record(Builder *builder, Op *op, const Blocking *self);
bool blocking_is_recorded(const Op *op);
// The elements in one vector, for rows of this many columns.
int64_t vector_lanes(const Target *target, const Type *element, int64_t columns);

// How many rows of dot products with this many columns fit the registers.
int64_t dot_rows(const Target *target, int64_t columns);
// Such a matrix is probably not in the nearer caches.
bool matrix_has_long_rows(const Value *matrix);

// A stretch of one of a product's three dimensions.
typedef struct {
  Value *start, *size;
} Stretch;

Stretch stretch_new(Builder *builder, Value *start, int64_t size);
// The rows and columns of a matrix, which is stored the other way round if `is_transposed`.
Value *build_matrix_part(Builder *builder, Value *matrix, bool is_transposed, Stretch rows,
                         Stretch columns);
// Each register of a tile gets a copy of the epilogue's body, so a heavy one is left where it is.
static inline Product product_with_light_epilogue(const Product *product) {
  Product self = *product;
  self.epilogue.op = self.epilogue.op && kernel_is_light(&self.epilogue) ? self.epilogue.op : NULL;
  return self;
}

// Cuts C, and the epilogue with it, down to some rows and columns.
void product_cut_result(Builder *builder, Product *product, Stretch rows, Stretch columns);
void build_epilogue(Builder *builder, const Product *piece);
// The op for `piece`, between the zeros that it starts from if it has a `fill`, and its epilogue.
Op *build_product(Builder *builder, const Product *piece);
void product_erase(Builder *builder, const Product *product);

// A kernel's loop along `k`, which carries vectors that start as zeros. The caller fills its body.
Op *build_sums_loop(Builder *builder, Value *end, int64_t step, const Type *vector, int64_t count);

// Where a kernel's sums go to C: in place of the zeros that it was to be filled with, or added.
typedef struct {
  Builder builder;
  bool adds;
} Ending;

// There are two if C is filled only under a condition. Returns how many.
size_t build_endings(Builder *builder, const Product *tile, Ending endings[2]);

static inline int64_t divide_up(int64_t a, int64_t b) {
  return (a + b - 1) / b;
}

// For matmul-vectorize: a small tile whose operands both run along `k`. Leaves any other alone.
void vectorize_dot_products(PassRun *run, const Product *tile);

// Runs a rewrite on each product of the module, as a rule with the pass's name.
bool rewrite_products(PassRun *run, void (*rewrite)(PassRun *run, const Product *product));
