#include "dialects/affine.h"
#include "dialects/loop_like.h"
#include "passes/loops/nest.h"
#include "passes/pass.h"

enum {
  TILE_WIDTH = 32,               // of a transposing nest: the rows that it reads at once
  TILE_HEIGHT = 512,             // and how far it follows each, which lets them be prefetched
  TILED_ITERATIONS = 1 << 14,    // fewer stay in the cache anyway
  PARALLEL_ITERATIONS = 1 << 17, // fewer are done before a thread has woken
  TASKS_PER_CORE = 4,
  VECTOR_MULTIPLE = 64,
};

static Op *build_parallel(Builder *builder, const AffineMap *lower, const AffineMap *upper,
                          int64_t step) {
  static const Number ONE = {1};
  Arena *arena = builder->arena;
  const Attr *groups = attr_dense(
      arena,
      type_shaped(builder->context, TYPE_TENSOR, SHAPE(1), type_integer(builder->context, 32)),
      &ONE, 1);
  const Attr *steps = build_i64_attr(builder, step);
  Op *loop = build_op(
      builder, &AFFINE_PARALLEL,
      (OpParts){.attrs =
                    NAMED({"lowerBoundsMap", attr_map(arena, lower)},
                          {"upperBoundsMap", attr_map(arena, upper)}, {"lowerBoundsGroups", groups},
                          {"upperBoundsGroups", groups}, {"steps", attr_array(arena, &steps, 1)},
                          {"reductions", attr_array(arena, NULL, 0)})});
  loop_add_body(builder, loop, 1);
  return loop;
}

// Builds a loop over strips, moves the builder into it, and confines the nest's loop to one strip.
static void strip_mine(Builder *builder, const Nest *nest, size_t index, int64_t size,
                       bool is_parallel) {
  Arena *arena = builder->arena;
  Op *loop = nest->loops[index];
  const AffineMap *lower = op_attr(loop, "lowerBoundMap")->map,
                  *upper = op_attr(loop, "upperBoundMap")->map;
  Op *strips = is_parallel ? build_parallel(builder, lower, upper, size)
                           : build_affine_for(builder, lower, NO_VALUES, upper, NO_VALUES, size);
  *builder = builder_at_end(builder, op_body(strips));

  AffineMap *end = affine_map_new(arena, 1, 0, nest->trips[index] % size ? 2 : 1);
  end->results[end->result_count - 1] = upper->results[0];
  end->results[0] = affine_binary(arena, AFFINE_ADD, affine_leaf(arena, AFFINE_DIM, 0),
                                  affine_leaf(arena, AFFINE_CONSTANT, size));
  rewrite_set_attr(builder, loop, "lowerBoundMap",
                   attr_map(arena, affine_map_of_dims(arena, 1, NULL, 1)));
  rewrite_set_attr(builder, loop, "upperBoundMap", attr_map(arena, end));
  rewrite_set_attr(builder, loop, SEGMENT_SIZES, SEGMENTS(builder, 1, 1, 0).value);
  rewrite_set_operands(builder, loop, VALUES(loop_counter(strips), loop_counter(strips)));
}

// An outer loop along which some buffer is contiguous; `depth` if there is none.
static size_t find_transposed_loop(const Nest *nest) {
  EACH_OP (op, nest->body) {
    size_t rank = affine_is_access(op) ? affine_memref(op)->type->rank : 0;
    size_t loop = rank > 1 ? nest_loop_of(nest, op, rank - 1) : nest->depth;
    if (loop < nest->depth - 1 && nest->trips[loop] > TILE_WIDTH)
      return loop;
  }
  return nest->depth;
}

static void tile_nest(PassRun *run, const Nest *nest) {
  const PassSettings *settings = run->settings;
  bool is_parallel = settings->threads != 1 && nest_iterations(nest) >= PARALLEL_ITERATIONS;
  int64_t tasks = TASKS_PER_CORE * (settings->threads ? settings->threads : settings->target.cores);
  size_t innermost = nest->depth - 1, transposed = find_transposed_loop(nest);
  Builder builder = builder_new(run->module);
  builder_move_before(&builder, nest->loops[0]);
  rewrite_under(&builder, "tile-nest", nest->loops[0]);
  if (transposed < nest->depth && nest->trips[innermost] > TILE_WIDTH) {
    int64_t share = nest->trips[transposed] / tasks / TILE_WIDTH * TILE_WIDTH;
    strip_mine(&builder, nest, transposed, MAX(MIN(share, TILE_HEIGHT), TILE_WIDTH), is_parallel);
    strip_mine(&builder, nest, innermost, TILE_WIDTH, false);
  } else if (is_parallel) {
    size_t loop = 0;
    while (loop < innermost && nest->trips[loop] < tasks)
      loop++;
    int64_t multiple = loop == innermost ? VECTOR_MULTIPLE : 1;
    strip_mine(&builder, nest, loop, ((nest->trips[loop] - 1) / tasks / multiple + 1) * multiple,
               true);
  }
  rewrite_move(&builder, nest->loops[0], builder.block, builder.before);
}

static bool tile_loops(PassRun *run) {
  SymbolTable symbols = symbol_table_new(run->module->root);
  Aliasing aliasing = {.symbols = &symbols};
  OpList functions = pass_functions(run);
  VEC_EACH (function, &functions) {
    EACH_OP (op, op_body(*function)) {
      Nest nest;
      if (nest_match(op, &nest) && nest_iterations(&nest) >= TILED_ITERATIONS &&
          nest_iterations(&nest) <= LIMIT_ELEMENTS && nests_are_aligned(&aliasing, &nest, &nest))
        tile_nest(run, &nest);
    }
  }
  vec_free(&functions);
  aliasing_free(&aliasing);
  symbol_table_free(&symbols);
  return true;
}

const Pass AFFINE_LOOP_TILE = {
    .name = "affine-loop-tile",
    .summary =
        "Of nests whose iterations are independent, cuts a transposing one into tiles that fit the "
        "cache, and a large one into strips that may run in parallel.",
    .run = tile_loops,
};
