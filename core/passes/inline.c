// Inlines from the callers down. Going up from the callees would copy a chain of n calls n times.

#include "dialects/function_like.h"
#include "passes/call_graph.h"
#include "passes/pass.h"

typedef struct {
  size_t size;          // in ops, once its own calls are inlined
  bool needs_top_level; // it has an op that would change its meaning inside a loop
} Callee;

typedef struct {
  PassRun *run;
  Builder builder;
  SymbolTable symbols;
  Map callees; // the functions that can be inlined
  size_t budget;
} Inliner;

static const Callee *callee_of(const Inliner *self, const Op *call) {
  const Op *function = symbol_table_callee(&self->symbols, call);
  const Callee *callee = function ? map_get_pointer(&self->callees, function) : NULL;
  bool runs_once =
      op_has_trait(op_parent(call), OP_FUNCTION) && call->block == op_body(op_parent(call));
  return callee && (!callee->needs_top_level || runs_once) &&
                 op_enclosing(call, OP_MODULE | OP_FOREIGN) == self->symbols.module
             ? callee
             : NULL;
}

static void measure(Inliner *self, const Op *function) {
  const Block *body = op_body(function);
  if (body->next || !op_has_trait(body->last, OP_RETURN) || op_attr(function, "no_inline") ||
      function_type(function)->is_variadic || function_copies_arguments(function))
    return;
  Callee measured = {0};
  EACH_NESTED_OP (op, function) {
    const Callee *inner = callee_of(self, op);
    measured.size =
        MIN(measured.size + (inner ? inner->size : op != body->last), (size_t)LIMIT_OPERATIONS + 1);
    measured.needs_top_level |=
        op_has_trait(op, OP_FUNCTION_SCOPED) || (inner && inner->needs_top_level);
  }
  map_put_pointer(&self->callees, function, ARENA_COPY(self->builder.arena, &measured, 1));
}

// Types can differ only across a call or a return whose record knows how to adapt them.
static Value *adapt(Builder *builder, const Op *call, const Op *exit, Value *value,
                    const Type *type) {
  const OpInfo *info = call->info->adapt ? call->info : exit->info;
  return info->adapt ? info->adapt(builder, value, type) : value;
}

static void inline_call(Inliner *self, Op *call, Additions *pending) {
  Builder *builder = &self->builder;
  const Block *body = op_body(symbol_table_callee(&self->symbols, call));
  builder_move_before(builder, call);
  ValueList arguments = {0}, results = {0};
  for (size_t i = 0; i < call->operand_count; i++)
    arena_push(
        builder->arena, &arguments,
        adapt(builder, call, body->last, op_operand(call, i), block_argument(body, i)->type));
  Builder copier = *builder;
  copier.listener = &pending->listener;
  Values returned = build_clone_body(&copier, body, VALUES_OF(arguments));
  for (size_t i = 0; i < call->result_count; i++) {
    const Value *result = &call->results[i];
    bool may_differ = result->type->is_unranked && value_is_refinable(result);
    arena_push(builder->arena, &results,
               may_differ ? returned.items[i]
                          : adapt(builder, call, body->last, returned.items[i], result->type));
  }
  rewrite_replace(builder, call, VALUES_OF(results));
}

// Calls that add nothing can still double at each level, so their number has the same limit.
static bool inline_all_under(Inliner *self, Op *outermost) {
  Additions pending = additions_new(self->builder.listener);
  vec_push(&pending.ops, outermost);
  while (pending.ops.count && self->budget) {
    Op *op = vec_pop(&pending.ops);
    const Callee *callee = callee_of(self, op);
    self->budget--;
    if (!callee)
      continue;
    rewrite_under(&self->builder, "inline-call", op);
    rewrite_remark(&self->builder, "the call of %.*s is replaced by its body",
                   STR_ARG(symbol_referenced(op)));
    if (!callee->size && !op->result_count)
      rewrite_erase(&self->builder, op);
    else
      inline_call(self, op, &pending);
  }
  bool is_done = !pending.ops.count;
  vec_free(&pending.ops);
  return is_done;
}

static void explain_call_that_stays(Inliner *self, Op *call) {
  const Op *function = symbol_table_callee(&self->symbols, call);
  if (!function || !op_body(function))
    return;
  rewrite_under(&self->builder, "inline-call", call);
  rewrite_refuse(&self->builder, call, "not inlined: %.*s %s", STR_ARG(symbol_name(function)),
                 op_body(function)->next          ? "has several blocks"
                 : op_attr(function, "no_inline") ? "is marked no_inline"
                 : map_get_pointer(&self->callees, function)
                     ? "has an op that would mean something else here"
                     : "is recursive, or takes its arguments in a way of its own");
}

// A generic call must go, since shapes are inferred only afterwards. Others may stay.
static bool inline_into(Inliner *self, Op *function, size_t *total) {
  OpList ops = op_collect(function, NULL);
  bool succeeded = true;
  for (size_t i = 0; succeeded && i < ops.count; i++) {
    Op *call = ops.items[i];
    const Callee *callee = callee_of(self, call);
    if (!callee && op_has_trait(call, OP_CALL))
      explain_call_that_stays(self, call);
    if (!callee)
      continue;
    bool is_required = op_has_trait(call, OP_GENERIC);
    bool fits = *total + callee->size <= LIMIT_OPERATIONS;
    *total += fits ? callee->size : 0;
    succeeded = (fits && inline_all_under(self, call)) || !is_required;
    if (!succeeded)
      diagnostics_add(self->run->diagnostics, CODE_TOO_LARGE, call->range,
                      "this call is past the limit of 1,000,000 operations after inlining");
  }
  vec_free(&ops);
  return succeeded;
}

static bool inline_calls(PassRun *run) {
  Inliner self = {run, builder_new(run->module), symbol_table_new(run->module->root),
                  .budget = (size_t)4 * LIMIT_OPERATIONS};
  OpList order = functions_callees_first(&self.symbols);
  VEC_EACH (function, &order)
    measure(&self, *function);
  vec_free(&order);

  // A private function that can be inlined is about to disappear, so it is left as it is.
  OpList functions = pass_functions(run);
  size_t total = 0;
  bool succeeded = true;
  symbol_table_erase_unused(&self.symbols, &self.builder);
  VEC_EACH (function, &functions)
    if (succeeded && (*function)->block &&
        (!symbol_is_private(*function) || !map_get_pointer(&self.callees, *function)))
      succeeded = inline_into(&self, *function, &total);
  symbol_table_erase_unused(&self.symbols, &self.builder);
  vec_free(&functions);
  map_free(&self.callees);
  symbol_table_free(&self.symbols);
  return succeeded;
}

const Pass INLINE = {
    .name = "inline",
    .summary =
        "Replaces each call by the callee's body, and erases the private functions that are then "
        "unused. Recursive functions and those with several blocks stay.",
    .run = inline_calls,
    .ignores_shapes = true,
};
