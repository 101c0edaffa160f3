#include "dialects/scf.h"

#include "dialects/arith.h"
#include "dialects/loop_like.h"

#include "ir/verifier.h"

Op *build_for(Builder *builder, Value *lower, Value *upper, Value *step, Values initial) {
  Op *loop = build_op(
      builder, &SCF_FOR,
      (OpParts){.operands = values_join(builder->arena, VALUES(lower, upper, step), initial),
                .results = values_types(builder->arena, initial)});
  loop_add_body(builder, loop, 1);
  return loop;
}

ForNest enter_for_nest(Builder *builder, Bounds bounds, Values initial) {
  ValueList counters = {0};
  ForNest nest = {.carried = initial};
  if (!bounds.lower.count) {
    Value **once = ARENA_COPY(builder->arena,
                              ((Value *[]){build_index(builder, 0), build_index(builder, 1)}), 2);
    bounds = (Bounds){{once, 1}, {once + 1, 1}, {once + 1, 1}};
  }
  for (size_t i = 0; i < bounds.lower.count; i++) {
    Op *loop = build_for(builder, bounds.lower.items[i], bounds.upper.items[i],
                         bounds.steps.items[i], nest.carried);
    if (!i)
      nest.results = op_results(builder->arena, loop);
    else if (initial.count)
      build_effect(builder, &SCF_YIELD, op_results(builder->arena, loop));
    arena_push(builder->arena, &counters, loop_counter(loop));
    nest.carried = (Values){op_body(loop)->arguments.items + 1, initial.count};
    *builder = builder_at_end(builder, op_body(loop));
  }
  nest.counters = VALUES_OF(counters);
  return nest;
}

Value *enter_for(Builder *builder, Value *upper, int64_t step) {
  Value *zero = build_index(builder, 0);
  Op *loop = build_for(builder, zero, upper, build_index(builder, step), NO_VALUES);
  *builder = builder_at_end(builder, op_body(loop));
  return loop_counter(loop);
}

Builder build_if(Builder *builder, Value *condition) {
  Op *op = build_effect(builder, &SCF_IF, VALUES(condition));
  loop_add_body(builder, op, 0);
  return builder_at_end(builder, op_body(op));
}

static bool compares_unsigned(const Op *op) {
  return op_attr(op, "unsignedCmp") != NULL;
}

static void read_for(Reader *reader, Draft *draft) {
  if (reader_accept_word(reader, "unsigned"))
    draft_set(draft, "unsignedCmp", attr_unit());
  Arguments arguments = {0};
  read_argument_name(reader, draft, &arguments, NULL);
  reader_expect(reader, '=');
  read_operand(reader, draft);
  reader_expect_word(reader, "to");
  read_operand(reader, draft);
  reader_expect_word(reader, "step");
  read_operand(reader, draft);
  read_carried_values(reader, draft, &arguments, "iter_args");
  const Type *type =
      reader_accept(reader, ':') ? read_type(reader) : type_index(reader->builder.context);
  for (size_t i = 0; i < 3; i++)
    draft_type_operand(reader, draft, i, type);
  if (arguments.count)
    arguments.items[0].type = type;
  read_terminated_region(reader, draft, arguments);
  read_attrs(reader, draft);
}

static void print_for(Printer *printer, const Op *op) {
  print_text(printer, compares_unsigned(op) ? " unsigned " : " ");
  print_value(printer, loop_counter(op));
  text_printf(printer->out, " = %s to %s step %s", printer_value_name(printer, op_operand(op, 0)),
              printer_value_name(printer, op_operand(op, 1)),
              printer_value_name(printer, op_operand(op, 2)));
  print_carried_values(printer, op, "iter_args");
  if (loop_counter(op)->type->kind != TYPE_INDEX)
    text_printf(printer->out, " : %s", loop_counter(op)->type->name);
  print_loop_body(printer, op, "unsignedCmp");
}

static void verify_for(Check *check, const Op *op) {
  const Type *type = op_operand_type(op, 0);
  check_type(check, "the upper bound", op_operand_type(op, 1), type);
  check_type(check, "the step", op_operand_type(op, 2), type);
  check_that(check, op->operand_count == op->result_count + 3,
             "needs an initial value for each result");
  loop_verify(check, op, 1, type);
}

Builder build_else(Builder *then) {
  Region *region = then->block->region->op->regions[1];
  Builder inside = builder_at_end(then, rewrite_add_block(then, region, NULL, (Types){0}));
  inside.before = build_effect(&inside, &SCF_YIELD, NO_VALUES);
  return inside;
}

// A loop that cannot run gives its initial values; one that runs once is its body.
static bool canonicalize_for(Builder *builder, Op *op) {
  int64_t lower, upper, step, length;
  if (!value_is_integer(op_operand(op, 0), &lower) ||
      !value_is_integer(op_operand(op, 1), &upper) || !value_is_integer(op_operand(op, 2), &step) ||
      compares_unsigned(op) || __builtin_sub_overflow(upper, lower, &length) || length > step ||
      !op_is(op_body(op)->last, &SCF_YIELD))
    return false;
  Values values = loop_initial_values(builder->arena, op);
  if (length > 0)
    values = build_clone_body(builder, op_body(op),
                              values_join(builder->arena, VALUES(op_operand(op, 0)), values));
  rewrite_replace(builder, op, values);
  return true;
}

static const Constraint T_COUNTER = {CONSTRAINT_ANY_OF, CONSTRAINT_PARTS(&T_INTEGER, &T_INDEX)};

const OpInfo SCF_FOR = {
    .name = "scf.for",
    .old_names = "loop.for",
    .summary = "A counted loop. `iter_args` carry values from each iteration to the next, and out.",
    .example = "%sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %zero) -> (f32) { "
               "%next = arith.addf %acc, %x : f32 scf.yield %next : f32 }",
    .traits = OP_NESTED_EFFECTS,
    .operands = FIELDS(ONE("lowerBound", &T_COUNTER), ONE("upperBound", &T_COUNTER),
                       ONE("step", &T_COUNTER), MANY("initArgs", &T_ANY)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .attrs = ATTRS(OPTIONAL("unsignedCmp", &A_UNIT)),
    .regions = REGIONS("body"),
    .terminator = &SCF_YIELD,
    .read = read_for,
    .print = print_for,

    .verify = verify_for,
    .rules = RULES({"unroll-trivial-loop", .rewrite = canonicalize_for}),
};

static void read_if(Reader *reader, Draft *draft) {
  read_operand(reader, draft);
  read_branches(reader, draft);
}

static void print_if(Printer *printer, const Op *op) {
  print_text(printer, " ");
  print_value(printer, op_operand(op, 0));
  print_branches(printer, op, "");
}

static bool canonicalize_if(Builder *builder, Op *op) {
  int64_t condition;
  if (!value_is_integer(op_operand(op, 0), &condition))
    return false;
  const Block *taken = op->regions[!condition]->first;
  if (taken && !op_is(taken->last, &SCF_YIELD))
    return false;
  rewrite_replace(builder, op, taken ? build_clone_body(builder, taken, NO_VALUES) : NO_VALUES);
  return true;
}

const OpInfo SCF_IF = {
    .name = "scf.if",
    .old_names = "loop.if",
    .summary = "Runs one of two regions, and gives what that one yields.",
    .example = "%x = scf.if %condition -> (f32) { scf.yield %a : f32 } "
               "else { scf.yield %b : f32 }",
    .traits = OP_NESTED_EFFECTS,
    .operands = FIELDS(ONE("condition", &T_BOOL)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .regions = REGIONS("thenRegion", "elseRegion"),
    .terminator = &SCF_YIELD,
    .read = read_if,
    .print = print_if,
    .verify = branches_verify,
    .rules = RULES({"take-known-branch", .rewrite = canonicalize_if}),
};

static void read_while(Reader *reader, Draft *draft) {
  Arguments arguments = {0};
  if (reader_at(reader, '('))
    read_initial_values(reader, draft, &arguments);
  reader_expect(reader, ':');
  read_signature(reader, draft);
  for (size_t i = 0; !reader->failed && i < arguments.count; i++)
    arguments.items[i].type = draft->operands.items[i].value->type;
  read_region(reader, draft, arguments);
  reader_expect_word(reader, "do");
  read_region(reader, draft, (Arguments){0});
  if (reader_accept_word(reader, "attributes"))
    read_attrs(reader, draft);
}

static void print_while(Printer *printer, const Op *op) {
  if (op->operand_count) {
    print_text(printer, " ");
    print_initial_values(printer, op, 0, 0);
  }
  print_text(printer, " : ");
  print_signature(printer, op);
  print_text(printer, " ");
  print_region(printer, op->regions[0], REGION_PLAIN);
  print_text(printer, " do ");
  print_region(printer, op->regions[1], REGION_SHOW_ARGUMENTS);
  print_attrs(printer, op, " attributes ", "");
}

static void verify_while(Check *check, const Op *op) {
  Arena scratch = {0};
  check_single_block(check, 0, values_types(&scratch, op_operands_from(&scratch, op, 0)));
  check_single_block(check, 1, values_types(&scratch, op_results(&scratch, op)));
  arena_free(&scratch);
  for (size_t i = 0; !check->failed && i < 2; i++) {
    const Op *last = op->regions[i]->first->last;
    check_that(check, op_is(last, i ? &SCF_YIELD : &SCF_CONDITION) || op_has_trait(last, OP_BROKEN),
               "needs its first region to end with scf.condition, and its second with scf.yield");
  }
}

const OpInfo SCF_WHILE = {
    .name = "scf.while",
    .summary = "A general loop: the first region tests, the second does the work.",
    .example = "%n = scf.while (%i = %start) : (i32) -> i32 { scf.condition(%more) %i : i32 } "
               "do { ^bb0(%j: i32): scf.yield %j : i32 }",
    .operands = FIELDS(MANY("inits", &T_ANY)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .regions = REGIONS("before", "after"),
    .read = read_while,
    .print = print_while,
    .verify = verify_while,
};

static void verify_condition(Check *check, const Op *op) {
  const Op *loop = op_parent(op);
  if (op_has_trait(loop, OP_FOREIGN) ||
      !check_that(check, op_is(loop, &SCF_WHILE), "must stand in a 'scf.while'"))
    return;
  Arena scratch = {0};
  check_operand_types(check, operands_from(op, 1),
                      values_types(&scratch, op_results(&scratch, loop)), "the loop");
  arena_free(&scratch);
}

const OpInfo SCF_CONDITION = {
    .name = "scf.condition",
    .summary = "Ends the test of a `scf.while`. Its values go to the body, or out of the loop.",
    .example = "scf.condition(%more) %i : i32",
    .traits = OP_TERMINATOR,
    .operands = FIELDS(ONE("condition", &T_BOOL), MANY("operands", &T_ANY)),
    .format = "`(` $condition `)` " FORMAT_TERMINATOR,
    .verify = verify_condition,
};

static void verify_yield(Check *check, const Op *op) {
  const Op *loop = op_parent(op);
  if (!op_is(loop, &SCF_WHILE)) {
    (op_is(loop, &SCF_EXECUTE_REGION) ? check_yielded_types : yield_verify)(check, op);
    return;
  }
  Arena scratch = {0};
  check_operand_types(check, operands_from(op, 0),
                      values_types(&scratch, op_operands_from(&scratch, loop, 0)), "the loop");
  arena_free(&scratch);
}

const OpInfo SCF_YIELD = {
    .name = "scf.yield",
    .old_names = "loop.yield",
    .summary = "Ends a region, with the values for its parent.",
    .example = "scf.yield %next : f32",
    .traits = OP_TERMINATOR,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .format = FORMAT_TERMINATOR,
    .verify = verify_yield,
};

const Dialect SCF_DIALECT = {
    .name = "scf",
    .summary = "Structured loops and conditionals.",
    .ops = OP_TABLE(SCF_OPS),
};
