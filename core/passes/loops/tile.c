#include "dialects/affine.h"

#include "passes/loops/band.h"
#include "passes/loops/nest.h"

#include <inttypes.h>

enum {
  TILE_WIDTH = 32,               // of a transposing nest: the rows that it reads at once
  TILE_HEIGHT = 512,             // and how far it follows each, which lets them be prefetched
  TILED_ITERATIONS = 1 << 14,    // fewer stay in the cache anyway
  PARALLEL_ITERATIONS = 1 << 17, // fewer are done before a thread has woken
  TASKS_PER_CORE = 4,
  VECTOR_MULTIPLE = 64,
  USUAL_TILE_SIZE = 4, // as in MLIR, for the loops that `tile-sizes` leaves out

};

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
    int64_t height = MAX(MIN(share, TILE_HEIGHT), TILE_WIDTH);
    rewrite_remark(&builder,
                   "tiles of %" PRId64 "x%d%s: the nest transposes, and so few rows at once stay "
                   "in the L1 cache",
                   height, TILE_WIDTH, is_parallel ? ", in parallel" : "");
    loop_strip_mine(&builder, nest->loops[transposed], height, is_parallel);
    loop_strip_mine(&builder, nest->loops[innermost], TILE_WIDTH, false);
  } else if (is_parallel) {
    size_t loop = 0;
    while (loop < innermost && nest->trips[loop] < tasks)
      loop++;
    int64_t multiple = loop == innermost ? VECTOR_MULTIPLE : 1;
    int64_t size = ((nest->trips[loop] - 1) / tasks / multiple + 1) * multiple;
    rewrite_remark(&builder, "strips of %" PRId64 " that may run in parallel, %d for each thread",
                   size, TASKS_PER_CORE);
    loop_strip_mine(&builder, nest->loops[loop], size, true);
  } else {
    rewrite_refuse(&builder, nest->loops[0],
                   "not tiled: it goes through memory in order, and is not for several threads");
  }
  rewrite_move(&builder, nest->loops[0], builder.block, builder.before);
}

static void tile_if_it_pays(PassRun *run, Aliasing *aliasing, Op *op) {
  Builder builder = builder_new(run->module);
  Nest nest;
  rewrite_under(&builder, "tile-nest", op);
  if (!nest_match(op, &nest) || nest_iterations(&nest) > LIMIT_ELEMENTS)
    rewrite_refuse(&builder, op, "not tiled: only a plain nest is, unless tile-size is given");
  else if (nest_iterations(&nest) < TILED_ITERATIONS)
    rewrite_refuse(&builder, op, "not tiled: its %" PRId64 " iterations stay in the cache anyway",
                   nest_iterations(&nest));
  else if (!nests_are_aligned(aliasing, &nest, &nest))
    rewrite_refuse(&builder, op,
                   "not tiled: its iterations may depend on each other; tile-size looks closer");
  else
    tile_nest(run, &nest);
}

// As far as the loops' bounds do not depend on each other.
static Band rectangular_band(Op *op) {
  Band band = band_starting_at(op);
  for (size_t inner = 0; inner < band.depth; inner++) {
    for (size_t outer = 0; outer < inner; outer++)
      if (loop_bounds_use(band.loops[inner], band.loops[outer]))
        band.depth = inner;
    if (op_integer_attr(band.loops[inner], "step", 1) > LONGEST_STEP)
      band.depth = inner;
  }
  return band;
}

static void tile_as_asked(PassRun *run, Aliasing *aliasing, Op *op, OptionNumbers sizes,
                          int64_t other_size) {
  Builder builder = builder_new(run->module);
  builder_move_before(&builder, op);
  rewrite_under(&builder, "tile-as-asked", op);
  Band band = rectangular_band(op);
  const char *obstacle = band_find_obstacle(&band, &builder, aliasing, NULL);
  if (!band.depth) {
    rewrite_refuse(&builder, op, "not tiled: %s",
                   op->result_count ? "the loop carries values" : "its step is too long");
    return;
  }
  if (obstacle) {
    pass_refuse(run, op, "not tiled: %s", obstacle);
    return;
  }
  for (size_t i = 0; i < band.depth; i++) {
    sizes.items[i] = i < sizes.count ? sizes.items[i] : other_size;
    loop_strip_mine(&builder, band.loops[i], sizes.items[i], false);
  }
  sizes.count = band.depth;
  rewrite_remark(&builder, "tiles of %s, as asked",
                 option_numbers_spell(builder.arena, sizes, "x"));
  rewrite_move(&builder, op, builder.block, builder.before);
}

static bool tile_loops(PassRun *run) {
  OptionNumbers one = pass_option_numbers(run, "tile-size");
  OptionNumbers each = one.count ? one : pass_option_numbers(run, "tile-sizes");
  SymbolTable symbols = symbol_table_new(run->module->root);
  Aliasing aliasing = {.symbols = &symbols};
  OpList loops = outermost_loops(run->module->root);
  VEC_EACH (loop, &loops) {
    const Op *parent = op_parent(*loop);
    if (each.count)
      tile_as_asked(run, &aliasing, *loop, each, one.count ? one.items[0] : USUAL_TILE_SIZE);
    else if (op_has_trait(parent, OP_FUNCTION) && (*loop)->block == op_body(parent) &&
             op_parent(parent) == run->module->root)
      tile_if_it_pays(run, &aliasing, *loop);
  }
  vec_free(&loops);
  aliasing_free(&aliasing);
  symbol_table_free(&symbols);
  return true;
}

const Pass AFFINE_LOOP_TILE = {
    .name = "affine-loop-tile",
    .summary =
        "Of nests whose iterations are independent, cuts a transposing one into tiles that fit the "
        "cache, and a large one into strips that may run in parallel. With an option, it cuts "
        "every "
        "nest in which no dependence forbids that.",
    .run = tile_loops,
    .options =
        SPAN(PassOption, {"tile-size", "The size for every loop.", OPTION_NUMBER, .least = 1},
             {"tile-sizes", "A size for each loop from the outermost, as in 32,8.", OPTION_NUMBERS,
              .least = 1}),
};
