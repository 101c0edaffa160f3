// The vector dialect's ops that read and write memory, which they do row by row.
#include "dialects/vector.h"
#include "passes/llvm/to_llvm.h"

typedef struct {
  size_t memref;        // the operand's position; its indices follow
  Value *mask;          // NULL for all lanes
  Value *contents;      // what is written, or what a read gives for the lanes that are masked off
  const AffineMap *map; // from the buffer's dimensions to the vector's; NULL for its last ones
} Transfer;

// The dimension of the buffer that one of the vector runs along; SIZE_MAX if it is broadcast.
static size_t dimension_in(const Type *buffer, const Type *vector, const AffineMap *map, size_t i) {
  if (!map)
    return buffer->rank - vector->rank + i;
  return map->results[i]->kind == AFFINE_DIM ? (size_t)map->results[i]->value : SIZE_MAX;
}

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
                          const AffineMap *map, int64_t lane) {
  Builder *builder = &conversion->builder;
  if (!lane)
    return start;
  Descriptor buffer = descriptor_of(conversion, memref);
  Value *distance = build_i64(builder, 0);
  for (size_t i = 0; i < vector->rank; i++) {
    size_t dimension = dimension_in(memref->type, vector, map, i);
    if (dimension < memref->type->rank)
      distance =
          build_i64_sum(builder, distance,
                        build_i64_product(builder, build_i64(builder, lane_index(vector, lane, i)),
                                          buffer.strides[dimension]));
  }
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
  if (!is_one_row && vector->rank > buffer->rank && !self.map)
    return conversion_fail(conversion, op, "its vector has more dimensions than its buffer");
  size_t along = self.map && vector->rank ? dimension_in(buffer, vector, self.map, vector->rank - 1)
                                          : buffer->rank - 1;
  bool is_padded =
      vector != buffer->element && flat->element->width < 8 * type_byte_size(flat->element);
  if (is_padded ||
      (along < buffer->rank ? type_layout(buffer).strides[along] != 1 : self.map != NULL))
    width = 1; // the elements of a row are not side by side
  const Type *row = type_shaped(builder->context, TYPE_VECTOR, SHAPE(width), flat->element);
  Value *start = build_element_address(conversion, op, self.memref);
  for (int64_t lane = 0; lane < lanes; lane += width) {
    Value *address = row_address(conversion, start, memref, vector, self.map, lane);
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
                  (Transfer){1, .contents = conversion_operand(conversion, op, 0)});
}

static bool lower_masked(Conversion *conversion, Op *op) {
  size_t last = op->operand_count - 1;
  Value *mask = conversion_operand(conversion, op, last - 1);
  return transfer(conversion, op, op_operand_type(op, last),
                  (Transfer){0, mask, .contents = conversion_operand(conversion, op, last)});
}

// Lane by lane, each under its bit of the mask. A lane's place is given, or else comes after that
// of the last lane that was picked.
static bool lower_scattered(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  size_t last = op->operand_count - 1;
  const Type *buffer = op_operand_type(op, 0), *i64 = type_integer(builder->context, 64);
  Value *mask = conversion_operand(conversion, op, last - 1),
        *vector = conversion_operand(conversion, op, last);
  Value *places = last > buffer->rank + 2 ? conversion_operand(conversion, op, last - 2) : NULL;
  Value *start = build_element_address(conversion, op, 0), *place = build_i64(builder, 0),
        *result = vector;
  Value *stride =
      buffer->rank ? descriptor_of(conversion, op_operand(op, 0)).strides[buffer->rank - 1] : place;
  for (int64_t lane = 0; lane < vector->type->dims[0]; lane++) {
    if (places)
      place = build_lane(builder, places, lane);
    if (place->type != i64)
      place = build_value(builder, place->type->width < 64 ? &LLVM_SEXT : &LLVM_TRUNC, i64,
                          VALUES(place));
    Value *address = build_llvm_offset(builder, start, vector->type->element,
                                       build_i64_product(builder, place, stride));
    Value *bit = build_lanes(builder, mask, lane, 1),
          *given = build_lanes(builder, vector, lane, 1);
    if (op->result_count) {
      Op *load = build_access(builder, &LLVM_MASKED_LOAD, given->type, VALUES(address, bit, given));
      result = build_with_lane(builder, result, build_lane(builder, op_result(load), 0), lane);
    } else {
      build_access(builder, &LLVM_MASKED_STORE, given->type, VALUES(given, address, bit));
    }
    if (!places)
      place = build_i64_sum(
          builder, place,
          build_value(builder, &LLVM_ZEXT, i64, VALUES(build_lane(builder, mask, lane))));
  }
  conversion_replace(conversion, op, (Values){&result, op->result_count});
  return true;
}

// The lanes that lie inside the buffer, and that the op's own mask picks.
static Value *transfer_mask(Conversion *conversion, Op *op, size_t memref, const Type *vector) {
  Builder *builder = &conversion->builder;
  Descriptor buffer = descriptor_of(conversion, op_operand(op, memref));
  Value *limits[LIMIT_RANK] = {0}, *own = NULL;
  for (size_t i = 0; i < vector->rank; i++) {
    size_t along =
        dimension_in(op_operand_type(op, memref), vector, op_attr(op, "permutation_map")->map, i);
    if (along != SIZE_MAX && !op_attr(op, "in_bounds")->items[i]->number.integer)
      limits[i] = build_value(
          builder, &LLVM_SUB, NULL,
          VALUES(buffer.sizes[along], conversion_operand(conversion, op, memref + 1 + along)));
  }
  Value *inside = build_limit_mask(builder, vector, limits);
  if (op_segment(op, 3).count) {
    size_t places[LIMIT_RANK];
    transfer_mask_type(builder->context, op, places);
    own = build_rearranged(conversion, op_operand(op, op->operand_count - 1), vector, places);
  }
  return inside && own ? build_value(builder, &LLVM_AND, NULL, VALUES(inside, own))
         : own         ? own
                       : inside;
}

static bool lower_transfer(Conversion *conversion, Op *op) {
  bool writes = op_is(op, &VECTOR_TRANSFER_WRITE);
  const Type *vector = writes ? op_operand_type(op, 0) : op_result(op)->type;
  Transfer self = {writes, transfer_mask(conversion, op, writes, vector),
                   conversion_operand(conversion, op, writes ? 0 : op_segment(op, 2).first),
                   op_attr(op, "permutation_map")->map};
  if (!writes)
    self.contents = build_splat(&conversion->builder, self.contents, type_element_count(vector));
  return transfer(conversion, op, vector, self);
}

const Pattern LLVM_TRANSFER_PATTERNS[] = {
    {"lower-load", &VECTOR_LOAD, lower_load, NULL},
    {"lower-store", &VECTOR_STORE, lower_store, NULL},
    {"lower-masked", &VECTOR_MASKEDLOAD, lower_masked, NULL},
    {"lower-masked", &VECTOR_MASKEDSTORE, lower_masked, NULL},
    {"lower-scattered", &VECTOR_GATHER, lower_scattered, NULL},
    {"lower-scattered", &VECTOR_SCATTER, lower_scattered, NULL},
    {"lower-scattered", &VECTOR_EXPANDLOAD, lower_scattered, NULL},
    {"lower-scattered", &VECTOR_COMPRESSSTORE, lower_scattered, NULL},
    {"lower-transfer", &VECTOR_TRANSFER_READ, lower_transfer, NULL},
    {"lower-transfer", &VECTOR_TRANSFER_WRITE, lower_transfer, NULL},
    {0},
};
