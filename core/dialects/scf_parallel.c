// The scf dialect's loops whose iterations may run in any order.
#include "dialects/arith.h"
#include "dialects/loop_like.h"
#include "dialects/scf.h"
#include "dialects/slice_like.h"
#include "dialects/tensor.h"
#include "ir/verifier.h"

Value *enter_parallel(Builder *builder, int64_t count) {
  Value *zero = build_index(builder, 0), *upper = build_index(builder, count),
        *one = build_index(builder, 1);
  Op *loop = build_op(builder, &SCF_PARALLEL,
                      (OpParts){.operands = VALUES(zero, upper, one),
                                .attrs = NAMED(SEGMENTS(builder, 1, 1, 1, 0))});
  loop_add_body(builder, loop, 1);
  *builder = builder_at_end(builder, op_body(loop));
  return loop_counter(loop);
}

static void check_step(Check *check, const Value *step) {
  int64_t size;
  check_that(check, !value_is_integer(step, &size) || size > 0, "needs a positive step");
}

static void read_parallel(Reader *reader, Draft *draft) {

  Arguments counters = read_counters(reader, draft);
  size_t counts[4] = {0};
  reader_expect(reader, '=');
  counts[0] = read_enclosed_operands(reader, draft, '(', ')');
  reader_expect_word(reader, "to");
  counts[1] = read_enclosed_operands(reader, draft, '(', ')');
  reader_expect_word(reader, "step");
  counts[2] = read_enclosed_operands(reader, draft, '(', ')');
  if (reader_accept_word(reader, "init"))
    counts[3] = read_enclosed_operands(reader, draft, '(', ')');
  read_arrow_results(reader, draft);
  for (size_t i = 0; i < MIN(counts[3], draft->results.count); i++)
    draft_type_operand(reader, draft, draft->operands.count - counts[3] + i,
                       draft->results.items[i]);
  draft_set_segments(reader, draft, COUNT_OF(counts), counts);
  read_terminated_region(reader, draft, counters);
  read_attrs(reader, draft);
}

static void print_parallel(Printer *printer, const Op *op) {
  static const char *const BEFORE[] = {") = (", ") to (", ") step (", ") init ("};
  print_text(printer, " (");
  print_values(printer, VALUES_OF(op_body(op)->arguments));
  for (size_t i = 0; i < COUNT_OF(BEFORE) - !op->result_count; i++) {
    print_text(printer, BEFORE[i]);
    print_operands(printer, op, op_segment(op, i));
  }
  print_text(printer, ")");
  print_arrow_results(printer, op);
  print_loop_body(printer, op, "");
}

static void verify_parallel(Check *check, const Op *op) {
  size_t count = op_segment(op, 0).count;
  for (size_t i = 0; i < 3; i++)
    check_that(check, count && op_segment(op, i).count == count,
               "needs two bounds and a step for each counter");
  for (size_t i = 0; !check->failed && i < count; i++)
    check_step(check, op_operand(op, 2 * count + i));
  check_counters(check, count);
  Arena scratch = {0};
  check_operand_types(check, op_segment(op, 3), values_types(&scratch, op_results(&scratch, op)),
                      "its result");
  arena_free(&scratch);
}

// Until 2023 each reduction was an op in the body, and that ended with a `scf.yield`.
static bool has_old_reductions(const Op *op) {
  const Block *body = op->result_count && op->region_count ? op_body(op) : NULL;
  return body && !(op_is(body->last, &SCF_REDUCE) && body->last->operand_count);
}

const OpInfo SCF_PARALLEL = {
    .name = "scf.parallel",
    .old_names = "loop.parallel",
    .summary = "Loops whose iterations may run in any order, or at once.",
    .example = "scf.parallel (%i) = (%c0) to (%n) step (%c1) { "
               "memref.store %x, %m[%i] : memref<?xf32> }",
    .traits = OP_NESTED_EFFECTS | OP_SEGMENTED,
    .operands = FIELDS(MANY("lowerBound", &T_INDEX), MANY("upperBound", &T_INDEX),
                       MANY("step", &T_INDEX), MANY("initVals", &T_ANY)),
    .results = FIELDS(MANY("results", &T_ANY)),
    .regions = REGIONS("body"),
    .terminator = &SCF_REDUCE,
    .read = read_parallel,
    .print = print_parallel,
    .is_variant = has_old_reductions,
    .verify = verify_parallel,
};

static void read_reduce(Reader *reader, Draft *draft) {
  if (reader_accept(reader, '(')) {
    read_typed_operands(reader, draft);
    reader_expect(reader, ')');
  }
  for (size_t i = 0; i < draft->operands.count; i++) {
    if (i)
      reader_expect(reader, ',');
    read_region(reader, draft, (Arguments){0});
  }
  read_attrs(reader, draft);
}

static void print_reduce(Printer *printer, const Op *op) {
  if (op->operand_count) {
    print_text(printer, "(");
    print_typed_operands(printer, op, operands_from(op, 0));
    print_text(printer, ")");
  }
  for (size_t i = 0; i < op->region_count; i++) {
    print_text(printer, i ? ", " : " ");
    print_region(printer, op->regions[i], REGION_SHOW_ARGUMENTS);
  }
  print_attrs(printer, op, " ", "");
}

static void verify_reduce(Check *check, const Op *op) {
  yield_verify(check, op);
  check_that(check, op->region_count == op->operand_count, "needs a region for each operand");
  for (size_t i = 0; !check->failed && i < op->region_count; i++)
    check_single_block(check, i, TYPES(op_operand_type(op, i), op_operand_type(op, i)));
}

const OpInfo SCF_REDUCE = {
    .name = "scf.reduce",
    .summary = "Ends the body of a `scf.parallel`. A region says how each operand joins a result.",
    .example = "scf.reduce",
    .traits = OP_TERMINATOR | OP_MANY_REGIONS,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .regions = REGIONS("reductions"),
    .terminator = &SCF_REDUCE_RETURN,
    .read = read_reduce,
    .print = print_reduce,
    .uncovered = ")", // until 2023 it had one operand, with the type after its region
    .verify = verify_reduce,
};

static void verify_reduce_return(Check *check, const Op *op) {
  const Op *parent = op_parent(op);
  if (!op_has_trait(parent, OP_FOREIGN) &&
      check_that(check, op_is(parent, &SCF_REDUCE), "must end a region of 'scf.reduce'"))
    check_type(check, "the operand", op_operand_type(op, 0), block_argument(op->block, 0)->type);
}

const OpInfo SCF_REDUCE_RETURN = {
    .name = "scf.reduce.return",
    .summary = "Ends a region of `scf.reduce`, with what its two arguments make.",
    .example = "scf.reduce.return %sum : f32",
    .traits = OP_TERMINATOR,
    .operands = FIELDS(ONE("input", &T_ANY)),
    .format = FORMAT_PRINT,
    .verify = verify_reduce_return,
};

const char *const FORALL_LISTS[3] = {"staticLowerBound", "staticUpperBound", "staticStep"};

// `(1, %n)`. Returns the number of values.
static size_t read_bounds(Reader *reader, Draft *draft, size_t which) {
  Vec(int64_t) entries = {0};
  size_t before = draft->operands.count;
  reader_expect(reader, '(');
  while (reader_list_continues(reader, entries.count, ')')) {
    int64_t entry = reader_at(reader, TOKEN_VALUE) ? DYNAMIC : read_integer(reader);
    if (entry == DYNAMIC)
      read_operand(reader, draft);
    arena_push(draft->scratch, &entries, entry);
  }
  draft_set(draft, FORALL_LISTS[which],
            build_integers_attr(&reader->builder, 64, entries.items, entries.count));
  return draft->operands.count - before;
}

static void set_bounds(Reader *reader, Draft *draft, size_t which, size_t count, int64_t value) {
  int64_t *entries = ARENA_ARRAY(draft->scratch, int64_t, count);
  for (size_t i = 0; i < count; i++)
    entries[i] = value;
  draft_set(draft, FORALL_LISTS[which], build_integers_attr(&reader->builder, 64, entries, count));
}

// counters ('in' bounds | '=' bounds 'to' bounds 'step' bounds) ('shared_outs' values '->' types)?
static void read_forall(Reader *reader, Draft *draft) {
  Arguments arguments = read_counters(reader, draft);
  size_t counts[4] = {0}, rank = arguments.count;
  if (reader_accept_word(reader, "in")) {
    set_bounds(reader, draft, 0, rank, 0);
    counts[1] = read_bounds(reader, draft, 1);
    set_bounds(reader, draft, 2, rank, 1);
  } else {
    reader_expect(reader, '=');
    counts[0] = read_bounds(reader, draft, 0);
    reader_expect_word(reader, "to");
    counts[1] = read_bounds(reader, draft, 1);
    reader_expect_word(reader, "step");
    counts[2] = read_bounds(reader, draft, 2);
  }
  read_carried_values(reader, draft, &arguments, "shared_outs");
  counts[3] = arguments.count - rank;
  draft_set_segments(reader, draft, COUNT_OF(counts), counts);
  read_terminated_region(reader, draft, arguments);
  read_attrs(reader, draft);
  const Op *last = reader->failed ? NULL : draft->regions.items[0]->last->last;
  if (op_is(last, &SCF_IN_PARALLEL) && last->region_count && !op_body(last))
    rewrite_add_block(&reader->builder, last->regions[0], NULL, (Types){0});
}

static void print_forall(Printer *printer, const Op *op) {
  static const char *const BEFORE[] = {") = (", ") to (", ") step ("};
  size_t rank = op_attr(op, FORALL_LISTS[0])->count, next = 0;
  bool is_plain = true;
  for (size_t i = 0; i < rank; i++)
    is_plain &= op_attr(op, FORALL_LISTS[0])->integers[i] == 0 &&
                op_attr(op, FORALL_LISTS[2])->integers[i] == 1;
  print_text(printer, " (");
  print_values(printer, (Values){op_body(op)->arguments.items, rank});
  for (size_t which = is_plain; which < (is_plain ? 2 : COUNT_OF(BEFORE)); which++) {
    print_text(printer, is_plain ? ") in (" : BEFORE[which]);
    for (size_t i = 0; i < rank; i++) {
      int64_t entry = op_attr(op, FORALL_LISTS[which])->integers[i];
      text_add_comma(printer->out, i);
      if (entry == DYNAMIC)
        print_value(printer, op_operand(op, next++));
      else
        text_add_integer(printer->out, entry);
    }
  }
  print_text(printer, ")");
  print_carried_values(printer, op, "shared_outs");
  print_text(printer, " ");
  print_region(printer, op->regions[0], REGION_PLAIN);
  print_attrs(printer, op, " ", "staticLowerBound staticUpperBound staticStep");
}

static void verify_forall(Check *check, const Op *op) {
  size_t rank = op_attr(op, FORALL_LISTS[0])->count;
  for (size_t i = 0; i < COUNT_OF(FORALL_LISTS); i++) {
    const Attr *list = op_attr(op, FORALL_LISTS[i]);
    check_that(check, list->count == rank && list_dynamic_count(list) == op_segment(op, i).count,
               "needs two bounds and a step for each counter");
  }
  check_that(check, op_segment(op, 3).count == op->result_count, "needs a tensor for each result");
  loop_verify(check, op, rank, type_index(check->context));
  const Op *last = check->failed ? NULL : op_body(op)->last;
  if (!op_is(last, &SCF_IN_PARALLEL) || !last->region_count || !op_body(last))
    return;
  EACH_OP (write, op_body(last))
    check_that(check,
               op_has_trait(write, OP_FOREIGN) ||
                   (op_is(write, &TENSOR_PARALLEL_INSERT_SLICE) && write->operand_count > 1 &&
                    op_operand(write, 1)->block == op_body(op) &&
                    op_operand(write, 1)->index >= rank),
               "can end only by inserting slices into its 'shared_outs'");
}

const OpInfo SCF_FORALL = {
    .name = "scf.forall",
    .summary =
        "Loops whose iterations may run in any order, and each write a part of some tensors.",
    .example = "scf.forall (%i, %j) in (4, %n) { memref.store %x, %m[%i, %j] : memref<4x?xf32> }",
    .traits = OP_NESTED_EFFECTS | OP_SEGMENTED,
    .operands = FIELDS(MANY("dynamicLowerBound", &T_INDEX), MANY("dynamicUpperBound", &T_INDEX),
                       MANY("dynamicStep", &T_INDEX), MANY("outputs", &T_TENSOR)),
    .results = FIELDS(MANY("results", &T_TENSOR)),
    .attrs = ATTRS(REQUIRED("staticLowerBound", &A_I64_ARRAY),
                   REQUIRED("staticUpperBound", &A_I64_ARRAY), REQUIRED("staticStep", &A_I64_ARRAY),
                   OPTIONAL("mapping", &A_ARRAY)),
    .regions = REGIONS("body"),
    .terminator = &SCF_IN_PARALLEL,
    .read = read_forall,
    .print = print_forall,
    .may_be_foreign = true,
    .verify = verify_forall,
};

static void verify_in_parallel(Check *check, const Op *op) {
  check_that(check, op_is(op_parent(op), &SCF_FORALL) || op_has_trait(op_parent(op), OP_FOREIGN),
             "must end a 'scf.forall'");
  check_single_block(check, 0, (Types){0});
}

const OpInfo SCF_IN_PARALLEL = {
    .name = "scf.forall.in_parallel",
    .summary = "Ends the body of a `scf.forall`, with the slices that the iteration writes.",
    .example = "scf.forall.in_parallel { }",
    .traits = OP_TERMINATOR | OP_NO_TERMINATOR | OP_SINGLE_BLOCK,
    .regions = REGIONS("body"),
    .format = "$body attr-dict",
    .verify = verify_in_parallel,
};
