#include "ir/conversion.h"

bool conversion_fail(Conversion *self, const Op *op, const char *format, ...) {
  if (self->failed)
    return false;
  va_list arguments;
  va_start(arguments, format);
  const char *reason = arena_vprintf(self->builder.arena, format, arguments);
  va_end(arguments);
  diagnostics_add(self->diagnostics, CODE_CANNOT_COMPILE, op->range,
                  "%s failed to legalize operation '%s': %s", self->target->name, op->info->name,
                  reason);
  self->failed = true;
  return false;
}

const char *opaque_op_obstacle(const Context *context, const Op *op) {
  if (op_has_trait(op, OP_LOADED))
    return op->info->namesake ? "it does not meet the rules of the built-in op of that name"
                              : "no rule has rewritten it to ops that this compiler knows";
  return registry_find_op(context->registry, str_from(op->info->name))
             ? "this form of it can be read, but not compiled"
             : "it is not an operation that this compiler knows";
}

const Type *conversion_type(Conversion *self, const Type *type) {
  return self->target->convert_type ? self->target->convert_type(self->builder.context, type)
                                    : type;
}

Types conversion_types(Conversion *self, Types types) {
  const Type **converted = ARENA_ARRAY(self->builder.arena, const Type *, types.count);
  for (size_t i = 0; i < types.count; i++)
    converted[i] = conversion_type(self, types.items[i]);
  return (Types){converted, types.count};
}

static bool is_cast(const Conversion *self, const Op *op) {
  return op_is(op, self->target->cast) && op->operand_count == 1 && op->result_count == 1;
}

// The value that a chain of casts started from, if it has this type.
static Value *before_casts(const Conversion *self, Value *value, const Type *type) {
  enum { LONGEST_CHAIN = 8 }; // unreachable code can make the chain a circle
  for (int i = 0; i < LONGEST_CHAIN && value->type != type && is_cast(self, value->op); i++)
    value = op_operand(value->op, 0);
  return value->type == type ? value : NULL;
}

static Value *materialize(Conversion *self, Value *value, const Type *type) {
  Value *original = before_casts(self, value, type);
  return original ? original : build_value(&self->builder, self->target->cast, type, VALUES(value));
}

Value *conversion_value(Conversion *self, Value *value) {
  return materialize(self, value, conversion_type(self, value->type));
}

Value *conversion_operand(Conversion *self, const Op *op, size_t index) {
  return conversion_value(self, op_operand(op, index));
}

Values conversion_operands(Conversion *self, const Op *op) {
  Value **values = ARENA_ARRAY(self->builder.arena, Value *, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++)
    values[i] = conversion_operand(self, op, i);
  return (Values){values, op->operand_count};
}

void conversion_replace(Conversion *self, Op *op, Values with) {
  for (size_t i = 0; i < op->result_count; i++)
    if (op->results[i].uses)
      rewrite_replace_uses(&self->builder, &op->results[i],
                           materialize(self, with.items[i], op->results[i].type));
  rewrite_erase(&self->builder, op);
}

bool replace_by_value(Conversion *self, Op *op, Value *value) {
  conversion_replace(self, op, VALUES(value));
  return true;
}

const Op *conversion_callee(Conversion *self, const Op *call) {
  const Op *callee = symbol_table_callee(&self->symbols, call);
  if (!callee)
    conversion_fail(self, call, "what it calls is no function that this compiler knows");
  return callee;
}

bool replace_by_operand(Conversion *self, Op *op) {
  return replace_by_value(self, op, conversion_operand(self, op, 0));
}

void conversion_retype(Conversion *self, Value *value) {
  const Type *old = value->type;
  rewrite_set_type(&self->builder, value, conversion_type(self, old));
  if (value->type == old || !value->uses)
    return;
  Builder builder = builder_at_start(&self->builder, value_block(value));
  if (value->op)
    builder_move_after(&builder, value->op);
  Value *cast = build_value(&builder, self->target->cast, old, VALUES(NULL));
  rewrite_replace_uses(&builder, value, cast);
  rewrite_set_operand(&builder, cast->op, 0, value);
}

void conversion_retype_blocks(Conversion *self, Op *op) {
  for (size_t i = 0; i < op->region_count; i++)
    EACH_BLOCK (block, op->regions[i])
      VEC_EACH (argument, &block->arguments)
        conversion_retype(self, *argument);
}

typedef bool TypeTest(Conversion *self, const Type *type);

static const Type *find_in(Conversion *self, Types types, TypeTest *test) {
  VEC_EACH (type, &types)
    if (test(self, *type))
      return *type;
  return NULL;
}

static const Type *find_type(Conversion *self, const Op *op, TypeTest *test) {
  const Type *found = NULL;
  for (size_t i = 0; !found && i < op->operand_count; i++)
    found = find_in(self, TYPES(op_operand_type(op, i)), test);
  for (size_t i = 0; !found && i < op->result_count; i++)
    found = find_in(self, TYPES(op->results[i].type), test);
  for (size_t i = 0; i < op->region_count; i++)
    EACH_BLOCK (block, op->regions[i])
      VEC_EACH (argument, &block->arguments)
        found = found ? found : find_in(self, TYPES((*argument)->type), test);
  if (!found && op_has_trait(op, OP_FUNCTION))
    found = find_in(self, function_type(op)->members, test);
  if (!found && op_has_trait(op, OP_FUNCTION))
    found = find_in(self, function_type(op)->results, test);
  return found;
}

static bool type_changes(Conversion *self, const Type *type) {
  return conversion_type(self, type) != type;
}

static bool type_is_unconvertible(Conversion *self, const Type *type) {
  return type->kind == TYPE_UNKNOWN || (type->rank && type_is_too_large(type)) ||
         !conversion_type(self, type);
}

bool conversion_changes_types(Conversion *self, const Op *op) {
  return find_type(self, op, type_changes) != NULL;
}

bool convert_in_place(Conversion *self, Op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    rewrite_set_operand(&self->builder, op, i, conversion_operand(self, op, i));
  for (size_t i = 0; i < op->result_count; i++)
    conversion_retype(self, &op->results[i]);
  conversion_retype_blocks(self, op);
  if (op_has_trait(op, OP_FUNCTION)) {
    Type type = *function_type(op);
    type.members = conversion_types(self, type.members);
    type.results = conversion_types(self, type.results);
    rewrite_set_attr(&self->builder, op, "function_type",
                     attr_type(self->builder.arena, type_get(self->builder.context, type)));
  }
  if (self->pattern->to)
    rewrite_set_record(&self->builder, op, self->pattern->to);
  return true;
}

static void start_step(Conversion *self, const char *rule, Op *op) {
  if (!self->target->is_one_step)
    rewrite_under(&self->builder, rule, op);
}

static bool try_patterns(Conversion *self, Op *op) {
  for (const Pattern *const *set = self->target->pattern_sets; *set; set++) {
    for (const Pattern *pattern = *set; pattern->rewrite && !self->failed; pattern++) {
      if (pattern->op && pattern->op != op->info)
        continue;
      self->pattern = pattern;
      builder_move_before(&self->builder, op);
      start_step(self, pattern->name, op);
      if (pattern->rewrite(self, op))
        return true;
    }
  }
  return false;
}

// Patterns may build ops that are illegal in turn; those are converted at once.
static void legalize(Conversion *self, Op *op) {
  if (self->failed || !op->block || is_cast(self, op) || !self->target->is_illegal(self, op))
    return;
  const Type *obstacle = find_type(self, op, type_is_unconvertible);
  if (op_has_trait(op, OP_FOREIGN)) {
    conversion_fail(self, op, "%s", opaque_op_obstacle(self->builder.context, op));
    return;
  }
  if (obstacle) {
    conversion_fail(self, op, "it cannot handle the type %s%s", obstacle->name,
                    type_is_too_large(obstacle) ? ", which is past the limit of 2^31 elements"
                                                : "");
    return;
  }
  Additions built = additions_new(self->builder.listener);
  self->builder.listener = &built.listener;
  if (!try_patterns(self, op))
    conversion_fail(self, op,
                    "no pattern of this pass lowers it; another pass may have to run first");
  self->builder.listener = built.listener.next;
  VEC_EACH (added, &built.ops)
    legalize(self, *added);
  vec_free(&built.ops);
}

static void reconcile_casts(Conversion *self) {
  OpList casts = op_collect(self->module->root, self->target->cast);
  VEC_EACH (cast, &casts) {
    if (!is_cast(self, *cast))
      continue;
    Value *result = op_result(*cast);
    Value *original = before_casts(self, op_operand(*cast, 0), result->type);
    start_step(self, "cancel-casts", *cast);
    if (original)
      rewrite_replace_uses(&self->builder, result, original);
  }
  while (casts.count) {
    for (Op *cast = vec_pop(&casts); is_cast(self, cast) && cast->block && op_is_unused(cast);) {
      Op *producer = op_operand(cast, 0)->op;
      start_step(self, "erase-unused-cast", cast);
      rewrite_erase(&self->builder, cast);
      cast = producer;
    }
  }
  vec_free(&casts);
}

bool conversion_apply(Module *module, const ConversionTarget *target, void *state,
                      Diagnostics *diagnostics) {
  Conversion self = {.builder = builder_new(module),
                     .module = module,
                     .symbols = symbol_table_new(module->root),
                     .target = target,
                     .diagnostics = diagnostics,
                     .state = state};
  OpList ops = op_collect(module->root, NULL);
  VEC_EACH (op, &ops)
    legalize(&self, *op);
  vec_free(&ops);
  if (!self.failed && target->cast)
    reconcile_casts(&self);
  symbol_table_free(&self.symbols);
  return !self.failed;
}
