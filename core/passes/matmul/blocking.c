// Chooses the sizes of tiles and blocks, from the product's shape and the target.
#include "dialects/llvm.h"
#include "passes/matmul/matmul.h"

#define BLOCKING_ATTR "toy.blocking"

enum {
  MOST_ROWS = 16,
  MOST_VECTORS = 4,
  MOST_DEPTH = 320,
  MEDIUM_ROWS = 160,
  FMA_LATENCY = 8,         // in issue slots: two units, four cycles
  PARALLEL_WORK = 1 << 20, // in multiplications; less is done before a thread has woken
  STREAMS = 16,            // rows that the hardware prefetches well at once
  WAY_BYTES = 4096,        // of the L1 cache
  FEW_WAYS = 8,
};

static int64_t round_up(int64_t a, int64_t multiple) {
  return divide_up(a, multiple) * multiple;
}

int64_t vector_lanes(const Target *target, const Type *element, int64_t columns) {
  int64_t lanes = target->vector_bytes / type_byte_size(element);
  while (lanes > 1 && lanes / 2 >= columns)
    lanes /= 2;
  return lanes;
}

int64_t dot_rows(const Target *target, int64_t columns) {
  return MAX(MIN((target->vector_registers - columns - 2) / columns, 8), 1);
}

// A few columns leave most lanes of a vector idle. As dot products they use all, but each result
// must then be summed across its lanes, and the columns copied.
static int64_t edge_worth_dots(const Product *product, const Target *target) {
  enum { COST_OF_SUMMING = 5, COST_OF_COPYING = 2, WIDEST = 256 };
  int64_t lanes = vector_lanes(target, product->c->type->element, INT64_MAX);
  int64_t edge = product->n % lanes, k = MIN(product->k, WIDEST);
  int64_t saving = k - edge * (divide_up(k, lanes) + COST_OF_SUMMING);
  int64_t copying = product->transposes_b ? 0 : k * edge * COST_OF_COPYING;
  bool pays = product->n <= WIDEST && saving * 8 > k && saving * product->m > copying;
  return pays && !product->transposes_a ? edge : 0;
}

// One step of `k` in a tile. Its multiply-adds overlap with its loads, but never entirely.
static double step_cost(int64_t rows, int64_t vectors) {
  if (!rows || !vectors)
    return 0;
  int64_t loads = rows + vectors;
  return (double)MAX(MAX(rows * vectors, loads), FMA_LATENCY) + (double)(loads + vectors) / 8;
}

static double row_cost(int64_t rows, int64_t vectors, int64_t all_vectors) {
  int64_t whole_tiles = all_vectors / vectors;
  return (double)whole_tiles * step_cost(rows, vectors) + step_cost(rows, all_vectors % vectors);
}

// Each sum of each shape of tile is code, for which LLVM takes as long as two million steps' slots.
// Tiles of fewer than 16 sums would wait for their loads more than step_cost knows.
static double compile_cost(const Product *product, int64_t sums) {
  const Op *function = op_enclosing(product->op, OP_FUNCTION);
  return function && op_attr(function, MARK_ONCE)
             ? 2e6 * (double)MAX(sums, 16) / (double)MAX(product->k, 1)
             : 0;
}

// Besides the sums, the registers hold a row of B, an element of A and perhaps their product.
static void choose_register_tile(Blocking *self, const Product *product, const Target *target,
                                 int64_t edge) {
  int64_t n = product->n - edge, lanes = vector_lanes(target, product->c->type->element, n);
  int64_t all_vectors = divide_up(n, lanes);
  if (!n) {
    self->rows = MIN(product->m, dot_rows(target, edge));
    self->columns = edge;
  }
  double best = 0;
  for (int64_t vectors = 1; vectors <= MIN(all_vectors, MOST_VECTORS); vectors++) {
    int64_t most_rows =
        MIN((target->vector_registers - vectors - 2) / vectors, MOST_ROWS - vectors * 2);
    for (int64_t rows = 1; rows <= MIN(product->m, most_rows); rows++) {
      int64_t whole_rows = product->m / rows;
      double cost =
          (double)whole_rows * row_cost(rows, vectors, all_vectors) +
          row_cost(product->m % rows, vectors, all_vectors) +
          compile_cost(product, (rows + product->m % rows) * (vectors + all_vectors % vectors));
      if (best == 0 || cost < best) {
        best = cost;
        self->rows = rows;
        self->columns = MIN(vectors * lanes, n);
      }
    }
  }
}

// Every core gets as many blocks. Columns are shared out first, since each is packed only once.
static void share_out(Blocking *self, const Product *product, int64_t cores) {
  int64_t panels = divide_up(product->n, self->columns);
  int64_t across = divide_up(panels, MAX(self->block_columns / self->columns, 1)), down = 1;
  if (self->is_parallel && (panels >= 4 * cores || panels % cores == 0))
    across = MIN(round_up(across, cores), panels);
  else if (self->is_parallel)
    down = cores;
  self->block_columns = MIN(divide_up(panels, across) * self->columns, product->n);
  self->block_rows = MIN(round_up(divide_up(product->m, down), self->rows), product->m);
}

// A copy of B pays only if B is used often, and is not near at hand as it is.
static void choose_packing(Blocking *self, const Product *product, const Target *target) {
  int64_t bytes = type_byte_size(product->c->type->element);
  int64_t m = product->m, n = product->n, k = product->k;
  // A cache of few ways keeps a line of only a few rows of B and C, above all if they share sets.
  bool has_few_ways = target->l1_bytes / WAY_BYTES <= FEW_WAYS;
  bool rows_collide = has_few_ways && n * bytes % WAY_BYTES == 0;
  bool is_one_panel = n <= self->columns, is_flat = m <= (rows_collide ? 1 : 2) * self->rows;
  bool is_near = k * n <= (m <= MEDIUM_ROWS ? target->l2_bytes / 4 : target->l1_bytes) / bytes;
  self->packs_b = product->transposes_b || !(is_one_panel || is_flat || is_near);
  self->packs_a =
      product->transposes_a && k * m > target->l1_bytes / bytes && n > 2 * self->columns;

  int64_t block = target->l2_bytes * 5 / 8 / bytes, most_depth = MOST_DEPTH;
  if (!self->packs_b && !is_near && !is_one_panel)
    most_depth = rows_collide ? FEW_WAYS / 2 : has_few_ways ? FEW_WAYS : STREAMS;
  else
    most_depth = MAX(most_depth, block / round_up(n, self->columns));
  self->depth = divide_up(k, divide_up(k, most_depth));
  // Where B is read in place, one panel at a time stays in the L1 cache.
  if (!self->packs_b && is_near && k * n > target->l1_bytes / bytes && !self->dots_edge)
    self->block_columns = self->columns;
  else
    self->block_columns = block / MAX(self->depth, self->packs_b ? 1 : MIN(m, MOST_ROWS));
}

static Blocking choose(const Product *product, const PassSettings *settings, int64_t edge) {
  const Target *target = &settings->target;
  Blocking self = {.dots_edge = edge > 0};
  choose_register_tile(&self, product, target, edge);
  choose_packing(&self, product, target);
  if (edge && product->k % self.depth) { // a dot product's length must be a constant
    self.dots_edge = false;
    choose_register_tile(&self, product, target, 0);
    choose_packing(&self, product, target);
  }
  self.is_parallel =
      settings->threads != 1 && product->m * product->n >= divide_up(PARALLEL_WORK, product->k);
  share_out(&self, product, settings->threads ? settings->threads : MAX(target->cores, 2));
  return self;
}

Blocking blocking_choose(const Product *product, const PassSettings *settings) {
  return choose(product, settings, edge_worth_dots(product, &settings->target));
}

Blocking blocking_with_sizes(const Product *product, const PassSettings *settings,
                             OptionNumbers sizes) {
  Blocking self = choose(product, settings, 0);
  self.block_rows = sizes.count > 0 ? MIN(sizes.items[0], product->m) : self.block_rows;
  self.block_columns = sizes.count > 1 ? MIN(sizes.items[1], product->n) : self.block_columns;
  self.depth = sizes.count > 2 ? MIN(sizes.items[2], product->k) : self.depth;
  return self;
}

void blocking_record(Builder *builder, Op *op, const Blocking *self) {
  int64_t values[] = {self->rows,    self->columns, self->depth,
                      self->packs_a, self->packs_b, self->dots_edge};
  rewrite_set_attr(builder, op, BLOCKING_ATTR,
                   build_integers_attr(builder, 64, values, COUNT_OF(values)));
}

// The attribute is part of the text, so anyone may have written it.
bool blocking_is_recorded(const Op *op) {
  const Attr *attr = op_attr(op, BLOCKING_ATTR);
  return attr && attr->kind == ATTR_INTEGERS && attr->count == 6 && attr->integers[0] > 0 &&
         attr->integers[0] <= MOST_ROWS && attr->integers[1] > 0 && attr->integers[1] <= 256 &&
         attr->integers[2] > 0 && attr->integers[2] <= LIMIT_ELEMENTS;
}

Blocking blocking_of(const Product *product, const PassSettings *settings) {
  Blocking self;
  if (blocking_is_recorded(product->op)) {
    const int64_t *values = op_attr(product->op, BLOCKING_ATTR)->integers;
    self = (Blocking){values[0],
                      values[1],
                      .depth = values[2],
                      .packs_a = values[3],
                      .packs_b = values[4],
                      .dots_edge = values[5]};
  } else {
    self = blocking_choose(product, settings);
  }
  self.depth = product->k == DYNAMIC ? self.depth : product->k;
  return self;
}
