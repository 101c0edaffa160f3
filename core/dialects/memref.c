// The memref dialect's allocations and accesses.
#include "dialects/memref.h"

#include "dialects/arith.h"
#include "dialects/tensor.h"
#include "ir/text/format.h"

#include "ir/verifier.h"

#define ALIGNMENT OPTIONAL("alignment", &A_INTEGER)
#define NONTEMPORAL DEFAULTED("nontemporal", &A_INTEGER, "false")

Value *build_alloc(Builder *builder, const OpInfo *info, const Type *type) {
  return build_value_with(builder, info, type, NO_VALUES, NAMED(SEGMENTS(builder, 0, 0)));
}

Value *build_sized_alloc(Builder *builder, const Type *type, Values sizes) {
  return build_value_with(builder, &MEMREF_ALLOC, type, sizes,
                          NAMED(SEGMENTS(builder, (int64_t)sizes.count, 0)));
}

Value *build_load(Builder *builder, Value *memref, Values indices) {
  return build_value(builder, &MEMREF_LOAD, NULL,
                     values_join(builder->arena, VALUES(memref), indices));
}

Op *build_store(Builder *builder, Value *value, Value *memref, Values indices) {
  return build_effect(builder, &MEMREF_STORE,
                      values_join(builder->arena, VALUES(value, memref), indices));
}

Value *build_dim(Builder *builder, Value *shaped, size_t dimension) {
  if (shaped->type->dims[dimension] != DYNAMIC)
    return build_index(builder, shaped->type->dims[dimension]);
  return build_folded(builder, shaped->type->kind == TYPE_TENSOR ? &TENSOR_DIM : &MEMREF_DIM, NULL,
                      VALUES(shaped, build_index(builder, (int64_t)dimension)));
}

Values build_dynamic_dims(Builder *builder, Value *shaped, const Type *type) {
  ValueList sizes = {0};
  for (size_t i = 0; i < type->rank; i++)
    if (type->dims[i] == DYNAMIC)
      arena_push(builder->arena, &sizes, build_dim(builder, shaped, i));
  return VALUES_OF(sizes);
}

const Type *element_result_type(Context *context, const Op *op) {
  (void)context;
  return op_operand_type(op, 0)->element;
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
  size_t needed = 0, given = op_segment(op, op_is(op, &TENSOR_SPLAT)).count;
  for (size_t i = 0; i < type->rank; i++)
    needed += type->dims[i] == DYNAMIC;
  check_that(check, !type->is_unranked, "needs a result with a rank");
  check_that(check, needed == given, "needs %zu size%s for %s, one for each '?', but has %zu",
             needed, plural(needed), type->name, given);
}

static void check_alignment(Check *check, const Op *op) {
  int64_t alignment = op_integer_attr(op, "alignment", 1);
  check_that(check, alignment > 0 && alignment <= 1 << 30 && !(alignment & (alignment - 1)),
             "needs an alignment that is a power of two, up to 2^30");
}

static void verify_alloc(Check *check, const Op *op) {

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
    rewrite_erase(builder, op_result(op)->uses->user);
  return true;
}

#define ALLOCATION(id, mnemonic, scope, what)                                                 \
  const OpInfo id = {.name = "memref." mnemonic,                                              \
                     .old_names = (mnemonic),                                                 \
                     .summary = (what),                                                       \
                     .example = "%m = memref." mnemonic "(%n) : memref<4x?xf32>",             \
                     .traits = OP_ALLOCATES | OP_SEGMENTED | (scope),                         \
                     .operands =                                                              \
                         FIELDS(MANY("dynamicSizes", &T_INDEX), MANY("symbols", &T_INDEX)),   \
                     .results = RESULT(&T_MEMREF),                                            \
                     .attrs = ATTRS(ALIGNMENT),                                               \
                     .format = "`(` $dynamicSizes `)` (`` `[` $symbols^ `]`)?" FORMAT_RESULT, \
                     .name_result = name_after_op,                                            \
                     .verify = verify_alloc,                                                  \
                     .rules = RULES({"erase-unused-buffer", .rewrite = canonicalize_alloc})}

ALLOCATION(MEMREF_ALLOC, "alloc", 0,
           "Allocates a buffer on the heap, with an operand for each `?`.");
ALLOCATION(MEMREF_ALLOCA, "alloca", OP_FUNCTION_SCOPED,
           "Allocates a buffer on the stack, until the function returns.");

const OpInfo MEMREF_DEALLOC = {
    .name = "memref.dealloc",
    .old_names = "dealloc",
    .summary = "Frees a buffer from `memref.alloc`.",
    .example = "memref.dealloc %m : memref<4xf32>",
    .operands = FIELDS(BUFFER("input", &T_MEMREF, USE_FREES)),
    .format = FORMAT_PRINT,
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
    .operands = FIELDS(BUFFER("memref", &T_MEMREF, USE_READS), MANY("indices", &T_INDEX)),
    .results = RESULT(&T_ANY),
    .attrs = ATTRS(NONTEMPORAL, ALIGNMENT),
    .format = "$memref `[` $indices `]` attr-dict `:` type($memref)",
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
    .operands = FIELDS(ONE("value", &T_ANY), BUFFER("memref", &T_MEMREF, USE_WRITES),
                       MANY("indices", &T_INDEX)),
    .attrs = ATTRS(NONTEMPORAL, ALIGNMENT),
    .format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
    .verify = verify_store,
};

const AttrInfo PREFETCH_ACCESS = {ATTR_INTEGER, .width = 1, .cases = "read write"};
const AttrInfo PREFETCH_CACHE = {ATTR_INTEGER, .width = 1, .cases = "instr data"};

void check_locality(Check *check) {
  check_that(check, (uint64_t)op_integer_attr(check->op, "localityHint", 0) <= 3,
             "needs a locality from 0 to 3");
}

static void verify_prefetch(Check *check, const Op *op) {
  verify_load(check, op);
  check_locality(check);
}

const OpInfo MEMREF_PREFETCH = {
    .name = "memref.prefetch",
    .old_names = "prefetch",
    .summary = "Asks the processor to bring an element into its cache.",
    .example = "memref.prefetch %m[%i], read, locality<3>, data : memref<64xf32>",
    .operands = FIELDS(BUFFER("memref", &T_MEMREF, USE_READS), MANY("indices", &T_INDEX)),
    .attrs = ATTRS(PREFETCH_ATTRS),
    .format = "$memref `[` $indices `]`" FORMAT_PREFETCH,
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
    .operands =
        FIELDS(BUFFER("source", &T_MEMREF, USE_READS), BUFFER("target", &T_MEMREF, USE_WRITES)),
    .format = "$source `,` $target attr-dict `:` type($source) `to` type($target)",
    .verify = verify_copy,
};

const OpInfo MEMREF_ASSUME_ALIGNMENT = {
    .name = "memref.assume_alignment",
    .summary = "The same buffer, with a promise that its address is a multiple of a number.",
    .example = "%aligned = memref.assume_alignment %m, 16 : memref<4xf32>",
    .traits = OP_PURE | OP_VIEW | OP_SAME_TYPE,
    .operands = FIELDS(ONE("source", &T_MEMREF)),
    .results = RESULT(&T_MEMREF),
    .attrs = ATTRS(REQUIRED("alignment", &A_I32)),
    .format = "$source `,` $alignment" FORMAT_RESULT,
    .may_be_foreign = true,
    .verify = check_alignment,
};

// In 2020 the dimension was a literal: `dim %m, 0`.
static void read_dimension(FormatReader *format, const Element *operand) {
  Reader *reader = format->reader;
  Range range = reader_peek(reader, 0)->range;
  if (reader_at(reader, TOKEN_NUMBER))
    draft_add_operand(format->draft, build_index(&reader->builder, read_integer(reader)), range);
  else
    read_operand(reader, format->draft);
  format_claim_operands(format, operand);
}

static const Directive DIMENSION = {"Dimension", 1, read_dimension, .print = format_print_element};

// The one `dim` of 2020 took tensors too.
static void read_dim(Reader *reader, Draft *draft) {
  format_read(reader, draft);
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
    .operands = FIELDS(BUFFER("source", &T_MEMREF, USE_READS), ONE("index", &T_INDEX)),
    .results = RESULT(&T_INDEX),
    .format = "attr-dict $source `,` custom<Dimension>($index) `:` type($source)",
    .read = read_dim,
    .name_result = name_after_op,
    .rules = RULES({"fold-known-size", .fold = dim_fold}),
};

const OpInfo MEMREF_RANK = {
    .name = "memref.rank",
    .old_names = "rank",
    .summary = "The number of dimensions.",
    .example = "%r = memref.rank %m : memref<*xf32>",
    .traits = OP_PURE,
    .operands = FIELDS(BUFFER("input", &T_MEMREF, USE_READS)),
    .results = RESULT(&T_INDEX),
    .format = FORMAT_PRINT,
};

// ('=' ('uninitialized' | elements))?. The elements take their type from the global's.
static void read_initial_value(FormatReader *format, const Element *value) {
  Reader *reader = format->reader;
  const Type *type = draft_attr(format->draft, "type")->type;
  if (!type || !type_is_static(type) || !reader_accept(reader, '='))
    return;
  const Type *tensor =
      type_shaped(reader->builder.context, TYPE_TENSOR, type_shape(type), type->element);
  draft_set(format->draft, value->text,
            reader_accept_word(reader, "uninitialized") ? attr_unit()
                                                        : read_elements(reader, tensor));
}

static void print_initial_value(Printer *printer, const Op *op, const Element *element) {
  const Attr *value = op_attr(op, element->text);
  if (!value)
    return;
  print_text(printer, value->kind == ATTR_UNIT ? " = uninitialized" : " = ");
  if (value->kind == ATTR_DENSE)
    attr_print_elements(printer->out, value);
  if (value->kind == ATTR_OPAQUE)
    text_add_str(printer->out, attr_text_without_type(value));
}

static const Directive INITIAL_VALUE = {"InitialValue", 1, read_initial_value,
                                        .print = print_initial_value};

static void verify_global(Check *check, const Op *op) {
  const Type *type = op_attr(op, "type")->type;
  const Attr *value = op_attr(op, "initial_value");
  check_in_module(check, op);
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
    .traits = OP_GLOBAL,
    .attrs = ATTRS(REQUIRED("sym_name", &A_SYMBOL_NAME), REQUIRED("type", &A_TYPE),
                   OPTIONAL("sym_visibility", &A_STRING), OPTIONAL("constant", &A_UNIT),
                   OPTIONAL("initial_value", &A_ANY), ALIGNMENT),
    .format = "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` $type `` "
              "custom<InitialValue>($initial_value) attr-dict",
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
    .results = RESULT(&T_MEMREF),
    .attrs = ATTRS(REQUIRED("name", &A_SYMBOL)),
    .format = "$name `:` type($result) attr-dict",
    .verify_symbol = verify_get_global,
};

const Dialect MEMREF_DIALECT = {
    .name = "memref",
    .summary = "Buffers, and views of them.",
    .ops = OP_TABLE(MEMREF_OPS),
    .directives = TABLE(Directive, &DIMENSION, &INITIAL_VALUE),
};
