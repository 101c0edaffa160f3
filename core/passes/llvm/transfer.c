// The vector dialect's ops that read and write memory, which they do row by row.
#include "dialects/vector.h"
#include "passes/llvm/to_llvm.h"

typedef struct {
  size_t memref;   // the operand's position; its indices follow
  Value *mask;     // NULL for all lanes
  Value *contents; // what is written, or what a read gives for the lanes that are masked off
} Transfer;

// A vector may start at any element.
static Op *build_access(Builder *builder, const OpInfo *info, const Type *row, Values operands) {
  bool is_masked = info == &LLVM_MASKED_LOAD || info == &LLVM_MASKED_STORE;
  const Attr *alignment =
      attr_integer(builder->arena, type_integer(builder->context, is_masked ? 32 : 64),
                   type_byte_size(row->element));
  return build_op(
      builder, info,
      (OpParts){operands, {&row, info->results.count}, NAMED({"alignment", alignment}), NULL});
}

static Value *row_address(Conversion *conversion, Value *start, Value *memref, const Type *vector,
                          int64_t lane) {
  Builder *builder = &conversion->builder;
  if (!lane)
    return start;
  Descriptor buffer = descriptor_of(conversion, memref);
  Value *const *strides = buffer.strides + memref->type->rank - vector->rank;
  Value *distance = build_i64(builder, 0);
  for (size_t i = 0; i < vector->rank; i++)
    distance = build_i64_sum(
        builder, distance,
        build_i64_product(builder, build_i64(builder, lane_index(vector, lane, i)), strides[i]));
  return build_llvm_offset(builder, start, conversion_type(conversion, vector->element), distance);
}

// The buffer's elements are such vectors.
static bool transfer_element(Conversion *conversion, Op *op, const Type *vector, Transfer self) {
  Value *address = build_element_address(conversion, op, self.memref), *result = NULL;
  if (op->result_count)
    result = build_element_load(&conversion->builder, address, vector);
  else
    build_element_store(&conversion->builder, self.contents, address, vector);
  conversion_replace(conversion, op, (Values){&result, op->result_count});
  return true;
}

static bool transfer(Conversion *conversion, Op *op, const Type *vector, Transfer self) {
  Builder *builder = &conversion->builder;
  Value *memref = op_operand(op, self.memref), *result = NULL;
  const Type *buffer = memref->type, *flat = conversion_type(conversion, vector);
  if (vector == buffer->element && !self.mask)
    return transfer_element(conversion, op, vector, self);
  bool is_one_row = vector == buffer->element || vector->rank < 2;
  int64_t lanes = flat->dims[0], width = is_one_row ? lanes : vector->dims[vector->rank - 1];
  if (!is_one_row && vector->rank > buffer->rank)
    return conversion_fail(conversion, op, "its vector has more dimensions than its buffer");
  if (width > 1 && vector != buffer->element && flat->element->width % 8)
    return conversion_fail(conversion, op, "the elements of a row must be whole bytes");
  if (buffer->rank && type_layout(buffer).strides[buffer->rank - 1] != 1)
    width = 1; // the elements of a row are not side by side
  const Type *row = type_shaped(builder->context, TYPE_VECTOR, SHAPE(width), flat->element);
  Value *start = build_element_address(conversion, op, self.memref);
  for (int64_t lane = 0; lane < lanes; lane += width) {
    Value *address = row_address(conversion, start, memref, vector, lane);
    Value *mask = self.mask ? build_lanes(builder, self.mask, lane, width) : NULL;
    Value *given = self.contents ? build_lanes(builder, self.contents, lane, width) : NULL;
    if (!op->result_count) {
      build_access(builder, mask ? &LLVM_MASKED_STORE : &LLVM_STORE, row,
                   mask ? VALUES(given, address, mask) : VALUES(given, address));
      continue;
    }
    Value *read = op_result(build_access(builder, mask ? &LLVM_MASKED_LOAD : &LLVM_LOAD, row,
                                         mask ? VALUES(address, mask, given) : VALUES(address)));
    result = result ? build_with_lanes(builder, result, read, lane)
                    : build_lanes(builder, read, 0, lanes);
  }
  conversion_replace(conversion, op, (Values){&result, op->result_count});
  return true;
}

static bool lower_load(Conversion *conversion, Op *op) {
  return transfer(conversion, op, op_result(op)->type, (Transfer){0});
}

static bool lower_store(Conversion *conversion, Op *op) {
  return transfer(conversion, op, op_operand_type(op, 0),
                  (Transfer){1, NULL, conversion_operand(conversion, op, 0)});
}

static bool lower_masked(Conversion *conversion, Op *op) {
  size_t last = op->operand_count - 1;
  Value *mask = conversion_operand(conversion, op, last - 1);
  return transfer(conversion, op, op_operand_type(op, last),
                  (Transfer){0, mask, conversion_operand(conversion, op, last)});
}

// The lanes that lie inside the buffer, and that the op's own mask picks.
static Value *transfer_mask(Conversion *conversion, Op *op, size_t memref, const Type *vector) {
  Builder *builder = &conversion->builder;
  Descriptor buffer = descriptor_of(conversion, op_operand(op, memref));
  size_t skipped = op_operand_type(op, memref)->rank - vector->rank;
  Value *limits[LIMIT_RANK] = {0};
  for (size_t i = 0; i < vector->rank; i++)
    if (!op_attr(op, "in_bounds")->items[i]->number.integer)
      limits[i] = build_value(builder, &LLVM_SUB, NULL,
                              VALUES(buffer.sizes[skipped + i],
                                     conversion_operand(conversion, op, memref + 1 + skipped + i)));
  Value *inside = build_limit_mask(builder, vector, limits);
  Value *own =
      op_segment(op, 3).count ? conversion_operand(conversion, op, op->operand_count - 1) : NULL;
  return inside && own ? build_value(builder, &LLVM_AND, NULL, VALUES(inside, own))
         : own         ? own
                       : inside;
}

static bool lower_transfer(Conversion *conversion, Op *op) {
  bool writes = op_is(op, &VECTOR_TRANSFER_WRITE);
  const Type *vector = writes ? op_operand_type(op, 0) : op_result(op)->type;
  Transfer self = {writes, transfer_mask(conversion, op, writes, vector),
                   conversion_operand(conversion, op, writes ? 0 : op_segment(op, 2).first)};
  if (!writes)
    self.contents = build_splat(&conversion->builder, self.contents, type_element_count(vector));
  return transfer(conversion, op, vector, self);
}

const Pattern LLVM_TRANSFER_PATTERNS[] = {
    {"lower-load", &VECTOR_LOAD, lower_load, NULL},
    {"lower-store", &VECTOR_STORE, lower_store, NULL},
    {"lower-masked", &VECTOR_MASKEDLOAD, lower_masked, NULL},
    {"lower-masked", &VECTOR_MASKEDSTORE, lower_masked, NULL},
    {"lower-transfer", &VECTOR_TRANSFER_READ, lower_transfer, NULL},
    {"lower-transfer", &VECTOR_TRANSFER_WRITE, lower_transfer, NULL},
    {0},
};
