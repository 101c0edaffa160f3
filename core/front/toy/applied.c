// `grad` and `repeat`. Each becomes a plain call of its function, with ops around it that take the
// tensors of a struct one by one.
#include "dialects/toy.h"
#include "front/toy/scope.h"

enum { LAST_BIT = 63 };

// Leaves the function's mention as the last, for toy_build_call.
static const Item *find_applied(ToyScope *self, const ToyNode *node, size_t position) {
  const ToyNode *name = toy_children(self, node)[position].node;
  Str text = str_range(self->text, name->name);
  if (name->kind == NODE_VARIABLE && !toy_find_builtin(self->document, text))
    return toy_find_callee(self, node, name->name, node->child_count - position - 1);
  diagnostics_add(&self->item->diagnostics, CODE_TYPE, name->range,
                  "argument %zu of '%.*s' must be the name of a function that a 'def' defines",
                  position + 1, STR_ARG(str_range(self->text, node->name)));
  return NULL;
}

// Its tensors are of any shape, as a struct's are.
static const Type *kind_of(const ToyScope *self, const Value *value) {
  return value->type->kind == TYPE_TENSOR ? toy_generic_type(self->builder.context) : value->type;
}

static const ToySignature *signature_of(const Item *function) {
  return function && toy_item(function)->syntax->link_state == LINKED
             ? toy_item(function)->signature
             : NULL;
}

// If not, the call has said so.
static bool suits_parameter(const Item *callee, ToyValue argument) {
  const ToySignature *signature = signature_of(callee);
  const Type *wanted = signature ? signature->members.items[0].type.type : NULL;
  const Type *given = argument.value->type;
  return !wanted || wanted == given || (wanted->kind == TYPE_TENSOR && given->kind == TYPE_TENSOR);
}

// The struct's name may be known from either the argument or the parameter.
static ToyValue like_argument(ToyScope *self, const Item *callee, ToyValue argument,
                              Values leaves) {
  const ToySignature *signature = signature_of(callee);
  const char *name = signature && suits_parameter(callee, argument)
                         ? signature->members.items[0].type.struct_name
                         : argument.struct_name;
  return (ToyValue){build_from_leaves(&self->builder, kind_of(self, argument.value), &leaves.items),
                    .struct_name = name ? arena_string(self->builder.arena, str_from(name)) : NULL};
}

static ToyValue require_result(ToyScope *self, const ToyNode *name, ToyValue result,
                               const ToyType *wanted) {
  result.node = name;
  return toy_require(self, result, wanted,
                     arena_printf(self->builder.arena, "the result of '%.*s'",
                                  STR_ARG(str_range(self->text, name->name))));
}

// grad(f, x, rest...)
ToyValue toy_build_grad(ToyScope *self, const ToyNode *node) {
  Builder *builder = &self->builder;
  ToyValue *given = toy_children(self, node);
  const Item *callee =
      toy_check_argument_count(self, node, 2, SIZE_MAX) ? find_applied(self, node, 0) : NULL;
  ToyValue x = callee ? toy_require(self, given[1], NULL, "differentiated in") : (ToyValue){0};
  if (!callee || toy_is_poison(x))
    return toy_poison(self);
  if (signature_of(callee) && (signature_of(callee)->repeated & 1)) {
    diagnostics_add(&self->item->diagnostics, CODE_TYPE, node->range,
                    "grad cannot go through the repeat that leads to the result of '%s'",
                    toy_item(callee)->syntax->name.data);
    return toy_poison(self);
  }
  ToyType tensor = {toy_generic_type(builder->context), NULL};
  ValueList leaves = {0};
  flatten_struct(builder, x.value, &leaves);
  VEC_EACH (leaf, &leaves)
    *leaf = build_value(builder, &TOY_WATCH, tensor.type, VALUES(*leaf));
  given[1].value = like_argument(self, callee, x, VALUES_OF(leaves)).value;
  ToyValue scalar = require_result(
      self, given[0].node, toy_build_call(self, callee, given + 1, node->child_count - 1), &tensor);
  VEC_EACH (leaf, &leaves)
    *leaf = build_value(builder, &TOY_GRAD, tensor.type, VALUES(scalar.value, *leaf));
  return suits_parameter(callee, x) ? like_argument(self, callee, x, VALUES_OF(leaves))
                                    : toy_poison(self);
}

static bool take_count(ToyScope *self, ToyValue given, int64_t *count) {
  if (!toy_take_integer(self, given, "the number of repetitions", count))
    return false;
  if (*count < 0)
    diagnostics_add(&self->item->diagnostics, CODE_TYPE, given.node->range,
                    "the number of repetitions cannot be negative");
  return *count >= 0;
}

// repeat(n, f, state, rest...)
ToyValue toy_build_repeat(ToyScope *self, const ToyNode *node) {
  Builder *builder = &self->builder;
  ToyValue *given = toy_children(self, node);
  int64_t count = 0;
  if (!toy_check_argument_count(self, node, 3, SIZE_MAX))
    return toy_poison(self);
  bool has_count = take_count(self, given[0], &count);
  const Item *callee = find_applied(self, node, 1);
  ToyValue state = toy_require(self, given[2], NULL, "the state of a repeat");
  if (!has_count || !callee || toy_is_poison(state))
    return toy_poison(self);
  ValueList initial = {0}, next = {0};
  flatten_struct(builder, state.value, &initial);
  TypeList types = {0};
  VEC_EACH (leaf, &initial)
    arena_push(builder->arena, &types, kind_of(self, *leaf));
  Op *loop = build_op(builder, &TOY_REPEAT,
                      (OpParts){VALUES_OF(initial), TYPES_OF(types),
                                NAMED({"count", build_i64_attr(builder, count)}), NULL});
  Block *body = rewrite_add_block(builder, loop->regions[0], NULL, TYPES_OF(types));
  self->may_repeat = true;

  Builder outside = *builder;
  *builder = builder_at_end(builder, body);
  given[2].value = like_argument(self, callee, state, VALUES_OF(body->arguments)).value;
  ToyValue result = toy_build_call(self, callee, given + 2, node->child_count - 2);
  bool suits = suits_parameter(callee, state);
  result = suits ? require_result(self, given[1].node, result,
                                  &(ToyType){kind_of(self, state.value), state.struct_name})
                 : toy_poison(self);
  flatten_struct(builder, result.value, &next);
  build_effect(builder, &TOY_YIELD,
               toy_is_poison(result) ? VALUES_OF(body->arguments) : VALUES_OF(next));
  *builder = outside;
  return suits ? like_argument(self, callee, state, op_results(builder->arena, loop))
               : toy_poison(self);
}

typedef struct {
  const ToyScope *scope;
  Map reaching, repeated; // the values that reach the result, and those that do through a repeat
} Trace;

static void trace_operands(Trace *self, const Op *op, bool is_repeated) {
  const ToySignature *callee =
      op_has_trait(op, OP_CALL) ? signature_of(map_get(&toy_file(self->scope->document)->functions,
                                                       symbol_referenced(op)))
                                : NULL;
  size_t count = op_is(op, &TOY_BROADCAST) ? 1 : op->operand_count; // the other gives only a shape
  for (size_t i = 0; i < count; i++) {
    map_put_pointer(&self->reaching, op_operand(op, i), op);
    if (is_repeated || (callee && (callee->repeated >> MIN(i, LAST_BIT) & 1)))
      map_put_pointer(&self->repeated, op_operand(op, i), op);
  }
}

uint64_t toy_repeated_parameters(const ToyScope *self, const Op *function) {
  if (!self->may_repeat)
    return 0;
  Trace trace = {.scope = self};
  EACH_OP_REVERSED (op, op_body(function)) {
    bool reaches = op_has_trait(op, OP_RETURN), is_repeated = op_is(op, &TOY_REPEAT);
    for (size_t i = 0; i < op->result_count; i++) {
      reaches |= map_get_pointer(&trace.reaching, &op->results[i]) != NULL;
      is_repeated |= map_get_pointer(&trace.repeated, &op->results[i]) != NULL;
    }
    if (!reaches)
      continue;
    trace_operands(&trace, op, is_repeated);
    EACH_NESTED_OP (inner, op)
      trace_operands(&trace, inner, true);
  }
  uint64_t bits = 0;
  VEC_EACH (argument, &op_body(function)->arguments)
    if (map_get_pointer(&trace.repeated, *argument))
      bits |= UINT64_C(1) << MIN((*argument)->index, LAST_BIT);
  map_free(&trace.reaching);
  map_free(&trace.repeated);
  return bits;
}
