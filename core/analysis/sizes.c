#include "analysis/sizes.h"

#include "analysis/unknowns.h"
#include "dialects/toy.h"

// A round that finds a parameter's rank is followed by another, in which earlier ops know it too.
enum { MOST_ROUNDS = 4, MOST_CALLED_OPS = 20000 };

// A tensor among the parameters. While it is unranked, so is any value that has its very `type`,
// and such a value will have its rank.
typedef struct {
  Type type;
  Range range;
  const Type *ranked;
} Parameter;

struct Sizes {
  SizeSolver solver;
  Context *context;
  Arena arena;
  const Function *function;
  Unknowns unknowns;
  Map parameters;     // by their `type`
  const Type **types; // of the function's values, by their ids
  Diagnostics diagnostics;
  const Op *outermost; // the op of the function itself that is being looked at
  const Op *op;
  size_t budget;
  bool has_new_rank;
};

typedef struct {
  const Function *function;
  const Type **types;
  size_t depth;
  bool is_quiet; // its errors are reported by another
} Frame;

static const Type *generic(const Sizes *self) {
  return toy_generic_type(self->context);
}

// Gives each size that is not an unknown yet its own, so that its origin can be told.
static const Type *tensor_from(Sizes *self, Shape shape, Range origin) {
  for (size_t i = 0; i < shape.rank; i++)
    if (!unknowns_find(&self->unknowns, shape.dims[i]))
      shape.dims[i] = unknowns_add(
          &self->unknowns,
          (Unknown){.size = MAX(shape.dims[i], SIZE_FREE), .origin = origin, .axis = i});
  return type_shaped(self->context, TYPE_TENSOR, shape, generic(self)->element);
}

// Not a unique type, which would take its unranked members for one.
static const Type *struct_of(Sizes *self, const Type *const *members, size_t count) {
  Type type = {TYPE_DIALECT, &TOY_STRUCT_TYPE, .name = "a struct",
               .members = {ARENA_COPY(&self->arena, members, count), count}};
  return ARENA_COPY(&self->arena, &type, 1);
}

// A type of the IR's, or one that a rule has made, as one of ours.
static const Type *adopt(Sizes *self, const Type *type, Range origin, bool is_parameter) {
  if (type_is_toy_struct(type)) {
    const Type **members = ARENA_ARRAY(&self->arena, const Type *, type->members.count);
    for (size_t i = 0; i < type->members.count; i++)
      members[i] = adopt(self, type->members.items[i], origin, is_parameter);
    return struct_of(self, members, type->members.count);
  }
  if (type->kind == TYPE_TENSOR && !type->is_unranked)
    return tensor_from(self, type_shape(type), origin);
  if (!is_parameter || type->kind != TYPE_TENSOR)
    return map_get_pointer(&self->parameters, type) ? type : generic(self);
  Parameter *parameter = ARENA_NEW(&self->arena, Parameter);
  *parameter = (Parameter){*generic(self), origin, NULL};
  map_put_pointer(&self->parameters, &parameter->type, parameter);
  return &parameter->type;
}

static bool equate(SizeSolver *solver, int64_t a, int64_t b) {
  return unknowns_equate(&((Sizes *)solver)->unknowns, a, b);
}

static int64_t size_of(SizeSolver *solver, int64_t dimension) {
  return unknowns_size(&((Sizes *)solver)->unknowns, dimension);
}

static Range place(const Sizes *self) {
  return self->outermost->range;
}

// The value may be the parameter transposed or reduced, so only its rank goes to the parameter.
static const Type *give_rank(SizeSolver *solver, const Type *unranked, size_t rank) {
  Sizes *self = (Sizes *)solver;
  Shape shape = {.rank = rank};
  for (size_t i = 0; i < rank; i++)
    shape.dims[i] = SIZE_FREE;
  Parameter *parameter = map_get_pointer(&self->parameters, unranked);
  if (parameter && !parameter->ranked) {
    parameter->ranked = tensor_from(self, shape, parameter->range);
    self->has_new_rank = true;
  }
  return tensor_from(self, shape, place(self));
}

static const Type *with_known_ranks(Sizes *self, const Type *type) {
  const Parameter *parameter = map_get_pointer(&self->parameters, type);
  if (!type_is_toy_struct(type))
    return parameter && parameter->ranked ? parameter->ranked : type;
  const Type **members = ARENA_ARRAY(&self->arena, const Type *, type->members.count);
  for (size_t i = 0; i < type->members.count; i++)
    members[i] = with_known_ranks(self, type->members.items[i]);
  return struct_of(self, members, type->members.count);
}

static void note_origin(Sizes *self, Diagnostic *error, int64_t dimension) {
  const Unknown *unknown = unknowns_find(&self->unknowns, dimension);
  if (!unknown)
    return;
  Text name = {0};
  unknowns_spell(&self->unknowns, &self->arena, &name, dimension);
  diagnostics_note(&self->diagnostics, error, unknown->origin,
                   "the size %s comes from axis %zu of this", text_string(&name), unknown->axis);
  text_free(&name);
}

static void report(Sizes *self, const Frame *frame, const Text *message) {
  bool has_names = self->function->named_shapes;
  if (frame->is_quiet ||
      diagnostics_have_one_at(&frame->function->base->diagnostics, self->op->range) ||
      (!has_names && self->diagnostics.list.count))
    return;
  Arena *arena = &self->arena;
  const char *text = unknowns_respell(&self->unknowns, arena, text_str(message));
  if (frame->depth)
    text = arena_printf(arena, "in the call to '%s': %s", symbol_referenced(self->outermost).data,
                        text);
  if (!has_names)
    text = arena_printf(arena, "no call of '%s' can succeed: %s", self->function->name.data, text);
  Diagnostic *error = diagnostics_add(&self->diagnostics, has_names ? CODE_SHAPE : CODE_IMPOSSIBLE,
                                      place(self), "%s", text);
  note_origin(self, error, self->unknowns.conflict[0]);
  note_origin(self, error, self->unknowns.conflict[1]);
}

static Types operand_types(Sizes *self, const Frame *frame, const Op *op) {
  const Type **types = ARENA_ARRAY(&self->arena, const Type *, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++) {
    const Value *value = op_operand(op, i);
    types[i] = frame->types[value->id] ? frame->types[value->id]
                                       : adopt(self, value->type, place(self), false);
  }
  return (Types){types, op->operand_count};
}

// Broken code may have left a tensor where a struct belongs, or the other way round.
static const Type *apply_rule(const Op *op, Inference *inference) {
  Sizes *self = (Sizes *)inference->solver;
  if (op_is(op, &TOY_STRUCT_MAKE))
    return struct_of(self, inference->operands.items, inference->operands.count);
  VEC_EACH (type, &inference->operands)
    if (type_is_toy_struct(*type) != op_is(op, &TOY_STRUCT_ACCESS))
      return generic(self);
  const Type *result = op->info->infer(inference);
  return result && !op_is(op, &TOY_STRUCT_ACCESS) ? adopt(self, result, place(self), false)
                                                  : result;
}

static Types walk(Sizes *self, const Frame *frame);

static bool match_call(Inference *inference, const Function *callee) {
  for (size_t i = 0; i < inference->operands.count; i++) {
    const Type *wanted = callee->type->members.items[i];
    if (!type_is_static(wanted))
      continue;
    const Type *given = inference_operand_of_rank(inference, i, wanted->rank);
    bool fits = given->rank == wanted->rank;
    for (size_t axis = 0; fits && axis < wanted->rank; axis++)
      fits = inference_equate(inference, wanted->dims[axis], given->dims[axis]);
    if (!fits && given->kind == TYPE_TENSOR) {
      text_printf(inference->error, "argument %zu of '%s' must be %s, but is %s", i + 1,
                  callee->name.data, wanted->name, given->name);
      return false;
    }
  }
  inference->op = callee->source.op;
  return !callee->named_shapes || toy_match_named_shapes(inference);
}

// In broken code a call may pass, or get, another kind of value than is declared.
static bool is_of_kind(const Type *type, const Type *declared) {
  bool is_same = type_is_toy_struct(type) == type_is_toy_struct(declared) &&
                 (!type_is_toy_struct(type) || type->members.count == declared->members.count);
  for (size_t i = 0; is_same && type_is_toy_struct(type) && i < type->members.count; i++)
    is_same = is_of_kind(type->members.items[i], declared->members.items[i]);
  return is_same;
}

static void pass_to(const Frame *frame, const Value *value, const Type *type) {
  frame->types[value->id] = is_of_kind(type, value->type) ? type : NULL;
}

static Frame frame_new(Sizes *self, const Function *function, Types arguments) {
  Frame frame = {function, .types = ARENA_ARRAY(&self->arena, const Type *, function->value_count)};
  for (size_t i = 0; i < arguments.count; i++)
    pass_to(&frame, block_argument(op_body(function->source.op), i), arguments.items[i]);
  return frame;
}

// The callee's body is walked with these very unknowns, so that `relu(h)` is known to be h's shape.
static bool follow_call(Sizes *self, const Frame *frame, const Op *op, Inference *inference) {
  const Instance *instance = instance_callee(frame->function->base, op);
  const Function *callee = instance ? instance->function : NULL;
  if (!callee)
    return true;
  if (!match_call(inference, callee))
    return false;
  if (frame->depth == DEEPEST_SIZED_CALL || callee->value_count >= self->budget)
    return true;
  self->budget -= callee->value_count + 1;
  Frame inner = frame_new(self, callee, inference->operands);
  inner.depth = frame->depth + 1;
  inner.is_quiet = frame->is_quiet || callee->named_shapes;
  Types results = walk(self, &inner);
  for (size_t i = 0; i < MIN(results.count, op->result_count); i++)
    pass_to(frame, &op->results[i], results.items[i]);
  return true;
}

static bool keeps_state(const Frame *frame, const Op *yield, Inference *inference) {
  for (size_t i = 0; i < yield->operand_count; i++) {
    const Type *before = frame->types[block_argument(yield->block, i)->id];
    const Type *after = inference->operands.items[i];
    if (!before->is_unranked && !after->is_unranked &&
        !inference_equate_shapes(inference, before, after)) {
      text_printf(inference->error, TOY_STATE_CHANGES, before->name, after->name);
      return false;
    }
  }
  return true;
}

static bool visit(Sizes *self, const Frame *frame, const Op *op, Inference *inference) {
  if (op_has_trait(op, OP_CALL) && op_has_trait(op, OP_GENERIC))
    return follow_call(self, frame, op, inference);
  if (op_is(op, &TOY_YIELD) && op_is(op_parent(op), &TOY_REPEAT))
    return keeps_state(frame, op, inference);
  for (size_t i = 0; op_is(op, &TOY_REPEAT) && i < op->operand_count; i++)
    frame->types[op->results[i].id] = frame->types[block_argument(op_body(op), i)->id] =
        inference->operands.items[i];
  if (!op->info->infer || op_has_trait(op, OP_LOADED) ||
      !type_is_tensor_or_struct(op_result(op)->type))
    return true;
  frame->types[op_result(op)->id] = apply_rule(op, inference);
  return frame->types[op_result(op)->id];
}

// Returns the types of its results.
static Types walk(Sizes *self, const Frame *frame) {
  const Op *function = frame->function->source.op;
  Types results = {0};
  Text error = {0};
  EACH_NESTED_OP (op, function) {
    self->outermost = frame->depth ? self->outermost : op;
    self->unknowns.conflict[0] = self->unknowns.conflict[1] = 0;
    Inference inference = {self->context, op, operand_types(self, frame, op), &error,
                           &self->solver};
    if (op_has_trait(op, OP_RETURN) && !results.count && !op_body(function)->next)
      results = inference.operands;
    text_truncate(&error, 0);
    if (!visit(self, frame, op, &inference)) {
      self->op = op;
      report(self, frame, &error);
    }
  }
  text_free(&error);
  return results;
}

static Range parameter_range(const Function *function, const Value *argument) {
  for (size_t i = 0; function->source.mentions && i < function->source.mentions->count; i++) {
    const Mention *mention = function->source.mentions->items[i];
    if (mention->defines && mention->value == argument)
      return mention->extent;
  }
  return function->source.op->range;
}

static const Type *named_parameter(Sizes *self, const Attr *named, Range range, Map *names) {
  Shape shape = {.rank = named->count};
  for (size_t i = 0; i < shape.rank; i++) {
    const Attr *entry = named->items[i];
    const int64_t *known =
        entry->kind == ATTR_STRING ? map_get(names, entry->string) : &entry->number.integer;
    shape.dims[i] = known ? *known
                          : unknowns_add(&self->unknowns,
                                         (Unknown){0, SIZE_NAMED, entry->string.data, range, i});
    if (!known)
      map_put(names, entry->string, ARENA_COPY(&self->arena, &shape.dims[i], 1));
  }
  return tensor_from(self, shape, range);
}

Sizes *sizes_new(const Context *context, const Function *function) {
  Sizes *self = NEW(Sizes);
  *self =
      (Sizes){{equate, size_of, give_rank}, context_new(context->registry), .function = function};
  const Block *body = op_body(function->source.op);
  const Type **arguments = ARENA_ARRAY(&self->arena, const Type *, body->arguments.count);
  Map names = {0};
  for (size_t i = 0; i < body->arguments.count; i++) {
    const Attr *named = toy_named_shape(function->source.op, i);
    Range range = parameter_range(function, block_argument(body, i));
    arguments[i] = named ? named_parameter(self, named, range, &names)
                         : adopt(self, block_argument(body, i)->type, range, true);
  }
  map_free(&names);
  self->has_new_rank = true;
  for (size_t round = 0; self->has_new_rank && round < MOST_ROUNDS; round++) {
    self->has_new_rank = false;
    self->budget = MOST_CALLED_OPS;
    diagnostics_free(&self->diagnostics);
    for (size_t i = 0; i < body->arguments.count; i++)
      arguments[i] = with_known_ranks(self, arguments[i]);
    Frame frame = frame_new(self, function, (Types){arguments, body->arguments.count});
    walk(self, &frame);
    self->types = frame.types;
  }
  return self;
}

void sizes_delete(Sizes *self) {
  if (!self)
    return;
  vec_free(&self->unknowns.all);
  map_free(&self->parameters);
  diagnostics_free(&self->diagnostics);
  context_delete(self->context);
  arena_free(&self->arena);
  free(self);
}

const Diagnostics *sizes_diagnostics(const Sizes *self) {
  return &self->diagnostics;
}

const char *sizes_spell(Sizes *self, Arena *arena, const Value *value) {
  const Type *type = self->types[value->id];
  if (!type || !type_is_informative(type))
    return NULL;
  Text text = {0};
  unknowns_spell_type(&self->unknowns, &self->arena, &text, type);
  return text_finish(&text, arena);
}
