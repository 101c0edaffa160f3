// The bufferization dialect, whose ops cross between tensors and buffers.
#include "dialects/bufferization.h"
#include "dialects/memref.h"
#include "passes/buffers/aliasing.h"
#include "passes/buffers/buffers.h"

static Value *as_type(Builder *builder, Value *buffer, const Type *type) {
  return buffer->type == type ? buffer : build_value(builder, &MEMREF_CAST, type, VALUES(buffer));
}

static bool lower_alloc_tensor(Conversion *conversion, Op *op) {
  return replace_by_value(
      conversion, op,
      op_segment(op, 1).count
          ? buffer_to_overwrite(conversion, op, 0, true)
          : buffer_new_sized(conversion, op_result(op)->type,
                             op_operands_from(conversion->builder.arena, op, 0)));
}

static bool lower_dealloc_tensor(Conversion *conversion, Op *op) {
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

// A cast to a layout that says more than is known would lose the buffer's offset or strides.
static bool can_stand_for(const Type *buffer, const Type *type) {
  return buffer == type || type->is_unranked || (type->strides && type->offset == DYNAMIC) ||
         (!buffer->strides && !buffer->is_unranked);
}

// The tensor is a copy, since the buffer may change, unless it is `restrict writable`. What leads
// straight back is that buffer.
static bool lower_to_tensor(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *buffer = op_operand(op, 0);
  for (Use *use = op_result(op)->uses, *next; use; use = next) {
    next = use->next;
    if (op_is(use->user, &BUFFERIZATION_TO_BUFFER) &&
        can_stand_for(buffer->type, op_result(use->user)->type))
      rewrite_replace(builder, use->user,
                      VALUES(as_type(builder, buffer, op_result(use->user)->type)));
  }
  bool is_lent = op_attr(op, "restrict") && op_attr(op, "writable") &&
                 buffer->type == conversion_type(conversion, op_result(op)->type) &&
                 buffer_borrow(conversion, buffer);
  if (op_result(op)->uses && !buffer->type->is_unranked && !is_lent)
    buffer = buffer_copy(conversion, buffer, op_result(op)->type);
  return replace_by_value(conversion, op, buffer);
}

// A buffer that the program frees, or may keep, is its own from then on.
static bool lower_to_buffer(Conversion *conversion, Op *op) {
  Value *result = op_result(op), *buffer;
  bool is_given_away = buffer_may_be_kept(&conversion->symbols, result);
  EACH_USE (use, result)
    is_given_away |= op_buffer_use(use) == USE_FREES;
  if (result->type->is_unranked || (op_attr(op, "read_only") && !is_given_away))
    buffer = conversion_operand(conversion, op, 0);
  else
    buffer = is_given_away ? buffer_to_hand_on(conversion, op, 0)
                           : buffer_to_overwrite(conversion, op, 0, true);
  buffer_expose(conversion, buffer);
  return replace_by_value(conversion, op, as_type(&conversion->builder, buffer, result->type));
}

static bool lower_materialize(Conversion *conversion, Op *op) {
  Value *source = conversion_operand(conversion, op, 0);
  Value *target =
      op->result_count ? buffer_to_overwrite(conversion, op, 1, false) : op_operand(op, 1);
  build_effect(&conversion->builder, &MEMREF_COPY, VALUES(source, target));
  conversion_replace(conversion, op, (Values){&target, op->result_count});
  return true;
}

const Pattern CROSSING_PATTERNS[] = {
    {"lower-empty", &BUFFERIZATION_ALLOC_TENSOR, lower_alloc_tensor, NULL},
    {"drop-dealloc-tensor", &BUFFERIZATION_DEALLOC_TENSOR, lower_dealloc_tensor, NULL},
    {"lower-to-tensor", &BUFFERIZATION_TO_TENSOR, lower_to_tensor, NULL},
    {"lower-to-buffer", &BUFFERIZATION_TO_BUFFER, lower_to_buffer, NULL},
    {"lower-materialize", &BUFFERIZATION_MATERIALIZE, lower_materialize, NULL},
    {0},
};
