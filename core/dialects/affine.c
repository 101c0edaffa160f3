// The affine dialect's memory accesses and maps.
#include "dialects/affine_syntax.h"
#include "dialects/memref.h"
#include "ir/text/format.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

static NamedAttr access_map(Builder *builder, const AffineMap *map, size_t rank) {
  return (NamedAttr){
      "map",
      attr_map(builder->arena, map ? map : affine_map_of_dims(builder->arena, rank, NULL, rank))};
}

Value *build_affine_load(Builder *builder, Value *memref, const AffineMap *map, Values indices) {
  return build_value_with(builder, &AFFINE_LOAD, NULL,
                          values_join(builder->arena, VALUES(memref), indices),
                          NAMED(access_map(builder, map, indices.count)));
}

Op *build_affine_store(Builder *builder, Value *value, Value *memref, const AffineMap *map,
                       Values indices) {
  return build_op(builder, &AFFINE_STORE,
                  (OpParts){.operands = values_join(builder->arena, VALUES(value, memref), indices),
                            .attrs = NAMED(access_map(builder, map, indices.count))});
}

Value *affine_index(const Op *access, size_t dimension) {
  const AffineExpr *expr = op_attr(access, "map")->map->results[dimension];
  return expr->kind == AFFINE_DIM
             ? op_operand(access, affine_memref_position(access) + 1 + (size_t)expr->value)
             : NULL;
}

bool affine_same_indices(const Op *a, const Op *b) {
  const AffineMap *map = op_attr(a, "map")->map, *other = op_attr(b, "map")->map;
  bool same = map->result_count == other->result_count;
  for (size_t i = 0; same && i < map->result_count; i++)
    same = affine_index(a, i) && affine_index(a, i) == affine_index(b, i);
  if (same || !affine_map_equal(map, other))
    return same;
  for (size_t i = 1; i <= affine_map_input_count(map); i++)
    if (op_operand(a, a->operand_count - i) != op_operand(b, b->operand_count - i))
      return false;
  return true;
}

void read_applied_map(Reader *reader, Draft *draft, const char *name) {
  draft_set(draft, name, read_attr(reader));
  read_enclosed_operands(reader, draft, '(', ')');
  if (reader_at(reader, '['))
    read_enclosed_operands(reader, draft, '[', ']');
}

void print_applied_map(Printer *printer, const Op *op, const char *name, size_t first_operand) {
  const AffineMap *map = op_attr(op, name)->map;
  affine_map_print(printer->out, map);
  print_text(printer, "(");
  print_operands(printer, op, (Segment){first_operand, map->dim_count});
  print_text(printer, map->symbol_count ? ")[" : ")");
  print_operands(printer, op, (Segment){first_operand + map->dim_count, map->symbol_count});
  print_text(printer, map->symbol_count ? "]" : "");
}

void print_map_of_operands(Printer *printer, const Op *op, const char *name, size_t first_operand) {
  print_map_in_groups(printer, op, name, first_operand, NULL, NULL);
}

void print_map_in_groups(Printer *printer, const Op *op, const char *name, size_t first_operand,
                         const Attr *sizes, const char *word) {
  const AffineMap *map = op_attr(op, name)->map;
  const char **names = ARENA_ARRAY(&printer->arena, const char *, affine_map_input_count(map));
  for (size_t i = 0; i < affine_map_input_count(map); i++) {
    names[i] = printer_value_name(printer, op_operand(op, first_operand + i));
    if (i >= map->dim_count)
      names[i] = arena_printf(&printer->arena, "symbol(%s)", names[i]);
  }
  for (size_t next = 0, group = 0; next < map->result_count; group++) {
    int64_t size = sizes ? attr_element(sizes, group).integer : 1;
    text_add_comma(printer->out, group);
    if (size > 1)
      text_printf(printer->out, "%s(", word);
    for (int64_t i = 0; i < size; i++) {
      text_add_comma(printer->out, (size_t)i);
      affine_expr_print(printer->out, map, map->results[next++], names);
    }
    print_text(printer, size > 1 ? ")" : "");
  }
}

void check_map_operands(Check *check, const char *name, Segment operands) {
  size_t inputs = affine_map_input_count(op_attr(check->op, name)->map);
  check_that(check, inputs == operands.count, "has a map of %zu input%s, but gives it %zu", inputs,
             plural(inputs), operands.count);
  for (size_t i = 0; i < operands.count; i++)
    check_type(check, "an operand of its map", op_operand_type(check->op, operands.first + i),
               type_index(check->context));
  advise_on_map_operands(check, name, operands.first);
}

// `[%i + 1, symbol(%n)]`
static void read_indices(FormatReader *format, const Element *arguments) {
  reader_expect(format->reader, '[');
  const AffineMap *map = read_affine_operands(format->reader, format->draft, ']');
  draft_set(format->draft, arguments[1].text, attr_map(format->reader->builder.arena, map));
  format_claim_operands(format, &arguments[0]);
}

static void print_indices(Printer *printer, const Op *op, const Element *arguments) {
  print_text(printer, "[");
  print_map_of_operands(printer, op, arguments[1].text, element_values(&arguments[0], op).first);
  print_text(printer, "]");
}

static const Directive AFFINE_INDICES = {"AffineIndices", 2, read_indices, .print = print_indices};

static void verify_access(Check *check, const Op *op) {
  const Type *type = affine_memref(op)->type;
  const AffineMap *map = op_attr(op, "map")->map;
  check_map_operands(check, "map", operands_from(op, affine_memref_position(op) + 1));
  if (check_index_count(check, type, map->result_count) && op_is(op, &AFFINE_STORE))
    check_type(check, "the stored value", op_operand_type(op, 0), type->element);
}

const OpInfo AFFINE_LOAD = {
    .name = "affine.load",
    .summary = "Reads an element at indices that are affine expressions.",
    .example = "%x = affine.load %m[%i + 1, %j] : memref<4x4xf32>",
    .traits = OP_READS | OP_FUNCTION_SCOPED,
    .operands = FIELDS(BUFFER("memref", &T_MEMREF, USE_READS), MANY("indices", &T_INDEX)),
    .results = RESULT(&T_ANY),
    .attrs = ATTRS(REQUIRED("map", &A_AFFINE_MAP)),
    .format = "$memref `` custom<AffineIndices>($indices, $map) attr-dict `:` type($memref)",
    .result_type = element_result_type,
    .verify = verify_access,
};

const OpInfo AFFINE_STORE = {
    .name = "affine.store",
    .summary = "Writes an element at indices that are affine expressions.",
    .example = "affine.store %x, %m[%i, 0] : memref<4x4xf32>",
    .traits = OP_FUNCTION_SCOPED,
    .operands = FIELDS(ONE("value", &T_ANY), BUFFER("memref", &T_MEMREF, USE_WRITES),
                       MANY("indices", &T_INDEX)),
    .attrs = ATTRS(REQUIRED("map", &A_AFFINE_MAP)),
    .format =
        "$value `,` $memref `` custom<AffineIndices>($indices, $map) attr-dict `:` type($memref)",
    .verify = verify_access,
};

static void verify_vector_access(Check *check, const Op *op) {
  const Type *vector = op->result_count ? op_result(op)->type : op_operand_type(op, 0);
  verify_access(check, op);
  if (!op_has_unknown_type(op))
    check_type(check, "a lane", vector->element, affine_memref(op)->type->element);
}

#define FORMAT_ACCESS "$memref `` custom<AffineIndices>($indices, $map)"

const OpInfo AFFINE_VECTOR_LOAD = {
    .name = "affine.vector_load",
    .summary =
        "Reads neighbouring elements into a vector, from indices that are affine expressions.",
    .example = "%v = affine.vector_load %m[%i + 1] : memref<64xf32>, vector<8xf32>",
    .traits = OP_READS | OP_FUNCTION_SCOPED,
    .operands = FIELDS(BUFFER("memref", &T_MEMREF, USE_READS), MANY("indices", &T_INDEX)),
    .results = RESULT(&T_VECTOR),
    .attrs = ATTRS(REQUIRED("map", &A_AFFINE_MAP)),
    .format = FORMAT_ACCESS " attr-dict `:` type($memref) `,` type($result)",
    .may_be_foreign = true,
    .verify = verify_vector_access,
};

const OpInfo AFFINE_VECTOR_STORE = {
    .name = "affine.vector_store",
    .summary =
        "Writes a vector to neighbouring elements, from indices that are affine expressions.",
    .example = "affine.vector_store %v, %m[%i + 1] : memref<64xf32>, vector<8xf32>",
    .traits = OP_FUNCTION_SCOPED,
    .operands = FIELDS(ONE("value", &T_VECTOR), BUFFER("memref", &T_MEMREF, USE_WRITES),
                       MANY("indices", &T_INDEX)),
    .attrs = ATTRS(REQUIRED("map", &A_AFFINE_MAP)),
    .format = "$value `,` " FORMAT_ACCESS " attr-dict `:` type($memref) `,` type($value)",
    .may_be_foreign = true,
    .verify = verify_vector_access,
};

static void verify_prefetch(Check *check, const Op *op) {
  verify_access(check, op);
  check_locality(check);
}

const OpInfo AFFINE_PREFETCH = {
    .name = "affine.prefetch",
    .summary = "Asks the processor to bring an element into its cache.",
    .example = "affine.prefetch %m[%i + 8], read, locality<3>, data : memref<64xf32>",
    .traits = OP_FUNCTION_SCOPED,
    .operands = FIELDS(BUFFER("memref", &T_MEMREF, USE_READS), MANY("indices", &T_INDEX)),
    .attrs = ATTRS(REQUIRED("map", &A_AFFINE_MAP), PREFETCH_ATTRS),
    .format = FORMAT_ACCESS FORMAT_PREFETCH,
    .may_be_foreign = true,
    .verify = verify_prefetch,
};

static void read_apply(Reader *reader, Draft *draft) {
  read_applied_map(reader, draft, "map");
  draft_add_result(draft, type_index(reader->builder.context));
  read_attrs(reader, draft);
}

static void print_apply(Printer *printer, const Op *op) {
  print_text(printer, " ");
  print_applied_map(printer, op, "map", 0);
  print_attrs(printer, op, " ", "map");
}

static void verify_apply(Check *check, const Op *op) {
  size_t results = op_attr(op, "map")->map->result_count;
  check_map_operands(check, "map", operands_from(op, 0));
  check_that(check, results == 1 || (results && !op_is(op, &AFFINE_APPLY)),
             "cannot use a map of %zu results", results);
}

#define APPLICATION(id, mnemonic, what, shown)                                                 \
  const OpInfo id = {.name = "affine." mnemonic,                                               \
                     .summary = (what),                                                        \
                     .example = "%j = affine." mnemonic " affine_map<(i) -> (" shown ")>(%i)", \
                     .traits = OP_PURE | OP_FUNCTION_SCOPED,                                   \
                     .operands = FIELDS(MANY("mapOperands", &T_INDEX)),                        \
                     .results = RESULT(&T_INDEX),                                              \
                     .attrs = ATTRS(REQUIRED("map", &A_AFFINE_MAP)),                           \
                     .read = read_apply,                                                       \
                     .print = print_apply,                                                     \
                     .verify = verify_apply}

APPLICATION(AFFINE_APPLY, "apply", "Computes an affine expression.", "i * 2 + 1");
APPLICATION(AFFINE_MIN, "min", "The smallest result of a map.", "32, 100 - i");
APPLICATION(AFFINE_MAX, "max", "The largest result of a map.", "0, i - 1");

const Dialect AFFINE_DIALECT = {
    .name = "affine",
    .summary = "Loops and memory accesses that can be analysed.",
    .ops = OP_TABLE(AFFINE_OPS),
    .directives = TABLE(Directive, &AFFINE_INDICES),
};
