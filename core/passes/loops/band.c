#include "passes/loops/band.h"

#include "dialects/affine.h"
#include "dialects/loop_like.h"
#include "passes/loops/linear.h"

Band band_starting_at(Op *op) {
  Band self = {0};
  while (self.depth < LIMIT_RANK && op_is(op, &AFFINE_FOR) && !op->result_count) {
    self.loops[self.depth++] = op;
    const Block *body = op_body(op);
    op = body->first->next == body->last ? body->first : NULL;
  }
  return self;
}

OpList outermost_loops(const Op *root) {
  OpList loops = op_collect(root, &AFFINE_FOR);
  size_t kept = 0;
  VEC_EACH (loop, &loops)
    if (!kept || !op_is_inside(*loop, loops.items[kept - 1]))
      loops.items[kept++] = *loop;
  loops.count = kept;
  return loops;
}

bool loop_bounds_use(const Op *loop, const Op *outer) {
  for (size_t i = 0; i < loop->operand_count; i++)
    if (op_operand(loop, i) == loop_counter(outer))
      return true;
  return false;
}

static const AffineMap *bound_map(const Op *loop, bool is_upper) {
  return op_attr(loop, is_upper ? "upperBoundMap" : "lowerBoundMap")->map;
}

Bound loop_bound(Arena *arena, const Op *loop, bool is_upper) {
  Segment operands = op_segment(loop, is_upper);
  return (Bound){bound_map(loop, is_upper),
                 op_operands(arena, loop, operands.first, operands.count)};
}

void loop_set_bounds(Builder *builder, Op *loop, Bound lower, Bound upper, Values initial) {
  Arena *arena = builder->arena;
  rewrite_set_attr(builder, loop, "lowerBoundMap", attr_map(arena, lower.map));
  rewrite_set_attr(builder, loop, "upperBoundMap", attr_map(arena, upper.map));
  rewrite_set_attr(builder, loop, SEGMENT_SIZES,
                   SEGMENTS(builder, (int64_t)lower.operands.count, (int64_t)upper.operands.count,
                            (int64_t)initial.count)
                       .value);
  rewrite_set_operands(
      builder, loop,
      values_join(arena, values_join(arena, lower.operands, upper.operands), initial));
}

int64_t loop_trip_count(const Op *loop) {
  Linear length = {0};
  for (size_t is_upper = 0; is_upper < 2; is_upper++) {
    const AffineMap *map = bound_map(loop, is_upper);
    length.is_unknown |= map->result_count != 1;
    linear_add_result(&length, is_upper ? 1 : -1, map, 0, loop, op_segment(loop, is_upper).first);
  }
  for (size_t i = 0; i < length.count; i++)
    length.is_unknown |= length.terms[i].factor != 0;
  if (length.is_unknown)
    return -1;
  return length.constant > 0 ? (length.constant - 1) / op_integer_attr(loop, "step", 1) + 1 : 0;
}

static Op *build_parallel(Builder *builder, Bound lower, Bound upper, int64_t step) {
  static const Number ONE = {1};
  Arena *arena = builder->arena;
  const Attr *groups = attr_dense(
      arena,
      type_shaped(builder->context, TYPE_TENSOR, SHAPE(1), type_integer(builder->context, 32)),
      &ONE, 1);
  const Attr *steps = build_i64_attr(builder, step);
  Op *loop = build_op(
      builder, &AFFINE_PARALLEL,
      (OpParts){.operands = values_join(arena, lower.operands, upper.operands),
                .attrs = NAMED({"lowerBoundsMap", attr_map(arena, lower.map)},
                               {"upperBoundsMap", attr_map(arena, upper.map)},
                               {"lowerBoundsGroups", groups}, {"upperBoundsGroups", groups},
                               {"steps", attr_array(arena, &steps, 1)},
                               {"reductions", attr_array(arena, NULL, 0)})});
  loop_add_body(builder, loop, 1);
  return loop;
}

// The least of `start + length` and the loop's own end.
static Bound end_of_strip(Arena *arena, Bound upper, Value *start, int64_t length) {
  size_t dims = upper.map->dim_count, symbols = upper.map->symbol_count;
  AffineMap *map = affine_map_new(arena, dims + 1, symbols, upper.map->result_count + 1);
  map->results[0] = affine_binary(arena, AFFINE_ADD, affine_leaf(arena, AFFINE_DIM, (int64_t)dims),
                                  affine_leaf(arena, AFFINE_CONSTANT, length));
  for (size_t i = 0; i < upper.map->result_count; i++)
    map->results[i + 1] = upper.map->results[i];
  ValueList operands = {0};
  for (size_t i = 0; i <= dims + symbols; i++)
    arena_push(arena, &operands, i == dims ? start : upper.operands.items[i - (i > dims)]);
  return (Bound){map, VALUES_OF(operands)};
}

void loop_strip_mine(Builder *builder, Op *loop, int64_t size, bool is_parallel) {
  Arena *arena = builder->arena;
  Bound lower = loop_bound(arena, loop, false), upper = loop_bound(arena, loop, true);
  int64_t length = size * op_integer_attr(loop, "step", 1), trips = loop_trip_count(loop);
  Op *strips = is_parallel ? build_parallel(builder, lower, upper, length)
                           : build_affine_for(builder, lower.map, lower.operands, upper.map,
                                              upper.operands, length);
  *builder = builder_at_end(builder, op_body(strips));
  if (trips >= 0 && trips % size == 0) // every strip is whole
    upper = (Bound){.map = affine_map_new(arena, 0, 0, 0)};
  loop_set_bounds(builder, loop,
                  (Bound){affine_map_of_dims(arena, 1, NULL, 1), VALUES(loop_counter(strips))},
                  end_of_strip(arena, upper, loop_counter(strips), length), NO_VALUES);
}
