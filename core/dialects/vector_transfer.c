// The vector dialect's reads and writes that may reach past the edge of a buffer or tensor.
#include "dialects/memref.h"
#include "dialects/vector.h"

#include "ir/text/printer.h"
#include "ir/text/reader.h"
#include "ir/verifier.h"

static const AffineMap *last_dimensions(Arena *arena, size_t rank, size_t count) {
  size_t positions[LIMIT_RANK];
  count = MIN(count, rank);
  for (size_t i = 0; i < count; i++)
    positions[i] = rank - count + i;
  return affine_map_of_dims(arena, rank, positions, count);
}

static void add_defaults(Reader *reader, Draft *draft, const Type *whole, const Type *vector) {
  Arena *arena = reader->builder.arena;
  size_t rank = vector->rank - (whole->element ? MIN(whole->element->rank, vector->rank) : 0);
  const Attr *flags[LIMIT_RANK];
  for (size_t i = 0; i < rank; i++)
    flags[i] = attr_integer(arena, type_integer(reader->builder.context, 1), 0);
  if (!draft_attr(draft, "in_bounds"))
    draft_set(draft, "in_bounds", attr_array(arena, flags, rank));
  if (!draft_attr(draft, "permutation_map"))
    draft_set(draft, "permutation_map", attr_map(arena, last_dimensions(arena, whole->rank, rank)));
}

static void read_transfer(Reader *reader, Draft *draft) {
  bool writes = draft->info == &VECTOR_TRANSFER_WRITE;
  read_operand(reader, draft);
  if (writes) {
    reader_expect(reader, ',');
    read_operand(reader, draft);
  }
  size_t indices = read_enclosed_operands(reader, draft, '[', ']');
  if (!writes) {
    reader_expect(reader, ',');
    read_operand(reader, draft);
  }
  size_t masks = reader_accept(reader, ',');
  if (masks)
    read_operand(reader, draft);
  read_attrs(reader, draft);
  reader_expect(reader, ':');
  draft_type_operand(reader, draft, 0, read_type(reader));
  reader_expect(reader, ',');
  const Type *second = read_type(reader);
  if (reader->failed)
    return;
  if (writes)
    draft_type_operand(reader, draft, 1, second);
  if (!writes || second->kind == TYPE_TENSOR)
    draft_add_result(draft, second);
  const Type *first = draft->operands.items[0].value->type;
  add_defaults(reader, draft, writes ? second : first, writes ? first : second);
  draft_set_segments(reader, draft, 4,
                     (size_t[]){1, writes ? 1 : indices, writes ? indices : 1, masks});
}

static void print_transfer(Printer *printer, const Op *op) {
  bool writes = op_is(op, &VECTOR_TRANSFER_WRITE);
  Segment indices = op_segment(op, writes ? 2 : 1);
  print_text(printer, " ");
  print_operands(printer, op, (Segment){0, indices.first});
  print_text(printer, "[");
  print_operands(printer, op, indices);
  print_text(printer, indices.first + indices.count < op->operand_count ? "], " : "]");
  print_operands(printer, op, operands_from(op, indices.first + indices.count));
  const AffineMap *map = op_attr(op, "permutation_map")->map;
  bool is_plain =
      affine_map_equal(map, last_dimensions(&printer->arena, map->dim_count, map->result_count));
  print_attrs(printer, op, " ", is_plain ? "permutation_map" : "");
  print_text(printer, " : ");
  print_types(printer,
              TYPES(op_operand_type(op, 0), writes ? op_operand_type(op, 1) : op_result(op)->type));
}

static const Type *vector_of(const Op *op) {
  return op_is(op, &VECTOR_TRANSFER_WRITE) ? op_operand_type(op, 0) : op_result(op)->type;
}

// The mask follows the buffer: it is not transposed, and lacks what is broadcast.
static Shape mask_shape(const Op *op, size_t *places) {
  const AffineMap *map = op_attr(op, "permutation_map")->map;
  Shape shape = {0};
  for (size_t dimension = 0; dimension < map->dim_count; dimension++)
    for (size_t i = 0; i < map->result_count; i++)
      if (map->results[i]->kind == AFFINE_DIM && (size_t)map->results[i]->value == dimension) {
        places[shape.rank] = i;
        shape.dims[shape.rank++] = vector_of(op)->dims[i];
      }
  return shape;
}

const Type *transfer_mask_type(Context *context, const Op *op, size_t *places) {
  return type_shaped(context, TYPE_VECTOR, mask_shape(op, places), type_integer(context, 1));
}

// Each dimension of the vector is one of the buffer's, or for a read is broadcast.
static bool is_projection(const Op *op, const AffineMap *map, size_t rank) {
  size_t seen = 0;
  for (size_t i = 0; i < map->result_count && map->dim_count == rank; i++) {
    const AffineExpr *index = map->results[i];
    if (index->kind == AFFINE_DIM
            ? seen >> index->value & 1
            : index->kind != AFFINE_CONSTANT || index->value || op_is(op, &VECTOR_TRANSFER_WRITE))
      return false;
    seen |= index->kind == AFFINE_DIM ? (size_t)1 << index->value : 0;
  }
  return map->dim_count == rank && !map->symbol_count;
}

// Those whose buffer holds vectors, or other elements than the vector, are only read. So are those
// with a transposed mask, as MLIR had them until 2022.
static bool is_variant(const Op *op) {
  const Attr *map = op_attr(op, "permutation_map");
  bool writes = op_is(op, &VECTOR_TRANSFER_WRITE);
  if (!map || map->kind != ATTR_AFFINE_MAP || op->operand_count < 2 ||
      (!writes && op->result_count != 1))
    return false;
  const Type *whole = op_operand_type(op, writes),
             *last = op_operand_type(op, op->operand_count - 1);
  const Type *vector = writes ? op_operand_type(op, 0) : op_result(op)->type;
  if (type_is_shaped(type_scalar(whole)) || !is_projection(op, map->map, whole->rank) ||
      (type_is_shaped(whole) && type_is_shaped(vector) && whole->element != vector->element))
    return true;
  Arena scratch = {0};
  bool is_plain =
      affine_map_equal(map->map, last_dimensions(&scratch, whole->rank, map->map->result_count));
  arena_free(&scratch);
  size_t places[LIMIT_RANK];
  return !is_plain && (vector_of(op)->rank != map->map->result_count ||
                       (op->operand_count > 2 + whole->rank &&
                        !shape_equal(type_shape(last), mask_shape(op, places))));
}

static void verify_transfer(Check *check, const Op *op) {
  bool writes = op_is(op, &VECTOR_TRANSFER_WRITE);
  const Type *whole = op_operand_type(op, writes), *vector = vector_of(op);
  size_t places[LIMIT_RANK];
  Segment indices = op_segment(op, writes ? 2 : 1);
  if (!check_index_count(check, whole, indices.count) || vector->kind == TYPE_UNKNOWN)
    return;
  check_that(check, vector->rank == op_attr(op, "permutation_map")->map->result_count,
             "cannot move %s to or from %s", vector->name, whole->name);
  const Attr *flags = op_attr(op, "in_bounds");
  bool has_flags = flags->count == vector->rank;
  for (size_t i = 0; i < flags->count; i++)
    has_flags &= flags->items[i]->kind == ATTR_INTEGER;
  check_that(check, has_flags, "needs 'in_bounds' to be true or false for each dimension");
  if (op_segment(op, 3).count && !check->failed)
    check_type(check, "the mask", op_operand_type(op, op->operand_count - 1),
               transfer_mask_type(check->context, op, places));
  if (writes)
    check_result_types(check, (Types){&whole, whole->kind == TYPE_TENSOR}, "what it writes to");
  else
    check_type(check, "the padding", op_operand_type(op, op_segment(op, 2).first), whole->element);
}

#define TRANSFER                                                                               \
  .attrs = ATTRS(REQUIRED("in_bounds", &A_ARRAY), REQUIRED("permutation_map", &A_AFFINE_MAP)), \
  .read = read_transfer, .print = print_transfer, .is_variant = is_variant,                    \
  .verify = verify_transfer

const OpInfo VECTOR_TRANSFER_READ = {
    .name = "vector.transfer_read",
    .summary = "Reads a block of a buffer or tensor. Lanes past its edge get the padding.",
    .example = "%v = vector.transfer_read %m[%i], %padding : memref<7xf32>, vector<8xf32>",
    .traits = OP_READS | OP_SEGMENTED,
    .operands = FIELDS(ONE("base", ANY_OF(&T_TENSOR, &T_MEMREF)), MANY("indices", &T_INDEX),
                       ONE("padding", &T_ANY), MAYBE("mask", &T_ANY)),
    .results = RESULT(&T_VECTOR),
    TRANSFER,
};

const OpInfo VECTOR_TRANSFER_WRITE = {
    .name = "vector.transfer_write",
    .summary = "Writes a block of a buffer or tensor, but for the lanes past its edge.",
    .example = "vector.transfer_write %v, %m[%i] : vector<8xf32>, memref<7xf32>",
    .traits = OP_SEGMENTED,
    .operands = FIELDS(ONE("valueToStore", &T_VECTOR),
                       BUFFER("base", ANY_OF(&T_TENSOR, &T_MEMREF), USE_WRITES),
                       MANY("indices", &T_INDEX), MAYBE("mask", &T_ANY)),
    .results = FIELDS(MAYBE("result", &T_TENSOR)),
    TRANSFER,
};
