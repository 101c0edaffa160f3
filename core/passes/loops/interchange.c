#include "passes/loops/band.h"

static bool is_permutation(OptionNumbers order) {
  uint64_t seen = 0;
  for (size_t i = 0; i < order.count; i++)
    seen |= order.items[i] < (int64_t)order.count ? (uint64_t)1 << order.items[i] : 0;
  return seen + 1 == (uint64_t)1 << order.count;
}

static const char *find_dependent_bound(const Band *band, const int64_t *positions) {
  for (size_t outer = 0; outer < band->depth; outer++)
    for (size_t inner = outer + 1; inner < band->depth; inner++)
      if (positions[inner] < positions[outer] &&
          loop_bounds_use(band->loops[inner], band->loops[outer]))
        return "a loop would stand outside the one that its bounds depend on";
  return NULL;
}

static void permute(Builder *builder, const Band *band, const int64_t *positions) {
  Op *order[LIMIT_RANK];
  Block *body = op_body(band->loops[band->depth - 1]);
  // Side by side first, so that no loop is ever moved into itself.
  for (size_t i = band->depth; i--;) {
    order[positions[i]] = band->loops[i];
    rewrite_move(builder, band->loops[i], band->loops[0]->block, band->loops[0]);
  }
  Block *innermost = op_body(order[band->depth - 1]);
  if (body != innermost)
    rewrite_move_body(builder, body, innermost, innermost->last);
  for (size_t i = 1; i < band->depth; i++)
    rewrite_move(builder, order[i], op_body(order[i - 1]), op_body(order[i - 1])->last);
}

static void interchange(PassRun *run, Aliasing *aliasing, Op *loop, OptionNumbers order) {
  Builder builder = builder_new(run->module);
  Band band = band_starting_at(loop);
  size_t needed = order.count ? order.count : 2;
  rewrite_under(&builder, "interchange-loops", loop);
  if (band.depth < needed) {
    rewrite_refuse(&builder, loop,
                   "not interchanged: that takes %zu loops, each alone in the one before and with "
                   "no results, and here are %zu",
                   needed, band.depth);
    return;
  }
  if (!order.count) {
    for (; order.count < band.depth; order.count++)
      order.items[order.count] = (int64_t)order.count;
    order.items[band.depth - 2]++;
    order.items[band.depth - 1]--;
  }
  band.depth = order.count;
  const char *obstacle = find_dependent_bound(&band, order.items);
  obstacle = obstacle ? obstacle : band_find_obstacle(&band, &builder, aliasing, order.items);
  if (obstacle) {
    pass_refuse(run, loop, "not interchanged: %s", obstacle);
    return;
  }
  rewrite_remark(&builder, "the loops go to the places %s",
                 option_numbers_spell(builder.arena, order, ", "));
  permute(&builder, &band, order.items);
}

static bool interchange_loops(PassRun *run) {
  OptionNumbers order = pass_option_numbers(run, "permutation-map");
  if (!is_permutation(order)) {
    diagnostics_add(run->diagnostics, CODE_CANNOT_COMPILE, range_at(0),
                    "permutation-map must have each number from 0 to %zu once", order.count - 1);
    return false;
  }
  SymbolTable symbols = symbol_table_new(run->module->root);
  Aliasing aliasing = {.symbols = &symbols};
  OpList loops = outermost_loops(run->module->root);
  VEC_EACH (loop, &loops)
    interchange(run, &aliasing, *loop, order);
  vec_free(&loops);
  aliasing_free(&aliasing);
  symbol_table_free(&symbols);
  return true;
}

const Pass AFFINE_LOOP_INTERCHANGE = {
    .name = "affine-loop-interchange",
    .summary = "Changes the order of the loops in each nest, where no dependence forbids it.",
    .run = interchange_loops,
    .aliases = "test-loop-permutation",
    .options =
        SPAN(PassOption, {"permutation-map",
                          "The new place of each loop, from the outermost and from 0, as in 1,2,0. "
                          "Without it, the two innermost change places.",
                          OPTION_NUMBERS, .least = 0}),
};
