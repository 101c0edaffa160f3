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

// Gives the last operands and arguments their types.
static void type_initial_values(Reader *reader, Draft *draft, Arguments *arguments, size_t count,
                                Types types) {
  if (types.count != count)
    reader_fail(reader, CODE_TYPE, range_at(reader_previous_end(reader)),
                "expected %zu type%s, one for each loop-carried value", count, plural(count));
  for (size_t i = 0; !reader->failed && i < count; i++) {
    arguments->items[arguments->count - count + i].type = types.items[i];
    draft_type_operand(reader, draft, draft->operands.count - count + i, types.items[i]);
  }
}

Arguments read_counters(Reader *reader, Draft *draft) {
  Arguments counters = {0};
  reader_expect(reader, '(');
  while (reader_list_continues(reader, counters.count, ')'))
    read_argument_name(reader, draft, &counters, type_index(reader->builder.context));
  return counters;
}

void read_arrow_results(Reader *reader, Draft *draft) {
  if (reader_accept(reader, TOKEN_ARROW))
    draft_add_results(draft, read_result_types(reader));
}

void read_carried_values(Reader *reader, Draft *draft, Arguments *arguments, const char *keyword) {
  size_t before = arguments->count;
  if (!reader_accept_word(reader, keyword))
    return;
  read_initial_values(reader, draft, arguments);
  reader_expect(reader, TOKEN_ARROW);
  draft_add_results(draft, read_result_types(reader));
  type_initial_values(reader, draft, arguments, arguments->count - before,
                      TYPES_OF(draft->results));
}

void print_arrow_results(Printer *printer, const Op *op) {
  if (!op->result_count)
    return;
  print_text(printer, " -> (");
  types_print(printer->out, values_types(&printer->arena, op_results(&printer->arena, op)));
  print_text(printer, ")");
}

void print_carried_values(Printer *printer, const Op *op, const char *keyword) {
  if (op->result_count) {
    text_printf(printer->out, " %s", keyword);
    print_initial_values(printer, op, op->operand_count - op->result_count,
                         op_body(op)->arguments.count - op->result_count);
  }
  print_arrow_results(printer, op);
}

void print_loop_body(Printer *printer, const Op *op, const char *elided) {
  print_text(printer, " ");
  print_region(printer, op->regions[0], REGION_HIDE_TERMINATOR);
  print_attrs(printer, op, " ", elided);
}

void check_counters(Check *check, size_t count) {
  Arena scratch = {0};
  const Type **types = ARENA_ARRAY(&scratch, const Type *, count);
  for (size_t i = 0; i < count; i++)
    types[i] = type_index(check->context);
  check_single_block(check, 0, (Types){types, count});
  arena_free(&scratch);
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

// Iterator types are strings in the custom form, and enumerators in the generic one.
static const Attr *respell_iterators(Arena *arena, const Attr *iterators, const AttrInfo *info) {
  const Attr **items = ARENA_COPY(arena, iterators->items, iterators->count);
  for (size_t i = 0; i < iterators->count; i++)
    if (items[i]->kind == ATTR_STRING)
      items[i] = attr_of_dialect(arena, info, items[i]->string);
  return attr_array(arena, items, iterators->count);
}

void read_loop_traits(Reader *reader, Draft *draft, const AttrInfo *iterator) {
  const Attr *traits = read_attr(reader);
  if (traits->kind != ATTR_DICTIONARY)
    reader_fail(reader, CODE_SYNTAX, draft->name,
                "expected '{indexing_maps = [...], iterator_types = [...]}' after '%s'",
                draft->info->name);
  for (size_t i = 0; !reader->failed && i < traits->count; i++) {
    NamedAttr entry = traits->entries[i];
    bool is_iterators =
        strcmp(entry.name, "iterator_types") == 0 && entry.value->kind == ATTR_ARRAY;
    draft_set(draft, entry.name,
              is_iterators ? respell_iterators(reader->builder.arena, entry.value, iterator)
                           : entry.value);
  }
}

void print_loop_traits(Printer *printer, const Op *op) {
  const Attr *iterators = op_attr(op, "iterator_types");
  print_text(printer, " {indexing_maps = ");
  attr_print(printer->out, op_attr(op, "indexing_maps"));
  print_text(printer, ", iterator_types = [");
  for (size_t i = 0; i < iterators->count; i++) {
    text_add_comma(printer->out, i);
    attr_print_quoted(printer->out, iterators->items[i]->string);
  }
  print_text(printer, "]}");
}

void check_iterator_types(Check *check, const AttrInfo *iterator) {
  const Attr *iterators = op_attr(check->op, "iterator_types");
  for (size_t i = 0; i < iterators->count; i++)
    check_that(check, attr_info_case(iterator, iterators->items[i]).length > 0,
               "needs each iterator type to be \"parallel\" or \"reduction\"");
}

void read_branches(Reader *reader, Draft *draft) {
  read_arrow_results(reader, draft);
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
  if (!op_has_trait(parent, OP_FOREIGN) &&
      check_that(check, parent && parent->info->terminator == op->info,
                 "cannot end a block of '%s'", parent ? parent->info->name : "builtin.module"))
    check_yielded_types(check, op);
}

void check_yielded_types(Check *check, const Op *op) {
  const Op *parent = op_parent(op);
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
