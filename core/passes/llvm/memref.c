// Allocations, accesses and globals.
#include "dialects/memref.h"
#include "dialects/arith.h"
#include "dialects/bufferization.h"
#include "dialects/cf.h"
#include "dialects/toy.h"
#include "passes/llvm/to_llvm.h"

static const Type *element_of(Conversion *conversion, const Type *memref) {
  return llvm_stored_type(conversion->builder.context, memref->element);
}

static Value *build_bytes(Builder *builder, Value *count, const Type *memref) {
  return build_i64_product(builder, count, build_i64(builder, type_byte_size(memref->element)));
}

// With nothing to free yet, an exported function can return its status at once.
static bool return_on_failure(Conversion *conversion, Op *op, Value *succeeded) {
  LlvmSupport *support = conversion->state;
  Op *function = op_parent(op);
  if (!op_attr(function, TOY_EXPORT) || op->block != op_body(function) ||
      map_get_pointer(&support->allocating, function))
    return false;
  map_put_pointer(&support->allocating, function, op);
  Builder *builder = &conversion->builder;
  Block *entry = op->block, *rest = rewrite_split_block(builder, op, (Types){0});
  Block *failure = rewrite_add_block(builder, entry->region, entry, (Types){0});
  *builder = builder_at_end(builder, entry);
  build_conditional_branch(builder, &LLVM_COND_BR, succeeded, rest, NO_VALUES, failure, NO_VALUES);
  *builder = builder_at_end(builder, failure);
  build_effect(builder, &LLVM_RETURN, VALUES(build_llvm_integer(builder, 32, 1)));
  builder_move_before(builder, op);
  return true;
}

// Sizes whose product wraps around, or that are negative, ask for more than there can be. Floats
// show that without wrapping themselves.
static Value *saturate(Builder *builder, Value *bytes, const Type *type, Value *const *sizes) {
  static const int64_t TOO_MUCH = INT64_C(1) << 62;
  const Type *real = type_float(builder->context, 64);
  Value *limit = build_i64(builder, TOO_MUCH);
  Value *total = build_value(builder, &LLVM_UITOFP, real,
                             VALUES(build_i64(builder, type_byte_size(type->element))));
  for (size_t i = 0; i < type->rank; i++) {
    Value *size = build_value(builder, &LLVM_UITOFP, real, VALUES(sizes[i]));
    total = build_value(builder, &LLVM_FMUL, NULL, VALUES(total, size));
  }
  Value *fits =
      build_value_with(builder, &LLVM_FCMP, NULL,
                       VALUES(total, build_value(builder, &LLVM_UITOFP, real, VALUES(limit))),
                       NAMED({"predicate", build_i64_attr(builder, CMP_OLT)}));
  return build_value(builder, &LLVM_SELECT, bytes->type, VALUES(fits, bytes, limit));
}

static Value *allocate_on_heap(Conversion *conversion, Op *op, Value *count, Value *const *sizes) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  Types pointer = TYPES(llvm_pointer_type(builder->context));
  Value *bytes = build_bytes(builder, count, type);
  bytes = type_is_static(type) ? bytes : saturate(builder, bytes, type, sizes);
  int64_t alignment = MAX(op_integer_attr(op, "alignment", 0), element_alignment(type->element));
  Op *call;
  if (alignment > (int64_t)_Alignof(max_align_t)) {
    Value *padded = build_i64_sum(builder, bytes, build_i64(builder, alignment - 1));
    padded = build_value(builder, &LLVM_AND, NULL, VALUES(padded, build_i64(builder, -alignment)));
    call = build_library_call(conversion, builder, "aligned_alloc", pointer,
                              VALUES(build_i64(builder, alignment), padded), SIZE_MAX);
  } else {
    call = build_library_call(conversion, builder, "malloc", pointer, VALUES(bytes), SIZE_MAX);
  }
  Value *succeeded = build_is_allocated(builder, op_result(call));
  if (!return_on_failure(conversion, op, succeeded))
    build_check(conversion, succeeded, str_from(OUT_OF_MEMORY));
  return op_result(call);
}

// Sets the strides and offset that the type has, and returns how far they reach. NULL if they are
// not all known, or lead backward.
static Value *lay_out_as_typed(Builder *builder, Descriptor *self, const Type *type) {
  bool is_known = type->offset >= 0;
  Value *count = build_i64(builder, dynamic_add(type->offset, 1));
  self->offset = build_i64(builder, type->offset);
  for (size_t i = 0; i < type->rank; i++) {
    is_known &= type->strides[i] >= 0;
    self->strides[i] = build_i64(builder, type->strides[i]);
    Value *last = build_i64_sum(builder, self->sizes[i], build_i64(builder, -1));
    last = build_value(builder, &LLVM_SMAX, NULL, VALUES(last, build_i64(builder, 0)));
    count = build_i64_sum(builder, count, build_i64_product(builder, last, self->strides[i]));
  }
  return is_known ? count : NULL;
}

static bool lower_allocation(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  Descriptor self = {0};
  for (size_t i = 0, next = 0; i < type->rank; i++)
    self.sizes[i] = type->dims[i] == DYNAMIC ? conversion_operand(conversion, op, next++)
                                             : build_i64(builder, type->dims[i]);
  Value *count = type->strides ? lay_out_as_typed(builder, &self, type)
                               : descriptor_set_plain_strides(builder, &self, type->rank);
  if (!count)
    return conversion_fail(conversion, op,
                           "its strides and offset must be constants, and not negative");
  if (op_is(op, &MEMREF_ALLOC)) {
    self.aligned = allocate_on_heap(conversion, op, count, self.sizes);
  } else {
    self.aligned = build_llvm_alloca(builder, element_of(conversion, type), count);
    rewrite_set_attr(builder, self.aligned->op, "alignment", op_attr(op, "alignment"));
  }
  self.allocated = self.aligned;
  self.offset = self.offset ? self.offset : build_i64(builder, 0);
  return replace_by_value(conversion, op, descriptor_pack(builder, &self, type));
}

static bool lower_dealloc(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *memory = conversion_operand(conversion, op, 0);
  if (op_operand_type(op, 0)->is_unranked)
    memory = build_value(builder, &LLVM_LOAD, llvm_pointer_type(builder->context),
                         VALUES(build_llvm_extract(builder, memory, SHAPE(1))));
  else if (!memref_is_bare(op_operand_type(op, 0)))
    memory = build_llvm_extract(builder, memory, SHAPE(ALLOCATED));
  else
    memory = descriptor_allocation_of_bare(builder, memory);
  build_library_call(conversion, builder, "free", (Types){0}, VALUES(memory), SIZE_MAX);
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

static bool lower_load(Conversion *conversion, Op *op) {
  Value *address = build_element_address(conversion, op, 0);
  return replace_by_value(conversion, op,
                          build_element_load(&conversion->builder, address, op_result(op)->type));
}

static bool lower_store(Conversion *conversion, Op *op) {
  Value *address = build_element_address(conversion, op, 1);
  build_element_store(&conversion->builder, conversion_operand(conversion, op, 0), address,
                      op_operand_type(op, 0));
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

static const Attr *as_i32(Builder *builder, int64_t value) {
  return attr_integer(builder->arena, type_integer(builder->context, 32), value);
}

static bool lower_prefetch(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  build_op(builder, &LLVM_PREFETCH,
           (OpParts){.operands = VALUES(build_element_address(conversion, op, 0)),
                     .attrs = NAMED(
                         {"rw", as_i32(builder, op_integer_attr(op, "isWrite", 0) != 0)},
                         {"hint", as_i32(builder, op_integer_attr(op, "localityHint", 0))},
                         {"cache", as_i32(builder, op_integer_attr(op, "isDataCache", 0) != 0)})});
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

static void copy_by_elements(Builder builder, Descriptor ends[2], size_t rank,
                             const Type *element) {
  for (size_t i = 0; i < rank; i++) {
    Value *index = enter_llvm_loop(&builder, ends[0].sizes[i]);
    for (Descriptor *end = ends; end < ends + 2; end++)
      end->offset =
          build_i64_sum(&builder, end->offset, build_i64_product(&builder, index, end->strides[i]));
  }
  Value *from = build_llvm_offset(&builder, ends[0].aligned, element, ends[0].offset);
  Value *to = build_llvm_offset(&builder, ends[1].aligned, element, ends[1].offset);
  build_effect(&builder, &LLVM_STORE,
               VALUES(build_value(&builder, &LLVM_LOAD, element, VALUES(from)), to));
}

static bool lower_copy(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *from = op_operand_type(op, 0), *to = op_operand_type(op, 1);
  if (from->is_unranked || to->is_unranked)
    return conversion_fail(conversion, op, "cast its operands to ranked memrefs first");
  Descriptor ends[2];
  for (size_t i = 0; i < 2; i++)
    ends[i] = descriptor_of(conversion, op_operand(op, i));
  if (from->strides || to->strides) {
    copy_by_elements(*builder, ends, from->rank, element_of(conversion, from));
  } else {
    Value *bytes =
        build_bytes(builder, descriptor_set_plain_strides(builder, ends, from->rank), from);
    build_copy(builder, ends[1].aligned, ends[0].aligned, bytes);
  }
  conversion_replace(conversion, op, NO_VALUES);
  return true;
}

static bool lower_clone(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *source = op_operand(op, 0);
  const Type *type = op_result(op)->type;
  if (type->is_unranked)
    return conversion_fail(conversion, op, "cast its operand to a ranked memref first");
  const Type *plain = type_shaped(builder->context, TYPE_MEMREF, type_shape(type), type->element);
  Value *copy = build_sized_alloc(builder, plain, build_dynamic_dims(builder, source, plain));
  build_effect(builder, &MEMREF_COPY, VALUES(source, copy));
  rewrite_replace(
      builder, op,
      VALUES(plain == type ? copy : build_value(builder, &MEMREF_CAST, type, VALUES(copy))));
  return true;
}

static bool lower_dim(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_operand_type(op, 0);
  Value *index = conversion_operand(conversion, op, 1);
  if (type->is_unranked) {
    Value *words = build_llvm_extract(builder, conversion_operand(conversion, op, 0), SHAPE(1));
    Value *position = build_i64_sum(builder, index, build_i64(builder, SIZES));
    return replace_by_value(
        conversion, op,
        build_value(builder, &LLVM_LOAD, index->type,
                    VALUES(build_llvm_offset(builder, words, index->type, position))));
  }
  Descriptor self = descriptor_of(conversion, op_operand(op, 0));
  int64_t known;
  if (value_is_integer(index, &known) && (uint64_t)known < type->rank)
    return replace_by_value(conversion, op, self.sizes[known]);
  Value *size = build_i64(builder, 0);
  for (size_t i = 0; i < type->rank; i++) {
    Value *is_it = build_llvm_comparison(builder, CMP_EQ, index, build_i64(builder, (int64_t)i));
    size = build_value(builder, &LLVM_SELECT, size->type, VALUES(is_it, self.sizes[i], size));
  }
  return replace_by_value(conversion, op, size);
}

static bool lower_rank(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_operand_type(op, 0);
  return replace_by_value(
      conversion, op,
      type->is_unranked
          ? build_llvm_extract(builder, conversion_operand(conversion, op, 0), SHAPE(0))
          : build_i64(builder, (int64_t)type->rank));
}

static bool lower_global(Conversion *conversion, Op *op) {
  static const Number ZERO = {0};
  Builder *builder = &conversion->builder;
  const Type *type = op_attr(op, "type")->type;
  const Attr *value = op_attr(op, "initial_value");
  if (type_is_too_large(type))
    return conversion_fail(conversion, op, "%s is past the limit of 2^31 elements", type->name);
  if (!conversion_type(conversion, type) || !memref_is_bare(type) ||
      !type_is_number(type->element) || (value && value->kind == ATTR_OPAQUE))
    return conversion_fail(conversion, op, "it must be a row-major list of numbers");
  Shape flat = SHAPE(type_element_count(type));
  const Type *element = element_of(conversion, type);
  if (value) {
    bool has_numbers = value->kind == ATTR_DENSE;
    value = attr_dense(builder->arena, type_shaped(builder->context, TYPE_TENSOR, flat, element),
                       has_numbers ? value->elements : &ZERO, has_numbers ? value->count : 1);
  }
  llvm_set_linkage(builder, op, value && symbol_is_private(op) ? "private" : "external");
  symbol_set_private(builder, op, false);
  rewrite_set_attr(
      builder, op, "global_type",
      attr_type(builder->arena, llvm_array_type(builder->context, flat.dims[0], element)));
  rewrite_set_attr(builder, op, "value", value);
  rewrite_set_attr(builder, op, "initial_value", NULL);
  rewrite_set_attr(builder, op, "type", NULL);
  Op *global = build_op(builder, &LLVM_GLOBAL, (OpParts){.attrs = op->attrs});
  conversion_replace(conversion, op, NO_VALUES);
  symbol_table_add(&conversion->symbols, builder, global, symbol_name(global).data);
  return true;
}

static bool lower_get_global(Conversion *conversion, Op *op) {
  const Op *global = symbol_table_find(&conversion->symbols, symbol_referenced(op));
  return memref_is_bare(op_result(op)->type) &&
         replace_by_value(conversion, op, build_llvm_address(&conversion->builder, global));
}

const Pattern LLVM_MEMREF_PATTERNS[] = {
    {"lower-load", &MEMREF_LOAD, lower_load, NULL},
    {"lower-store", &MEMREF_STORE, lower_store, NULL},
    {"lower-allocation", &MEMREF_ALLOC, lower_allocation, NULL},
    {"lower-allocation", &MEMREF_ALLOCA, lower_allocation, NULL},
    {"lower-dealloc", &MEMREF_DEALLOC, lower_dealloc, NULL},
    {"lower-prefetch", &MEMREF_PREFETCH, lower_prefetch, NULL},
    {"lower-copy", &MEMREF_COPY, lower_copy, NULL},
    {"lower-copy", &BUFFERIZATION_CLONE, lower_clone, NULL},
    {"lower-dim", &MEMREF_DIM, lower_dim, NULL},
    {"lower-rank", &MEMREF_RANK, lower_rank, NULL},
    {"lower-global", &MEMREF_GLOBAL, lower_global, NULL},
    {"lower-get-global", &MEMREF_GET_GLOBAL, lower_get_global, NULL},
    {0},
};
