#include "dialects/loop_like.h"

#include "ir/verifier.h"

void read_initial_values(Reader *reader, Draft *draft, Arguments *arguments) {
  reader_expect(reader, '(');
  for (size_t count = 0; reader_list_continues(reader, count, ')'); count++) {
    read_argument_name(reader, draft, arguments, type_unknown(reader->builder.context));
    reader_expect(reader, '=');
    read_operand(reader, draft);
  }
}

void print_initial_values(Printer *printer, const Op *op, size_t first_operand,
                          size_t first_argument) {
  print_text(printer, "(");
  for (size_t i = 0; first_operand + i < op->operand_count; i++) {
    text_add_comma(printer->out, i);
    print_value(printer, block_argument(op_body(op), first_argument + i));
    print_text(printer, " = ");
    print_value(printer, op_operand(op, first_operand + i));
  }
  print_text(printer, ")");
}

void type_initial_values(Reader *reader, Draft *draft, Arguments *arguments, size_t count,
                         Types types) {
  if (types.count != count)
    reader_fail(reader, CODE_TYPE, range_at(reader_previous_end(reader)),
                "expected %zu type%s, one for each loop-carried value", count, plural(count));
  for (size_t i = 0; !reader->failed && i < count; i++) {
    arguments->items[arguments->count - count + i].type = types.items[i];
    draft_type_operand(reader, draft, draft->operands.count - count + i, types.items[i]);
  }
}

void read_iter_args(Reader *reader, Draft *draft, Arguments *arguments) {
  size_t before = arguments->count;
  if (!reader_accept_word(reader, "iter_args"))
    return;
  read_initial_values(reader, draft, arguments);
  reader_expect(reader, TOKEN_ARROW);
  draft_add_results(draft, read_result_types(reader));
  type_initial_values(reader, draft, arguments, arguments->count - before,
                      TYPES_OF(draft->results));
}

static void print_arrow_results(Printer *printer, const Op *op) {
  if (!op->result_count)
    return;
  print_text(printer, " -> (");
  types_print(printer->out, values_types(&printer->arena, op_results(&printer->arena, op)));
  print_text(printer, ")");
}

void print_iter_args(Printer *printer, const Op *op) {
  if (op->result_count) {
    print_text(printer, " iter_args");
    print_initial_values(printer, op, op->operand_count - op->result_count, 1);
  }
  print_arrow_results(printer, op);
}

void print_loop_body(Printer *printer, const Op *op, const char *elided) {
  print_text(printer, " ");
  print_region(printer, op->regions[0], REGION_HIDE_TERMINATOR);
  print_attrs(printer, op, " ", elided);
}

void loop_verify(Check *check, const Op *op, size_t counters, const Type *counter_type) {
  Arena scratch = {0};
  TypeList arguments = {0};
  for (size_t i = 0; i < counters + op->result_count; i++)
    arena_push(&scratch, &arguments, i < counters ? counter_type : op->results[i - counters].type);
  check_single_block(check, 0, TYPES_OF(arguments));
  if (op->result_count && check_that(check, op->operand_count >= op->result_count,
                                     "needs an initial value for each result"))
    check_operand_types(check, operands_from(op, op->operand_count - op->result_count),
                        (Types){arguments.items + counters, op->result_count}, "its result");
  arena_free(&scratch);
}

bool loop_has_reductions(const Op *parallel) {
  return parallel->result_count > 0;
}

void read_branches(Reader *reader, Draft *draft) {
  if (reader_accept(reader, TOKEN_ARROW))
    draft_add_results(draft, read_result_types(reader));
  read_terminated_region(reader, draft, (Arguments){0});
  if (reader_accept_word(reader, "else"))
    read_terminated_region(reader, draft, (Arguments){0});
  else
    draft_add_region(reader, draft);
  read_attrs(reader, draft);
}

void print_branches(Printer *printer, const Op *op, const char *elided) {
  print_arrow_results(printer, op);
  for (size_t i = 0; i < 2 && op->regions[i]->first; i++) {
    print_text(printer, i ? " else " : " ");
    print_region(printer, op->regions[i], REGION_HIDE_TERMINATOR);
  }
  print_attrs(printer, op, " ", elided);
}

void branches_verify(Check *check, const Op *op) {
  check_single_block(check, 0, (Types){0});
  check_that(check, op->regions[1]->first || !op->result_count,
             "has results, so it needs an 'else'");
  if (op->regions[1]->first)
    check_single_block(check, 1, (Types){0});
}

void yield_verify(Check *check, const Op *op) {
  const Op *parent = op_parent(op);
  if (op_has_trait(parent, OP_FOREIGN) ||
      !check_that(check, parent && parent->info->terminator == op->info,
                  "cannot end a block of '%s'", parent ? parent->info->name : "builtin.module"))
    return;
  Arena scratch = {0};
  check_operand_types(check, operands_from(op, 0),
                      values_types(&scratch, op_results(&scratch, parent)),
                      arena_printf(&scratch, "the enclosing '%s'", parent->info->name));
  arena_free(&scratch);
}

Values loop_initial_values(Arena *arena, const Op *loop) {
  return op_operands_from(arena, loop, loop->operand_count - loop->result_count);
}

void loop_add_body(Builder *builder, Op *loop, size_t counters) {
  Block *body = rewrite_add_block(builder, loop->regions[0], NULL, (Types){0});
  for (size_t i = 0; i < counters + loop->result_count; i++)
    rewrite_add_argument(builder, body,
                         i < counters ? type_index(builder->context)
                                      : loop->results[i - counters].type);
  Builder inside = builder_at_end(builder, body);
  if (!loop->result_count)
    build_effect(&inside, loop->info->terminator, NO_VALUES);
}
