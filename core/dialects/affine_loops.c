// The affine dialect's ops with regions.
#include "dialects/affine_syntax.h"
#include "dialects/loop_like.h"
#include "ir/verifier.h"

Op *build_affine_for(Builder *builder, const AffineMap *lower, Values lower_operands,
                     const AffineMap *upper, Values upper_operands, int64_t step) {
  Arena *arena = builder->arena;
  Op *loop = build_op(
      builder, &AFFINE_FOR,
      (OpParts){.operands = values_join(arena, lower_operands, upper_operands),
                .attrs = NAMED({"lowerBoundMap", attr_map(arena, lower)},
                               {"upperBoundMap", attr_map(arena, upper)},
                               {"step", attr_integer(arena, type_index(builder->context), step)},
                               SEGMENTS(builder, (int64_t)lower_operands.count,
                                        (int64_t)upper_operands.count, 0))});
  loop_add_body(builder, loop, 1);
  return loop;
}

Value *enter_affine_for(Builder *builder, int64_t upper) {
  Op *loop =
      build_affine_for(builder, affine_map_of_constants(builder->arena, &(int64_t){0}, 1),
                       NO_VALUES, affine_map_of_constants(builder->arena, &upper, 1), NO_VALUES, 1);
  *builder = builder_at_end(builder, op_body(loop));
  return loop_counter(loop);
}

bool affine_is_simple_loop(const Op *op, int64_t *trip_count) {
  int64_t lower;
  return op_is(op, &AFFINE_FOR) && !op->operand_count && op_integer_attr(op, "step", 0) == 1 &&
         affine_map_is_constant(op_attr(op, "lowerBoundMap")->map, &lower) && lower == 0 &&
         affine_map_is_constant(op_attr(op, "upperBoundMap")->map, trip_count);
}

// bound: integer | value | keyword? map operands
static size_t read_bound(Reader *reader, Draft *draft, const char *name, const char *keyword) {
  Arena *arena = reader->builder.arena;
  size_t first = draft->operands.count;
  reader_accept_word(reader, keyword);
  if (reader_at(reader, TOKEN_VALUE)) {
    AffineMap *map = affine_map_new(arena, 0, 1, 1);
    map->results[0] = affine_leaf(arena, AFFINE_SYMBOL, 0);
    read_operand(reader, draft);
    draft_set(draft, name, attr_map(arena, map));
  } else if (reader_at(reader, TOKEN_NUMBER) || reader_at(reader, '-')) {
    draft_set(draft, name,
              attr_map(arena, affine_map_of_constants(arena, &(int64_t){read_integer(reader)}, 1)));
  } else if (reader_at(reader, TOKEN_ATTRIBUTE_NAME) || reader_at_word(reader, "affine_map")) {
    read_applied_map(reader, draft, name);
  } else {
    reader_expected(reader, "a bound: an integer, a value or a map");
  }
  return draft->operands.count - first;
}

static void print_bound(Printer *printer, const Op *op, const char *name, size_t segment,
                        const char *keyword) {
  const AffineMap *map = op_attr(op, name)->map;
  int64_t constant;
  if (!affine_map_input_count(map) && affine_map_is_constant(map, &constant)) {
    text_add_integer(printer->out, constant);
  } else if (map->result_count == 1 && affine_map_input_count(map) == 1 &&
             map->results[0]->kind == AFFINE_SYMBOL) {
    print_operands(printer, op, op_segment(op, segment));
  } else {
    print_text(printer, map->result_count > 1 ? keyword : "");
    print_applied_map(printer, op, name, op_segment(op, segment).first);
  }
}

static void read_for(Reader *reader, Draft *draft) {
  const Type *index = type_index(reader->builder.context);
  Arguments arguments = {0};
  read_argument_name(reader, draft, &arguments, index);
  reader_expect(reader, '=');
  size_t lower = read_bound(reader, draft, "lowerBoundMap", "max");
  reader_expect_word(reader, "to");
  size_t upper = read_bound(reader, draft, "upperBoundMap", "min");
  int64_t step = reader_accept_word(reader, "step") ? read_integer(reader) : 1;
  draft_set(draft, "step", attr_integer(reader->builder.arena, index, step));
  read_carried_values(reader, draft, &arguments, "iter_args");
  draft_set_segments(reader, draft, 3, (size_t[]){lower, upper, draft->results.count});
  read_terminated_region(reader, draft, arguments);
  read_attrs(reader, draft);
}

static void print_for(Printer *printer, const Op *op) {
  print_text(printer, " ");
  print_value(printer, loop_counter(op));
  print_text(printer, " = ");
  print_bound(printer, op, "lowerBoundMap", 0, "max ");
  print_text(printer, " to ");
  print_bound(printer, op, "upperBoundMap", 1, "min ");
  if (op_integer_attr(op, "step", 1) != 1)
    text_printf(printer->out, " step %lld", (long long)op_integer_attr(op, "step", 1));
  print_carried_values(printer, op, "iter_args");
  print_loop_body(printer, op, "lowerBoundMap upperBoundMap step");
}

static void verify_for(Check *check, const Op *op) {

  for (size_t i = 0; i < 2; i++) {
    const char *name = i ? "upperBoundMap" : "lowerBoundMap";
    check_map_operands(check, name, op_segment(op, i));
    check_that(check, op_attr(op, name)->map->result_count > 0,
               "needs a result in each bound's map");
  }
  check_that(check, op_integer_attr(op, "step", 0) > 0, "needs a positive step");
  check_that(check, op_segment(op, 2).count == op->result_count,
             "needs an initial value for each result");
  loop_verify(check, op, 1, type_index(check->context));
}

const OpInfo AFFINE_FOR = {
    .name = "affine.for",
    .summary = "A loop with affine bounds and a constant step. `iter_args` carry values along.",
    .example = "affine.for %i = 0 to 4 { affine.store %x, %m[%i] : memref<4xf32> }",
    .traits = OP_NESTED_EFFECTS | OP_SEGMENTED | OP_FUNCTION_SCOPED,
    .operands = FIELDS(MANY("lowerBoundOperands", &T_ANY), MANY("upperBoundOperands", &T_ANY),
                       MANY("inits", &T_ANY)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .attrs = ATTRS(REQUIRED("lowerBoundMap", &A_AFFINE_MAP),
                   REQUIRED("upperBoundMap", &A_AFFINE_MAP), REQUIRED("step", &A_INTEGER)),
    .regions = REGIONS("body"),
    .terminator = &AFFINE_YIELD,
    .read = read_for,
    .print = print_for,
    .verify = verify_for,
};

static void read_parallel_bounds(Reader *reader, Draft *draft, const char *map, const char *groups,
                                 const char *word) {
  const Attr *sizes;
  reader_expect(reader, '(');
  draft_set(draft, map,
            attr_map(reader->builder.arena, read_affine_groups(reader, draft, word, &sizes)));
  draft_set(draft, groups, sizes);
}

static const AttrInfo REDUCTION = {ATTR_INTEGER, .width = 64, .cases = AFFINE_REDUCTIONS};

Str affine_reduction(const Op *parallel, size_t result) {
  return attr_info_case(&REDUCTION, op_attr(parallel, "reductions")->items[result]);
}

// ('reduce' '(' string,* ')')? ('->' types)?
static void read_reductions(Reader *reader, Draft *draft) {
  Vec(const Attr *) kinds = {0};
  if (reader_accept_word(reader, "reduce")) {
    reader_expect(reader, '(');
    while (reader_list_continues(reader, kinds.count, ')')) {
      if (!reader_at_short_attr(reader, &REDUCTION)) // some had other names
        reader_give_up(reader);
      const Attr *kind = read_short_attr(reader, &REDUCTION);
      arena_push(draft->scratch, &kinds, kind);
    }
  }
  draft_set(draft, "reductions", attr_array(reader->builder.arena, kinds.items, kinds.count));
  read_arrow_results(reader, draft);
}

// ('step' '(' expression,* ')')?
static void read_steps(Reader *reader, Draft *draft, size_t count) {
  Range word = reader_peek(reader, 0)->range;
  const AffineMap *given = NULL;
  if (reader_accept_word(reader, "step")) {
    reader_expect(reader, '(');
    given = read_affine_operands(reader, draft, ')');
    if (reader->failed)
      return;
    count = given->result_count;
  }
  const Attr **steps = ARENA_ARRAY(draft->scratch, const Attr *, count);
  for (size_t i = 0; i < count; i++) {
    if (given && given->results[i]->kind != AFFINE_CONSTANT)
      reader_fail(reader, CODE_SYNTAX, word, "each step must be a constant");
    steps[i] = build_i64_attr(&reader->builder, given ? given->results[i]->value : 1);
  }
  draft_set(draft, "steps", attr_array(reader->builder.arena, steps, count));
}

static void read_parallel(Reader *reader, Draft *draft) {
  Arguments counters = read_counters(reader, draft);
  reader_expect(reader, '=');
  read_parallel_bounds(reader, draft, "lowerBoundsMap", "lowerBoundsGroups", "max");
  reader_expect_word(reader, "to");
  read_parallel_bounds(reader, draft, "upperBoundsMap", "upperBoundsGroups", "min");
  read_steps(reader, draft, counters.count);
  read_reductions(reader, draft);
  read_terminated_region(reader, draft, counters);
  read_attrs(reader, draft);
}

static void print_parallel(Printer *printer, const Op *op) {
  const Attr *steps = op_attr(op, "steps");
  print_text(printer, " (");
  print_values(printer, VALUES_OF(op_body(op)->arguments));
  print_text(printer, ") = (");
  print_map_in_groups(printer, op, "lowerBoundsMap", 0, op_attr(op, "lowerBoundsGroups"), "max");
  print_text(printer, ") to (");
  print_map_in_groups(printer, op, "upperBoundsMap",
                      affine_map_input_count(op_attr(op, "lowerBoundsMap")->map),
                      op_attr(op, "upperBoundsGroups"), "min");
  for (size_t i = 0; i < steps->count; i++)
    text_printf(printer->out, "%s%lld", i ? ", " : ") step (",
                (long long)steps->items[i]->number.integer);
  for (size_t i = 0; i < op->result_count; i++)
    text_printf(printer->out, "%s\"%.*s\"", i ? ", " : ") reduce (",
                STR_ARG(affine_reduction(op, i)));
  print_text(printer, ")");
  print_arrow_results(printer, op);
  print_loop_body(
      printer, op,
      "lowerBoundsMap lowerBoundsGroups upperBoundsMap upperBoundsGroups steps reductions");
}

// Whether the map's results make so many groups, of these sizes.
static bool has_groups(const AffineMap *map, const Attr *sizes, size_t count) {
  int64_t left = (int64_t)map->result_count;
  bool fits = sizes->type->element->kind == TYPE_INTEGER &&
              type_element_count(sizes->type) == (int64_t)count;
  for (size_t i = 0; fits && i < count; i++) {
    int64_t size = attr_element(sizes, i).integer;
    fits = size > 0 && size <= left;
    left -= fits ? size : 0;
  }
  return fits && !left;
}

static void verify_parallel(Check *check, const Op *op) {
  const AffineMap *lower = op_attr(op, "lowerBoundsMap")->map,
                  *upper = op_attr(op, "upperBoundsMap")->map;
  const Attr *steps = op_attr(op, "steps");
  check_that(check,
             has_groups(lower, op_attr(op, "lowerBoundsGroups"), steps->count) &&
                 has_groups(upper, op_attr(op, "upperBoundsGroups"), steps->count) &&
                 affine_map_input_count(lower) + affine_map_input_count(upper) == op->operand_count,
             "needs two bounds and a step for each counter");
  for (size_t i = 0; i < steps->count; i++)
    check_that(check, steps->items[i]->kind == ATTR_INTEGER && steps->items[i]->number.integer > 0,
               "needs positive steps");
  check_counters(check, steps->count);
  check_that(check, op_attr(op, "reductions")->count == op->result_count,
             "needs a reduction for each result");
  for (size_t i = 0; !check->failed && i < op->result_count; i++)
    check_that(check, affine_reduction(op, i).length > 0,
               "needs each reduction to be one of: " AFFINE_REDUCTIONS);
  if (!check->failed) {
    advise_on_map_operands(check, "lowerBoundsMap", 0);
    advise_on_map_operands(check, "upperBoundsMap", affine_map_input_count(lower));
  }
}

const OpInfo AFFINE_PARALLEL = {
    .name = "affine.parallel",
    .summary = "Loops with affine bounds whose iterations may run in any order.",
    .example = "affine.parallel (%i, %j) = (0, 0) to (4, 4) { "
               "affine.store %x, %m[%i, %j] : memref<4x4xf32> }",
    .traits = OP_NESTED_EFFECTS | OP_FUNCTION_SCOPED,
    .operands = FIELDS(MANY("mapOperands", &T_INDEX)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .attrs =
        ATTRS(REQUIRED("lowerBoundsMap", &A_AFFINE_MAP), REQUIRED("upperBoundsMap", &A_AFFINE_MAP),
              REQUIRED("lowerBoundsGroups", &A_DENSE), REQUIRED("upperBoundsGroups", &A_DENSE),
              REQUIRED("steps", &A_ARRAY), REQUIRED("reductions", &A_ARRAY)),
    .regions = REGIONS("body"),
    .terminator = &AFFINE_YIELD,
    .read = read_parallel,
    .print = print_parallel,
    .verify = verify_parallel,
};

static void read_if(Reader *reader, Draft *draft) {
  read_applied_map(reader, draft, "condition");
  read_branches(reader, draft);
}

static void print_if(Printer *printer, const Op *op) {
  print_text(printer, " ");
  print_applied_map(printer, op, "condition", 0);
  print_branches(printer, op, "condition");
}

static void verify_if(Check *check, const Op *op) {
  check_map_operands(check, "condition", operands_from(op, 0));
  branches_verify(check, op);
}

const OpInfo AFFINE_IF = {
    .name = "affine.if",
    .summary = "Runs one of two regions, by whether its operands lie in an affine set.",
    .example = "affine.if affine_set<(i) : (i - 1 >= 0)>(%i) { vector.print %i : index }",
    .traits = OP_NESTED_EFFECTS | OP_FUNCTION_SCOPED,
    .operands = FIELDS(MANY("operands", &T_INDEX)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .attrs = ATTRS(REQUIRED("condition", &A_AFFINE_SET)),
    .regions = REGIONS("thenRegion", "elseRegion"),
    .terminator = &AFFINE_YIELD,
    .read = read_if,
    .print = print_if,
    .verify = verify_if,
};

const OpInfo AFFINE_YIELD = {
    .name = "affine.yield",
    .old_names = "affine.terminator",
    .summary = "Ends a region, with the values for its parent.",
    .example = "affine.yield %next : f32",
    .traits = OP_TERMINATOR,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .format = FORMAT_TERMINATOR,
    .verify = yield_verify,
};
