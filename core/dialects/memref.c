// The memref dialect's allocations and accesses.
#include "dialects/memref.h"

#include "dialects/arith.h"
#include "dialects/tensor.h"
#include "ir/text/format.h"
#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

#define ALIGNMENT OPTIONAL("alignment", ATTR_INTEGER)
#define NONTEMPORAL DEFAULTED("nontemporal", "false")

Value *build_alloc(Builder *builder, const OpInfo *info, const Type *type) {
  return build_value_with(builder, info, type, NO_VALUES, NAMED(SEGMENTS(builder, 0, 0)));
}

Value *build_load(Builder *builder, Value *memref, Values indices) {
  return build_value(builder, &MEMREF_LOAD, NULL,
                     values_join(builder->arena, VALUES(memref), indices));
}

Op *build_store(Builder *builder, Value *value, Value *memref, Values indices) {
  return build_effect(builder, &MEMREF_STORE,
                      values_join(builder->arena, VALUES(value, memref), indices));
}

Value *build_dim(Builder *builder, Value *memref, size_t dimension) {
  if (memref->type->dims[dimension] != DYNAMIC)
    return build_index(builder, memref->type->dims[dimension]);
  return build_folded(builder, &MEMREF_DIM, NULL,
                      VALUES(memref, build_index(builder, (int64_t)dimension)));
}

const Type *element_result_type(Context *context, const Op *op) {
  (void)context;
  return op_operand_type(op, 0)->element;
}

const Type *index_result_type(Context *context, const Op *op) {
  (void)op;
  return type_index(context);
}

bool check_index_count(Check *check, const Type *type, size_t count) {
  return type->kind != TYPE_UNKNOWN &&
         check_that(check, !type->is_unranked, "cannot index %s, whose rank is not known",
                    type->name) &&
         check_that(check, count == type->rank, "needs %zu ind%s for %s, but has %zu", type->rank,
                    type->rank == 1 ? "ex" : "ices", type->name, count);
}

void dynamic_sizes_verify(Check *check, const Op *op) {
  const Type *type = op_result(op)->type;
  size_t needed = 0, given = op_attr(op, SEGMENT_SIZES) && check_segments(check, 2)
                                 ? op_segment(op, 0).count
                                 : op->operand_count;
  for (size_t i = 0; i < type->rank; i++)
    needed += type->dims[i] == DYNAMIC;
  check_that(check, !type->is_unranked, "needs a result with a rank");
  check_that(check, needed == given, "needs %zu size%s for %s, one for each '?', but has %zu",
             needed, plural(needed), type->name, given);
}

static void check_alignment(Check *check, const Op *op) {
  int64_t alignment = op_integer_attr(op, "alignment", 1);
  check_that(check, alignment > 0 && alignment <= 1 << 30 && !(alignment & (alignment - 1)),
             "needs an alignment that is a power of two");
}

static void read_alloc(Reader *reader, Draft *draft) {
  format_read(reader, draft, "($operands)");
  size_t sizes = draft->operands.count;
  if (reader_at(reader, '['))
    format_read(reader, draft, "[$operands]");
  draft_set_segments(reader, draft, 2, (size_t[]){sizes, draft->operands.count - sizes});
  format_read(reader, draft, "$attrs : $result");
}

static bool has_symbol_operands(const Op *op) {
  return op_segment(op, 1).count > 0;
}

static void verify_alloc(Check *check, const Op *op) {
  check_segments(check, 2);
  dynamic_sizes_verify(check, op);
  check_alignment(check, op);
}

static void name_after_op(Text *out, const Op *op) {
  text_add(out, op->info->name + strlen("memref."));
}

// A buffer that is only freed is not needed.
static bool canonicalize_alloc(Builder *builder, Op *op) {
  EACH_USE (use, op_result(op))
    if (!op_is(use->user, &MEMREF_DEALLOC))
      return false;
  while (op_result(op)->uses)
    builder_erase(builder, op_result(op)->uses->user);
  return true;
}

#define ALLOCATION(id, mnemonic, what)                                            \
  const OpInfo id = {.name = "memref." mnemonic,                                  \
                     .old_names = (mnemonic),                                     \
                     .summary = (what),                                           \
                     .example = "%m = memref." mnemonic "(%n) : memref<4x?xf32>", \
                     .traits = OP_ALLOCATES,                                      \
                     .operands = {T_INDEX | T_VARIADIC},                          \
                     .results = {T_MEMREF},                                       \
                     .attrs = ATTRS(ALIGNMENT),                                   \
                     .format = "($operands)$attrs : $result",                     \
                     .read = read_alloc,                                          \
                     .needs_generic_form = has_symbol_operands,                   \
                     .name_result = name_after_op,                                \
                     .verify = verify_alloc,                                      \
                     .canonicalize = canonicalize_alloc}

ALLOCATION(MEMREF_ALLOC, "alloc", "Allocates a buffer on the heap, with an operand for each `?`.");
ALLOCATION(MEMREF_ALLOCA, "alloca", "Allocates a buffer on the stack, until the function returns.");

const OpInfo MEMREF_DEALLOC = {
    .name = "memref.dealloc",
    .old_names = "dealloc",
    .summary = "Frees a buffer from `memref.alloc`.",
    .example = "memref.dealloc %m : memref<4xf32>",
    .operands = {T_MEMREF},
    .format = " $operand$attrs : $type(0)",
};

static void verify_load(Check *check, const Op *op) {
  check_index_count(check, op_operand_type(op, 0), op->operand_count - 1);
}

const OpInfo MEMREF_LOAD = {
    .name = "memref.load",
    .old_names = "load",
    .summary = "Reads an element.",
    .example = "%x = memref.load %m[%i, %j] : memref<4x4xf32>",
    .traits = OP_READS,
    .operands = {T_MEMREF, T_INDEX | T_VARIADIC},
    .results = {T_ANY},
    .attrs = ATTRS(NONTEMPORAL, ALIGNMENT),
    .format = " $operand[$operands]$attrs : $type(0)",
    .result_type = element_result_type,
    .verify = verify_load,
};

static void verify_store(Check *check, const Op *op) {
  if (check_index_count(check, op_operand_type(op, 1), op->operand_count - 2))
    check_type(check, "the stored value", op_operand_type(op, 0), op_operand_type(op, 1)->element);
}

const OpInfo MEMREF_STORE = {
    .name = "memref.store",
    .old_names = "store",
    .summary = "Writes an element.",
    .example = "memref.store %x, %m[%i, %j] : memref<4x4xf32>",
    .operands = {T_ANY, T_MEMREF, T_INDEX | T_VARIADIC},
    .attrs = ATTRS(NONTEMPORAL, ALIGNMENT),
    .format = " $operand, $operand[$operands]$attrs : $type(1)",
    .verify = verify_store,
};

static const Attr *read_choice(Reader *reader, const char *yes, const char *no) {
  bool is_yes = reader_accept_word(reader, yes);
  if (!is_yes && !reader_accept_word(reader, no))
    reader_expected(reader, "'%s' or '%s'", yes, no);
  return attr_integer(reader->builder.arena, type_integer(reader->builder.context, 1), is_yes);
}

static void read_prefetch(Reader *reader, Draft *draft) {
  format_read(reader, draft, "$operand[$operands],");
  draft_set(draft, "isWrite", read_choice(reader, "write", "read"));
  format_read(reader, draft, ", locality<");
  draft_set(draft, "localityHint",
            attr_integer(reader->builder.arena, type_integer(reader->builder.context, 32),
                         read_integer(reader)));
  format_read(reader, draft, ">,");
  draft_set(draft, "isDataCache", read_choice(reader, "data", "instr"));
  format_read(reader, draft, "$attrs : $type(0)");
}

static void print_prefetch(Printer *printer, const Op *op) {
  format_print(printer, op, " $operand[$operands], ");
  text_printf(printer->out, "%s, locality<%lld>, %s",
              op_integer_attr(op, "isWrite", 0) ? "write" : "read",
              (long long)op_integer_attr(op, "localityHint", 0),
              op_integer_attr(op, "isDataCache", 0) ? "data" : "instr");
  print_attrs(printer, op, " ", "isWrite localityHint isDataCache");
  format_print(printer, op, " : $type(0)");
}

static void verify_prefetch(Check *check, const Op *op) {
  verify_load(check, op);
  check_that(check, (uint64_t)op_integer_attr(op, "localityHint", 0) <= 3,
             "needs a locality from 0 to 3");
}

const OpInfo MEMREF_PREFETCH = {
    .name = "memref.prefetch",
    .old_names = "prefetch",
    .summary = "Asks the processor to bring an element into its cache.",
    .example = "memref.prefetch %m[%i], read, locality<3>, data : memref<64xf32>",
    .operands = {T_MEMREF, T_INDEX | T_VARIADIC},
    .attrs = ATTRS(REQUIRED("isWrite", ATTR_INTEGER), REQUIRED("localityHint", ATTR_INTEGER),
                   REQUIRED("isDataCache", ATTR_INTEGER)),
    .read = read_prefetch,
    .print = print_prefetch,
    .verify = verify_prefetch,
};

static void verify_copy(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_operand_type(op, 1);
  check_that(check, type_is_compatible(from, to),
             "needs the same shape and element on both sides, but has %s and %s", from->name,
             to->name);
}

const OpInfo MEMREF_COPY = {
    .name = "memref.copy",
    .summary = "Copies all elements of the first buffer to the second.",
    .example = "memref.copy %from, %to : memref<4xf32> to memref<4xf32>",
    .operands = {T_MEMREF, T_MEMREF},
    .format = " $operand, $operand$attrs : $type(0) to $type(1)",
    .verify = verify_copy,
};

// In 2020 the dimension was a literal: `dim %m, 0`.
static void read_dim(Reader *reader, Draft *draft) {
  format_read(reader, draft, "$attrs $operand,");
  Range range = reader_peek(reader, 0)->range;
  if (reader_at(reader, TOKEN_NUMBER))
    draft_add_operand(draft, build_index(&reader->builder, read_integer(reader)), range);
  else
    read_operand(reader, draft);
  format_read(reader, draft, ": $type(0)");
  if (draft->has_old_name && !reader->failed &&
      draft->operands.items[0].value->type->kind == TYPE_TENSOR)
    draft->info = &TENSOR_DIM;
}

Value *dim_fold(Builder *builder, Op *op) {
  const Value *source = op_operand(op, 0);
  int64_t index;
  if (!value_is_integer(op_operand(op, 1), &index) || (uint64_t)index >= source->type->rank)
    return NULL;
  if (source->type->dims[index] != DYNAMIC)
    return build_index(builder, source->type->dims[index]);
  // The operands of these ops give their dynamic sizes in order.
  if (!op_is(source->op, &MEMREF_SUBVIEW) && !op_has_trait(source->op, OP_ALLOCATES))
    return NULL;
  size_t position = op_segment(source->op, op_is(source->op, &MEMREF_SUBVIEW) ? 2 : 0).first;
  for (int64_t i = 0; i < index; i++)
    position += source->type->dims[i] == DYNAMIC;
  return op_operand(source->op, position);
}

const OpInfo MEMREF_DIM = {
    .name = "memref.dim",
    .old_names = "dim",
    .summary = "The size of one dimension.",
    .example = "%n = memref.dim %m, %c1 : memref<4x?xf32>",
    .traits = OP_PURE,
    .operands = {T_MEMREF, T_INDEX},
    .results = {T_INDEX},
    .format = "$attrs $operand, $operand : $type(0)",
    .read = read_dim,
    .result_type = index_result_type,
    .name_result = name_after_op,
    .fold = dim_fold,
};

const OpInfo MEMREF_RANK = {
    .name = "memref.rank",
    .old_names = "rank",
    .summary = "The number of dimensions.",
    .example = "%r = memref.rank %m : memref<*xf32>",
    .traits = OP_PURE,
    .operands = {T_MEMREF},
    .results = {T_INDEX},
    .format = " $operand$attrs : $type(0)",
    .result_type = index_result_type,
};

// "private"? constant? @name : type (= (uninitialized | elements))?
static void read_global(Reader *reader, Draft *draft) {
  if (reader_at(reader, TOKEN_STRING))
    draft_set(draft, "sym_visibility", read_string(reader));
  if (reader_accept_word(reader, "constant"))
    draft_set(draft, "constant", attr_unit());
  draft_set(draft, "sym_name", read_symbol(reader, ATTR_STRING));
  reader_expect(reader, ':');
  const Type *type = read_type(reader);
  draft_set(draft, "type", attr_type(reader->builder.arena, type));
  if (type_is_static(type) && reader_accept(reader, '=')) {
    const Type *tensor =
        type_shaped(reader->builder.context, TYPE_TENSOR, type_shape(type), type->element);
    bool is_dense = reader_at(reader, TOKEN_DENSE) || reader_at_word(reader, "dense");
    if (!is_dense)
      reader_expect_word(reader, "uninitialized");
    draft_set(draft, "initial_value", is_dense ? read_dense(reader, tensor) : attr_unit());
  }
  read_attrs(reader, draft);
}

static void print_global(Printer *printer, const Op *op) {
  const Attr *value = op_attr(op, "initial_value");
  if (op_attr(op, "sym_visibility"))
    format_print(printer, op, " $attr(sym_visibility)");
  print_text(printer, op_attr(op, "constant") ? " constant " : " ");
  attr_print_symbol(printer->out, symbol_name(op));
  format_print(printer, op, " : $attr(type)");
  print_text(printer, !value ? "" : value->kind == ATTR_UNIT ? " = uninitialized" : " = ");
  if (value && value->kind == ATTR_DENSE)
    attr_print_elements(printer->out, value);
  print_attrs(printer, op, " ", "sym_visibility constant sym_name type initial_value");
}

static bool has_opaque_value(const Op *op) {
  const Attr *value = op_attr(op, "initial_value");
  return value && value->kind == ATTR_OPAQUE;
}

static void verify_global(Check *check, const Op *op) {
  const Type *type = op_attr(op, "type")->type;
  const Attr *value = op_attr(op, "initial_value");
  check_that(check, op_has_trait(op_parent(op), OP_MODULE | OP_OPAQUE) || !op_parent(op),
             "must stand directly in a module");
  check_that(check, type->kind == TYPE_MEMREF && type_is_static(type),
             "needs a memref of static shape, not %s", type->name);
  check_that(check,
             !value || value->kind == ATTR_UNIT || value->kind == ATTR_OPAQUE ||
                 (value->kind == ATTR_DENSE && value->type->element == type->element &&
                  shape_equal(type_shape(value->type), type_shape(type))),
             "has an initial value that does not fit %s", type->name);
  check_alignment(check, op);
}

const OpInfo MEMREF_GLOBAL = {
    .name = "memref.global",
    .old_names = "global_memref",
    .summary = "A buffer that lives as long as the program.",
    .example = "memref.global \"private\" constant @table : memref<2xf32> = dense<[1.0, 2.0]>",
    .attrs = ATTRS(REQUIRED("sym_name", ATTR_STRING), REQUIRED("type", ATTR_TYPE),
                   OPTIONAL("sym_visibility", ATTR_STRING), OPTIONAL("constant", ATTR_UNIT),
                   OPTIONAL("initial_value", ATTR_ANY), ALIGNMENT),
    .read = read_global,
    .print = print_global,
    .needs_generic_form = has_opaque_value,
    .verify = verify_global,
};

static void verify_get_global(Check *check, const Op *op, const Op *global) {
  const Attr *type = op_attr(global, "type");
  if (check_that(check, op_is(global, &MEMREF_GLOBAL), "must name a 'memref.global'") && type &&
      type->kind == ATTR_TYPE)
    check_type(check, "result", op_result(op)->type, type->type);
}

const OpInfo MEMREF_GET_GLOBAL = {
    .name = "memref.get_global",
    .old_names = "get_global_memref",
    .summary = "The buffer of a `memref.global`.",
    .example = "%m = memref.get_global @table : memref<2xf32>",
    .traits = OP_PURE,
    .results = {T_MEMREF},
    .attrs = ATTRS(REQUIRED("name", ATTR_SYMBOL)),
    .format = " $symbol(name) : $result$attrs",
    .verify_symbol = verify_get_global,
};

const Dialect MEMREF_DIALECT = {"memref", "Buffers, and views of them.", OP_TABLE(MEMREF_OPS),
                                false};
