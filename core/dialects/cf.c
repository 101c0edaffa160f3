#include "dialects/cf.h"

#include "ir/text/format.h"
#include "ir/verifier.h"

Op *build_branch(Builder *builder, const OpInfo *info, Block *target, Values arguments) {
  return build_op(builder, info, (OpParts){.operands = arguments, .successors = &target});
}

Op *build_conditional_branch(Builder *builder, const OpInfo *info, Value *condition, Block *then,
                             Values then_arguments, Block *otherwise, Values other_arguments) {
  Values operands = values_join(builder->arena, VALUES(condition),
                                values_join(builder->arena, then_arguments, other_arguments));
  NamedAttr segments =
      SEGMENTS(builder, 1, (int64_t)then_arguments.count, (int64_t)other_arguments.count);
  return build_op(builder, info,
                  (OpParts){operands, {0}, {&segments, 1}, (Block *[]){then, otherwise}});
}

const OpInfo CF_BR = {
    .name = "cf.br",
    .old_names = "br",
    .summary = "Goes to a block, with its arguments.",
    .example = "cf.br ^loop(%i : index)",
    .traits = OP_TERMINATOR,
    .operands = FIELDS(MANY("destOperands", &T_ANY)),
    .successors = SUCCESSORS({"dest", 0}),
    .format = FORMAT_BRANCH,
};

const OpInfo CF_COND_BR = {
    .name = "cf.cond_br",
    .old_names = "cond_br",
    .summary = "Goes to the first block if the condition is true, else to the second.",
    .example = "cf.cond_br %more, ^body(%i : index), ^done",
    CONDITIONAL_BRANCH,
};

// ':' label ('(' typed operands ')')? Returns the number of operands.
static size_t read_target(Reader *reader, Draft *draft) {
  reader_expect(reader, ':');
  read_label(reader, draft);
  if (!reader_accept(reader, '('))
    return 0;
  size_t count = read_typed_operands(reader, draft);
  reader_expect(reader, ')');
  return count;
}

// flag ':' type ',' '[' 'default' target (',' integer target)* ']'
static void read_switch(Reader *reader, Draft *draft) {
  read_operand(reader, draft);
  reader_expect(reader, ':');
  const Type *type = read_type(reader);
  draft_type_operand(reader, draft, 0, type);
  reader_expect(reader, ',');
  reader_expect(reader, '[');
  reader_expect_word(reader, "default");
  size_t by_default = read_target(reader, draft);
  Vec(Number) values = {0};
  Vec(size_t) counts = {0};
  while (reader_list_continues(reader, 1, ']')) {
    Number value = {read_integer(reader)};
    size_t count = read_target(reader, draft);
    arena_push(reader->builder.arena, &values, value);
    arena_push(draft->scratch, &counts, count);
  }
  read_attrs(reader, draft);
  if (type->kind != TYPE_INTEGER || !number_holds(type))
    reader_give_up(reader);
  if (reader->failed)
    return;
  VEC_EACH (value, &values)
    *value = number_fit(type, *value);
  if (values.count)
    draft_set(draft, "case_values",
              attr_dense(reader->builder.arena,
                         type_shaped(reader->builder.context, TYPE_VECTOR,
                                     SHAPE((int64_t)values.count), type),
                         values.items, values.count));
  draft_set_sizes(reader, draft, "case_operand_segments", counts.count, counts.items);
  draft_set_segments(reader, draft, 3,
                     (size_t[]){1, by_default, draft->operands.count - 1 - by_default});
}

static void print_switch(Printer *printer, const Op *op) {
  print_text(printer, " ");
  print_typed_operands(printer, op, (Segment){0, 1});
  print_text(printer, ", [");
  for (size_t i = 0; i < op->successor_count; i++) {
    print_text(printer, i ? "," : "");
    print_new_line(printer);
    if (i)
      text_printf(printer->out,
                  "  %lld: ", (long long)attr_element(op_attr(op, "case_values"), i - 1).integer);
    else
      print_text(printer, "  default: ");
    print_label(printer, op->successors[i]);
    Segment passed = op_successor_operands(op, i);
    print_text(printer, passed.count ? "(" : "");
    if (passed.count)
      print_typed_operands(printer, op, passed);
    print_text(printer, passed.count ? ")" : "");
  }
  print_new_line(printer);
  print_text(printer, "]");
  print_attrs(printer, op, " ", "case_values case_operand_segments");
}

static void verify_switch(Check *check, const Op *op) {
  const Attr *values = op_attr(op, "case_values"), *counts = op_attr(op, "case_operand_segments");
  int64_t left = (int64_t)op_segment(op, 2).count;
  for (size_t i = 0; i < counts->count && left >= 0; i++)
    left = counts->integers[i] < 0 ? -1 : left - counts->integers[i];
  check_that(check,
             !left && counts->count + 1 == op->successor_count &&
                 (values ? type_element_count(values->type) : 0) == (int64_t)counts->count,
             "needs a value, a block and a list of operands for each case");
  if (values)
    check_type(check, "a case", values->type->element, op_operand_type(op, 0));
}

const OpInfo CF_SWITCH = {
    .name = "cf.switch",
    .summary = "Goes to the block whose case the operand is, or else to the default.",
    .example = "cf.switch %flag : i32, [default: ^done, 42: ^body(%i : index)]",
    .traits = OP_TERMINATOR | OP_SEGMENTED | OP_MANY_SUCCESSORS,
    .operands = FIELDS(ONE("flag", &T_INTEGER), MANY("defaultOperands", &T_ANY),
                       {"caseOperands", &T_ANY, ARITY_VARIADIC, .groups = "case_operand_segments"}),
    .attrs =
        ATTRS(OPTIONAL("case_values", &A_DENSE), REQUIRED("case_operand_segments", &A_I32_ARRAY)),
    .successors = SUCCESSORS({"defaultDestination", 1}, {"caseDestinations", 2}),
    .read = read_switch,
    .print = print_switch,
    .may_be_foreign = true,
    .verify = verify_switch,
};

const OpInfo CF_ASSERT = {
    .name = "cf.assert",
    .old_names = "assert",
    .summary = "Ends the program with a message unless the condition is true.",
    .example = "cf.assert %fits, \"too large\"",
    .operands = FIELDS(ONE("arg", &T_BOOL)),
    .attrs = ATTRS(REQUIRED("msg", &A_STRING)),
    .format = "$arg `,` $msg attr-dict",
};

const Dialect CF_DIALECT = {
    .name = "cf",
    .summary = "Branches between blocks.",
    .ops = OP_TABLE(CF_OPS),
};
