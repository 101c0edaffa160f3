#include "dialects/bufferization.h"

#include "dialects/memref.h"
#include "dialects/slice_like.h"
#include "ir/text/format.h"
#include "ir/verifier.h"

static void read_alloc_tensor(Reader *reader, Draft *draft) {
  size_t sizes = read_enclosed_operands(reader, draft, '(', ')');
  size_t copies =
      reader_accept_word(reader, "copy") ? read_enclosed_operands(reader, draft, '(', ')') : 0;
  read_attrs(reader, draft);
  reader_expect(reader, ':');
  const Type *type = read_type(reader);
  draft_add_result(draft, type);
  for (size_t i = 0; i < draft->operands.count; i++)
    draft_type_operand(reader, draft, i, i < sizes ? type_index(reader->builder.context) : type);
  draft_set_segments(reader, draft, 3, (size_t[]){sizes, copies, 0});
}

static void verify_alloc_tensor(Check *check, const Op *op) {
  if (!op_segment(op, 1).count)
    dynamic_sizes_verify(check, op);
  else if (check_that(check, !op_segment(op, 0).count, "takes no sizes with 'copy'"))
    check_type(check, "what it copies", op_operand_type(op, 0), op_result(op)->type);
}

// It is only for sparse tensors.
static bool has_size_hint(const Op *op) {
  const Attr *sizes = op_attr(op, SEGMENT_SIZES);
  return sizes && sizes->kind == ATTR_INTEGERS && sizes->count == 3 && sizes->integers[2];
}

const OpInfo BUFFERIZATION_ALLOC_TENSOR = {
    .name = "bufferization.alloc_tensor",
    .summary = "A tensor with a buffer of its own: with no contents yet, or a copy.",
    .example = "%t = bufferization.alloc_tensor(%n) : tensor<?x2xf32>",
    .traits = OP_PURE | OP_SEGMENTED,
    .operands = FIELDS(MANY("dynamic_sizes", &T_INDEX), MAYBE("copy", &T_TENSOR),
                       MAYBE("size_hint", &T_INDEX)),
    .results = RESULT(&T_TENSOR),
    .format = "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)?" FORMAT_RESULT,
    .read = read_alloc_tensor,
    .uncovered = "size_hint",
    .is_variant = has_size_hint,
    .may_be_foreign = true,
    .verify = verify_alloc_tensor,
};

const OpInfo BUFFERIZATION_DEALLOC_TENSOR = {
    .name = "bufferization.dealloc_tensor",
    .summary = "Says that a tensor is done with. Here every tensor's buffer is freed anyway.",
    .example = "bufferization.dealloc_tensor %t : tensor<4xf32>",
    .operands = FIELDS(ONE("input", &T_TENSOR)),
    .format = FORMAT_PRINT,
    .may_be_foreign = true,
};

static void verify_same_contents(Check *check, const Op *op) {
  const Type *from = op_operand_type(op, 0);
  const Type *to = op->operand_count > 1 ? op_operand_type(op, 1) : op_result(op)->type;
  if (op_has_unknown_type(op))
    return;
  bool must_equal = op->operand_count == 1 && !op_is(op, &BUFFERIZATION_CLONE);
  bool fits = from->element == to->element && from->is_unranked == to->is_unranked &&
              from->rank == to->rank;
  for (size_t i = 0; fits && i < from->rank; i++)
    fits = must_equal ? from->dims[i] == to->dims[i] : may_equal(from->dims[i], to->dims[i]);
  check_that(check, fits, "needs one shape and element, but has %s and %s", from->name, to->name);
}

#define PROMISES ATTRS(OPTIONAL("restrict", &A_UNIT), OPTIONAL("writable", &A_UNIT))
#define FORMAT_PROMISES " (`restrict` $restrict^)? (`writable` $writable^)?"

const OpInfo BUFFERIZATION_TO_TENSOR = {
    .name = "bufferization.to_tensor",
    .summary = "The tensor of what a buffer holds now.",
    .example = "%t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>",
    .traits = OP_READS,
    .operands = FIELDS(BUFFER("source", &T_MEMREF, USE_READS)),
    .results = RESULT(&T_TENSOR),
    .attrs = PROMISES,
    .format = "$source" FORMAT_PROMISES FORMAT_FROM_TO,
    .may_be_foreign = true,
    .verify = verify_same_contents,
};

const OpInfo BUFFERIZATION_TO_BUFFER = {
    .name = "bufferization.to_buffer",
    .summary = "A buffer that holds a tensor.",
    .example = "%m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>",
    .operands = FIELDS(ONE("source", &T_TENSOR)),
    .results = RESULT(&T_MEMREF),
    .attrs = ATTRS(OPTIONAL("read_only", &A_UNIT)),
    .format = "$source (`read_only` $read_only^)?" FORMAT_FROM_TO,
    .may_be_foreign = true,
    .verify = verify_same_contents,
};

static void verify_materialize(Check *check, const Op *op) {
  const Type *destination = op_operand_type(op, 1);
  verify_same_contents(check, op);
  if (destination->kind != TYPE_UNKNOWN)
    check_result_types(check, (Types){&destination, destination->kind == TYPE_TENSOR},
                       "what it writes to");
}

const OpInfo BUFFERIZATION_MATERIALIZE = {
    .name = "bufferization.materialize_in_destination",
    .summary = "Has a tensor end up in a given buffer, or in that of another tensor.",
    .example = "bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, "
               "memref<4xf32>) -> ()",
    .operands =
        FIELDS(ONE("source", &T_TENSOR), BUFFER("dest", ANY_OF(&T_TENSOR, &T_MEMREF), USE_WRITES)),
    .results = FIELDS(MAYBE("result", &T_TENSOR)),
    .attrs = PROMISES,
    .format = "$source `in`" FORMAT_PROMISES " $dest" FORMAT_SIGNATURE,
    .may_be_foreign = true,
    .verify = verify_materialize,
};

const OpInfo BUFFERIZATION_CLONE = {
    .name = "bufferization.clone",
    .summary = "A new buffer with the contents of another.",
    .example = "%copy = bufferization.clone %m : memref<4xf32> to memref<4xf32>",
    .operands = FIELDS(BUFFER("source", &T_MEMREF, USE_READS)),
    .results = RESULT(&T_MEMREF),
    .format = FORMAT_CAST,
    .may_be_foreign = true,
    .verify = verify_same_contents,
};

const Dialect BUFFERIZATION_DIALECT = {
    .name = "bufferization",
    .summary = "Between tensors and buffers.",
    .ops = OP_TABLE(BUFFERIZATION_OPS),
};
