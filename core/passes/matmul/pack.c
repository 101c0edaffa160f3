// copy B into panels, each as wide as a register tile
// for each few rows of A:          they stay in the L1 cache
//   for each panel:                streamed, in order, from the L2 cache
//     tile of C += rows * panel
#include "dialects/arith.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "passes/matmul/matmul.h"
#include "passes/vectors.h"

enum { MOST_WORKSPACES = 8 }; // that are looked at for one to share
enum { ROWS_AHEAD = 4 };

typedef struct {
  const Product *block;
  Blocking blocking;
  const Target *target;
  Stretch depth, rows;
  Value *panels; // memref<panels x depth x columns>, or NULL
  int64_t width; // the columns that are in panels
  Value *edge;   // the others, each as a row, or NULL
  Value *a;      // the rows at hand
  Value *k;      // the row of B that is being packed
} Packer;

// A piece of a dimension: its position among the others, where it starts, and its size.
typedef struct {
  Value *index, *start;
  int64_t size;
} Piece;

typedef void PieceBuilder(Packer *self, Builder builder, Piece piece);

// A loop over the full pieces, and after it the code for a shorter last one.
static void for_each_piece(Packer *self, Builder builder, int64_t total, int64_t size,
                           PieceBuilder *build) {
  int64_t full = total / size;
  if (full) {
    Builder body = builder;
    Value *index = full > 1 ? enter_for(&body, build_index(&body, full), 1) : build_index(&body, 0);
    build(self, body,
          (Piece){index, build_arithmetic(&body, '*', index, build_index(&body, size)), size});
  }
  if (total % size)
    build(self, builder,
          (Piece){build_index(&builder, full), build_index(&builder, full * size), total % size});
}

static bool can_hold(const Type *type, const Type *wanted) {
  Shape shape = type_shape(type);
  shape.dims[0] = MIN(shape.dims[0], wanted->dims[0]);
  return wanted->rank == 3
             ? shape_equal(shape, type_shape(wanted)) && type->element == wanted->element
             : type == wanted;
}

// One buffer of each purpose serves all blocks, but each iteration of a parallel loop needs its
// own.
static Value *workspace(const Packer *self, const Builder *builder, const char *purpose,
                        Shape shape) {
  const Op *home = op_parent(self->block->op);
  while (op_is(home, &SCF_FOR) || op_is(home, &SCF_IF))
    home = op_parent(home);
  Block *block = home->regions[0]->first;
  block = block->next || home->region_count > 1 ? builder->block : block;
  Builder start = builder_at_start(builder, block), end = builder_at_end(builder, block);
  const Type *type =
      type_shaped(builder->context, TYPE_MEMREF, shape, self->block->c->type->element);
  const Op *other = block->first;
  for (int i = 0; i < MOST_WORKSPACES && op_is(other, &MEMREF_ALLOC); i++, other = other->next)
    if (op_attr(other, purpose) && can_hold(op_result(other)->type, type))
      return op_result(other);
  Value *buffer = build_alloc(&start, &MEMREF_ALLOC, type);
  rewrite_set_attr(&start, buffer->op, purpose, attr_unit());
  rewrite_set_attr(&start, buffer->op, "alignment", build_i64_attr(&start, 64));
  build_effect(&end, &MEMREF_DEALLOC, VALUES(buffer));
  return buffer;
}

static void copy_row(Packer *self, Builder builder, Piece panel) {
  int64_t lanes = vector_lanes(self->target, self->panels->type->element, self->blocking.columns);
  for (int64_t j = 0; j < panel.size; j += lanes) {
    Lanes part = {lanes, MIN(lanes, panel.size - j)};
    Value *offset = build_index(&builder, j), *b = self->block->b;
    Value *column = build_arithmetic(&builder, '+', panel.start, offset);
    // The processor does not guess the jump from a block's part of a long row to the next.
    if (matrix_has_long_rows(b) && j * type_byte_size(b->type->element) % LINE_BYTES == 0) {
      Value *later = build_arithmetic(&builder, '+', self->k, build_index(&builder, ROWS_AHEAD));
      build_prefetch(&builder, b, VALUES(later, column), false, TO_L2);
    }
    Value *row = build_vector_load(&builder, b, VALUES(self->k, column), part);
    build_vector_store(&builder, row, self->panels, VALUES(panel.index, self->k, offset), part);
  }
}

// Reads a square of B along its stored rows, turns it in registers, and writes it to the panel.
static void copy_square(Packer *self, Builder *builder, Piece panel, int64_t j, Lanes part) {
  Value *rows[MOST_LANES];
  for (int64_t i = 0; i < part.count; i++) {
    Value *row = build_arithmetic(builder, '+', panel.start, build_index(builder, j + i));
    rows[i] = i < part.used ? build_vector_load(builder, self->block->b, VALUES(row, self->k),
                                                (Lanes){part.count, part.count})
                            : rows[0];
  }
  build_vector_transpose(builder, rows, part.count);
  for (int64_t i = 0; i < part.count; i++) {
    Value *k = build_arithmetic(builder, '+', self->k, build_index(builder, i));
    build_vector_store(builder, rows[i], self->panels,
                       VALUES(panel.index, k, build_index(builder, j)), part);
  }
}

static void copy_transposed_panel(Packer *self, Builder builder, Piece panel) {
  int64_t lanes = MIN(vector_lanes(self->target, self->panels->type->element, panel.size), 8);
  Value *step = build_index(&builder, lanes), *size = self->depth.size;
  Value *squares_end =
      build_arithmetic(&builder, '*', build_arithmetic(&builder, '/', size, step), step);
  for (int64_t j = 0; j < panel.size; j += lanes) {
    Builder body = builder;
    self->k = enter_for(&body, squares_end, lanes);
    copy_square(self, &body, panel, j, (Lanes){lanes, MIN(lanes, panel.size - j)});
  }
  Op *rest = build_for(&builder, squares_end, size, build_index(&builder, 1), NO_VALUES);
  builder = builder_at_end(&builder, op_body(rest));
  Value *k = block_argument(builder.block, 0);
  Value *j = enter_for(&builder, build_index(&builder, panel.size), 1);
  Value *element = build_load(&builder, self->block->b,
                              VALUES(build_arithmetic(&builder, '+', panel.start, j), k));
  build_store(&builder, element, self->panels, VALUES(panel.index, k, j));
}

// Either way B is read in the order in which it is stored.
static void pack_b(Packer *self, Builder builder) {
  int64_t n = self->width, width = self->blocking.columns;
  self->panels = workspace(self, &builder, "toy.panels",
                           SHAPE(divide_up(n, width), self->blocking.depth, width));
  if (!self->block->transposes_b)
    self->k = enter_for(&builder, self->depth.size, 1);
  for_each_piece(self, builder, n, width,
                 self->block->transposes_b ? copy_transposed_panel : copy_row);
}

// The rows of a transposed A lie far apart, element by element; the copy has them side by side.
static Value *pack_a(Packer *self, Builder builder, int64_t rows) {
  Value *copy = workspace(self, &builder, "toy.rows", SHAPE(self->blocking.depth, rows));
  Stretch all_rows = stretch_new(&builder, NULL, rows);
  Builder body = builder;
  Value *k = enter_for(&body, self->depth.size, 1);
  int64_t lanes = vector_lanes(self->target, copy->type->element, rows);
  for (int64_t i = 0; i < rows; i += lanes) {
    Lanes part = {lanes, MIN(lanes, rows - i)};
    Values position = VALUES(k, build_index(&body, i));
    build_vector_store(&body, build_vector_load(&body, self->a, position, part), copy, position,
                       part);
  }
  return build_matrix_part(&builder, copy, true, all_rows, self->depth);
}

static Value *pack_edge(Packer *self, Builder builder) {
  const Product *block = self->block;
  Stretch columns =
      stretch_new(&builder, build_index(&builder, self->width), block->n - self->width);
  Value *edge = build_matrix_part(&builder, block->b, block->transposes_b, self->depth, columns);
  if (block->transposes_b)
    return edge;
  Value *copy = workspace(self, &builder, "toy.edge", SHAPE(block->n - self->width, block->k));
  Value *k = enter_for(&builder, self->depth.size, 1);
  for (int64_t j = 0; j < copy->type->dims[0]; j++) {
    Value *column = build_index(&builder, j);
    build_store(&builder, build_load(&builder, edge, VALUES(k, column)), copy, VALUES(column, k));
  }
  return copy;
}

static void build_edge_tiles(Packer *self, Builder *builder, Piece rows) {
  int64_t edge = self->block->n - self->width, most = dot_rows(self->target, edge);
  int64_t height = divide_up(rows.size, divide_up(rows.size, most));
  Stretch columns = stretch_new(builder, build_index(builder, self->width), edge);
  for (int64_t i = 0; i < rows.size; i += height) {
    Product tile = *self->block;
    tile.b = self->edge;
    tile.transposes_b = true;
    Stretch part =
        stretch_new(builder, build_arithmetic(builder, '+', rows.start, build_index(builder, i)),
                    MIN(height, rows.size - i));
    tile.a = build_matrix_part(builder, self->block->a, false, part, self->depth);
    product_cut_result(builder, &tile, part, columns);
    build_product(builder, &tile);
  }
}

static void build_tile(Packer *self, Builder builder, Piece panel) {
  Stretch columns = stretch_new(&builder, panel.start, panel.size);
  Product tile = *self->block;
  tile.a = self->a;
  product_cut_result(&builder, &tile, self->rows, columns);
  tile.b = self->panels
               ? build_subview(&builder, self->panels,
                               VALUES(panel.index, self->depth.start, self->depth.start),
                               VALUES(NULL, self->depth.size, columns.size))
               : build_matrix_part(&builder, tile.b, tile.transposes_b, self->depth, columns);
  tile.transposes_b &= !self->panels;
  Blocking done = {self->blocking.rows, self->blocking.columns, .depth = self->blocking.depth};
  blocking_record(&builder, build_product(&builder, &tile), &done);
}

static void build_row_of_tiles(Packer *self, Builder builder, Piece rows) {
  const Product *block = self->block;
  self->rows = stretch_new(&builder, rows.start, rows.size);
  self->a = build_matrix_part(&builder, block->a, block->transposes_a, self->rows, self->depth);
  if (self->blocking.packs_a && block->transposes_a)
    self->a = pack_a(self, builder, rows.size);
  for_each_piece(self, builder, self->width, self->blocking.columns, build_tile);
  if (self->edge)
    build_edge_tiles(self, &builder, rows);
}

static void pack(PassRun *run, const Product *given) {
  Product own = product_with_light_epilogue(given);
  const Product *block = &own;
  Packer self = {block, blocking_of(block, run->settings), .target = &run->settings->target};
  Builder builder = builder_new(run->module);
  builder_move_before(&builder, block->op);
  self.depth =
      (Stretch){build_index(&builder, 0), build_dim(&builder, block->a, !block->transposes_a)};
  bool has_edge = self.blocking.dots_edge && block->k != DYNAMIC && !block->transposes_a;
  self.width =
      block->n -
      (has_edge ? block->n % vector_lanes(self.target, block->c->type->element, INT64_MAX) : 0);
  if (self.width < block->n)
    self.edge = pack_edge(&self, builder);
  if (self.blocking.packs_b && self.width)
    pack_b(&self, builder);
  for_each_piece(&self, builder, block->m, self.blocking.rows, build_row_of_tiles);
  product_erase(&builder, block);
}

static bool pack_products(PassRun *run) {
  return rewrite_products(run, pack);
}

const Pass MATMUL_PACK = {
    .name = "matmul-pack",
    .summary =
        "Cuts each block of a product into tiles that fit the registers. Where it pays, B is first "
        "copied into panels in the order in which they are read; a transpose folds into that copy.",
    .run = pack_products,
};
