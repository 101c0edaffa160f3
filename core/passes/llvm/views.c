// A view is a new descriptor for the same memory.
#include "dialects/memref.h"
#include "dialects/slice_like.h"
#include "dialects/vector.h"
#include "passes/llvm/to_llvm.h"

static bool replace_by_descriptor(Conversion *conversion, Op *op, const Descriptor *descriptor) {
  return replace_by_value(conversion, op,
                          descriptor_pack(&conversion->builder, descriptor, op_result(op)->type));
}

// Whether a later iteration of a loop may still see the value.
static bool may_be_carried(const Value *value) {
  EACH_USE (use, value)
    if (!op_has_trait(use->user, OP_CALL) && !op_in_dialect(use->user, "memref"))
      return true;
  return false;
}

// The descriptor lives on the stack: where it can, in one slot for all iterations.
static Value *make_unranked(Conversion *conversion, const Op *cast) {
  Builder *builder = &conversion->builder;
  Value *memref = op_operand(cast, 0);
  const Type *type = op_result(cast)->type;
  Descriptor ranked = descriptor_of(conversion, memref);
  size_t rank = memref->type->rank;
  Value *whole = descriptor_build_struct(builder, &ranked, rank);
  Value *slot = may_be_carried(op_result(cast))
                    ? build_llvm_alloca(builder, whole->type, build_i64(builder, 1))
                    : build_stack_slots(builder, whole->type, 1);
  build_effect(builder, &LLVM_STORE, VALUES(whole, slot));
  Value *pair = build_llvm_poison(builder, conversion_type(conversion, type));
  pair = build_llvm_insert(builder, pair, build_i64(builder, (int64_t)rank), SHAPE(0));
  return build_llvm_insert(builder, pair, slot, SHAPE(1));
}

static bool lower_cast(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *source = op_operand(op, 0);
  const Type *type = op_result(op)->type;
  if (source->type->is_unranked == type->is_unranked && !type->is_unranked) {
    Descriptor same = descriptor_of(conversion, source);
    return replace_by_descriptor(conversion, op, &same);
  }
  if (!source->type->is_unranked)
    return replace_by_value(conversion, op, make_unranked(conversion, op));
  Value *result = conversion_value(conversion, source);
  if (!type->is_unranked) {
    Value *whole = build_value(builder, &LLVM_LOAD, descriptor_type(builder->context, type->rank),
                               VALUES(build_llvm_extract(builder, result, SHAPE(1))));
    result = descriptor_adapt(builder, whole, type);
  }
  return replace_by_value(conversion, op, result);
}

// Each entry is a constant, or the next operand.
static void read_list(Conversion *conversion, const Op *op, const Attr *list, size_t operand,
                      Value **values) {
  for (size_t i = 0; i < list->count; i++)
    values[i] = list->integers[i] == DYNAMIC ? conversion_operand(conversion, op, operand++)
                                             : build_i64(&conversion->builder, list->integers[i]);
}

static void read_lists(Conversion *conversion, const Op *op, Value **offsets, Descriptor *view) {
  Value **lists[] = {offsets, view->sizes, view->strides};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    read_list(conversion, op, slice_list(op, i), slice_operands(op, i).first, lists[i]);
}

static bool lower_subview(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Descriptor source = descriptor_of(conversion, op_operand(op, 0)), view = source;
  Value *offsets[LIMIT_RANK];
  read_lists(conversion, op, offsets, &view);
  int64_t kept = memref_kept_dimensions(op);
  if (kept < 0)
    return conversion_fail(conversion, op, "the layout of its result is not that of the part");
  for (size_t i = 0, rank = 0; i < op_operand_type(op, 0)->rank; i++) {
    view.offset = build_i64_sum(builder, view.offset,
                                build_i64_product(builder, offsets[i], source.strides[i]));
    if (kept >> i & 1) {
      view.sizes[rank] = view.sizes[i];
      view.strides[rank++] = build_i64_product(builder, view.strides[i], source.strides[i]);
    }
  }
  return replace_by_descriptor(conversion, op, &view);
}

static bool lower_reinterpret_cast(Conversion *conversion, Op *op) {
  Descriptor view = descriptor_of(conversion, op_operand(op, 0));
  read_lists(conversion, op, &view.offset, &view);
  return replace_by_descriptor(conversion, op, &view);
}

static bool lower_view(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  if (type->strides || op_operand_type(op, 0)->strides)
    return conversion_fail(conversion, op, "its buffers must be row-major");
  Descriptor view = descriptor_of(conversion, op_operand(op, 0));
  view.aligned = build_llvm_offset(builder, view.aligned, type_integer(builder->context, 8),
                                   conversion_operand(conversion, op, 1));
  read_list(conversion, op, build_integers_attr(builder, 64, type->dims, type->rank), 2,
            view.sizes);
  descriptor_set_plain_strides(builder, &view, type->rank);
  return replace_by_descriptor(conversion, op, &view);
}

static bool lower_type_cast(Conversion *conversion, Op *op) {
  const Type *type = op_result(op)->type;
  if (op_operand_type(op, 0)->strides || type->strides)
    return conversion_fail(conversion, op, "its buffers must be row-major");
  return replace_by_value(conversion, op, conversion_operand(conversion, op, 0));
}

static Value *listed_size(Conversion *conversion, Builder *builder, const Op *op,
                          const Descriptor *list, Value *index) {
  const Type *element = conversion_type(conversion, op_operand_type(op, 1)->element);
  Value *position =
      build_i64_sum(builder, list->offset, build_i64_product(builder, index, list->strides[0]));
  Value *size = build_value(builder, &LLVM_LOAD, element,
                            VALUES(build_llvm_offset(builder, list->aligned, element, position)));
  return element == index->type
             ? size
             : build_value(builder, element->width < 64 ? &LLVM_ZEXT : &LLVM_TRUNC, index->type,
                           VALUES(size));
}

// The descriptor is written word by word, from the last dimension to the first.
static Value *reshape_to_unranked(Conversion *conversion, Op *op, const Descriptor *source,
                                  const Descriptor *list) {
  Builder *builder = &conversion->builder;
  Value *rank = list->sizes[0], *first_size = build_i64(builder, SIZES);
  Value *words = build_llvm_alloca(
      builder, rank->type, build_i64_sum(builder, build_i64_sum(builder, rank, rank), first_size));
  build_effect(builder, &LLVM_STORE, VALUES(descriptor_build_struct(builder, source, 0), words));
  Value *count = build_on_stack(builder, build_i64(builder, 1));
  Value *last = build_i64_sum(builder, rank, build_i64(builder, -1));
  Builder body = *builder;
  Value *step = enter_llvm_loop(&body, rank);
  Value *index = build_value(&body, &LLVM_SUB, NULL, VALUES(last, step));
  Value *size = listed_size(conversion, &body, op, list, index),
        *stride = build_value(&body, &LLVM_LOAD, rank->type, VALUES(count));
  Value *place =
      build_llvm_offset(&body, words, rank->type, build_i64_sum(&body, first_size, index));
  build_effect(&body, &LLVM_STORE, VALUES(size, place));
  build_effect(&body, &LLVM_STORE,
               VALUES(stride, build_llvm_offset(&body, place, rank->type, rank)));
  build_effect(&body, &LLVM_STORE, VALUES(build_i64_product(&body, stride, size), count));
  builder_move_before(builder, op);
  return build_packed(builder, VALUES(rank, words));
}

static bool lower_reshape(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  Descriptor view = descriptor_of(conversion, op_operand(op, 0)),
             list = descriptor_of(conversion, op_operand(op, 1));
  if (type->is_unranked)
    return replace_by_value(conversion, op, reshape_to_unranked(conversion, op, &view, &list));
  for (size_t i = 0; i < type->rank; i++)
    view.sizes[i] = type->dims[i] == DYNAMIC ? listed_size(conversion, builder, op, &list,
                                                           build_i64(builder, (int64_t)i))
                                             : build_i64(builder, type->dims[i]);
  descriptor_set_plain_strides(builder, &view, type->rank);
  return replace_by_descriptor(conversion, op, &view);
}

// A group's stride is that of its last dimension that has more than one element.
static bool lower_collapse(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Descriptor source = descriptor_of(conversion, op_operand(op, 0)), view = source;
  const Attr *groups = op_attr(op, "reassociation");
  for (size_t group = 0, next = 0; group < groups->count; group++) {
    view.sizes[group] = build_i64(builder, 1);
    for (size_t i = 0; i < groups->items[group]->count; i++, next++) {
      view.sizes[group] = build_i64_product(builder, view.sizes[group], source.sizes[next]);
      if (!i || op_operand_type(op, 0)->dims[next] != 1)
        view.strides[group] = source.strides[next];
    }
  }
  return replace_by_descriptor(conversion, op, &view);
}

static bool lower_expand(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Descriptor source = descriptor_of(conversion, op_operand(op, 0)), view = source;
  const Attr *groups = op_attr(op, "reassociation");
  size_t next = op_result(op)->type->rank;
  read_list(conversion, op, op_attr(op, "static_output_shape"), 1, view.sizes);
  descriptor_set_plain_strides(builder, &view, next);
  for (size_t group = groups->count; group--;) {
    Value *stride = source.strides[group];
    for (size_t i = 0; i < groups->items[group]->count; i++) {
      view.strides[--next] = stride;
      stride = build_i64_product(builder, stride, view.sizes[next]);
    }
  }
  return replace_by_descriptor(conversion, op, &view);
}

static bool lower_metadata(Conversion *conversion, Op *op) {
  Arena *arena = conversion->builder.arena;
  Descriptor self = descriptor_of(conversion, op_operand(op, 0));
  size_t rank = op_operand_type(op, 0)->rank;
  Values lists = values_join(arena, (Values){self.sizes, rank}, (Values){self.strides, rank});
  conversion_replace(conversion, op, values_join(arena, VALUES(self.aligned, self.offset), lists));
  return true;
}

static bool lower_address(Conversion *conversion, Op *op) {
  Descriptor self = descriptor_of(conversion, op_operand(op, 0));
  return replace_by_value(
      conversion, op,
      build_value(&conversion->builder, &LLVM_PTRTOINT, self.offset->type, VALUES(self.aligned)));
}

const Pattern LLVM_VIEW_PATTERNS[] = {
    {"lower-cast", &MEMREF_CAST, lower_cast, NULL},
    {"lower-subview", &MEMREF_SUBVIEW, lower_subview, NULL},
    {"lower-reinterpret-cast", &MEMREF_REINTERPRET_CAST, lower_reinterpret_cast, NULL},
    {"lower-view", &MEMREF_VIEW, lower_view, NULL},
    {"lower-reshape", &MEMREF_RESHAPE, lower_reshape, NULL},
    {"lower-cast", &MEMREF_ASSUME_ALIGNMENT, replace_by_operand, NULL},
    {"lower-cast", &VECTOR_TYPE_CAST, lower_type_cast, NULL},
    {"lower-collapse", &MEMREF_COLLAPSE_SHAPE, lower_collapse, NULL},
    {"lower-expand", &MEMREF_EXPAND_SHAPE, lower_expand, NULL},
    {"lower-metadata", &MEMREF_METADATA, lower_metadata, NULL},
    {"lower-address", &MEMREF_ADDRESS, lower_address, NULL},
    {0},
};
