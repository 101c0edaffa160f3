#include "passes/loops/outline.h"

#include "dialects/func.h"
#include "dialects/function_like.h"
#include "dialects/memref.h"

enum { LARGEST_COPIED_CONSTANT = 64 };

typedef struct {
  Builder builder; // at the start of the function
  Op *function;
  Map inside; // from a value outside to what stands for it
  ValueList *arguments;
} Capturer;

static Value *capture(Capturer *self, Value *value, bool copies_constant) {
  Value *inside = map_get_pointer(&self->inside, value);
  if (inside)
    return inside;
  if (copies_constant && value_constant(value) && value_constant(value)->kind != ATTR_DIALECT &&
      value_constant(value)->count <= LARGEST_COPIED_CONSTANT)
    return op_result(build_clone(&self->builder, value->op, &self->inside));
  inside = rewrite_add_argument(&self->builder, op_body(self->function), value->type);
  map_put_pointer(&self->inside, value, inside);
  arena_push(self->builder.arena, self->arguments, value);
  return inside;
}

// LLVM may treat a buffer as the only way to its memory, unless another overlaps it and one of the
// two is written.
static void promise_no_aliasing(Capturer *self, Aliasing *aliasing, const Identities *written) {
  enum { MOST_PARAMETERS = 64 };
  const ValueList *arguments = self->arguments;
  for (size_t i = 0; i < arguments->count && arguments->count <= MOST_PARAMETERS; i++) {
    const Type *type = arguments->items[i]->type;
    if (type->kind != TYPE_MEMREF || !type_is_static(type) || type->strides)
      continue;
    const void *identity = buffer_identity(aliasing, arguments->items[i]);
    bool is_written = false,
         is_known = identity == memref_root_with(&aliasing->roots, arguments->items[i]);
    size_t sharers = 0;
    VEC_EACH (each, written)
      is_written |= *each == identity;
    VEC_EACH (other, arguments)
      sharers +=
          (*other)->type->kind == TYPE_MEMREF && buffer_identity(aliasing, *other) == identity;
    if (!is_written || (is_known && sharers == 1))
      function_set_noalias(&self->builder, self->function, i);
  }
}

void outliner_init(Outliner *self, Module *module) {
  *self = (Outliner){
      module, symbol_table_new(module->root), {.symbols = &self->symbols}, {.ignored = "sym_name"}};
}

void outliner_free(Outliner *self) {
  op_set_free(&self->functions);
  aliasing_free(&self->aliasing);
  symbol_table_free(&self->symbols);
}

Op *outliner_share(Outliner *self, Op *function, const char *name) {
  Op *shared = op_set_intern(&self->functions, function);
  Builder builder = builder_new(self->module);
  if (shared == function)
    symbol_table_add(&self->symbols, &builder, function, name);
  else
    rewrite_erase(&builder, function);
  return shared;
}

Op *outliner_move(Outliner *outliner, Outlining what, ValueList *arguments) {
  Aliasing *aliasing = &outliner->aliasing;
  Builder builder = builder_new(outliner->module);
  builder_move_before(&builder, op_ancestor_in(what.last, builder.block));
  builder.range = what.last->range;
  Op *function = build_function(&builder, &FUNC_FUNC, "",
                                type_function(builder.context, (Types){0}, (Types){0}), true);
  symbol_set_private(&builder, function, true);
  rewrite_set_attr(&builder, function, "no_inline", attr_unit());
  Block *body = op_body(function);
  Identities written = {0};
  for (Op *op = what.first, *end = what.last->next, *next; op != end; op = next) {
    next = op->next;
    aliasing_add_writes(aliasing, op, &written);
    rewrite_move(&builder, op, body, NULL);
  }

  Capturer self = {builder_at_start(&builder, body), function, .arguments = arguments};
  VEC_EACH (value, &what.leading)
    capture(&self, *value, false);
  OpList ops = op_collect(function, NULL);
  VEC_EACH (op, &ops) {
    for (size_t i = 0; i < (*op)->operand_count; i++) {
      Value *value = op_operand(*op, i);
      if (value->type->kind == TYPE_MEMREF) // asked while its uses are still as they were
        buffer_identity(aliasing, value);
      bool is_passed = what.passes_floats && value->type->kind == TYPE_FLOAT;
      if (!value_is_defined_inside(value, function))
        rewrite_set_operand(&builder, *op, i, capture(&self, value, !is_passed));
    }
  }
  builder = builder_at_end(&builder, body);
  build_effect(&builder, &FUNC_RETURN, what.results);
  const Type *type =
      type_function(builder.context, values_types(builder.arena, VALUES_OF(*arguments)),
                    values_types(builder.arena, what.results));
  rewrite_set_attr(&builder, function, "function_type", attr_type(builder.arena, type));
  if (what.marks_noalias)
    promise_no_aliasing(&self, aliasing, &written);
  vec_free(&ops);
  vec_free(&written);
  map_free(&self.inside);
  return function;
}
