// How the standard dialects' ops on tensors become ops on buffers.
#include "dialects/affine.h"
#include "dialects/arith.h"
#include "dialects/cf.h"
#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/linalg.h"
#include "dialects/memref.h"
#include "dialects/scf.h"
#include "dialects/tensor.h"
#include "dialects/toy.h"
#include "dialects/ub.h"
#include "dialects/vector.h"
#include "passes/buffers/buffers.h"

// For an op whose operands from `first` on are the dynamic sizes of its result.
static Value *buffer_of_result(Conversion *conversion, const Op *op, size_t first) {
  return buffer_new_sized(conversion, op_result(op)->type,
                          op_operands_from(conversion->builder.arena, op, first));
}

// Loops over the elements of a buffer, and accesses in them: affine ones if its shape is static.
typedef struct {
  Builder body;
  Values counters;
  bool is_affine;
} Sweep;

static Sweep sweep(Conversion *conversion, Value *buffer) {
  Sweep self = {conversion->builder, .is_affine = type_is_static(buffer->type)};
  if (self.is_affine) {
    self.counters = enter_loops(&self.body, buffer->type);
    return self;
  }
  ValueList counters = {0};
  for (size_t i = 0; i < buffer->type->rank; i++)
    arena_push(self.body.arena, &counters,
               enter_for(&self.body, build_dim(&self.body, buffer, i), 1));
  self.counters = VALUES_OF(counters);
  return self;
}

static Value *sweep_load(Sweep *self, Value *buffer) {
  return self->is_affine ? build_affine_load(&self->body, buffer, NULL, self->counters)
                         : build_load(&self->body, buffer, self->counters);
}

static void sweep_store(Sweep *self, Value *element, Value *buffer) {
  if (self->is_affine)
    build_affine_store(&self->body, element, buffer, NULL, self->counters);
  else
    build_store(&self->body, element, buffer, self->counters);
}

static bool lower_constant(Conversion *conversion, Op *op) {
  const Attr *value = op_attr(op, "value");
  if (value->kind != ATTR_DENSE)
    return conversion_fail(conversion, op,
                           "its value is not a dense list of numbers of up to 64 bits");
  return value->count == 1 ? lower_constant_to_stores(conversion, op)
                           : replace_by_value(conversion, op, buffer_of_global(conversion, value));
}

static bool lower_empty(Conversion *conversion, Op *op) {
  if (op_is(op, &UB_POISON) && !type_is_static(op_result(op)->type))
    return conversion_fail(conversion, op, "its result has no static shape");
  return replace_by_value(conversion, op, buffer_of_result(conversion, op, 0));
}

static bool lower_insert(Conversion *conversion, Op *op) {
  Value *buffer = buffer_to_overwrite(conversion, op, 1, true);
  build_store(&conversion->builder, op_operand(op, 0), buffer,
              op_operands_from(conversion->builder.arena, op, 2));
  return replace_by_value(conversion, op, buffer);
}

static bool lower_from_elements(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *buffer = buffer_new(conversion, op_result(op)->type);
  Value *flat = build_reshaped_view(builder, buffer, SHAPE(op->operand_count));
  for (size_t i = 0; i < op->operand_count; i++)
    build_store(builder, op_operand(op, i), flat, VALUES(build_index(builder, (int64_t)i)));
  return replace_by_value(conversion, op, buffer);
}

static bool lower_splat(Conversion *conversion, Op *op) {
  Value *buffer = buffer_of_result(conversion, op, 1);
  build_linalg(&conversion->builder, &LINALG_FILL, VALUES(op_operand(op, 0)), buffer);
  return replace_by_value(conversion, op, buffer);
}

static bool lower_generate(Conversion *conversion, Op *op) {
  Value *buffer = buffer_of_result(conversion, op, 0);
  Sweep loops = sweep(conversion, buffer);
  Block *body = op_body(op);
  for (size_t i = 0; i < loops.counters.count; i++)
    rewrite_replace_uses(&loops.body, block_argument(body, i), loops.counters.items[i]);
  rewrite_move_body(&loops.body, body, loops.body.block, loops.body.before);
  sweep_store(&loops, op_operand(body->last, 0), buffer);
  return replace_by_value(conversion, op, buffer);
}

// A slice is copied, so that every tensor's buffer is row-major.
static bool lower_extract_slice(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  const Type *type = op_result(op)->type;
  Value *part = build_subview_like(builder, conversion_operand(conversion, op, 0), op, type);
  return replace_by_value(conversion, op, buffer_copy(conversion, part, type));
}

static bool lower_insert_slice(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *source = conversion_operand(conversion, op, 0);
  Value *buffer = buffer_to_overwrite(conversion, op, 1, true);
  build_effect(builder, &MEMREF_COPY,
               VALUES(source, build_subview_like(builder, buffer, op, source->type)));
  return replace_by_value(conversion, op, buffer);
}

static bool lower_transfer_write(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  Value *buffer = buffer_to_overwrite(conversion, op, 1, true);
  Values operands = values_join(builder->arena, VALUES(op_operand(op, 0), buffer),
                                op_operands_from(builder->arena, op, 2));
  build_op(builder, op->info, (OpParts){.operands = operands, .attrs = op->attrs});
  return replace_by_value(conversion, op, buffer);
}

// The result is, or may be, an operand's buffer.
static bool lower_alias(Conversion *conversion, Op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    buffer_share(conversion, conversion_operand(conversion, op, i));
  return convert_in_place(conversion, op);
}

// Only an unranked tensor's buffer may have any layout, since `to_tensor` cannot copy one.
static bool lower_cast(Conversion *conversion, Op *op) {
  const Type *to = op_result(op)->type;
  if (!op_operand_type(op, 0)->is_unranked || to->is_unranked)
    return lower_alias(conversion, op);
  Layout any = {.offset = DYNAMIC};
  for (size_t i = 0; i < to->rank; i++)
    any.strides[i] = DYNAMIC;
  Builder *builder = &conversion->builder;
  Value *view = build_value(builder, &MEMREF_CAST,
                            type_strided(builder->context, type_shape(to), to->element, &any),
                            VALUES(conversion_operand(conversion, op, 0)));
  return replace_by_value(conversion, op, buffer_copy(conversion, view, to));
}

static bool lower_reshape(Conversion *conversion, Op *op) {
  if (!type_is_static(op_result(op)->type) || !type_is_static(op_operand_type(op, 0)))
    return lower_alias(conversion, op);
  Value *buffer = conversion_operand(conversion, op, 0);
  buffer_share(conversion, buffer);
  return replace_by_value(
      conversion, op,
      build_reshaped_view(&conversion->builder, buffer, type_shape(op_result(op)->type)));
}

// An output's map may leave elements out; then those keep their values.
static bool reaches_every_element(const AffineMap *map) {
  for (size_t i = 0; i < map->result_count; i++)
    for (size_t j = 0; j <= i; j++)
      if (map->results[i]->kind != AFFINE_DIM ||
          (j < i && map->results[i]->value == map->results[j]->value))
        return false;
  return map->result_count == map->dim_count;
}

static bool lower_structured(Conversion *conversion, Op *op) {
  Builder *builder = &conversion->builder;
  size_t inputs = linalg_input_count(op);
  ValueList operands = {0};
  for (size_t i = 0; i < op->operand_count; i++) {
    bool is_read = block_argument(op_body(op), i)->uses ||
                   !reaches_every_element(linalg_indexing_maps(builder->arena, op)[i]);
    arena_push(builder->arena, &operands,
               i < inputs ? conversion_operand(conversion, op, i)
                          : buffer_to_overwrite(conversion, op, i, is_read));
  }
  Op *lowered =
      build_op(builder, op->info, (OpParts){.operands = VALUES_OF(operands), .attrs = op->attrs});
  rewrite_take_blocks(builder, lowered->regions[0], op->regions[0], NULL);
  conversion_replace(conversion, op, (Values){operands.items + inputs, op->result_count});
  return true;
}

// Arithmetic on whole tensors is the same op on each element.
static bool lower_elementwise(Conversion *conversion, Op *op) {
  Arena *arena = conversion->builder.arena;
  Values operands = conversion_operands(conversion, op);
  ValueList buffers = {0}, elements = {0};
  TypeList types = {0};
  for (size_t i = 0; i < op->result_count; i++) {
    arena_push(arena, &buffers,
               buffer_new_like(conversion, op->results[i].type, *vec_last(&operands)));
    arena_push(arena, &types, op->results[i].type->element);
  }
  if (conversion->failed)
    return false;
  Sweep loops = sweep(conversion, buffers.items[0]);
  VEC_EACH (operand, &operands)
    arena_push(arena, &elements,
               (*operand)->type->kind == TYPE_MEMREF ? sweep_load(&loops, *operand) : *operand);
  Op *scalar = build_op(&loops.body, op->info,
                        (OpParts){VALUES_OF(elements), TYPES_OF(types), op->attrs, NULL});
  for (size_t i = 0; i < op->result_count; i++)
    sweep_store(&loops, &scalar->results[i], buffers.items[i]);
  conversion_replace(conversion, op, VALUES_OF(buffers));
  return true;
}

static void adopt_if_tensor(Conversion *conversion, Value *value) {
  bool is_tensor = value->type->kind == TYPE_TENSOR;
  conversion_retype(conversion, value);
  if (is_tensor)
    buffer_adopt(conversion, value);
}

// Only Toy's calls may pass a tensor whose type is not the parameter's.
static bool check_signature(Conversion *conversion, const Op *call) {
  Arena *arena = conversion->builder.arena;
  const Op *function = conversion_callee(conversion, call);
  if (!function)
    return false;
  const Type *callee = function_type(function);
  Types given[] = {values_types(arena, op_operands_from(arena, call, 0)),
                   values_types(arena, op_results(arena, call))};
  return (types_equal(conversion_types(conversion, given[0]),
                      conversion_types(conversion, callee->members)) &&
          types_equal(conversion_types(conversion, given[1]),
                      conversion_types(conversion, callee->results))) ||
         conversion_fail(conversion, call,
                         "its shapes are not known; run inline and toy-shape-inference first");
}

static bool lower_call(Conversion *conversion, Op *op) {
  if (op_has_trait(op, OP_GENERIC) && !check_signature(conversion, op))
    return false;
  for (size_t i = 0; i < op->result_count; i++)
    adopt_if_tensor(conversion, &op->results[i]);
  return convert_in_place(conversion, op);
}

static bool hand_on_operands(Conversion *conversion, Op *op) {
  ValueList operands = {0};
  for (size_t i = 0; i < op->operand_count; i++)
    arena_push(conversion->builder.arena, &operands, buffer_to_hand_on(conversion, op, i));
  rewrite_set_operands(&conversion->builder, op, VALUES_OF(operands));
  if (conversion->pattern->to)
    rewrite_set_record(&conversion->builder, op, conversion->pattern->to);
  return !conversion->failed;
}

// A branch hands its buffers on to its target. Those of the first block are the caller's.
static bool lower_function(Conversion *conversion, Op *op) {
  for (const Block *block = op_body(op) ? op_body(op)->next : NULL; block; block = block->next)
    VEC_EACH (argument, &block->arguments)
      adopt_if_tensor(conversion, *argument);
  return convert_in_place(conversion, op);
}

// A loop's buffers pass from the block outside to each iteration, and back out as its results.
static bool lower_control_flow(Conversion *conversion, Op *op) {
  for (size_t i = 0; i < op->region_count; i++)
    EACH_BLOCK (block, op->regions[i])
      VEC_EACH (argument, &block->arguments)
        adopt_if_tensor(conversion, *argument);
  return hand_on_operands(conversion, op) && lower_call(conversion, op);
}

// An exported function writes its results where its caller says.
static void return_through_arguments(Conversion *conversion, Op *op, Op *function) {
  Builder *builder = &conversion->builder;
  Values results = op_operands_from(builder->arena, op, 0);
  rewrite_set_operands(builder, op, NO_VALUES);
  VEC_EACH (result, &results) {
    Value *argument = rewrite_add_argument(builder, op_body(function), (*result)->type);
    if (op_is((*result)->op, &MEMREF_ALLOC)) {
      rewrite_replace(builder, (*result)->op, VALUES(argument));
    } else {
      build_effect(builder, &MEMREF_COPY, VALUES(*result, argument));
      build_effect(builder, &MEMREF_DEALLOC, VALUES(*result));
    }
  }
  function_set_results(builder, function, (Types){0});
  for (size_t i = 0; i < op_body(function)->arguments.count; i++)
    function_set_noalias(builder, function, i);
}

static bool lower_return(Conversion *conversion, Op *op) {
  Op *function = op_parent(op);
  if (!hand_on_operands(conversion, op))
    return false;
  for (size_t i = 0; op_attr(function, TOY_EXPORT) && i < op->operand_count; i++)
    if (op_operand_type(op, i)->kind == TYPE_MEMREF && !type_is_static(op_operand_type(op, i)))
      return conversion_fail(conversion, op, "an exported function must return static shapes");
  if (op_attr(function, TOY_EXPORT) && op->operand_count && !op_body(function)->next)
    return_through_arguments(conversion, op, function);
  return true;
}

static bool lower_other(Conversion *conversion, Op *op) {
  if (op->successor_count)
    return conversion_fail(conversion, op, "only the branches of the cf dialect can pass a tensor");
  if (op_has_trait(op, OP_STRUCTURED))
    return lower_structured(conversion, op);
  if (op_is(op, &ARITH_SELECT) && op_operand_type(op, 0)->kind != TYPE_TENSOR)
    return lower_alias(conversion, op);
  if (op_has_trait(op, OP_ELEMENTWISE) &&
      constraint_holds(op->info->results.items[0].constraint, type_scalar(op_result(op)->type)))
    return lower_elementwise(conversion, op);
  // The small dialects' print ops take a buffer as they take a tensor.
  return op_has_trait(op, OP_PRINTS) && op->operand_count == 1 &&
         constraint_holds(op->info->operands.items[0].constraint,
                          conversion_type(conversion, op_operand_type(op, 0))) &&
         convert_in_place(conversion, op);
}

const Pattern STANDARD_BUFFER_PATTERNS[] = {
    {"lower-constant", &ARITH_CONSTANT, lower_constant, NULL},
    {"lower-empty", &TENSOR_EMPTY, lower_empty, NULL},
    {"convert-in-place", &TENSOR_EXTRACT, convert_in_place, &MEMREF_LOAD},
    {"convert-in-place", &TENSOR_DIM, convert_in_place, &MEMREF_DIM},
    {"lower-insert", &TENSOR_INSERT, lower_insert, NULL},
    {"lower-from-elements", &TENSOR_FROM_ELEMENTS, lower_from_elements, NULL},
    {"lower-splat", &TENSOR_SPLAT, lower_splat, NULL},
    {"lower-generate", &TENSOR_GENERATE, lower_generate, NULL},
    {"lower-extract-slice", &TENSOR_EXTRACT_SLICE, lower_extract_slice, NULL},
    {"lower-insert-slice", &TENSOR_INSERT_SLICE, lower_insert_slice, NULL},
    {"lower-reshape", &TENSOR_COLLAPSE_SHAPE, lower_reshape, &MEMREF_COLLAPSE_SHAPE},
    {"lower-reshape", &TENSOR_EXPAND_SHAPE, lower_reshape, &MEMREF_EXPAND_SHAPE},
    {"lower-reshape", &TENSOR_RESHAPE, lower_reshape, &MEMREF_RESHAPE},
    {"lower-empty", &UB_POISON, lower_empty, NULL},
    {"convert-in-place", &TENSOR_RANK, convert_in_place, &MEMREF_RANK},
    {"convert-in-place", &VECTOR_GATHER, convert_in_place, NULL},
    {"lower-alias", &TENSOR_CAST, lower_cast, &MEMREF_CAST},
    {"convert-in-place", &VECTOR_TRANSFER_READ, convert_in_place, NULL},
    {"lower-transfer-write", &VECTOR_TRANSFER_WRITE, lower_transfer_write, NULL},
    {"convert-in-place", &FUNC_FUNC, lower_function, NULL},
    {"convert-in-place", &TOY_FUNC, lower_function, &FUNC_FUNC},
    {"lower-call", &FUNC_CALL, lower_call, NULL},
    {"lower-call", &TOY_CALL, lower_call, &FUNC_CALL},
    {"lower-call", &TOY_GENERIC_CALL, lower_call, &FUNC_CALL},
    {"lower-return", &FUNC_RETURN, lower_return, NULL},
    {"lower-return", &TOY_RETURN, lower_return, &FUNC_RETURN},
    {"lower-return", &TOY_RET, lower_return, &FUNC_RETURN},
    {"lower-control-flow", &SCF_FOR, lower_control_flow, NULL},
    {"lower-control-flow", &SCF_IF, lower_control_flow, NULL},
    {"lower-control-flow", &SCF_WHILE, lower_control_flow, NULL},
    {"lower-control-flow", &SCF_EXECUTE_REGION, lower_control_flow, NULL},
    {"lower-control-flow", &SCF_INDEX_SWITCH, lower_control_flow, NULL},
    {"lower-control-flow", &AFFINE_FOR, lower_control_flow, NULL},
    {"lower-control-flow", &AFFINE_IF, lower_control_flow, NULL},
    {"hand-on-operands", &CF_BR, hand_on_operands, NULL},
    {"hand-on-operands", &SCF_YIELD, hand_on_operands, NULL},
    {"hand-on-operands", &SCF_CONDITION, hand_on_operands, NULL},
    {"hand-on-operands", &AFFINE_YIELD, hand_on_operands, NULL},
    {"lower-other", NULL, lower_other, NULL},
    {0},
};

static bool one_shot_bufferize(PassRun *run) {
  return bufferize(run, "", (const Pattern[]){{0}});
}

const Pass ONE_SHOT_BUFFERIZE = {
    .name = "one-shot-bufferize",
    .summary = "Turns tensors into buffers, across function boundaries too, and frees them. An op "
               "writes in "
               "place when nothing later needs the tensor that it changes.",
    .run = one_shot_bufferize,
    .aliases = "arith-bufferize func-bufferize linalg-bufferize scf-bufferize std-bufferize "
               "tensor-bufferize "
               "tensor-constant-bufferize finalizing-bufferize",
    .stands_in = "gives buffers to all tensors, of every dialect",
};
