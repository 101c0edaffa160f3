#include "passes/buffers/buffers.h"

#include "dialects/affine.h"
#include "dialects/arith.h"
#include "dialects/builtin.h"
#include "dialects/memref.h"
#include "dialects/toy.h"
#include "passes/buffers/branches.h"
#include "passes/buffers/lifetimes.h"
#include "passes/decompose.h"

enum { MOST_STORES = 64 };

typedef struct {
  const char *dialect;
  const PassSettings *settings;
  Map by_buffer;
  OwnedList owned;
} Buffers;

const PassSettings *buffers_settings(const Conversion *conversion) {
  return ((const Buffers *)conversion->state)->settings;
}

static Owned *find_owned(const Conversion *conversion, const Value *buffer) {
  return map_get_pointer(&((Buffers *)conversion->state)->by_buffer, buffer);
}

void buffer_adopt(Conversion *conversion, Value *buffer) {
  Buffers *self = conversion->state;
  Owned *owned = ARENA_NEW(conversion->builder.arena, Owned);
  owned->buffer = buffer;
  map_put_pointer(&self->by_buffer, buffer, owned);
  vec_push(&self->owned, owned);
}

bool buffer_borrow(Conversion *conversion, Value *buffer) {
  if (find_owned(conversion, memref_root(buffer)) || find_owned(conversion, buffer))
    return false;
  Owned *owned = ARENA_NEW(conversion->builder.arena, Owned);
  *owned = (Owned){buffer, .is_borrowed = true};
  map_put_pointer(&((Buffers *)conversion->state)->by_buffer, buffer, owned);
  return true;
}

// As in the tutorial, allocations gather at the start of their block.
Value *buffer_new(Conversion *conversion, const Type *tensor) {
  Builder start = builder_at_start(&conversion->builder, conversion->builder.block);
  Value *buffer = build_alloc(&start, &MEMREF_ALLOC, conversion_type(conversion, tensor));
  buffer_adopt(conversion, buffer);
  return buffer;
}

Value *buffer_new_sized(Conversion *conversion, const Type *tensor, Values sizes) {
  if (!sizes.count)
    return buffer_new(conversion, tensor);
  Value *buffer =
      build_sized_alloc(&conversion->builder, conversion_type(conversion, tensor), sizes);
  buffer_adopt(conversion, buffer);
  return buffer;
}

Value *buffer_new_like(Conversion *conversion, const Type *tensor, Value *model) {
  if (tensor->is_unranked || model->type->is_unranked) {
    conversion_fail(conversion, conversion->builder.before,
                    "cast its tensors to ranked ones first");
    return model;
  }
  return buffer_new_sized(conversion, tensor,
                          build_dynamic_dims(&conversion->builder, model, tensor));
}

void buffer_expose(Conversion *conversion, Value *buffer) {
  Owned *owned = find_owned(conversion, memref_root(buffer));
  if (owned)
    owned->is_shared = owned->is_exposed = true;
}

void buffer_share(Conversion *conversion, Value *buffer) {
  Owned *owned = find_owned(conversion, buffer);
  if (owned)
    owned->is_shared = true;
}

static Owned *owned_by_block_of(Conversion *conversion, const Op *op, const Value *buffer) {
  Owned *owned = find_owned(conversion, buffer);
  return owned && !owned->is_handed_on && value_block(buffer) == op->block ? owned : NULL;
}

// Ops are converted in order, so the uses that a tensor has left are those still to come.
static bool is_last_use(Conversion *conversion, const Op *op, size_t operand, Value *buffer) {
  const Owned *owned = owned_by_block_of(conversion, op, buffer);
  return owned && !owned->is_shared && value_has_one_use(op_operand(op, operand));
}

static void explain_copy(Conversion *conversion, const Op *op, size_t operand, Value *buffer) {
  Builder *builder = &conversion->builder;
  const Use *other = op_operand(op, operand)->uses;
  other = other == &op->operands[operand] ? other->next : other;
  if (other)
    rewrite_remark(builder, "copied, not written in place: the tensor is also read on line %zu",
                   rewrite_line_of(builder, other->user));
  else
    rewrite_remark(builder, "copied, not written in place: %s",
                   owned_by_block_of(conversion, op, buffer)
                       ? "another tensor lives in the same buffer"
                       : "the buffer is a constant, an argument or another block's");
}

Value *buffer_copy(Conversion *conversion, Value *buffer, const Type *tensor) {
  Value *copy = buffer_new_like(conversion, tensor, buffer);
  build_effect(&conversion->builder, &MEMREF_COPY, VALUES(buffer, copy));
  return copy;
}

Value *buffer_to_overwrite(Conversion *conversion, const Op *op, size_t operand, bool is_read) {
  Value *buffer = conversion_operand(conversion, op, operand);
  const Type *tensor = op_operand_type(op, operand);
  if (is_last_use(conversion, op, operand, buffer))
    return buffer;
  if (is_read)
    explain_copy(conversion, op, operand, buffer);
  return is_read ? buffer_copy(conversion, buffer, tensor)
                 : buffer_new_like(conversion, tensor, buffer);
}

Value *buffer_to_hand_on(Conversion *conversion, const Op *op, size_t operand) {
  Value *buffer = conversion_operand(conversion, op, operand);
  if (op_operand_type(op, operand)->kind != TYPE_TENSOR)
    return buffer;
  if (buffer->type->is_unranked) {
    conversion_fail(conversion, op, "the shape of its operand is not known; %s",
                    op_in_dialect(op, "toy") ? "run inline and toy-shape-inference"
                                             : "cast it to a ranked tensor first");
    return buffer;
  }
  // After the end of a region nothing reads the buffer, whatever else lives in it.
  bool can_give = op_has_trait(op, OP_TERMINATOR) && !op->successor_count
                      ? owned_by_block_of(conversion, op, buffer) != NULL
                      : is_last_use(conversion, op, operand, buffer);
  if (!can_give || find_owned(conversion, buffer)->is_borrowed)
    buffer = buffer_copy(conversion, buffer, op_operand_type(op, operand));
  find_owned(conversion, buffer)->is_handed_on = true;
  return buffer;
}

Values enter_loops(Builder *builder, const Type *shaped) {
  Value **counters = ARENA_ARRAY(builder->arena, Value *, shaped->rank);
  for (size_t i = 0; i < shaped->rank; i++)
    counters[i] = enter_affine_for(builder, shaped->dims[i]);
  return (Values){counters, shaped->rank};
}

Value *buffer_of_global(Conversion *conversion, const Attr *dense) {
  Builder *builder = &conversion->builder;
  const Type *type = conversion_type(conversion, dense->type);
  Builder top = builder_at_start(builder, op_body(conversion->module->root));
  Op *global = build_op(
      &top, &MEMREF_GLOBAL,
      (OpParts){.attrs = NAMED({"type", attr_type(top.arena, type)}, {"constant", attr_unit()},
                               {"initial_value", dense}, {"alignment", build_i64_attr(&top, 64)})});
  symbol_set_private(&top, global, true);
  symbol_table_add(&conversion->symbols, &top, global, "literal");
  return build_value_with(builder, &MEMREF_GET_GLOBAL, type, NO_VALUES,
                          NAMED({"name", attr_text(top.arena, ATTR_SYMBOL, symbol_name(global))}));
}

static Value *build_element(Builder *builder, const Attr *dense, size_t index) {
  return build_constant(
      builder, attr_number(builder->arena, dense->type->element, attr_element(dense, index)));
}

static void store_each_element(Builder *builder, const Attr *dense, Value *buffer) {
  const Type *type = buffer->type;
  for (int64_t index = 0; index < type_element_count(type); index++) {
    int64_t position[LIMIT_RANK];
    for (int64_t i = (int64_t)type->rank, rest = index; i--; rest /= type->dims[i])
      position[i] = rest % type->dims[i];
    build_affine_store(builder, build_element(builder, dense, (size_t)index), buffer,
                       affine_map_of_constants(builder->arena, position, type->rank), NO_VALUES);
  }
}

bool lower_constant_to_stores(Conversion *conversion, Op *op) {
  const Attr *dense = op_attr(op, "value");
  bool is_small = type_element_count(dense->type) <= MOST_STORES;
  Value *buffer = is_small || dense->count == 1 ? buffer_new(conversion, dense->type)
                                                : buffer_of_global(conversion, dense);
  Builder builder = conversion->builder;
  if (is_small) {
    store_each_element(&builder, dense, buffer);
  } else if (dense->count == 1) {
    Value *element = build_element(&builder, dense, 0);
    Values counters = enter_loops(&builder, buffer->type);
    build_affine_store(&builder, element, buffer, NULL, counters);
  }
  return replace_by_value(conversion, op, buffer);
}

static const Type *convert_type(Context *context, const Type *type) {
  if (type_is_toy_struct(type))
    return NULL;
  if (type->kind != TYPE_TENSOR)
    return type;
  if (type->is_unranked)
    return type_unranked(context, TYPE_MEMREF, type->element);
  return type_is_number(type->element) && !type->extra
             ? type_shaped(context, TYPE_MEMREF, type_shape(type), type->element)
             : NULL;
}

// What another of the small dialects computes is left to that dialect's own pass.
static bool is_illegal(Conversion *conversion, const Op *op) {
  const char *own = ((Buffers *)conversion->state)->dialect;
  bool is_own = op_in_dialect(op, own),
       is_small = str_is_one_of(op_info_dialect(op->info), "toy tiny hello");
  bool is_structure = op_has_trait(op, OP_FUNCTION | OP_CALL | OP_RETURN);
  if (op_has_trait(op, OP_FOREIGN) || toy_is_integer_op(op) ||
      (is_small && !is_own && !is_structure && op->result_count))
    return false;
  return (is_own && is_structure) || conversion_changes_types(conversion, op);
}

static bool has_dynamic_size(const Type *type) {
  return type->kind == TYPE_TENSOR && !type->is_unranked && !type_is_static(type);
}

// The small dialects compute only with shapes that are known.
static bool reject_dynamic_sizes(Conversion *conversion, Op *op) {
  if (!op_in_dialect(op, ((Buffers *)conversion->state)->dialect) ||
      op_has_trait(op, OP_FUNCTION | OP_CALL | OP_RETURN))
    return false;
  for (size_t i = 0; i < op->operand_count + op->result_count; i++) {
    const Type *type =
        i < op->operand_count ? op_operand_type(op, i) : op->results[i - op->operand_count].type;
    if (has_dynamic_size(type))
      return conversion_fail(conversion, op, "it cannot handle the type %s", type->name);
  }
  return false;
}

// A breakpoint goes to a line's first instruction, which must not be a gathered allocation.
static void hide_allocations(const Buffers *self) {
  VEC_EACH (owned, &self->owned)
    if (op_is((*owned)->buffer->op, &MEMREF_ALLOC) && (*owned)->buffer->op->block)
      (*owned)->buffer->op->range = op_parent((*owned)->buffer->op)->range;
}

bool bufferize(PassRun *run, const char *dialect, const Pattern *patterns) {
  static const Pattern GUARD[] = {{"reject-bad-shapes", NULL, reject_dynamic_sizes, NULL}, {0}};
  Buffers self = {dialect, .settings = run->settings};
  ConversionTarget target = {run->pass->name, is_illegal, convert_type, &BUILTIN_CAST,
                             .pattern_sets =
                                 (const Pattern *const[]){GUARD, patterns, CROSSING_PATTERNS,
                                                          STANDARD_BUFFER_PATTERNS, NULL}};
  give_edges_blocks(run->module);
  bool succeeded = decompose(run, DECOMPOSE_TENSORS) &&
                   conversion_apply(run->module, &target, &self, run->diagnostics);
  if (succeeded && run->settings->is_for_debugger)
    hide_allocations(&self);
  succeeded = succeeded && free_buffers(run, self.owned);
  map_free(&self.by_buffer);
  vec_free(&self.owned);
  return succeeded;
}
