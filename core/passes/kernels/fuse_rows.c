// for each few rows:             in parallel, if there is much work
//   each kernel, on those rows   what only they use is a buffer of those rows, and stays in the
//   cache
//
// How the work is cut follows from the shapes alone, so results do not depend on the threads.
#include "dialects/arith.h"
#include "dialects/linalg.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "passes/kernels/rows.h"
#include "passes/matmul/matmul.h"
#include "passes/vectors.h"

#include <inttypes.h>

// In elements.
enum {
  SMALLEST_KERNEL = 64,
  ROW_TILE = 1024,
  LONE_TILE = 8192,
  WORTH_CUTTING = 4 * LONE_TILE,
  NARROWEST = 256
};
enum { MOST_TILES_IN_TASK = 8 };

typedef struct {
  const RowGroup *group;
  Vec(Kernel) kernels; // with merged loops, on views of that shape; the group's own have none yet
  size_t loop;         // that is cut
  int64_t size;        // of a tile, along it
  Value *partials;     // for a reduction of everything: the total of each tile
  Map scratch;         // by the group's own buffers
} Tiling;

static void mark(Builder *builder, Op *op) {
  rewrite_set_attr(builder, op, KERNEL_TILE, attr_unit());
}

// Each of the group's own buffers gets a small one, for a tile's rows, until the builder's place.
static void make_scratch(Tiling *self, Builder *builder) {
  map_clear(&self->scratch);
  Builder before = *builder;
  for (size_t i = 0; i < self->kernels.count; i++) {
    Kernel part = self->kernels.items[i];
    const Value *whole = kernel_output(&self->group->members.items[i])->value;
    if (kernel_output(&part)->value || map_get_pointer(&self->scratch, whole))
      continue;
    part.sizes.dims[self->loop] = self->size;
    Shape shape = kernel_operand_shape(&part, *kernel_output(&part));
    Value *buffer =
        build_alloc(&before, &MEMREF_ALLOC,
                    type_shaped(builder->context, TYPE_MEMREF, shape, whole->type->element));
    rewrite_set_attr(builder, buffer->op, "alignment", build_i64_attr(builder, LINE_BYTES));
    map_put_pointer(&self->scratch, whole, buffer);
    builder->before = before.before = build_effect(builder, &MEMREF_DEALLOC, VALUES(buffer));
  }
}

static void give_scratch(const Tiling *self, Builder *builder, size_t index, Kernel *part) {
  part->operands.items = ARENA_COPY(builder->arena, part->operands.items, part->operands.count);
  for (size_t i = 0; i < part->operands.count; i++) {
    KernelOperand *operand = &part->operands.items[i];
    const Value *whole = self->group->members.items[index].operands.items[i].value;
    if (!operand->value)
      operand->value = build_reshaped_view(builder, map_get_pointer(&self->scratch, whole),
                                           kernel_operand_shape(part, *operand));
  }
}

static void build_tile(const Tiling *self, Builder *builder, Value *index, int64_t size) {
  Value *start = build_arithmetic(builder, '*', index, build_index(builder, self->size));

  for (size_t i = 0; i < self->kernels.count; i++) {
    builder->range = self->kernels.items[i].op->range;
    Kernel part = kernel_slice(builder, &self->kernels.items[i], self->loop, start, size);
    give_scratch(self, builder, i, &part);
    if (self->partials) {
      Value *total =
          build_subview(builder, self->partials, VALUES(index), VALUES(build_index(builder, 1)));
      mark(builder, build_fill_kernel(builder, total, kernel_combiner(&part).start));
      kernel_output(&part)->value = total;
    }
    mark(builder, build_kernel_copy(builder, &part));
  }
}

// The largest divisor that is at most `most` and at least `least`; else `otherwise`.
static int64_t divisor_of(int64_t number, int64_t least, int64_t most, int64_t otherwise) {
  for (int64_t divisor = most; divisor >= MAX(least, 1); divisor--)
    if (number % divisor == 0)
      return divisor;
  return otherwise;
}

static void build_full_tiles(Tiling *self, Builder builder, int64_t tiles, bool is_parallel) {
  int64_t in_task =
      is_parallel ? divisor_of(tiles, 1, MIN(MOST_TILES_IN_TASK, tiles / MOST_TILES_IN_TASK), 1)
                  : tiles;
  Value *index = build_index(&builder, 0), *count = build_index(&builder, in_task);
  if (in_task < tiles) {
    Value *task = enter_parallel(&builder, tiles / in_task);
    mark(&builder, builder.block->region->op);
    index = build_arithmetic(&builder, '*', task, count);
  }
  make_scratch(self, &builder);
  if (in_task > 1) {
    Value *counter = enter_for(&builder, count, 1);
    if (in_task == tiles)
      mark(&builder, builder.block->region->op);
    index = build_arithmetic(&builder, '+', index, counter);
  }
  build_tile(self, &builder, index, self->size);
}

static void build_tiles(Tiling *self, Builder builder, bool is_parallel) {
  int64_t extent = self->kernels.items[0].sizes.dims[self->loop], tiles = extent / self->size;
  build_full_tiles(self, builder, tiles, is_parallel);
  if (extent % self->size) {
    make_scratch(self, &builder);
    build_tile(self, &builder, build_index(&builder, tiles), extent % self->size);
  }
  map_free(&self->scratch);
}

static void sum_partials(const Tiling *self, Builder *builder) {
  const Kernel *whole = self->kernels.items;
  Kernel kernel = {.sizes = type_shape(self->partials->type), .reduced = 1};
  arena_push(builder->arena, &kernel.operands, (KernelOperand){self->partials, 1});
  arena_push(builder->arena, &kernel.operands, *kernel_output(whole));
  Op *op = build_kernel(builder, &kernel);
  Builder body = builder_at_end(builder, op_body(op));
  const Op *combine = op_operand(op_body(whole->op)->last, 0)->op;
  build_effect(&body, &LINALG_YIELD,
               VALUES(build_value_with(&body, combine->info, NULL, VALUES_OF(body.block->arguments),
                                       combine->attrs)));
  mark(builder, op);
  build_effect(builder, &MEMREF_DEALLOC, VALUES(self->partials));
}

// A kernel that is alone gains nothing but threads from being cut.
static void choose_for_one(Tiling *self, Builder *builder, int64_t work) {
  const Kernel *kernel = self->kernels.items;
  LoopSet parallel = all_loops(kernel->sizes.rank) & ~kernel->reduced;
  self->loop = parallel ? (size_t)__builtin_ctz(parallel) : 0;
  int64_t extent = kernel->sizes.dims[self->loop];
  self->size = extent;
  if (work < WORTH_CUTTING || (!parallel && !kernel_combiner(kernel).op))
    return;
  bool is_innermost = self->loop + 1 == kernel->sizes.rank;
  self->size = MIN(extent, MAX(LONE_TILE / (work / extent), is_innermost ? NARROWEST : 1));
  if (!is_innermost)
    self->size = divisor_of(extent, self->size / 2, self->size, self->size);
  if (!parallel)
    self->partials =
        build_alloc(builder, &MEMREF_ALLOC,
                    type_shaped(builder->context, TYPE_MEMREF, SHAPE(divide_up(extent, self->size)),
                                kernel_output(kernel)->value->type->element));
}

static void erase_members(const RowGroup *group, Builder *builder) {
  ValueList own = {0};
  VEC_EACH (member, &group->members)
    if (group->members.count > 1 && row_group_owns(group, kernel_output(member)->value))
      arena_push(builder->arena, &own, kernel_output(member)->value);
  VEC_EACH (member, &group->members)
    rewrite_erase(builder, member->op);
  VEC_EACH (buffer, &own) {
    while ((*buffer)->uses)
      rewrite_erase(builder, (*buffer)->uses->user);
    if ((*buffer)->op->block)
      rewrite_erase(builder, (*buffer)->op);
  }
}

static void tile_group(Builder *builder, const RowGroup *group, const PassSettings *settings) {
  Tiling self = {.group = group};
  bool is_alone = group->members.count == 1;
  int64_t work = 0, largest = 0;
  VEC_EACH (member, &group->members) {
    work += shape_element_count(member->sizes);
    largest = MAX(largest, shape_element_count(member->sizes));
  }
  if (largest < SMALLEST_KERNEL)
    return;
  builder_move_after(builder, vec_last(&group->members)->op);
  rewrite_under(builder, is_alone ? "cut-kernel" : "fuse-rows", vec_last(&group->members)->op);
  VEC_EACH (member, &group->members) {
    Kernel kernel =
        kernel_with_merged_loops(builder->arena, member, is_alone ? 0 : group->row_loops);
    VEC_EACH (operand, &kernel.operands)
      operand->value = !is_alone && row_group_owns(group, operand->value)
                           ? NULL
                           : build_reshaped_view(builder, operand->value,
                                                 kernel_operand_shape(&kernel, *operand));
    arena_push(builder->arena, &self.kernels, kernel);
  }
  int64_t rows = self.kernels.items[0].sizes.dims[0];
  if (is_alone) {
    choose_for_one(&self, builder, work);
  } else {
    int64_t fitting = MIN(rows, MAX(ROW_TILE / (largest / rows), 1));
    self.size = divisor_of(rows, fitting / 2, fitting, fitting);
    rewrite_remark(builder, "%zu kernels take %" PRId64 " of their %" PRId64 " rows at a time",
                   group->members.count, self.size, rows);
  }
  build_tiles(&self, *builder, work >= WORTH_CUTTING && settings->threads != 1);
  if (self.partials)
    sum_partials(&self, builder);
  erase_members(group, builder);
}

static bool match_on_buffers(Arena *arena, Op *op, Kernel *kernel) {
  if (op->result_count || op_attr(op, KERNEL_TILE) || !kernel_match(arena, op, kernel))
    return false;
  VEC_EACH (operand, &kernel->operands)
    if (operand->value->type->kind != TYPE_MEMREF || operand->value->type->strides ||
        operand->value->type->extra)
      return false;
  return true;
}

static bool follows_product(const Kernel *kernel) {
  Product product;
  return product_match(kernel->op->previous, &product) &&
         product.c == kernel_output(kernel)->value && kernel->sizes.rank == 2 && !kernel->reduced &&
         shape_element_count(kernel->sizes) >= SMALLEST_KERNEL;
}

static void finish_group(Builder *builder, RowGroup *group, const PassSettings *settings) {
  if (group->members.count)
    tile_group(builder, group, settings);
  map_free(&group->written);
  *group = (RowGroup){0};
}

static void tile_block(Builder *builder, const Block *block, const PassSettings *settings) {
  RowGroup group = {0};
  for (Op *op = block->first; op; op = op->next) {
    Kernel kernel;
    if (!match_on_buffers(builder->arena, op, &kernel)) {
      if (!op_is_pure(op) || !op->next)
        finish_group(builder, &group, settings);
      if (op_attr(op, REPEAT_LOOP) && op->region_count)
        tile_block(builder, op_body(op), settings);
    } else if (follows_product(&kernel)) {
      rewrite_under(builder, "join-product", op);
      mark(builder, op);
      rewrite_set_attr(builder, op, KERNEL_EPILOGUE, attr_unit());
    } else if (!group.members.count || !row_group_join(&group, builder->arena, &kernel)) {
      finish_group(builder, &group, settings);
      group = row_group_start(builder->arena, &kernel);
    }
  }
}

static bool fuse_rows(PassRun *run) {
  Builder builder = builder_new(run->module);
  OpList functions = pass_functions(run);
  VEC_EACH (function, &functions)
    EACH_BLOCK (block, (*function)->regions[0])
      tile_block(&builder, block, run->settings);
  vec_free(&functions);
  rewrite_greedily(run->module, false);
  return true;
}

const Pass LINALG_FUSE_ROWS = {
    .name = "linalg-fuse-rows",
    .summary = "Has neighbouring kernels of Toy's take a few rows at a time, so that what passes "
               "between them stays in the cache. Much work is cut up for threads.",
    .run = fuse_rows,
};
