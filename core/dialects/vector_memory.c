// The vector dialect's loads and stores.
#include "dialects/memref.h"
#include "dialects/vector.h"
#include "ir/verifier.h"

// The elements of its buffer are not next to each other.
static bool has_gaps(const Op *op) {
  const Type *memref = op->operand_count ? op_operand_type(op, 0) : NULL;
  return memref && memref->strides && memref->rank && memref->strides[memref->rank - 1] != 1;
}

static void verify_access(Check *check, const Op *op) {
  size_t base = op_is(op, &VECTOR_STORE), others = op_is(op, &VECTOR_LOAD) ? 1 : base ? 2 : 3;
  const Type *memref = op_operand_type(op, base);
  const Type *vector = op->result_count ? op_result(op)->type
                                        : op_operand_type(op, base ? 0 : op->operand_count - 1);
  if (!check_index_count(check, memref, op->operand_count - others) || vector->kind == TYPE_UNKNOWN)
    return;
  check_that(check, vector->element == memref->element || vector == memref->element,
             "cannot move %s to or from %s", vector->name, memref->name);
  int64_t stride =
      memref->rank && !memref->layout_map ? type_layout(memref).strides[memref->rank - 1] : 1;
  check_that(check, stride == 1 || type_element_count(vector) == 1,
             "needs the last stride of %s to be 1", memref->name);
  if (others == 3) {
    check_type(check, "the mask", op_operand_type(op, op->operand_count - 2),
               type_with_element(check->context, vector, type_integer(check->context, 1)));
    check_type(check, "the last operand", op_operand_type(op, op->operand_count - 1), vector);
  }
}

#define ACCESS_ATTRS \
  ATTRS(DEFAULTED("nontemporal", &A_INTEGER, "false"), OPTIONAL("alignment", &A_INTEGER))

const OpInfo VECTOR_LOAD = {
    .name = "vector.load",
    .summary = "Reads neighbouring elements into a vector.",
    .example = "%v = vector.load %m[%i] : memref<64xf32>, vector<8xf32>",
    .traits = OP_READS,
    .operands = FIELDS(BUFFER("base", &T_MEMREF, USE_READS), MANY("indices", &T_INDEX)),
    .results = RESULT(&T_VECTOR),
    .attrs = ACCESS_ATTRS,
    .format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
    .verify = verify_access,
};

const OpInfo VECTOR_STORE = {
    .name = "vector.store",
    .summary = "Writes a vector to neighbouring elements.",
    .example = "vector.store %v, %m[%i] : memref<64xf32>, vector<8xf32>",
    .operands = FIELDS(ONE("value", &T_VECTOR), BUFFER("base", &T_MEMREF, USE_WRITES),
                       MANY("indices", &T_INDEX)),
    .attrs = ACCESS_ATTRS,
    .format = "$value `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value)",
    .verify = verify_access,
};

#define FORMAT_MASKED(name)                     \
  "$base `[` $indices `]` `,` $mask `,` $" name \
  " attr-dict `:` type($base) `,` type($mask) `,` type($" name ")"
#define FORMAT_MASKED_LOAD FORMAT_MASKED("pass_thru") " `into` type($result)"
#define FORMAT_MASKED_STORE FORMAT_MASKED("value")

const OpInfo VECTOR_MASKEDLOAD = {
    .name = "vector.maskedload",
    .summary = "Reads only the lanes that the mask picks; the last operand gives the others.",
    .example = "%v = vector.maskedload %m[%i], %mask, %zero : memref<7xf32>, vector<8xi1>, "
               "vector<8xf32> into vector<8xf32>",
    .traits = OP_READS,
    .operands = FIELDS(BUFFER("base", &T_MEMREF, USE_READS), MANY("indices", &T_INDEX),
                       ONE("mask", &T_VECTOR), ONE("pass_thru", &T_VECTOR)),
    .results = RESULT(&T_VECTOR),
    .format = FORMAT_MASKED_LOAD,
    .is_variant = has_gaps,
    .verify = verify_access,
};

const OpInfo VECTOR_MASKEDSTORE = {
    .name = "vector.maskedstore",
    .summary = "Writes only the lanes that the mask picks.",
    .example = "vector.maskedstore %m[%i], %mask, %v : memref<7xf32>, vector<8xi1>, vector<8xf32>",
    .operands = FIELDS(BUFFER("base", &T_MEMREF, USE_WRITES), MANY("indices", &T_INDEX),
                       ONE("mask", &T_VECTOR), ONE("value", &T_VECTOR)),
    .format = FORMAT_MASKED_STORE,
    .is_variant = has_gaps,
    .verify = verify_access,
};

// The last operands are a mask and the vector, after the positions of the lanes if it has those.
static void verify_scattered(Check *check, const Op *op) {
  const Type *base = op_operand_type(op, 0), *vector = op_operand_type(op, op->operand_count - 1);
  Segment indices = op_segment(op, 1);
  if (op_has_unknown_type(op) || !check_index_count(check, base, indices.count))
    return;
  check_that(check, vector->element == base->element && vector->rank,
             "cannot move %s to or from %s", vector->name, base->name);
  for (size_t i = indices.first + indices.count; i + 1 < op->operand_count; i++) {
    const Type *type = op_operand_type(op, i), *element = type->element;
    bool is_mask = i + 2 == op->operand_count;
    check_that(check,
               shape_equal(type_shape(type), type_shape(vector)) && element->kind != TYPE_FLOAT &&
                   (!is_mask || element->width == 1),
               "needs %s of the shape of %s", is_mask ? "a mask" : "indices", vector->name);
  }
  if (op->result_count)
    check_type(check, "result", op_result(op)->type, vector);
}

#define MASKED_VECTOR(name) ONE("mask", &T_VECTOR), ONE(name, &T_VECTOR)
#define SCATTERED                                                            \
  .attrs = ATTRS(OPTIONAL("alignment", &A_INTEGER)), .may_be_foreign = true, \
  .verify = verify_scattered

const OpInfo VECTOR_GATHER = {
    .name = "vector.gather",
    .summary = "Reads each lane that the mask picks from its own distance after an element.",
    .example = "%v = vector.gather %m[%i] [%where], %mask, %zero : memref<64xf32>, vector<8xi32>, "
               "vector<8xi1>, vector<8xf32> into vector<8xf32>",
    .traits = OP_READS,
    .operands =
        FIELDS(BUFFER("base", ANY_OF(&T_TENSOR, &T_MEMREF), USE_READS), MANY("offsets", &T_INDEX),
               ONE("indices", &T_VECTOR), MASKED_VECTOR("pass_thru")),
    .results = RESULT(&T_VECTOR),
    .format =
        "$base `[` $offsets `]` ` ` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` "
        "type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
    SCATTERED,
};

static bool has_result(const Op *op) {
  return op->result_count > 0;
}

const OpInfo VECTOR_SCATTER = {
    .name = "vector.scatter",
    .summary = "Writes each lane that the mask picks at its own distance after an element.",
    .example = "vector.scatter %m[%i] [%where], %mask, %v : memref<64xf32>, vector<8xi32>, "
               "vector<8xi1>, vector<8xf32>",
    .operands = FIELDS(BUFFER("base", &T_MEMREF, USE_WRITES), MANY("offsets", &T_INDEX),
                       ONE("indices", &T_VECTOR), MASKED_VECTOR("value")),
    .format = "$base `[` $offsets `]` ` ` `[` $indices `]` `,` $mask `,` $value attr-dict `:` "
              "type($base) `,` type($indices) `,` type($mask) `,` type($value)",
    .uncovered = "->",
    .is_variant = has_result,
    SCATTERED,
};

const OpInfo VECTOR_EXPANDLOAD = {
    .name = "vector.expandload",
    .summary = "Reads neighbouring elements into the lanes that the mask picks.",
    .example = "%v = vector.expandload %m[%i], %mask, %zero : memref<64xf32>, vector<8xi1>, "
               "vector<8xf32> into vector<8xf32>",
    .traits = OP_READS,
    .operands = FIELDS(BUFFER("base", &T_MEMREF, USE_READS), MANY("indices", &T_INDEX),
                       MASKED_VECTOR("pass_thru")),
    .results = RESULT(&T_VECTOR),
    .format = FORMAT_MASKED_LOAD,
    SCATTERED,
};

const OpInfo VECTOR_COMPRESSSTORE = {
    .name = "vector.compressstore",
    .summary = "Writes the lanes that the mask picks to neighbouring elements.",
    .example =
        "vector.compressstore %m[%i], %mask, %v : memref<64xf32>, vector<8xi1>, vector<8xf32>",
    .operands = FIELDS(BUFFER("base", &T_MEMREF, USE_WRITES), MANY("indices", &T_INDEX),
                       MASKED_VECTOR("value")),
    .format = FORMAT_MASKED_STORE,
    SCATTERED,
};

static void verify_type_cast(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0), *to = op_result(op)->type;
  if (op_has_unknown_type(op))
    return;
  Shape shapes[2];
  bool fits = type_scalar(from->element) == type_scalar(to->element);
  for (size_t i = 0; fits && i < COUNT_OF(shapes); i++) {
    const Type *type = i ? to : from;
    fits = type_is_static(type) && type->rank + type->element->rank <= LIMIT_RANK;
    shapes[i] = type_shape(type);
    for (size_t j = 0; fits && j < type->element->rank; j++)
      shapes[i].dims[shapes[i].rank++] = type->element->dims[j];
  }
  check_that(check, fits && shape_equal(shapes[0], shapes[1]), "cannot cast %s to %s", from->name,
             to->name);
}

const OpInfo VECTOR_TYPE_CAST = {
    .name = "vector.type_cast",
    .summary = "The same memory, with its last dimensions as those of a vector.",
    .example = "%v = vector.type_cast %m : memref<2x4xf32> to memref<vector<2x4xf32>>",
    .traits = OP_PURE | OP_VIEW,
    .operands = FIELDS(ONE("source", &T_MEMREF)),
    .results = RESULT(&T_MEMREF),
    .format = FORMAT_CAST,
    .may_be_foreign = true,
    .verify = verify_type_cast,
};
