#include "analysis/shape_report.h"
#include "dialects/toy.h"
#include "ir/inference.h"

// Many instances of a large function would take long even where nothing is to be inlined.
enum { MOST_WORK = 8 * LIMIT_OPERATIONS, LONGEST_CYCLE_SHOWN = 12 };

// An instance that is being computed, or checked against what its calls give now.
typedef struct {
  Instance *instance;
  const Op *next_op; // NULL while it is only being checked
  size_t next_call;
} Frame;

typedef struct {
  Shapes *shapes;
  Diagnostics *diagnostics;
  Vec(Frame) stack; // explicit, since a long chain of calls is not nesting
  TypeList scratch;
  size_t instance_count, work;
} Walk;

static void instance_reset(Instance *self) {
  diagnostics_free(&self->diagnostics);
  arena_free(&self->arena);
  self->calls = (__typeof__(self->calls)){0};
  self->types = NULL;
}

static void instance_delete(Instance *self) {
  instance_reset(self);
  free((void *)self->arguments.items);
  free(self);
}

static void function_delete(Function *self) {
  VEC_EACH (instance, &self->cached)
    instance_delete(*instance);
  vec_free(&self->cached);
  vec_free(&self->instances);
  map_free(&self->cache);
  diagnostics_free(&self->for_all_sizes);
  free(self);
}

void shapes_free(Shapes *self) {
  VEC_EACH (function, &self->functions)
    function_delete(*function);
  vec_free(&self->functions);
  map_free(&self->by_op);
  map_free(&self->by_name);
}

const Function *shapes_function(const Shapes *self, const Op *op) {
  const Function *function = map_get_pointer(&self->by_op, op);
  return function && function->base ? function : NULL;
}

static uint64_t hash_types(Types types) {
  uint64_t hash = 0;
  VEC_EACH (type, &types)
    hash = hash_combine(hash, (uintptr_t)*type);
  return hash;
}

// Most functions have an instance or two, and then need no map.
enum { MOST_UNMAPPED = 4 };

static void map_instance(Function *function, Instance *instance) {
  uint64_t hash = hash_types(instance->arguments);
  instance->same_hash = map_get_id(&function->cache, hash);
  map_put_id(&function->cache, hash, instance);
}

static Instance *find_instance(Function *function, Types arguments) {
  for (size_t i = 0; i < MIN(function->cached.count, MOST_UNMAPPED); i++)
    if (types_equal(function->cached.items[i]->arguments, arguments))
      return function->cached.items[i];
  for (Instance *found = map_get_id(&function->cache, hash_types(arguments)); found;
       found = found->same_hash)
    if (types_equal(found->arguments, arguments))
      return found;

  Instance *instance = NEW(Instance);
  const Type **copy = NEW_ARRAY(const Type *, arguments.count);
  memory_copy(copy, arguments.items, arguments.count * sizeof(Type *));
  *instance = (Instance){.function = function, .arguments = {copy, arguments.count}};
  if (function->cached.count >= MOST_UNMAPPED)
    map_instance(function, instance);
  vec_push(&function->cached, instance);
  return instance;
}

static Function *find_function(const Shapes *self, uintptr_t scope, const Call *call) {
  Function *function = map_get_id(&self->by_name, call->name_hash + scope);
  while (function && (function->source.scope != scope || !str_equal(function->name, call->name)))
    function = function->same_hash;
  return function;
}

static void start_computing(Frame *frame) {
  Instance *instance = frame->instance;
  Op *function = instance->function->source.op;
  instance_reset(instance);
  instance->types = ARENA_ARRAY(&instance->arena, const Type *, instance->function->value_count);
  instance->results = instance->function->type->results;
  for (size_t i = 0; i < instance->arguments.count; i++)
    instance->types[block_argument(op_body(function), i)->id] = instance->arguments.items[i];
  *frame = (Frame){.instance = instance, .next_op = op_walk_next(function, function)};
}

static void enter(Walk *self, Instance *instance, const Instance *caller, const Op *call) {
  Function *function = instance->function;
  instance->revision = self->shapes->revision;
  instance->caller = caller;
  instance->call = call;
  instance->call_count = 0;
  instance->is_reported = false;
  instance->first_report = NULL;
  function->is_active = true;
  vec_push(&function->instances, instance);
  vec_push(&self->stack, (Frame){.instance = instance});
  if (!instance->types)
    start_computing(vec_last(&self->stack));
}

static void leave(Walk *self) {
  Instance *instance = vec_pop(&self->stack).instance;
  instance->function->is_active = false;
  instance->has_errors = diagnostics_error_count(&instance->diagnostics) > 0;
  instance->inlined_size = instance->function->size;
  instance->inlined_repeats = 0;
  VEC_EACH (call, &instance->calls) {
    if (!call->callee)
      continue;
    call->callee->call_count++;
    instance->inlined_repeats =
        MAX(instance->inlined_repeats, call->callee->inlined_repeats + call->is_repeated);
    instance->has_errors |= call->callee->has_errors;
    instance->inlined_size =
        MIN(instance->inlined_size + MAX(call->callee->inlined_size, 1), MOST_WORK);
  }
}

static void report_cycle(Walk *self, const Function *callee, const Op *call) {
  size_t first = self->stack.count - 1;
  const Instance *caller = vec_last(&self->stack)->instance;
  if (callee->is_in_cycle && caller->function->is_in_cycle)
    return;
  while (self->stack.items[first].instance->function != callee)
    first--;
  Text cycle = {0};
  for (size_t i = first; i < self->stack.count; i++) {
    Function *function = self->stack.items[i].instance->function;
    function->is_in_cycle = true;
    if (i - first < LONGEST_CYCLE_SHOWN || i + 1 == self->stack.count)
      text_printf(&cycle, "%s -> ", symbol_name(function->source.op).data);
    else if (i - first == LONGEST_CYCLE_SHOWN)
      text_add(&cycle, "... -> ");
  }
  diagnostics_add(self->diagnostics, CODE_RECURSION, absolute_range(caller->function, call),
                  "recursion is not allowed, since it could never end: %s%s", text_string(&cycle),
                  symbol_name(callee->source.op).data);
  text_free(&cycle);
}

static bool within_limits(Walk *self, const Function *callee, const Op *call) {
  bool was_within = self->instance_count <= LIMIT_INSTANCES && self->work <= MOST_WORK;
  self->work += callee->size;
  if (++self->instance_count <= LIMIT_INSTANCES && self->work <= MOST_WORK)
    return true;
  if (was_within)
    diagnostics_add(self->diagnostics, CODE_TOO_LARGE,
                    absolute_range(vec_last(&self->stack)->instance->function, call),
                    self->work > MOST_WORK
                        ? "the program is past the limit of 1,000,000 operations after inlining"
                        : "the program is past the limit of 100,000 function instances");
  return false;
}

// The callee's argument types. A mismatch is reported to `errors`, and leaves the declared type.
static Types argument_types(Walk *self, const Instance *caller, const Op *call,
                            const Function *callee, Diagnostics *errors) {
  Types declared = callee->type->members;
  self->scratch.count = 0;
  for (size_t i = 0; i < declared.count; i++) {
    const Type *given = instance_type(caller, op_operand(call, i)), *wanted = declared.items[i];
    bool fits = type_is_compatible(given, wanted);
    if (!fits && errors && given->kind == TYPE_TENSOR && wanted->kind == TYPE_TENSOR &&
        given->element == wanted->element)
      diagnostics_add(errors, CODE_SHAPE, call->range, "argument %zu of '%s' must be %s, but is %s",
                      i + 1, symbol_referenced(call).data, wanted->name, given->name);
    vec_push(&self->scratch, fits && given->kind != TYPE_UNKNOWN && wanted->kind != TYPE_UNKNOWN
                                 ? type_refine(wanted, given)
                                 : wanted);
  }
  Text error = {0};
  bool fits = !callee->named_shapes ||
              toy_match_named_shapes(&(Inference){self->shapes->context, callee->source.op,
                                                  TYPES_OF(self->scratch), &error, NULL});
  if (!fits && errors)
    diagnostics_add(errors, CODE_SHAPE, call->range, "%s", text_string(&error));
  text_free(&error);
  return fits ? TYPES_OF(self->scratch) : declared;
}

static Function *callee_of(const Walk *self, const Instance *caller, const Call *call) {
  Function *callee = find_function(self->shapes, caller->function->source.scope, call);
  const Type *type = callee ? callee->type : NULL;
  return type && type->members.count == call->op->operand_count &&
                 type->results.count == call->op->result_count
             ? callee
             : NULL;
}

// Finds what a call gives now. False when its callee has been put on the stack to be done first.
static bool resolve(Walk *self, const Instance *caller, Function *callee, Call *call) {
  call->callee = NULL;
  call->results = (Types){0};
  if (!callee)
    return true;
  if (!callee->has_shape_rules) {
    call->results = callee->type->results;
    return true;
  }
  if (callee->is_active) {
    report_cycle(self, callee, call->op);
    return true;
  }
  Types arguments = argument_types(self, caller, call->op, callee, NULL);
  bool is_base = types_equal(arguments, callee->type->members);
  bool is_past_limits = self->instance_count > LIMIT_INSTANCES || self->work > MOST_WORK;
  Instance *instance = is_past_limits && !is_base ? NULL : find_instance(callee, arguments);
  if (instance && instance->revision == self->shapes->revision) {
    call->callee = instance;
    call->results = instance->results;
  } else if (instance && (is_base || within_limits(self, callee, call->op))) {
    enter(self, instance, caller, call->op);
    return false;
  }
  return true;
}

static void record_call(Walk *self, Instance *instance, const Function *callee, Call call) {
  size_t errors = diagnostics_error_count(&instance->diagnostics);
  if (callee)
    argument_types(self, instance, call.op, callee, &instance->diagnostics);
  bool is_known = call.results.count && diagnostics_error_count(&instance->diagnostics) == errors;
  for (size_t i = 0; i < call.op->result_count; i++) {
    const Type *declared = call.op->results[i].type,
               *type = is_known ? call.results.items[i] : type_unknown(self->shapes->context);
    if (type->kind == TYPE_TENSOR && declared->kind == TYPE_TENSOR &&
        type->element == declared->element && !type_is_compatible(type, declared))
      diagnostics_add(&instance->diagnostics, CODE_SHAPE, call.op->range,
                      "'%s' gives %s here, but the call is declared as %s",
                      symbol_referenced(call.op).data, type->name, declared->name);
    instance->types[call.op->results[i].id] =
        type_is_compatible(type, declared) && declared->kind != TYPE_UNKNOWN
            ? type_refine(declared, type)
            : type_unknown(self->shapes->context);
  }
  // What the call was checked against: the callee's declared type, and then its results.
  const Type **seen = ARENA_ARRAY(&instance->arena, const Type *, call.results.count + 1);
  memory_copy(seen, call.results.items, call.results.count * sizeof(Type *));
  seen[call.results.count] = callee ? callee->type : NULL;
  call.results.items = seen;
  call.named_shapes = callee ? callee->named_shapes : 0;
  arena_push(&instance->arena, &instance->calls, call);
}

static void record_return(Walk *self, Instance *instance, const Op *op) {
  Types declared = instance->function->type->results;
  const Type **results = ARENA_ARRAY(&instance->arena, const Type *, declared.count);
  for (size_t i = 0; i < declared.count; i++) {
    const Type *type = instance_type(instance, op_operand(op, i));
    if (!type_is_compatible(type, declared.items[i])) {
      diagnostics_add(&instance->diagnostics, CODE_SHAPE, op->range,
                      "this returns %s, but the function is declared to give %s", type->name,
                      declared.items[i]->name);
      type = type_unknown(self->shapes->context);
    }
    results[i] = type_refine(declared.items[i], type);
  }
  instance->results = (Types){results, declared.count};
}

// The state has the shapes that it starts with.
static void record_repeat(Instance *instance, const Op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    instance->types[op->results[i].id] = instance->types[block_argument(op_body(op), i)->id] =
        instance_type(instance, op_operand(op, i));
}

static void record_yield(Instance *instance, const Op *op) {
  for (size_t i = 0; i < op->operand_count; i++) {
    const Type *before = instance_type(instance, block_argument(op->block, i));
    const Type *after = instance_type(instance, op_operand(op, i));
    if (!type_is_compatible(before, after)) {
      diagnostics_add(&instance->diagnostics, CODE_SHAPE, op->range, TOY_STATE_CHANGES,
                      before->name, after->name);
      return;
    }
  }
}

static void compute(Walk *self) {
  Frame *frame = vec_last(&self->stack);
  Instance *instance = frame->instance;
  Op *function = instance->function->source.op;
  for (const Op *op; (op = frame->next_op); frame->next_op = op_walk_next(op, function)) {
    if (op_has_trait(op, OP_CALL) && op_has_trait(op, OP_GENERIC)) {
      Call call = {.op = op,
                   .name = symbol_referenced(op),
                   .is_repeated = op_is(op_parent(op), &TOY_REPEAT)};
      call.name_hash = str_hash(call.name);
      Function *callee = callee_of(self, instance, &call);
      if (!resolve(self, instance, callee, &call))
        return;
      record_call(self, instance, callee, call);
    } else if (op->info->infer) {
      self->scratch.count = 0;
      for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&self->scratch, instance_type(instance, op_operand(op, i)));
      instance->types[op_result(op)->id] = infer_result_type(
          self->shapes->context, op, TYPES_OF(self->scratch), &instance->diagnostics);
    } else if (op_is(op, &TOY_REPEAT)) {
      record_repeat(instance, op);
    } else if (op_is(op, &TOY_YIELD) && op_is(op_parent(op), &TOY_REPEAT)) {
      record_yield(instance, op);
    } else if (op_has_trait(op, OP_RETURN) && op->block == op_body(function) && !op->block->next) {
      record_return(self, instance, op);
    }
  }
  leave(self);
}

static void recheck(Walk *self) {
  Frame *frame = vec_last(&self->stack);
  Instance *instance = frame->instance;
  for (; frame->next_call < instance->calls.count; frame->next_call++) {
    Call *old = &instance->calls.items[frame->next_call], now = *old;
    Function *callee = callee_of(self, instance, old);
    if (!resolve(self, instance, callee, &now))
      return;
    if (!types_equal(old->results, now.results) ||
        old->named_shapes != (callee ? callee->named_shapes : 0) ||
        old->results.items[old->results.count] != (callee ? callee->type : NULL)) {
      start_computing(frame);
      return;
    }
    old->callee = now.callee;
  }
  leave(self);
}

static Function *function_new(const FunctionSource *source) {
  Function *self = NEW(Function);
  self->name = symbol_name(source->op);
  self->name_hash = str_hash(self->name);
  self->type = source->is_valid ? function_type(source->op) : NULL;
  self->named_shapes = source->is_valid ? toy_named_shapes_hash(source->op) : 0;
  EACH_NESTED_OP (op, source->op) {

    self->size += !op_has_trait(op, OP_CALL | OP_RETURN);
    self->has_shape_rules |= (op->info->infer && op->result_count && !toy_is_integer_op(op)) ||
                             op_has_trait(op, OP_GENERIC);
  }
  self->has_shape_rules &= source->is_valid;
  if (self->has_shape_rules)
    self->value_count = function_number_values(source->op);
  return self;
}

static void adopt_functions(Shapes *self, const FunctionSource *sources, size_t count) {
  __typeof__(self->functions) old = self->functions;
  self->functions = (__typeof__(self->functions)){0};
  map_clear(&self->by_name);
  for (size_t i = 0; i < count; i++) {
    Function *function = map_get_pointer(&self->by_op, sources[i].op);
    if (!function || function->source.serial != sources[i].serial)
      function = function_new(&sources[i]);
    function->source = sources[i];
    function->revision = self->revision;
    function->instances.count = 0;
    function->is_in_cycle = false;
    vec_push(&self->functions, function);
  }
  map_clear(&self->by_op);
  for (size_t i = count; i-- > 0;) { // backwards, so that the first of a name is found
    Function *function = self->functions.items[i];
    uint64_t key = function->name_hash + function->source.scope;
    function->same_hash = map_get_id(&self->by_name, key);
    map_put_id(&self->by_name, key, function);
    map_put_pointer(&self->by_op, function->source.op, function);
  }
  VEC_EACH (function, &old)
    if ((*function)->revision != self->revision)
      function_delete(*function);
  vec_free(&old);
}

static void drop_unreached(Function *function) {
  if (function->cached.count == function->instances.count)
    return;
  VEC_EACH (instance, &function->cached)
    if ((*instance)->revision != function->revision)
      instance_delete(*instance);
  vec_splice(&function->cached, 0, function->cached.count, function->instances.items,
             function->instances.count);
  map_free(&function->cache);
  for (size_t i = MOST_UNMAPPED; i < function->cached.count; i++)
    map_instance(function, function->cached.items[i]);
}

static Instance *walk_from(Walk *self, Function *function, Types arguments) {
  Instance *instance = find_instance(function, arguments);
  if (instance->revision != self->shapes->revision)
    enter(self, instance, NULL, NULL);
  while (self->stack.count)
    (vec_last(&self->stack)->next_op ? compute : recheck)(self);
  return instance;
}

void shapes_update(Shapes *self, Context *context, const FunctionSource *sources, size_t count,
                   Diagnostics *diagnostics) {
  self->context = context;
  self->revision++;
  adopt_functions(self, sources, count);
  Walk walk = {.shapes = self, .diagnostics = diagnostics};
  VEC_EACH (each, &self->functions) {
    Function *function = *each;
    if (function->has_shape_rules)
      function->base = walk_from(&walk, function, function->type->members);
  }
  Function *entry = map_get_pointer(&self->by_op, self->entry_function);
  self->entry = entry && entry->base ? walk_from(&walk, entry, self->entry_arguments) : NULL;
  vec_free(&walk.stack);
  vec_free(&walk.scratch);
  VEC_EACH (function, &self->functions)
    drop_unreached(*function);
  shapes_check_all_sizes(self);
  shapes_report(self, diagnostics);
}
