#include "passes/llvm/to_llvm.h"

// Some ops are lowered lane by lane, and LLVM's time grows faster than the lanes do.
enum { LONGEST_VECTOR = 1 << 12 };

bool memref_is_bare(const Type *type) {
  return type->kind == TYPE_MEMREF && type_is_static(type) && !type->strides;
}

const Type *descriptor_type(Context *context, size_t rank) {
  const Type *pointer = llvm_pointer_type(context), *integer = type_integer(context, 64);
  const Type *list = llvm_array_type(context, (int64_t)rank, integer);
  const Type *members[] = {pointer, pointer, integer, list, list};
  return llvm_struct_type(context, (Types){members, rank ? COUNT_OF(members) : SIZES});
}

static const Type *type_of_memref(Context *context, const Type *type) {
  // A processor has one kind of memory, so a numbered space is the usual one.
  bool has_other_attr = type->extra && type->extra[strspn(type->extra, "0123456789")];
  if (has_other_attr || !llvm_type_of(context, type->element) ||
      !type_is_number(type_scalar(type->element)) ||
      (type_is_static(type) && type_byte_size(type) == DYNAMIC))
    return NULL;
  if (type->is_unranked)
    return llvm_struct_type(context, TYPES(type_integer(context, 64), llvm_pointer_type(context)));
  return memref_is_bare(type) ? llvm_pointer_type(context) : descriptor_type(context, type->rank);
}

const Type *llvm_type_of(Context *context, const Type *type) {
  const Type *element;
  switch (type->kind) {
  case TYPE_INDEX:
  case TYPE_INTEGER:
    return !type->width ? NULL
           : type->name[0] == 'i' && type->kind == TYPE_INTEGER
               ? type
               : type_integer(context, type->width);
  case TYPE_FLOAT:
    return str_is_one_of(str_from(type->name), "f64 f32 f16 bf16") ? type : NULL;
  case TYPE_VECTOR:
    element = llvm_type_of(context, type->element);
    return element && type_element_count(type) <= LONGEST_VECTOR
               ? type_shaped(context, TYPE_VECTOR, SHAPE(type_element_count(type)), element)
               : NULL;
  case TYPE_MEMREF:
    return type_of_memref(context, type);
  case TYPE_DIALECT:
    return type->info == &LLVM_POINTER_TYPE || type->info == &LLVM_STRUCT_TYPE ||
                   type->info == &LLVM_ARRAY_TYPE
               ? type
               : NULL;
  default:
    return NULL;
  }
}

static Value *field(Builder *builder, Value *converted, int64_t known, Shape position) {
  return known == DYNAMIC ? build_llvm_extract(builder, converted, position)
                          : build_i64(builder, known);
}

Descriptor descriptor_of(Conversion *conversion, Value *memref) {
  Builder *builder = &conversion->builder;
  const Type *type = memref->type;
  Value *converted = conversion_value(conversion, memref);
  Layout layout = type_layout(type);
  if (type->is_unranked) {
    converted = build_value(builder, &LLVM_LOAD, descriptor_type(builder->context, 0),
                            VALUES(build_llvm_extract(builder, converted, SHAPE(1))));
    layout.offset = DYNAMIC;
  }
  bool is_bare = memref_is_bare(type);
  Descriptor self = {0};
  self.allocated = is_bare ? converted : build_llvm_extract(builder, converted, SHAPE(ALLOCATED));
  self.aligned = is_bare ? converted : build_llvm_extract(builder, converted, SHAPE(ALIGNED));
  self.offset = field(builder, converted, layout.offset, SHAPE(OFFSET));
  for (int64_t i = 0; i < (int64_t)type->rank; i++) {
    self.sizes[i] = field(builder, converted, type->dims[i], SHAPE(SIZES, i));
    self.strides[i] = field(builder, converted, layout.strides[i], SHAPE(STRIDES, i));
  }
  return self;
}

Value *descriptor_build_struct(Builder *builder, const Descriptor *self, size_t rank) {
  Value *packed = build_llvm_poison(builder, descriptor_type(builder->context, rank));
  packed = build_llvm_insert(builder, packed, self->allocated, SHAPE(ALLOCATED));
  packed = build_llvm_insert(builder, packed, self->aligned, SHAPE(ALIGNED));
  packed = build_llvm_insert(builder, packed, self->offset, SHAPE(OFFSET));
  for (int64_t i = 0; i < (int64_t)rank; i++) {
    packed = build_llvm_insert(builder, packed, self->sizes[i], SHAPE(SIZES, i));
    packed = build_llvm_insert(builder, packed, self->strides[i], SHAPE(STRIDES, i));
  }
  return packed;
}

Value *descriptor_pack(Builder *builder, const Descriptor *self, const Type *type) {
  return memref_is_bare(type) ? self->aligned : descriptor_build_struct(builder, self, type->rank);
}

Value *descriptor_adapt(Builder *builder, Value *whole, const Type *type) {
  return memref_is_bare(type) ? build_llvm_extract(builder, whole, SHAPE(ALIGNED)) : whole;
}

Value *descriptor_allocation_of_bare(Builder *builder, Value *pointer) {
  const Attr *position =
      op_is(pointer->op, &LLVM_EXTRACTVALUE) ? op_attr(pointer->op, "position") : NULL;
  if (!position || position->count != 1 || position->integers[0] != ALIGNED)
    return pointer;
  Value *whole = op_operand(pointer->op, 0);
  Types members = whole->type->members;
  size_t rank = members.count > SIZES && members.items[SIZES]->info == &LLVM_ARRAY_TYPE
                    ? (size_t)members.items[SIZES]->dims[0]
                    : 0;
  return whole->type == descriptor_type(builder->context, rank)
             ? build_llvm_extract(builder, whole, SHAPE(ALLOCATED))
             : pointer;
}

Value *descriptor_set_plain_strides(Builder *builder, Descriptor *self, size_t rank) {
  Value *count = build_i64(builder, 1);
  for (size_t i = rank; i--;) {
    self->strides[i] = count;
    count = build_i64_product(builder, count, self->sizes[i]);
  }
  return count;
}

static bool has_rows(const Type *element) {
  return element->kind == TYPE_VECTOR && element->rank > 1;
}

const Type *llvm_stored_type(Context *context, const Type *element) {
  const Type *flat = llvm_type_of(context, element);
  if (!has_rows(element))
    return flat;
  int64_t lanes = element->dims[element->rank - 1];
  return llvm_array_type(context, flat->dims[0] / lanes,
                         type_shaped(context, TYPE_VECTOR, SHAPE(lanes), flat->element));
}

// The largest power of two that its size, or that of one row, is a multiple of.
int64_t element_alignment(const Type *element) {
  int64_t size = type_byte_size(element);
  if (has_rows(element))
    size /= type_element_count(element) / element->dims[element->rank - 1];
  return size & -size;
}

// After a `vector.type_cast`, a vector lies wherever its numbers did.
static void align_as_lanes(Builder *builder, Op *access, const Type *element) {
  if (element->kind == TYPE_VECTOR)
    rewrite_set_attr(builder, access, "alignment",
                     build_i64_attr(builder, element_alignment(element->element)));
}

Value *build_element_load(Builder *builder, Value *address, const Type *element) {
  Value *stored = build_value(builder, &LLVM_LOAD, llvm_stored_type(builder->context, element),
                              VALUES(address));
  align_as_lanes(builder, stored->op, element);
  if (!has_rows(element))
    return stored;
  Value *flat = build_llvm_poison(builder, llvm_type_of(builder->context, element));
  for (int64_t row = 0; row < stored->type->dims[0]; row++)
    flat = build_with_lanes(builder, flat, build_llvm_extract(builder, stored, SHAPE(row)),
                            row * stored->type->element->dims[0]);
  return flat;
}

void build_element_store(Builder *builder, Value *value, Value *address, const Type *element) {
  Value *stored = value;
  if (has_rows(element)) {
    stored = build_llvm_poison(builder, llvm_stored_type(builder->context, element));
    int64_t lanes = stored->type->element->dims[0];
    for (int64_t row = 0; row < stored->type->dims[0]; row++)
      stored = build_llvm_insert(builder, stored, build_lanes(builder, value, row * lanes, lanes),
                                 SHAPE(row));
  }
  align_as_lanes(builder, build_effect(builder, &LLVM_STORE, VALUES(stored, address)), element);
}

// This runs for every load and store, so it builds no more of the descriptor than it needs.
Value *build_element_address(Conversion *conversion, const Op *op, size_t memref) {
  Builder *builder = &conversion->builder;
  const Type *type = op_operand_type(op, memref);
  Value *converted = conversion_operand(conversion, op, memref);
  Layout layout = type_layout(type);
  Value *position = layout.offset ? field(builder, converted, layout.offset, SHAPE(OFFSET)) : NULL;
  for (size_t i = 0; i < type->rank; i++) {
    Value *step = conversion_operand(conversion, op, memref + 1 + i);
    if (layout.strides[i] != 1)
      step = build_i64_product(
          builder, step, field(builder, converted, layout.strides[i], SHAPE(STRIDES, (int64_t)i)));
    position = position ? build_i64_sum(builder, position, step) : step;
  }
  Value *start =
      memref_is_bare(type) ? converted : build_llvm_extract(builder, converted, SHAPE(ALIGNED));
  return position ? build_llvm_offset(builder, start,
                                      llvm_stored_type(builder->context, type->element), position)
                  : start;
}
