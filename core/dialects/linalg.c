// The records and the syntax of the linalg dialect.
#include "dialects/arith.h"
#include "dialects/linalg_structure.h"
#include "dialects/math.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"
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

static void read_results(Reader *reader, Draft *draft) {
  if (reader_accept(reader, TOKEN_ARROW))
    draft_add_results(draft, read_result_types(reader));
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

static void read_named(Reader *reader, Draft *draft) {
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
  read_results(reader, draft);
  add_implied_body(reader, draft);
}

static void print_named(Printer *printer, const Op *op) {
  if (op_attr(op, "indexing_maps")) {
    print_text(printer, " indexing_maps = ");
    attr_print(printer->out, op_attr(op, "indexing_maps"));
  }
  print_attrs(printer, op, " ", "indexing_maps");
  print_ins_and_outs(printer, op);
  print_results(printer, op);
}

#define STRUCTURED(more_traits, output_arity)                                \
  .traits = OP_STRUCTURED | (more_traits),                                   \
  .operands = FIELDS({"inputs", &T_ANY, ARITY_VARIADIC, .use = USE_READS},   \
                     {"outputs", &T_ANY, output_arity, .use = USE_WRITES}),  \
  .results = FIELDS(MANY("results", &T_TENSOR)), .regions = REGIONS("body"), \
  .terminator = &LINALG_YIELD, .verify = linalg_verify

#define NAMED_OP(id, mnemonic, what, shown, structure, maps) \
  NAMED_WITH(0, id, mnemonic, what, shown, structure, maps)
#define NAMED_WITH(trait, id, mnemonic, what, shown, structure, maps)                              \
  const OpInfo id = {                                                                              \
      .name = "linalg." mnemonic,                                                                  \
      .summary = (what),                                                                           \
      .example = "linalg." mnemonic " " shown,                                                     \
      STRUCTURED(OP_SEGMENTED | (trait), ARITY_VARIADIC),                                          \
      .attrs = ATTRS(DEFAULTED("indexing_maps", &A_ANY, maps), OPTIONAL("cast", &LINALG_TYPE_FN)), \
      .read = read_named,                                                                          \
      .print = print_named,                                                                        \
      .data = (structure)}
#define APPLIES(op) (&(const Structure){.function = &op})
#define COMBINES(by) (&(const Structure){.sign = (by)})
#define CONTRACTS(letters) (&(const Structure){.sign = '*', .indices = (letters)})

#define OF_TWO(a, b, c) \
  "ins(%a, %b : memref<" a "f32>, memref<" b "f32>) outs(%c : memref<" c "f32>)"
#define OF_ONE "ins(%a : memref<4xf32>) outs(%c : memref<4xf32>)"
#define OF_EQUALS OF_TWO("4x", "4x", "4x")
#define MAP3(indices) "affine_map<(d0, d1, d2) -> (" indices ")>"
#define MAP4(indices) "affine_map<(d0, d1, d2, d3) -> (d0, " indices ")>"

NAMED_OP(LINALG_FILL, "fill", "Sets every element to one value.",
         "ins(%x : f32) outs(%c : memref<4xf32>)", NULL, NULL);
NAMED_OP(LINALG_COPY, "copy", "Copies every element.", OF_ONE, NULL, NULL);
NAMED_OP(LINALG_ADD, "add", "Adds element by element.", OF_EQUALS, COMBINES('+'), NULL);
NAMED_OP(LINALG_SUB, "sub", "Subtracts element by element.", OF_EQUALS, COMBINES('-'), NULL);
NAMED_OP(LINALG_MUL, "mul", "Multiplies element by element.", OF_EQUALS, COMBINES('*'), NULL);
NAMED_OP(LINALG_DIV, "div", "Divides element by element.", OF_EQUALS, COMBINES('/'), NULL);
NAMED_OP(LINALG_MAX, "max", "The greater of each two elements.", OF_EQUALS, COMBINES('>'), NULL);
NAMED_OP(LINALG_MIN, "min", "The lesser of each two elements.", OF_EQUALS, COMBINES('<'), NULL);
NAMED_OP(LINALG_ABS, "abs", "The absolute value of each element.", OF_ONE, APPLIES(MATH_ABSF),
         NULL);
NAMED_OP(LINALG_NEGF, "negf", "Negates each element.", OF_ONE, APPLIES(ARITH_NEGF), NULL);
NAMED_OP(LINALG_CEIL, "ceil", "Rounds each element up.", OF_ONE, APPLIES(MATH_CEIL), NULL);
NAMED_OP(LINALG_FLOOR, "floor", "Rounds each element down.", OF_ONE, APPLIES(MATH_FLOOR), NULL);
NAMED_OP(LINALG_EXP, "exp", "e to the power of each element.", OF_ONE, APPLIES(MATH_EXP), NULL);
NAMED_OP(LINALG_LOG, "log", "The natural logarithm of each element.", OF_ONE, APPLIES(MATH_LOG),
         NULL);
NAMED_OP(LINALG_SQRT, "sqrt", "The square root of each element.", OF_ONE, APPLIES(MATH_SQRT), NULL);
NAMED_OP(LINALG_RSQRT, "rsqrt", "One over the square root of each element.", OF_ONE,
         APPLIES(MATH_RSQRT), NULL);
NAMED_OP(LINALG_TANH, "tanh", "The hyperbolic tangent of each element.", OF_ONE, APPLIES(MATH_TANH),
         NULL);
NAMED_WITH(OP_PRODUCT, LINALG_MATMUL, "matmul",
           "Adds the matrix product to the output. `indexing_maps` may transpose an input.",
           OF_TWO("2x3x", "3x4x", "2x4x"), CONTRACTS("mnk mk kn mn"),
           "[" MAP3("d0, d2") ", " MAP3("d2, d1") ", " MAP3("d0, d1") "]");
NAMED_OP(LINALG_BATCH_MATMUL, "batch_matmul",
         "A matrix product for each index of the first dimension.",
         OF_TWO("8x2x3x", "8x3x4x", "8x2x4x"), CONTRACTS("bmnk bmk bkn bmn"),
         "[" MAP4("d1, d3") ", " MAP4("d3, d2") ", " MAP4("d1, d2") "]");
NAMED_OP(LINALG_MATVEC, "matvec", "Adds the product of a matrix and a vector to the output.",
         OF_TWO("2x3x", "3x", "2x"), CONTRACTS("mk mk k m"), NULL);
NAMED_OP(LINALG_VECMAT, "vecmat", "Adds the product of a vector and a matrix to the output.",
         OF_TWO("3x", "3x4x", "4x"), CONTRACTS("nk k kn n"), NULL);
NAMED_OP(LINALG_DOT, "dot", "Adds the dot product of two vectors to the output.",
         OF_TWO("3x", "3x", ""), CONTRACTS("k k k -"), NULL);
NAMED_OP(LINALG_CONV_1D, "conv_1d",
         "Slides a filter along a vector, and adds the sums to the output.",
         OF_TWO("5x", "3x", "3x"), CONTRACTS("wj w+j j w"), NULL);
NAMED_OP(LINALG_CONV_2D, "conv_2d",
         "Slides a filter over a matrix, and adds the sums to the output.",
         OF_TWO("5x5x", "3x3x", "3x3x"), CONTRACTS("hwij h+iw+j ij hw"), NULL);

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
    .example = "linalg.map { arith.addf } " OF_EQUALS,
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

// Iterator types are strings in the custom form, and enumerators in the generic one.
static const Attr *respell_iterators(Arena *arena, const Attr *iterators) {
  const Attr **items = ARENA_COPY(arena, iterators->items, iterators->count);
  for (size_t i = 0; i < iterators->count; i++) {
    if (items[i]->kind == ATTR_STRING)
      items[i] = attr_of_dialect(arena, &LINALG_ITERATOR_TYPE, items[i]->string);
  }
  return attr_array(arena, items, iterators->count);
}

static void read_generic(Reader *reader, Draft *draft) {
  const Attr *traits = read_attr(reader);
  if (traits->kind != ATTR_DICTIONARY)
    reader_fail(
        reader, CODE_SYNTAX, draft->name,
        "expected '{indexing_maps = [...], iterator_types = [...]}' after 'linalg.generic'");
  for (size_t i = 0; !reader->failed && i < traits->count; i++) {
    NamedAttr entry = traits->entries[i];
    bool is_iterators =
        strcmp(entry.name, "iterator_types") == 0 && entry.value->kind == ATTR_ARRAY;
    draft_set(draft, entry.name,
              is_iterators ? respell_iterators(reader->builder.arena, entry.value) : entry.value);
  }
  read_ins_and_outs(reader, draft);
  if (reader_accept_word(reader, "attrs")) {
    reader_expect(reader, '=');
    read_attrs(reader, draft);
  }
  read_region(reader, draft, (Arguments){0});
  read_results(reader, draft);
}

static void print_generic(Printer *printer, const Op *op) {
  const Attr *iterators = op_attr(op, "iterator_types");
  print_text(printer, " {indexing_maps = ");
  attr_print(printer->out, op_attr(op, "indexing_maps"));
  print_text(printer, ", iterator_types = [");
  for (size_t i = 0; i < iterators->count; i++) {
    text_add_comma(printer->out, i);
    attr_print_quoted(printer->out, iterators->items[i]->string);
  }
  print_text(printer, "]}");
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

const Dialect LINALG_DIALECT = {
    .name = "linalg",
    .summary = "Loop nests that still say what they compute, on tensors or buffers.",
    .ops = OP_TABLE(LINALG_OPS),
    .attrs = TABLE(AttrInfo, &LINALG_ITERATOR_TYPE, &LINALG_TYPE_FN),
};
