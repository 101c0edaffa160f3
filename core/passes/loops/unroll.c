#include "dialects/affine.h"
#include "dialects/loop_like.h"
#include "passes/loops/band.h"

#include <inttypes.h>

enum { USUAL_FACTOR = 4, WHOLLY = -1 };

static Value *build_apply(Builder *builder, Bound bound) {
  return build_value_with(builder, &AFFINE_APPLY, type_index(builder->context), bound.operands,
                          NAMED({"map", attr_map(builder->arena, bound.map)}));
}

static Bound bound_plus(Arena *arena, Bound bound, int64_t offset) {
  AffineMap *map = affine_map_new(arena, bound.map->dim_count, bound.map->symbol_count, 1);
  map->results[0] = affine_binary(arena, AFFINE_ADD, bound.map->results[0],
                                  affine_leaf(arena, AFFINE_CONSTANT, offset));
  return (Bound){map, bound.operands};
}

// Returns what the last of them yields.
static Values build_iterations(Builder *builder, const Op *loop, Bound first, int64_t count,
                               Values carried) {
  Arena *arena = builder->arena;
  for (int64_t i = 0; i < count; i++) {
    Bound now = bound_plus(arena, first, i * op_integer_attr(loop, "step", 1));
    const AffineExpr *expr = now.map->results[0];
    Value *counter = !loop_counter(loop)->uses  ? loop_counter(loop)
                     : expr->kind == AFFINE_DIM ? now.operands.items[expr->value]
                                                : build_apply(builder, now);
    carried =
        build_clone_body(builder, op_body(loop), values_join(arena, VALUES(counter), carried));
  }
  return carried;
}

// Where the whole groups of iterations end, as a function of the loop's two ends.
static Bound end_of_groups(Builder *builder, const Op *loop, int64_t factor) {
  Arena *arena = builder->arena;
  int64_t step = op_integer_attr(loop, "step", 1), trips = loop_trip_count(loop);
  if (trips >= 0)
    return bound_plus(arena, loop_bound(arena, loop, false), trips / factor * factor * step);
  const struct {
    AffineKind kind;
    int64_t number;
  } rounding[] = {
      {AFFINE_CEILDIV, step}, {AFFINE_FLOORDIV, factor}, {AFFINE_MULTIPLY, factor * step}};
  const AffineExpr *start = affine_leaf(arena, AFFINE_DIM, 0);
  const AffineExpr *length = affine_binary(
      arena, AFFINE_ADD, affine_leaf(arena, AFFINE_DIM, 1),
      affine_binary(arena, AFFINE_MULTIPLY, start, affine_leaf(arena, AFFINE_CONSTANT, -1)));
  for (size_t i = 0; i < COUNT_OF(rounding); i++)
    length = affine_binary(arena, rounding[i].kind, length,
                           affine_leaf(arena, AFFINE_CONSTANT, rounding[i].number));
  AffineMap *map = affine_map_new(arena, 2, 0, 1);
  map->results[0] = affine_binary(arena, AFFINE_ADD, start, length);
  Value *lower = build_apply(builder, loop_bound(arena, loop, false));
  Value *upper = build_apply(builder, loop_bound(arena, loop, true));
  return (Bound){map, values_join(arena, VALUES(lower), VALUES(upper))};
}

// A loop that ends before it starts has groups that end earlier still.
static Bound not_before_start(Arena *arena, Bound end) {
  AffineMap *map = affine_map_new(arena, 2, 0, 2);
  map->results[0] = affine_leaf(arena, AFFINE_DIM, 0);
  map->results[1] = end.map->results[0];
  return (Bound){map, end.operands};
}

// A new loop does the whole groups, and the old one what is left.
static void unroll_in_groups(Builder *builder, Op *loop, int64_t factor) {
  Arena *arena = builder->arena;
  int64_t trips = loop_trip_count(loop);
  Bound end = end_of_groups(builder, loop, factor);
  Map mapping = {0};
  Op *groups = build_clone(builder, loop, &mapping);
  map_free(&mapping);
  loop_set_bounds(builder, groups, loop_bound(arena, loop, false), end,
                  loop_initial_values(arena, loop));
  rewrite_set_attr(builder, groups, "step",
                   attr_number(arena, type_index(builder->context),
                               (Number){.integer = factor * op_integer_attr(loop, "step", 1)}));
  Op *yield = op_body(groups)->last;
  Builder inside = builder_at_end(builder, op_body(groups));
  Bound counter = {affine_map_of_dims(arena, 1, NULL, 1), VALUES(loop_counter(groups))};
  rewrite_set_operands(
      builder, yield,
      build_iterations(&inside, loop, bound_plus(arena, counter, op_integer_attr(loop, "step", 1)),
                       factor - 1, op_operands_from(arena, yield, 0)));
  if (trips >= 0 && trips % factor == 0)
    rewrite_replace(builder, loop, op_results(arena, groups));
  else
    loop_set_bounds(builder, loop, trips < 0 ? not_before_start(arena, end) : end,
                    loop_bound(arena, loop, true), op_results(arena, groups));
}

static const char *find_obstacle(Arena *arena, const Op *loop, int64_t factor) {
  int64_t trips = loop_trip_count(loop);
  if (loop_bound(arena, loop, false).map->result_count > 1 ||
      loop_bound(arena, loop, true).map->result_count > 1)
    return "a bound is the least or the greatest of several";
  if (op_integer_attr(loop, "step", 1) > LONGEST_STEP)
    return "its step is too long";
  if (factor == WHOLLY && trips < 0)
    return "how often it runs is not a constant";
  if (trips >= 0 && trips < factor)
    return arena_printf(arena, "it runs only %" PRId64 " time%s", trips, plural((size_t)trips));
  return NULL;
}

// `room` is how many ops may yet be added.
static void unroll(PassRun *run, Op *loop, int64_t factor, int64_t *room) {
  int64_t size = 1, trips = loop_trip_count(loop), copies = factor == WHOLLY ? trips : factor;
  EACH_NESTED_OP (op, loop) {
    if (op_is(op, &AFFINE_FOR))
      return;
    size++;
  }
  Builder builder = builder_new(run->module);
  builder_move_before(&builder, loop);
  rewrite_under(&builder, "unroll-loop", loop);
  const char *obstacle = find_obstacle(builder.arena, loop, factor);
  if (obstacle) {
    rewrite_refuse(&builder, loop, "not unrolled: %s", obstacle);
    return;
  }
  if (copies > *room / size) {
    pass_refuse(run, loop, "not unrolled: that would pass the limit of 1,000,000 operations");
    return;
  }
  *room -= copies * size;
  rewrite_remark(&builder, "the body is repeated %" PRId64 " times%s", copies,
                 copies == trips                     ? ", and no loop is left"
                 : trips >= 0 && trips % copies == 0 ? ""
                                                     : ", and a second loop does the rest");
  if (copies == trips)
    rewrite_replace(&builder, loop,
                    build_iterations(&builder, loop, loop_bound(builder.arena, loop, false), trips,
                                     loop_initial_values(builder.arena, loop)));
  else
    unroll_in_groups(&builder, loop, factor);
}

static bool unroll_loops(PassRun *run) {
  OptionNumbers given = pass_option_numbers(run, "unroll-factor");
  int64_t factor = given.count ? given.items[0] : USUAL_FACTOR, room = LIMIT_OPERATIONS;
  factor = pass_option_is_on(run, "unroll-full") ? WHOLLY : factor;
  OpList loops = op_collect(run->module->root, &AFFINE_FOR);
  VEC_EACH (loop, &loops)
    if (factor > 1 || factor == WHOLLY)
      unroll(run, *loop, factor, &room);
  vec_free(&loops);
  return true;
}

const Pass AFFINE_LOOP_UNROLL = {
    .name = "affine-loop-unroll",
    .summary =
        "Repeats the body of each innermost loop, so that it does several iterations at once.",
    .run = unroll_loops,
    .options = SPAN(PassOption,
                    {"unroll-factor", "How many iterations: 4 by default, and all for -1.",
                     OPTION_NUMBER, .least = WHOLLY},
                    {"unroll-full", "The same as a factor of -1.", .kind = OPTION_SWITCH}),
};
