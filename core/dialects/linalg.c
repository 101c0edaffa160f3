// The records and the syntax of the linalg dialect.
#include "dialects/linalg_structure.h"
#include "dialects/loop_like.h"
#include "ir/verifier.h"

static size_t read_group(Reader *reader, Draft *draft, const char *keyword) {
  if (!reader_accept_word(reader, keyword))
    return 0;
  reader_expect(reader, '(');
  size_t count = read_typed_operands(reader, draft);
  reader_expect(reader, ')');
  return count;
}

static void read_ins_and_outs(Reader *reader, Draft *draft) {
  size_t inputs = read_group(reader, draft, "ins");
  if (!reader_at_word(reader, "outs") && !(inputs && draft->info == &LINALG_GENERIC))
    reader_expected(reader, "'outs'");
  size_t outputs = read_group(reader, draft, "outs");
  if (draft->info->traits & OP_SEGMENTED)
    draft_set_segments(reader, draft, 2, (size_t[]){inputs, outputs});
}

static void print_ins_and_outs(Printer *printer, const Op *op) {
  size_t inputs = linalg_input_count(op);
  if (inputs) {
    print_text(printer, " ins(");
    print_typed_operands(printer, op, (Segment){0, inputs});
    print_text(printer, ")");
  }
  if (inputs == op->operand_count)
    return;
  print_text(printer, " outs(");
  print_typed_operands(printer, op, operands_from(op, inputs));
  print_text(printer, ")");
}

static void print_results(Printer *printer, const Op *op) {
  if (op->result_count) {
    print_text(printer, " -> ");
    print_result_types(printer, op);
  }
}

static void describe_group(Text *out, const Reader *reader, const Draft *draft, size_t first,
                           size_t end) {
  for (size_t i = first; i < end; i++)
    text_printf(out, "%s%.*s", i > first ? ", " : "",
                STR_ARG(str_range(reader->text, draft->operands.items[i].range)));
  for (size_t i = first; i < end; i++)
    text_printf(out, "%s%s", i > first ? ", " : " : ", draft->operands.items[i].value->type->name);
}

// In 2020: `linalg.fill(%m, %x) : memref<...>, f32` and `linalg.matmul %a, %b, %c : (T, U, V)`.
static void read_old_operands(Reader *reader, Draft *draft) {
  bool is_enclosed = reader_accept(reader, '(');
  read_operands(reader, draft);
  if (is_enclosed)
    reader_expect(reader, ')');
  read_attrs(reader, draft);
  reader_expect(reader, ':');
  is_enclosed = reader_accept(reader, '(');
  read_operand_types(reader, draft, 0);
  if (is_enclosed)
    reader_expect(reader, ')');
  size_t count = draft->operands.count;
  if (count < 2)
    reader_fail(reader, CODE_SYNTAX, draft->name, "expected 'ins(...) outs(...)' after '%s'",
                draft->info->name);
  if (reader->failed)
    return;
  Operand *operands = draft->operands.items, first = operands[0];
  if (draft->info == &LINALG_FILL && type_is_shaped(first.value->type)) {
    operands[0] = operands[1];
    operands[1] = first;
  }
  draft_set_segments(reader, draft, 2, (size_t[]){count - 1, 1});

  Text today = {0};
  text_printf(&today, "%s ins(", draft->info->name);
  describe_group(&today, reader, draft, 0, count - 1);
  text_add(&today, ") outs(");
  describe_group(&today, reader, draft, count - 1, count);
  text_add(&today, ")");
  reader_warn_old(reader, range_new(draft->name.start, reader_previous_end(reader)),
                  text_string(&today));
  text_free(&today);
}

static Types operand_types(Draft *draft) {
  TypeList types = {0};
  VEC_EACH (operand, &draft->operands)
    arena_push(draft->scratch, &types, operand->value->type);
  return TYPES_OF(types);
}

static void add_implied_body(Reader *reader, Draft *draft) {
  Region *region = draft_add_region(reader, draft);
  Types types = operand_types(draft);
  reader->builder.range = draft->name;
  // The body for elements such as complex numbers would need ops that we do not have.
  for (size_t i = 0; i < types.count && types.count >= 2; i++) {
    const Type *element = type_scalar(types.items[i]);
    if (element->kind == TYPE_OPAQUE &&
        (draft->info->data || element != type_scalar(types.items[!i])))
      reader_give_up(reader);
  }
  if (!reader->failed && types.count >= 2)
    linalg_build_body(&reader->builder, draft->info, region, types, draft_attr(draft, "cast"));
}

void linalg_read_named(Reader *reader, Draft *draft) {
  if (reader_accept_word(reader, "indexing_maps")) {
    reader_expect(reader, '=');
    draft_set(draft, "indexing_maps", read_attr(reader));
  }
  read_attrs(reader, draft);
  if (reader_at(reader, '(') || reader_at(reader, TOKEN_VALUE))
    read_old_operands(reader, draft);
  else
    read_ins_and_outs(reader, draft);
  read_attrs(reader, draft);
  read_arrow_results(reader, draft);
  add_implied_body(reader, draft);
}

void linalg_print_named(Printer *printer, const Op *op) {
  if (op_attr(op, "indexing_maps")) {
    print_text(printer, " indexing_maps = ");
    attr_print(printer->out, op_attr(op, "indexing_maps"));
  }
  print_attrs(printer, op, " ", "indexing_maps");
  print_ins_and_outs(printer, op);
  print_results(printer, op);
}

// The ops below leave their results' types out. The first attribute, if any, is a list.
static void read_operands_and_list(Reader *reader, Draft *draft) {
  read_ins_and_outs(reader, draft);
  size_t count = draft->operands.count;
  size_t outputs = draft->info == &LINALG_REDUCE ? count / 2 : MIN(count, 1);
  for (size_t i = count - outputs; i < count; i++)
    if (draft->operands.items[i].value->type->kind == TYPE_TENSOR)
      draft_add_result(draft, draft->operands.items[i].value->type);
  VEC_EACH (list, &draft->info->attrs) {
    reader_expect_word(reader, list->name);
    reader_expect(reader, '=');
    draft_set(draft, list->name, read_short_attr(reader, list->info));
  }
}

static void read_rearrangement(Reader *reader, Draft *draft) {
  read_operands_and_list(reader, draft);
  read_attrs(reader, draft);
  add_implied_body(reader, draft);
}

static void print_rearrangement(Printer *printer, const Op *op) {
  print_ins_and_outs(printer, op);
  const char *elided = "";
  VEC_EACH (list, &op->info->attrs) {
    text_printf(printer->out, " %s = ", elided = list->name);
    attr_print_short(printer->out, op_attr(op, list->name), list->info);
  }
  print_attrs(printer, op, " ", elided);
}

const OpInfo LINALG_TRANSPOSE = {
    .name = "linalg.transpose",
    .summary = "Copies with the dimensions in another order.",
    .example = "linalg.transpose ins(%a : memref<2x3xf32>) outs(%c : memref<3x2xf32>) "
               "permutation = [1, 0]",
    STRUCTURED(0, ARITY_ONE),
    .attrs = ATTRS(REQUIRED("permutation", &A_I64_ARRAY)),
    .read = read_rearrangement,
    .print = print_rearrangement,
};

const OpInfo LINALG_BROADCAST = {
    .name = "linalg.broadcast",
    .summary = "Repeats its input along the listed dimensions of its output.",
    .example =
        "linalg.broadcast ins(%a : memref<3xf32>) outs(%c : memref<2x3xf32>) dimensions = [0]",
    STRUCTURED(0, ARITY_ONE),
    .attrs = ATTRS(REQUIRED("dimensions", &A_I64_ARRAY)),
    .read = read_rearrangement,
    .print = print_rearrangement,
};

// `{ arith.addf }`, with any attributes after the name: an op whose result has the output's type.
static const OpInfo *read_payload(Reader *reader, Draft *holder) {
  if (!reader_accept(reader, '{'))
    return NULL;
  const OpInfo *payload = registry_find_op(reader->builder.context->registry, reader_text(reader));
  if (!payload || !(payload->traits & OP_PURE) || payload->regions.count)
    reader_give_up(reader);
  reader_advance(reader);
  holder->info = payload;
  read_attrs(reader, holder);
  reader_expect(reader, '}');
  if (!reader->failed)
    draft_drop_defaults(holder);
  return payload;
}

static void read_body_arguments(Reader *reader, Draft *draft) {
  Arguments arguments = {0};
  reader_expect(reader, '(');
  while (reader_list_continues(reader, arguments.count, ')')) {
    read_argument_name(reader, draft, &arguments, NULL);
    reader_expect(reader, ':');
    const Type *type = read_type(reader);
    read_location(reader);
    if (!reader->failed)
      vec_last(&arguments)->type = type;
  }
  Region *body = read_region(reader, draft, arguments);
  // Before MLIR 22 the body of a map did not see its output.
  if (!reader->failed && draft->info == &LINALG_MAP && body->first &&
      arguments.count + 1 == draft->operands.count)
    rewrite_add_argument(&reader->builder, body->first,
                         type_scalar(vec_last(&draft->operands)->value->type));
}

static void read_with_body(Reader *reader, Draft *draft) {
  Draft holder = {.scratch = draft->scratch};
  const OpInfo *payload = read_payload(reader, &holder);
  read_operands_and_list(reader, draft);
  read_attrs(reader, draft);
  reader->builder.range = draft->name;
  if (!payload)
    read_body_arguments(reader, draft);
  else if (!reader->failed && draft->operands.count)
    linalg_build_short_body(&reader->builder, draft->info, draft_add_region(reader, draft),
                            operand_types(draft), payload,
                            (NamedAttrs){holder.attrs.items, holder.attrs.count});
}

static void print_with_body(Printer *printer, const Op *op) {
  print_rearrangement(printer, op);
  print_text(printer, " (");
  VEC_EACH (argument, &op_body(op)->arguments) {
    text_add_comma(printer->out, (*argument)->index);
    print_value(printer, *argument);
    text_printf(printer->out, ": %s", (*argument)->type->name);
  }
  print_text(printer, ") ");
  print_region(printer, op->regions[0], REGION_PLAIN);
}

const OpInfo LINALG_MAP = {
    .name = "linalg.map",
    .summary = "Computes each element of its output from the same elements of its inputs.",
    .example = "linalg.map { arith.addf } ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : "
               "memref<4xf32>)",
    STRUCTURED(0, ARITY_ONE),
    .read = read_with_body,
    .print = print_with_body,
};

const OpInfo LINALG_REDUCE = {
    .name = "linalg.reduce",
    .summary = "Combines the elements along the listed dimensions into its output.",
    .example = "linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%c : memref<2xf32>) "
               "dimensions = [1]",
    STRUCTURED(0, ARITY_VARIADIC),
    .attrs = ATTRS(REQUIRED("dimensions", &A_I64_ARRAY)),
    .read = read_with_body,
    .print = print_with_body,
};

static void read_generic(Reader *reader, Draft *draft) {
  read_loop_traits(reader, draft, &LINALG_ITERATOR_TYPE);
  read_ins_and_outs(reader, draft);
  if (reader_accept_word(reader, "attrs")) {
    reader_expect(reader, '=');
    read_attrs(reader, draft);
  }
  read_region(reader, draft, (Arguments){0});
  read_arrow_results(reader, draft);
}

static void print_generic(Printer *printer, const Op *op) {
  print_loop_traits(printer, op);
  print_ins_and_outs(printer, op);
  print_attrs(printer, op, " attrs = ", "indexing_maps iterator_types");
  print_text(printer, " ");
  print_region(printer, op->regions[0], REGION_SHOW_ARGUMENTS);
  print_results(printer, op);
}

const OpInfo LINALG_GENERIC = {
    .name = "linalg.generic",
    .summary = "Any loop nest over tensors or buffers: maps say which elements meet, the body what "
               "becomes of them.",
    .example = "linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], "
               "iterator_types = [\"parallel\"]} outs(%c : memref<4xf32>) { "
               "^bb0(%old: f32): linalg.yield %x : f32 }",
    STRUCTURED(OP_SEGMENTED, ARITY_VARIADIC),
    .attrs = ATTRS(REQUIRED("indexing_maps", &A_ARRAY), REQUIRED("iterator_types", &A_ARRAY)),
    .read = read_generic,
    .print = print_generic,
};

// The structured op that this one stands in; NULL, after an error if it is in the wrong place.
static const Op *structured_parent(Check *check, const Op *parent) {
  check_that(check, op_has_trait(parent, OP_FOREIGN | OP_STRUCTURED),
             "must stand in the body of a linalg op");
  return check->failed || op_has_trait(parent, OP_FOREIGN) ? NULL : parent;
}

static void verify_index(Check *check, const Op *op) {
  const Op *parent = op_parent(op);
  while (op_has_trait(parent, OP_NESTED_EFFECTS))
    parent = op_parent(parent);
  if (structured_parent(check, parent))
    check_that(check,
               (uint64_t)op_integer_attr(op, "dim", 0) <
                   (op_is(parent, &LINALG_GENERIC) ? op_attr(parent, "iterator_types")->count
                                                   : op_operand_type(parent, 0)->rank),
               "names a loop that the enclosing op does not have");
}

const OpInfo LINALG_INDEX = {
    .name = "linalg.index",
    .summary = "The counter of one loop of the enclosing `linalg.generic`.",
    .example = "%row = linalg.index 0 : index",
    .traits = OP_READS,
    .results = RESULT(&T_INDEX),
    .attrs = ATTRS(REQUIRED("dim", &A_I64)),
    .format = "$dim" FORMAT_RESULT,
    .verify = verify_index,
};

static void verify_yield(Check *check, const Op *op) {
  const Op *parent = structured_parent(check, op_parent(op));
  if (!parent || op->block->arguments.count != parent->operand_count)
    return;
  size_t inputs = linalg_input_count(parent);
  Arena scratch = {0};
  Values outputs = {op->block->arguments.items + inputs, parent->operand_count - inputs};
  check_operand_types(check, operands_from(op, 0), values_types(&scratch, outputs), "the output");
  arena_free(&scratch);
}

const OpInfo LINALG_YIELD = {
    .name = "linalg.yield",
    .summary = "Ends the body of a linalg op, with an element for each output.",
    .example = "linalg.yield %x : f32",
    .traits = OP_TERMINATOR,
    .operands = FIELDS(MANY("operands", &T_ANY)),
    .format = FORMAT_TERMINATOR,
    .verify = verify_yield,
};

static void verify_softmax(Check *check, const Op *op) {
  const Type *input = op_operand_type(op, 0), *output = op_operand_type(op, 1);
  if (op_has_unknown_type(op))
    return;
  check_that(check,
             type_is_compatible(input, output) && !input->is_unranked && !output->is_unranked &&
                 input->element->kind == TYPE_FLOAT,
             "needs floats of one shape, but has %s and %s", input->name, output->name);
  check_that(check, (uint64_t)op_integer_attr(op, "dimension", 0) < input->rank,
             "names a dimension that %s does not have", input->name);
  check_result_types(check, (Types){&output, output->kind == TYPE_TENSOR}, "its 'outs'");
}

const OpInfo LINALG_SOFTMAX = {
    .name = "linalg.softmax",
    .summary = "e to the power of each element, over the sum of those along one dimension.",
    .example = "linalg.softmax dimension(1) ins(%a : memref<2x3xf32>) outs(%c : memref<2x3xf32>)",
    .operands = FIELDS(BUFFER("input", ANY_OF(&T_TENSOR, &T_MEMREF), USE_READS),
                       BUFFER("output", ANY_OF(&T_TENSOR, &T_MEMREF), USE_WRITES)),
    .results = FIELDS(MAYBE("result", &T_TENSOR)),
    .attrs = ATTRS(REQUIRED("dimension", &A_I64)),
    .format = "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` "
              "`outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
    .may_be_foreign = true,
    .verify = verify_softmax,
};
